"""Define the messages that a child sends its parent: any number of reports, and then exactly one ending."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ..entities import Checkpoint, Environment, Failure, Suggestion, TriedRecipe
from ..entities.boxes import Edges
from ..entities.candidates import Standings
from ..entities.inboxes import Pack
from ..entities.metrics import CurvePoint, EpochMetrics
from ..entities.predictions import Explanation, Region
from ..entities.progress import Progress
from ..entities.spec import Choice

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Planned:
    """The job has chosen its plan."""

    plan: dict[str, Choice]
    environment: Environment
    first_step: int = 0


@dataclass(frozen=True)
class Resumed:
    """The job goes on from a checkpoint."""

    step: int
    epochs: list[EpochMetrics]


@dataclass(frozen=True, kw_only=True)
class CandidateChanged:
    """The job turns to another of its candidates. Earlier epochs and steps were those of the one before."""

    name: str
    model: str
    place: str | None  # such as "2 of 3", or None for the one that is kept
    epochs: list[EpochMetrics] = field(default_factory=list)  # that it has already had


@dataclass(frozen=True)
class Gathering:
    """The first of a job's several devices waits for the others at this address and port."""

    address: str


@dataclass(frozen=True)
class Disbanded:
    """A job's several devices have taken their last step together."""


@dataclass(frozen=True)
class CurveSoFar:
    """This report holds the training curve up to the current step."""

    points: list[CurvePoint]


@dataclass(frozen=True)
class TrainedImages:
    """This report counts the images trained on since the previous such report."""

    count: int


@dataclass(frozen=True)
class JobWarning:
    """This report tells the user of a problem that does not stop the job."""

    code: str
    message: str


@dataclass(frozen=True, kw_only=True)
class PredictionReply:
    """This report answers one `PredictionOrder`. The child then waits for the next order."""

    best: tuple[tuple[int, float], ...] = ()  # classes by position, with their probabilities
    chosen: tuple[int, ...] = ()  # the classes that the model gives the image, likeliest first
    confidence: float = 0  # in those classes, and in no others
    signature: bytes = b""
    unknown: bool | None = None
    similarity: float | None = None
    explanation: Explanation | None = None
    anomaly_score: float | None = None
    regions: list[Region] | None = None
    boxes: tuple[tuple[int, float, Edges], ...] = ()  # each with its class's position and its probability
    seen: bool = False  # whether the image is among the order's fingerprints
    error: Failure | None = None
    loaded: tuple[str, ...] = ()  # the models that the process now holds


@dataclass(frozen=True)
class Suggested:
    """Ingest is about to refuse a dataset, which these options would read."""

    suggestions: tuple[Suggestion, ...]


@dataclass(frozen=True)
class Printed:
    """The child has printed this line of output."""

    line: str


@dataclass(frozen=True)
class Finished(Generic[T]):
    """The handler has returned this value."""

    value: T


@dataclass(frozen=True)
class StoppedEarly:
    """The handler has stopped because it was asked to."""


@dataclass(frozen=True)
class Failed:
    """The handler has failed, and would fail again."""

    failure: Failure


@dataclass(frozen=True)
class Outage:
    """Something that the handler needs is down. It may work later."""

    failure: Failure


@dataclass(frozen=True)
class Died:
    """The child has crashed, stalled or been killed."""

    failure: Failure


# A new report needs a unique class name. A child sends it with `send`. A job ignores it unless `Relay._accept` has
# a `case` for it. The relay writes only to Redis: a report that changes the job's record goes in `scheduling.news` too.
# List one that becomes an event in docs/api.md.
Report = (
    Progress
    | Planned
    | Resumed
    | CandidateChanged
    | Gathering
    | Disbanded
    | EpochMetrics
    | CurveSoFar
    | TrainedImages
    | Checkpoint
    | Standings
    | Pack
    | TriedRecipe
    | JobWarning
    | PredictionReply
    | Suggested
    | Printed
)
Ending = Finished[T] | StoppedEarly | Failed | Outage | Died
ENDINGS = (Finished, StoppedEarly, Failed, Outage, Died)
Send = Callable[[Report], None]
