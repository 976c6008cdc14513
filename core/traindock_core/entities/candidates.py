"""Define candidates, and the one rule that chooses among them. A job's own and a sweep's are chosen alike."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from ..options import Internal
from .scores import Score, Validated
from .spec import Choice

# The lead, in standard errors, that a candidate needs to replace the defaults, whose model is quicker to serve.
_LEAD_TO_WIN = 1.28  # 90% sure


@dataclass(frozen=True, kw_only=True)
class TrainingCandidate(Validated):
    """A candidate is a plan that has trained and has been scored on validation, so that the best can be kept."""

    name: Annotated[str, "defaults, or a strategy: of the job's model, or of another as in siglip2_base:head."] = ""
    model: Annotated[str, "What it started from: a backbone's name, or a model's id."] = ""
    strategy: str = ""
    image_size: int = 0
    validation_score: Score
    validation_loss: Annotated[float, "After calibration. It decides among candidates with the same score."]
    seconds: float = 0
    kept: bool = False
    step: Internal[int | None] = None  # of the job's checkpoint that has its last state
    curve: Internal[tuple[float, ...]] = ()  # each epoch's score
    total_epochs: Internal[int] = 0  # that were planned
    pruned: Internal[bool] = False  # its score and its loss are then those of its last epoch

    @property
    def merit(self) -> tuple[float, float]:
        """Return what candidates are ordered by. The best has the highest."""
        return self.validation_score.value, -self.validation_loss


@dataclass(frozen=True, kw_only=True)
class Screened:
    """A candidate's score in cross-validation on the training split, before any candidate trained on all of it."""

    name: Annotated[str, "The candidate's."]
    model: str
    method: Annotated[str, "probe, a ridge regression on a sample's frozen features, or folds, on which it trained."]
    score: Score
    error: Annotated[float, "The standard error of its difference from the leading probe, or from defaults on folds."]
    rounds: Annotated[int, "How many samples or folds it was scored on."]
    seconds: float
    chosen: Annotated[bool, "Whether it is the first of its method."] = False


@dataclass(frozen=True)
class Standings:
    """The standings say how far a job has come with its candidates."""

    candidates: tuple[TrainingCandidate, ...] = ()  # in the order that they trained
    plans: dict[str, dict[str, Choice]] = field(default_factory=dict)  # by name, also of those that were left out
    probed: tuple[Screened, ...] = ()  # the best first
    folded: tuple[Screened, ...] = ()  # the one that the others are compared with first

    @property
    def best(self) -> TrainingCandidate | None:
        """Return the best candidate so far. Of two that are equal, it is the earlier."""
        return max(self.candidates, key=lambda one: one.merit, default=None)

    @property
    def ranking(self) -> list[Screened]:
        """Return the candidates that trained on folds, the best first. Of two that are equal, that is the earlier."""
        return sorted(self.folded, key=lambda one: _LEAD_TO_WIN * one.error - one.score.value)

    @property
    def screening(self) -> list[Screened]:
        """Return the results of each method, the best first."""
        return [replace(one, chosen=not at) for part in (self.probed, self.ranking) for at, one in enumerate(part)]

    @property
    def steps(self) -> int:
        """Return the steps that the candidates have taken in all."""
        return max((one.step or 0 for one in self.candidates), default=0)
