"""Hold what one attempt to read a dataset's labels works with, and what it has learned."""

import re
from dataclasses import dataclass, field

from traindock_core.entities import DatasetContents, IngestOptions

from ..finder import Finder
from ..findings import Findings
from ..inventory import Inventory
from ..roles import Role, set_aside
from ..tree import Tree, clean_path, stem

DELIMITED = (".csv", ".tsv", ".txt", ".lst")
JSON = (".json", ".jsonl", ".ndjson", ".manifest")
TABLES = (*DELIMITED, ".list", *JSON, ".parquet")
_DOCUMENT = re.compile(r"readme|licen[cs]e|copying|notice|credits|attribution|citation|changelog", re.IGNORECASE)


@dataclass
class Reading:
    """A reading is one layout's attempt at a dataset."""

    inventory: Inventory
    options: IngestOptions
    parent: DatasetContents | None = None  # that the files are being added to
    findings: Findings = field(default_factory=Findings)
    classes: list[str] = field(default_factory=list)  # declared by the layout, whether or not they have images
    roles: dict[str, Role] = field(default_factory=dict)  # of the files that are dealt with, other than used images
    guessed_column: str = ""  # a table's column that gave the labels, though its header does not call it a label
    label_headers: set[str] = field(default_factory=set)  # of the columns that gave labels, made `plain`
    pixel_range: str | None = None  # where the files state one
    blank_rows: int = 0  # rows of label files that give no label, or name no image that is there
    divider: str = ""  # between the labels in a cell. The first table that has one settles it for the others

    @property
    def tree(self) -> Tree:
        """Return all of the dataset's files."""
        return self.inventory.tree

    @property
    def images(self) -> list[str]:
        """Return the images that may be used."""
        return self.inventory.images

    @property
    def finder(self) -> Finder:
        """Return what matches a label file's references to images."""
        return self.inventory.finder

    @property
    def is_multi_label(self) -> bool:
        """Return whether an image may have several labels, or none."""
        return bool(self.options.multi_label)

    @property
    def is_stated(self) -> bool:
        """Return whether the options say where the labels are, so that other readings are not in question."""
        options = self.options
        return bool(options.layout or options.labels or options.label_column or options.label_pattern)

    def label_files(self, *suffixes: str) -> list[str]:
        """Return the files that the `labels` option names, or else all that could be label files."""
        paths = self.inventory.with_suffix(*suffixes)
        if self.options.labels:
            wanted = tuple(f"/{clean_path(name.strip())}" for name in self.options.labels.split(","))
            return [path for path in paths if f"/{path}".endswith(wanted)]
        return [path for path in paths if not is_document(path)]

    def unused_files(self, *suffixes: str) -> list[str]:
        """Return the files that have no role yet, except for documents and files that describe one image."""
        paths = self.inventory.with_suffix(*suffixes) if suffixes else self.inventory.others
        paths = [path for path in paths if path not in self.roles and not is_document(path)]
        return [path for path in paths if stem(path) not in self.inventory.image_stems or path in self.tree.unpacked]

    def text(self, path: str) -> str:
        """Return a file's text."""
        return self.tree.as_text(self.tree.read(path), path)

    def find(self, reference: str, listed_in: str, split: str | None, origin: str) -> str | None:
        """Return the image that a label file means. Return None if it is set aside or, with a warning, missing."""
        path = self.finder.find(reference, listed_in, split)
        if path is None and not self.inventory.mask_finder.knows(reference):
            self.blank_rows += 1
            self.findings.note("missing_file", f"{reference} ({origin})")
        return None if path in self.inventory.aside else path

    def set_aside(self, path: str, code: str, example: str | None = None) -> None:
        """Leave a file out, with a warning."""
        self.roles[path] = set_aside(code)
        self.findings.note(code, example or path)


def is_document(path: str) -> bool:
    """Return whether a file is named as a README, a licence or the like."""
    return bool(_DOCUMENT.match(stem(path)))
