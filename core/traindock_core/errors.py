"""Errors that are meant for a user's eyes: each has a stable code and names its cause."""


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


class Unavailable(TraindockError):
    """Something that we depend on is down. Trying again later may work."""
