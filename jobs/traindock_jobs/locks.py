"""Workers on one host may offer the same hardware. Their jobs take turns."""

import secrets
from contextlib import suppress
from pathlib import Path

from filelock import FileLock


def device_lock(folder: Path, physical_id: str) -> FileLock:
    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / f"traindock-{physical_id.replace(':', '-')}.lock", mode=0o666)


def hardware_id(folder: Path, physical_id: str) -> str:
    """The same for all who share a device's lock. A host's name would not do, as each container has its own."""
    with device_lock(folder, "host"):
        path = folder / "traindock-host.id"
        with suppress(FileExistsError), path.open("x") as file:
            file.write(secrets.token_hex(8))
        return f"{path.read_text()}/{physical_id}"
