"""Define the progress report of a running job."""

from dataclasses import dataclass, replace
from typing import Annotated

from ..options import Internal

_PLACE = ("epoch", "total_epochs", "step", "total_steps", "loss", "images_per_second")


@dataclass(frozen=True, kw_only=True)
class Progress:
    """This report says which phase, epoch and step a running job has reached."""

    phase: Internal[str | None] = None
    phase_done: Annotated[int | None, "Images done, in the phases features and evaluating."] = None
    phase_total: int | None = None
    epoch: Annotated[int, "The one under way, counted from 1."] = 0
    total_epochs: int | None = None
    step: int = 0
    total_steps: int | None = None
    loss: Annotated[float | None, "The mean over this epoch so far."] = None
    images_per_second: float | None = None
    eta_seconds: Annotated[float | None, "Until the last training step. Null outside training."] = None

    def going_on_from(self, earlier: "Progress") -> "Progress":
        """Return this report, with an earlier attempt's place in the training wherever it has none of its own yet."""
        return replace(self, **{name: getattr(self, name) or getattr(earlier, name) for name in _PLACE})
