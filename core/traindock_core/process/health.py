"""How a keeper or a worker, which listens on no port, shows that it is well."""

from contextlib import suppress

from ..errors import Invalid
from ..settings import Settings


class HealthFile:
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
        with suppress(OSError):  # a full disk stops no work here, and whoever watches the file sees it age
            if self._path:
                self._path.touch()
