"""Define the job that adds images to an inbox, and computes the features of its images and its words."""

from dataclasses import dataclass
from typing import Annotated

from ..entities.datasets import DatasetWarning
from ..entities.results import Result, Warnings
from ..entities.spec import DeviceOption, SourceNameOption, Spec
from ..options import AUTO, Internal, Option


@dataclass(frozen=True, kw_only=True)
class InboxResult(Result):
    """This counts what became of the source's images."""

    kind: Internal[str] = "inbox"
    added_images: Annotated[int, "Of inbox."]
    already_there: Annotated[int, "Of inbox: files whose bytes the inbox or its dataset had, which are held once."]
    findings: Annotated[tuple[DatasetWarning, ...], "Of inbox: the files that were skipped, and the copies."] = ()
    warnings: Warnings = ()


@dataclass(frozen=True, kw_only=True)
class InboxSpec(Spec):
    """With no source, the job computes only the features and the suggested boxes that the inbox lacks."""

    handler = "traindock_jobs.handlers.inbox:run"
    result_type = InboxResult

    kind: str = "inbox"
    inbox: str
    model: str
    source: str | None = None
    source_name: SourceNameOption = None
    dataset: str | None = None  # the latest version of the inbox's own
    words: str | None = None  # to search by
    detector: str | None = None  # that suggests boxes
    refreshes: bool = False  # whether it replaces another detector's boxes too
    exclude: Annotated[
        str | None, Option("Files and folders to leave out, as globs with commas between.", max_length=2000)
    ] = None
    device: DeviceOption = AUTO
    runtime: str = "torch"
    precision: str = AUTO

    @property
    def inputs(self) -> set[str]:
        """Return the ids of the inbox, its dataset, its detector and the upload."""
        return {
            id for id in (self.inbox, self.dataset, self.detector, self.source) if id and not id.startswith("s3://")
        }
