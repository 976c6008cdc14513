"""What a layout works with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from traindock_core.entities import IngestOptions
from traindock_core.images import SUFFIXES

from ..findings import Findings
from ..samples import Sample
from ..tree import Tree, clean_path, stem, suffix
from .finder import Finder

_DOCUMENT = re.compile(r"readme|licen[cs]e|copying|notice|credits|attribution|citation|changelog", re.IGNORECASE)
# Files that nobody means as a picture.
_COMPANIONS = {".txt", ".csv", ".tsv", ".json", ".xml", ".mat", ".md", ".names", ".yaml", ".yml", ".py", ".ipynb", ".m"}
_ARCHIVES = {".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".7z", ".rar"}
_YOLO_LINE = re.compile(rb"\s*\d+([ \t]+[01]?\.\d+|[ \t]+[01]\b){4}")


@dataclass
class Reading:
    tree: Tree
    options: IngestOptions
    findings: Findings = field(default_factory=Findings)
    classes: list[str] = field(default_factory=list)  # declared by the layout, whether or not they have images
    accounted_for: set[str] = field(default_factory=set)  # files that are used, or have had their warning
    guessed_column: str = ""  # a table's column that gave the labels, though its header does not call it a label

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.tree.images)

    def label_files(self, *suffixes: str) -> list[str]:
        """Those that the `labels` option names, or else all that could be one."""
        if self.options.labels:
            wanted = tuple(f"/{clean_path(name.strip())}" for name in self.options.labels.split(","))
            return [path for path in self.tree.with_suffix(*suffixes) if f"/{path}".endswith(wanted)]
        return [path for path in self.tree.with_suffix(*suffixes) if not _DOCUMENT.match(stem(path))]

    def text(self, path: str, findings: Findings | None = None) -> str:
        return self.tree.read_text(path, findings or self.findings)

    def find(self, reference: str, listed_in: str, split: str | None, origin: str) -> str | None:
        """The image that a label file means, or None and a warning."""
        path = self.finder.find(reference, listed_in, split)
        if path is None:
            self.findings.note("missing_file", f"{reference} ({origin})")
        return path

    def set_aside(self, path: str, code: str, example: str | None = None) -> None:
        self.accounted_for.add(path)
        self.findings.note(code, example or path)

    def note_the_rest(self, samples: Sequence[Sample], findings: Findings) -> None:
        images = set(self.tree.images)
        image_stems = set(map(stem, images))
        for path in sorted(self.tree.paths - self.accounted_for - {sample.path for sample in samples}):
            if not self.tree.place(path)[1] and suffix(path) in (".txt", ".json", ".xml", ".names"):
                findings.note("unused_label_file", f"{path} is empty")
            elif path in images:
                findings.note("unlabelled", path)
            elif suffix(path) in _ARCHIVES:
                findings.note("nested_archive", path)
            elif suffix(path) == ".txt" and stem(path) in image_stems and _YOLO_LINE.match(self._start_of(path)):
                findings.note("yolo_labels", path)
            elif self._could_hold_labels(path):
                findings.note("unused_label_file", path)
            elif suffix(path) not in _COMPANIONS and not _DOCUMENT.match(stem(path)):
                findings.note("not_an_image", path)

    def _could_hold_labels(self, path: str) -> bool:
        """Labels or splits, in a form that no layout reads."""
        if suffix(path) != ".json":
            return suffix(path) == ".txt" and "split" in stem(path).lower()
        strings = re.findall(r'"([^"]*)"', self._start_of(path).decode(errors="replace"))
        return bool(re.search("label|annot|split", stem(path).lower())) or any(
            suffix(one) in SUFFIXES and self.finder.knows(one) for one in strings
        )

    def _start_of(self, path: str) -> bytes:
        offset, length = self.tree.place(path)
        return self.tree.read_at((offset, min(length, 8192)))
