"""Define the job that classifies many images."""

from dataclasses import dataclass
from typing import Annotated

from ..entities.results import Result, Warnings
from ..entities.spec import SourceNameOption
from ..options import Internal, Option
from .deploy import DeploySpec

UnknownRateOption = Annotated[
    float | None,
    Option(
        "The share of real images to call unknown. A higher rate flags more unrelated images. By default 0.05.",
        bounds=(0, 0.5),
    ),
]
MinProbabilityOption = Annotated[
    float | None,
    Option("Of a detector: keep the boxes that reach this, in place of each class's threshold.", bounds=(0, 1)),
]


@dataclass(frozen=True, kw_only=True)
class LabelResult(Result):
    """This counts the rows of the job's two tables."""

    kind: Internal[str] = "label"
    labelled_images: Annotated[int, "Of label: the rows of predictions.csv."]
    unknown_images: Annotated[int | None, "How many of those are unlike the training images."] = None
    unreadable_files: Annotated[int, "Of label: the rows of unreadable.csv."]
    warnings: Warnings = ()


@dataclass(frozen=True, kw_only=True)
class LabelSpec(DeploySpec):
    """These options name the images to label: those of a source, or those of a dataset."""

    handler = "traindock_jobs.handlers.label:run"
    result_type = LabelResult
    resumable = True

    kind: str = "label"
    source: Annotated[str | None, Option("An upload's id, or an s3:// archive or prefix.", max_length=2000)] = None
    source_name: SourceNameOption = None
    dataset: Annotated[str | None, Option("A dataset's id, in place of a source.")] = None
    unknown_rate: UnknownRateOption = None
    min_probability: MinProbabilityOption = None

    @property
    def inputs(self) -> set[str]:
        """Return the ids of the model, and of the dataset or the upload."""
        return {id for id in (self.model, self.dataset, self.source) if id and not id.startswith("s3://")}
