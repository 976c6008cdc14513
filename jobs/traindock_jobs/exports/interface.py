"""Define what the module of an export format provides."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ..models.runners import TappedRunner
from ..tasks import Objective

if TYPE_CHECKING:  # serving loads this module, and has no use for datasets
    from ..evaluation.samples import Samples

Recipe = tuple[str, Callable[[Path], object]]  # its name, and a call that writes the format's files into a folder


@dataclass(frozen=True, kw_only=True)
class ExportOrder:
    """The model to export, and what a search for an accurate export may use."""

    file: Path
    objective: Objective
    precision: str
    device: str
    calibration: "Samples"
    validation: "Samples"
    max_drop: float
    check_deadline: Callable[[], None]  # raises to end the search


class Exporter(Protocol):
    """The module that writes and runs one format."""

    PASSES_TAKE_TURNS: bool  # if not, a thread for each pass does more than all threads in one pass

    def recipes(self, order: ExportOrder) -> Iterator[Recipe]:
        """Yield the ways to export the model, from the fastest result to the most accurate."""

    def load(self, file: Path, precision: str, threads: int, taps: Sequence[str], device: str) -> TappedRunner:
        """Return a runner that gives the model's own output, and then the tensors that `taps` names."""
