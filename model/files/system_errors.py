"""The operating system's refusals, in words that can be translated."""

import errno
from pathlib import Path

from model.errors import InputError


def system_reason(error: OSError) -> InputError | None:
    """None for the rarer ones, which keep the system's own words."""
    match error.errno:
        case errno.ENOENT:
            return InputError("No such file or folder")
        case errno.EACCES | errno.EPERM:
            return InputError("Permission denied")
        case errno.EISDIR:
            return InputError("It is a folder")
        case errno.ENOTDIR:
            return InputError("Part of the path is not a folder")
        case errno.ENOSPC | errno.EDQUOT:
            return InputError("No space left on the disk")
        case errno.EROFS:
            return InputError("The disk is read-only")
    return None


def cannot_read(path: Path, error: OSError) -> InputError:
    return InputError("cannot read {path}: {reason}", path=str(path), reason=_reason(error))


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError("cannot write {path}: {reason}", path=str(path), reason=_reason(error))


def _reason(error: OSError) -> InputError | str:
    return system_reason(error) or error.strerror or str(error)
