"""Report the health of a keeper or a worker through a file, because neither listens on a port."""

from contextlib import suppress

from ..errors import Invalid
from ..settings import Settings


class HealthFile:
    """A healthy process keeps touching this empty file, TRAINDOCK_HEALTH_FILE, so that a probe can check its age."""

    def __init__(self, settings: Settings) -> None:
        self._path = settings.health_file
        if self._path:
            try:
                if self._path.exists() and self._path.stat().st_size:  # Traindock's own is always empty
                    message = f"TRAINDOCK_HEALTH_FILE is {self._path}, which holds other data. Name a new file."
                    raise Invalid("bad_setting", message)
                self._path.touch()
                self._path.unlink(missing_ok=True)  # an earlier process may have left it fresh
            except OSError as error:
                message = f"TRAINDOCK_HEALTH_FILE is {self._path}, which cannot be written: {error.strerror}."
                raise Invalid("bad_setting", message) from None

    def touch(self) -> None:
        """Mark the process as healthy at this moment. Do nothing if no health file is set."""
        with suppress(OSError):  # a full disk stops no work here, and whoever watches the file sees it age
            if self._path:
                self._path.touch()
