"""A source's files by name. Their bytes lie end to end in one spool file, so no name reaches the disk."""

import re
import threading
import unicodedata
from collections.abc import Callable, Iterable, KeysView
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from traindock_core import images
from traindock_core.host.disk_space import require_room
from traindock_core.settings import Settings

from . import text
from .findings import Findings
from .limits import check_size

Place = tuple[int, int]  # offset and length

_LITTER = {
    *("__macosx", ".ds_store", ".appledouble", ".spotlight-v100", ".fseventsd", ".trashes"),
    *("thumbs.db", "desktop.ini", "$recycle.bin", "system volume information", "@eadir", ".thumbnails"),
    *(".ipynb_checkpoints", "__pycache__", ".git", ".svn", ".dvc"),
}
_DISK_CHECK_BYTES = 64 << 20


@dataclass(frozen=True)
class Unpacked:
    """The rows of a Parquet file. Its column of images, if it has one, now has their names."""

    rows: list[dict[str, Any]]
    image_column: str | None


class Tree:
    def __init__(
        self,
        spool: Path,
        settings: Settings,
        findings: Findings,
        encoding: str | None = None,
        advanced: Callable[[], None] = lambda: None,
    ) -> None:
        self.advanced = advanced  # called at each entry and chunk, to show that the work has not hung
        self.settings = settings
        self.findings = findings
        self.encoding = encoding
        self.earlier_guess: str | None = None  # at the encoding of the first version's label files
        self.ignored = 0  # what operating systems and tools leave in folders
        self.unpacked: dict[str, Unpacked] = {}
        self._folder = spool.parent
        self._spool = spool.open("w+b")
        self._guessed_encodings: dict[str, str] = {}  # by path
        self._places: dict[str, Place] = {}
        self._entries = self._end = self._disk_checked_at = 0
        self._lock = threading.Lock()

    @property
    def paths(self) -> KeysView[str]:
        return self._places.keys()

    @cached_property
    def images(self) -> list[str]:
        """The files that are named as images or start as one, once the tree is complete."""
        return sorted(
            path
            for path, (offset, length) in self._places.items()
            if suffix(path) in images.SUFFIXES or images.has_image_signature(self.read_at((offset, min(length, 32))))
        )

    def with_suffix(self, *suffixes: str) -> list[str]:
        return sorted(path for path in self._places if suffix(path) in suffixes)

    def store(self, chunks: Iterable[bytes]) -> Place:
        """Keep bytes that have no name yet."""
        with self._lock:
            start = self._spool.seek(self._end)
            for chunk in chunks:
                self.advanced()
                self._end += self._spool.write(chunk)
                check_size(self.settings, files=self._entries, expanded_bytes=self._end)
                if self._end - self._disk_checked_at > _DISK_CHECK_BYTES:
                    self.check_room(0)
            return start, self._end - start

    def name(self, raw_name: str, place: Place | None) -> None:
        """Enter stored bytes under an archive's name for them. With no place, it is a link or a device."""
        path = clean_path(raw_name)
        parts = path.split("/")
        if any(part.lower() in _LITTER or part.startswith(("._", "~$")) for part in parts):
            self.ignored += 1
        elif ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", raw_name):
            self.findings.note("unsafe_path", raw_name)
        elif parts[-1].startswith(".") and suffix(path) not in images.SUFFIXES:
            self.ignored += 1
        elif any(part.startswith(".") for part in parts):
            self.findings.note("hidden_file", path)
        elif place is None:
            self.findings.note("not_a_file", path)
        else:
            if path in self._places:
                self.findings.note("repeated_entry", path)
            self._places[path] = place

    def take(self, path: str) -> bytes:
        """Return a file's bytes, and leave the tree as if the file had never been in it."""
        return self.read_at(self._places.pop(path))

    def count_entry(self) -> None:
        self.advanced()
        self._entries += 1
        check_size(self.settings, files=self._entries, expanded_bytes=self._end)

    def add(self, name: str, chunks: Iterable[bytes]) -> None:
        self.count_entry()
        self.name(name, self.store(chunks))

    def check_room(self, more_bytes: int) -> None:
        """The stored form is written beside the spool, so everything is needed twice."""
        self._disk_checked_at = self._end
        require_room(self._folder, self.settings.min_free_mb, self._end + 2 * more_bytes)

    def place(self, path: str) -> Place:
        return self._places[path]

    def read(self, path: str) -> bytes:
        return self.read_at(self._places[path])

    def start_of(self, path: str) -> bytes:
        """Return enough of a file to tell its kind."""
        offset, length = self._places[path]
        return self.read_at((offset, min(length, 8192)))

    def read_at(self, place: Place) -> bytes:
        self.advanced()
        with self._lock:
            self._spool.seek(place[0])
            return self._spool.read(place[1])

    def as_text(self, raw: bytes, path: str) -> str:
        """Decode a label file. `path` names it in messages."""
        encoding = text.detect_encoding(raw, text.WINDOWS)
        if not encoding.startswith("utf"):  # Unicode needs no option and no warning
            encoding = self.encoding or self._guessed_encodings.setdefault(path, self.earlier_guess or encoding)
        # Files that were joined end to end have a byte order mark at each joint; DOS ended files with Ctrl-Z.
        return unicodedata.normalize("NFC", text.decoded(raw, encoding, path).replace("\ufeff", "").rstrip("\x1a"))

    def note_guessed_encodings(self, paths: Iterable[str], findings: Findings) -> str | None:
        """Warn of those among some files that were decoded by a guess. Return that encoding, if there is only one."""
        guessed = {path: self._guessed_encodings[path] for path in sorted(self._guessed_encodings.keys() & paths)}
        for path, encoding in guessed.items():
            findings.note("guessed_encoding", f"{path}, as {encoding}")
        return min(guessed.values()) if len(set(guessed.values())) == 1 else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._spool.close()


def clean_path(path: str) -> str:
    """With forward slashes, and composed as Linux and Windows write names, where macOS decomposes them."""
    parts = unicodedata.normalize("NFC", path).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", "."))


def suffix(path: str) -> str:
    name = path.rpartition("/")[2]
    return name[name.rindex(".") :].lower() if "." in name else ""


def stem(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name
