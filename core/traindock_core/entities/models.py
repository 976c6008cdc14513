"""Define the record of a model, and the names of its files."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..preprocessing import Preprocessing
from ..tasks import CLASSIFICATION, TASKS, verdict_of
from .base import Record, StoredFile, text_index
from .class_ids import ClassIds
from .datasets import Dataset
from .export_formats import EXPORT_FORMATS, WEIGHTS
from .intervals import derive
from .lines import Line
from .results import FP32_TOLERANCE, Advice, Agreement, Optimization
from .scores import ModelScores
from .spec import Spec

CONFIG = "config.json"
CLASSIFIER = "classifier.onnx"
SEEN = "seen.npy"
REFERENCES = "references.npz"
LINE = "line.npz"
NUMBERED = re.compile(r"-([0-9]{1,3})$")  # ends the name of a later model. A longer number may be a year
OPTIMIZATION = "optimization"  # the code of the warnings about what optimizing a model has cost


@dataclass(frozen=True, kw_only=True)
class Model(ModelScores, Record):
    """A model is a finished classifier, with its files, its classes and the preprocessing that it needs."""

    noun = "model"
    id_prefix = "model"

    task: str = CLASSIFICATION.name
    name: str | None = None
    origin: str = "trained"  # or optimized, uploaded or pretrained
    backbone: str | None
    classes: tuple[str, ...]
    preprocessing: Preprocessing
    skips_last_blocks: bool = False
    engine: str = "onnxruntime"
    precision: str = "fp32"
    outputs: str = "logits"  # or probabilities (of a softmax), or sigmoid
    temperature: float | None = None  # divides the logits; None if there was no data to fit it on
    agreement: Agreement | None = None
    job: str
    trained_with: Spec | None = None  # the options of the training that made it, or the model that it is a copy of
    optimization: Optimization | None = None
    dataset: str | None = None
    parent: str | None = None
    teacher: str | None = None  # that it was distilled from
    source: str | None = None  # the hf-hub: name, with its commit, that it or an ancestor was imported from
    license: str | None = None  # of `source`
    files: tuple[StoredFile, ...]
    warnings: tuple[Advice, ...] = ()
    # The fingerprints of the images that it and its ancestors trained on. They have thumbnails, so no download has it.
    seen: StoredFile | None = None
    unknown_ancestors: tuple[str, ...] = ()  # whose images `seen` lacks
    first_version: str | None = None  # of the line of datasets that `class_ids` are of
    class_ids: ClassIds = field(default_factory=ClassIds)  # an uploaded or pretrained model has none
    # What `unknown` and explanations need. It names training images, so no download has it.
    references: StoredFile | None = None
    unknown_threshold: float | None = None  # the similarity below which an image is unknown, by default
    thresholds: tuple[float, ...] | None = None  # of each class's probability, if an image may have several labels
    line: Line | None = None
    line_scores: StoredFile | None = None  # what it takes to move the line

    def __post_init__(self) -> None:
        super().__post_init__()
        if (fault := self.export_fault) and all(one.code != fault.code for one in self.warnings):
            derive(self, warnings=(fault, *self.warnings))

    def _indexes(self) -> set[str]:
        names = {self.name, NUMBERED.sub("", self.name)} if self.name else ()
        links = {"parent": self.parent, "dataset": self.dataset, "line": self.dataset_line}
        return {*map(self.name_index, names), *(f"{name}:{id}" for name, id in links.items() if id)}

    @property
    def dataset_line(self) -> str | None:
        """Return the id of the first version of the dataset that it learned from."""
        return self.first_version or self.dataset

    @staticmethod
    def name_index(name: str) -> str:
        """Return the index of the models that have this name, with or without a number after it."""
        return text_index("name", name)

    def files_named(self, *names: str) -> list[StoredFile]:
        """Return the model's files that have one of these names."""
        return [file for file in self.files if file.name in names]

    @property
    def stored_files(self) -> list[StoredFile]:
        """Return all that it has in the bucket, including what no download has."""
        return [file for file in (*self.files, self.seen, self.references, self.line_scores) if file]

    @property
    def export_fault(self) -> Advice | None:
        """Return why the file that would be served is not the model that it was exported from, or None."""
        if self.precision != "fp32" or not self.agreement or self.agreement.largest_difference <= FP32_TOLERANCE:
            return None
        return Advice(
            "export_disagrees",
            f"The {self.main_file} of {self.id} differs from the model that it was exported from, by up to "
            f"{self.agreement.largest_difference} in a probability. So it cannot go live or be optimized. "
            "Train or export it again, and use that model.",
        )

    @property
    def optimization_warnings(self) -> tuple[Advice, ...]:
        """Return what optimizing it has cost, such as accuracy beyond its bound. Each promotion of it repeats them."""
        return tuple(one for one in self.warnings if one.code == OPTIMIZATION)

    @property
    def multi_label(self) -> bool:
        """Return whether it gives an image any number of labels, and not exactly one."""
        return TASKS[self.task].multi_label

    @property
    def has_boxes(self) -> bool:
        """Return whether it is a detector."""
        return TASKS[self.task].has_boxes

    def right_answer(self, labels: Sequence[str]) -> tuple[str, ...]:
        """Return what the model should say of an image that has these labels."""
        if not (TASKS[self.task].verdicts and self.line):
            return tuple(labels)
        return tuple(verdict_of(label, self.line.normal_class) for label in labels)

    @property
    def engine_files(self) -> list[StoredFile]:
        """Return the files that the model's inference engine loads."""
        return self.files_named(*EXPORT_FORMATS[self.engine].files)

    @property
    def main_file(self) -> str:
        """Return the name of the file to open with the inference engine."""
        return EXPORT_FORMATS[self.engine].files[0]

    @property
    def has_weights(self) -> bool:
        """Return whether the model has safetensors weights, which training needs to continue from it."""
        return bool(self.files_named(WEIGHTS))

    @property
    def size(self) -> int:
        """Return the size of the engine's files, in bytes."""
        return sum(file.size for file in self.engine_files)


@dataclass(frozen=True, kw_only=True)
class Lineage:
    """A lineage says where to find the images that some models, and their ancestors, trained on."""

    files: tuple[StoredFile, ...] = ()  # of fingerprints
    datasets: tuple[Dataset, ...] = ()  # whose training splits count
    unknown: tuple[str, ...] = ()  # the ids of the models that left no trace
