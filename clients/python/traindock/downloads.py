"""Streamed, checksummed, resumable downloads. The generated client would hold a file in memory."""

import os
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from pathlib import Path

from .bars import transfer_bar
from .errors import ChecksumMismatch, UsageError, file_errors
from .generated.models import Artifact
from .owned_files import LEDGER, move_into_place, partial_path, sha256_of
from .retrying import reconnecting, retrying
from .transport import Transport

_CARD = "README.md"
# The hub reads a folder's .gitignore. Several commands share `out`, so this covers the files of all jobs.
_NOT_FOR_PUBLISHING = (
    "# Written by Traindock, so that `hf upload` leaves out backups, and reports that may name your images.",
    *("/metrics.json", "/steps.csv", "/events.out.tfevents.*", "/profile.json", "/checkpoint.safetensors"),
    *("/review.csv", "/review.xlsx", "/predictions.csv", "/predictions.xlsx", "/unreadable.csv"),
    *("/*.backup-*", "/.*.traindock-partial", f"/{LEDGER}"),
)


def download_all(
    transport: Transport,
    url: str,
    artifacts: Sequence[Artifact],
    folder: str | os.PathLike[str],
    names: Sequence[str] | None,
    progress: bool,
) -> list[Path]:
    by_name = {artifact.name: artifact for artifact in artifacts}
    if missing := [name for name in names or () if name not in by_name]:
        raise UsageError(f"There is no artifact {missing[0]!r}. There are: {', '.join(by_name)}.")
    target, paths = Path(folder).expanduser(), []
    with file_errors("write to", target):
        target.mkdir(parents=True, exist_ok=True)
        if _CARD in (names or by_name):  # a card invites publishing the folder
            with suppress(FileExistsError), (target / ".gitignore").open("x", encoding="utf-8") as file:
                file.writelines(f"{line}\n" for line in _NOT_FOR_PUBLISHING)
        for name in names or by_name:
            paths.append(target / Path(name).name)
            with transfer_bar(name, by_name[name].size, shown=progress) as show:
                _download(transport, f"{url}/{name}", by_name[name], paths[-1], show)
    return paths


def _download(transport: Transport, url: str, artifact: Artifact, path: Path, show: Callable[[int], None]) -> None:
    if path.is_file() and sha256_of(path) == artifact.sha256:
        return
    partial = partial_path(path)
    for _ in range(2):  # what an earlier run left may be the start of another file
        _fill(transport, url, partial, artifact.size, show)
        if sha256_of(partial) == artifact.sha256:
            move_into_place(path, artifact.sha256)
            return
        partial.unlink()
    raise ChecksumMismatch(f"{artifact.name} was downloaded twice, and neither copy matches its checksum.")


def _fill(transport: Transport, url: str, partial: Path, size: int, show: Callable[[int], None]) -> None:
    def append_rest() -> Generator[int, None, None]:
        if file.tell() >= size:
            return
        headers = {"Range": f"bytes={file.tell()}-"}
        with transport.translated(), transport.stream("GET", url, headers=headers) as got:
            if got.status_code != 206:
                file.truncate(file.seek(0))
            for chunk in got.iter_bytes():
                file.write(chunk)
                if file.tell() > furthest:  # or a server that ignores Range, and always breaks off, would never end it
                    yield file.tell()

    with partial.open("ab") as file:
        furthest = 0
        for furthest in reconnecting(append_rest, retrying(times=max(1, transport.retries))):
            show(furthest)
