"""Define the errors that users see. Each has a stable code and names its cause."""

import errno

DISK_FULL = "disk_full"
OUT_OF_MEMORY = "out_of_memory"
WORKER_LOST = "worker_lost"


class Stopped(Exception):
    """The work ended early because it was asked to. It can be resumed."""


class TraindockError(Exception):
    """This is the base of the errors that users see. `field` names the request field at fault, if any."""

    def __init__(self, code: str, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field


class Invalid(TraindockError):
    """The request or the data is wrong, and trying again will not help."""


class NotFound(TraindockError):
    """The record or the stored object does not exist."""

    def __init__(self, message: str) -> None:
        super().__init__("not_found", message)


class Conflict(TraindockError):
    """The record exists, but its state does not allow this action."""


class TooLarge(TraindockError):
    """The input is larger than a limit that the operator can change."""


class TooMany(TraindockError):
    """A limit on rate or number has been reached. Trying again later may work."""


class Unavailable(TraindockError):
    """A service that Traindock depends on is down. Trying again later may work."""


def is_disk_full(error: BaseException) -> bool:
    """Return whether the error comes from a full disk, a disk quota or a limit on file size."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
