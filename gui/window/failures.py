"""What the user is told when something goes wrong."""

import logging

from gui.spec.text import Text, explain, tr
from model.errors import InputError
from model.files.system_errors import system_reason

log = logging.getLogger("decision_lab")


def describe(error: BaseException) -> Text:
    """Bad input explains itself. Anything else is a fault of ours, and is logged."""
    if isinstance(error, InputError):
        return explain(error)
    log.error("Unexpected error", exc_info=error)
    reason = system_reason(error) if isinstance(error, OSError) else None
    return tr(
        "Something went wrong ({error}). Your work is safe; Undo or Reset may help.",
        error=explain(reason) if reason else f"{type(error).__name__}: {error}"[:200],
    )
