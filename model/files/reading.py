"""Reading a user's file, within a limit."""

from pathlib import Path

from model.errors import InputError
from model.files.system_errors import cannot_read


def read_bytes(path: Path, megabytes: int) -> bytes:
    limit = megabytes * 1_000_000
    try:
        with path.open("rb") as file:
            # A pipe tells no size, so the read is bounded too.
            data = None if path.stat().st_size > limit else file.read(limit + 1)
    except FileNotFoundError:
        raise InputError("there is no file {path}", path=str(path)) from None
    except OSError as error:
        raise cannot_read(path, error) from None
    if data is None or len(data) > limit:
        raise InputError("{path} is over the limit of {size} MB", path=path.name, size=megabytes)
    return data
