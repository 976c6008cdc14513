"""Errors that are meant for a user's eyes: each has a stable code and names its cause."""

import errno

DISK_FULL = "disk_full"
OUT_OF_MEMORY = "out_of_memory"


class Stopped(Exception):
    """Work has ended early because it was asked to, and can be taken up again."""


class TraindockError(Exception):
    def __init__(self, code: str, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field


class Invalid(TraindockError):
    """The request or the data is wrong, and trying again will not help."""


class NotFound(TraindockError):
    def __init__(self, message: str) -> None:
        super().__init__("not_found", message)


class Conflict(TraindockError):
    """The thing exists, but its state does not allow this."""


class TooLarge(TraindockError):
    """Past a limit that the operator can change."""


class TooMany(TraindockError):
    """Past a limit on rate or number, which passes with time."""


class Unavailable(TraindockError):
    """Something that we depend on is down. Trying again later may work."""


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
