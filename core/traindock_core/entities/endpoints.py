"""Define the records of an endpoint and of its history."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated

from ..options import Internal, Option
from .base import Failure, Record, StoredFile
from .intervals import Interval, derive
from .jobs import Webhook
from .scores import Flattened, Score, flat

NAME_RULE = "up to 63 letters, digits, dots, dashes and underscores, that start with a letter or digit, and not model_"
NAME_PATTERN = (r"^(?!model_)[A-Za-z0-9][A-Za-z0-9._-]{0,62}$", f"is not an endpoint's name. Allowed: {NAME_RULE}.")
STATUSES = TOO_FEW, STEADY, DRIFTING = "too_few", "steady", "drifting"
WITH_A_RULE = "with_a_rule"  # the index of the endpoints that retrain by themselves
REFUSE = "refuse"  # the action of a promotion that left another model live
REFUSALS_KEPT = 100  # of each endpoint


@dataclass(frozen=True, kw_only=True)
class Watch:
    """A watch is what the keeper last found in one live model's traffic."""

    model: str
    status: str = TOO_FEW
    since: datetime | None = None
    first_traffic: StoredFile | None = None  # the baseline of a model that has none of its own
    accepted: StoredFile | None = None  # a baseline of the traffic that was accepted as normal too
    accepted_at: datetime | None = None

    @property
    def normal(self) -> tuple[str, StoredFile | None, StoredFile | None]:
        """Return all that decides what traffic is compared with."""
        return self.model, self.first_traffic, self.accepted


@dataclass(frozen=True, kw_only=True)
class Endpoint(Record):
    """An endpoint is a lasting name for the model that an app uses. It keeps that model, and the one before it."""

    noun = "endpoint"
    id_prefix = "ep"

    id: Annotated[str, "For paging and the audit. Routes take its name."]
    revision: Annotated[int, "It rises with each change."] = 0
    name: str
    model: Annotated[str, "The live model."]
    previous: Annotated[str | None, "The model that a rollback goes to."] = None
    origins: Annotated[tuple[str, ...], "The sites whose pages may call it."] = ()
    shadow: Annotated[str | None, "A model that answers the same photos, unseen by the app."] = None
    inbox: Annotated[str | None, "Where photos are captured. With none, no photo is kept."] = None
    capture_per_hour: Annotated[int, Option("The most photos to capture in an hour.", bounds=(1, 20_000))] = 600
    capture_mb: Annotated[float, Option("The most megabytes of captured photos.", bounds=(0.01, 1_000_000))] = 1000
    capture_days: Annotated[float, Option("How long a captured photo waits for a label.", bounds=(0.0001, 3650))] = 30
    capture_share: Annotated[float, Option("The share of all photos to capture at random.", bounds=(0, 1))] = 0.02
    retrain_after: Annotated[
        int | None, Option("Retrain whenever the inbox has this many new labels.", bounds=(10, 100_000))
    ] = None
    retraining: Annotated[str | None, "The training job of its last retraining."] = None
    retraining_error: Annotated[Failure | None, "Why the rule could not queue its last retraining."] = None
    status: Annotated[str, "Of its health, as last checked: too_few, steady or drifting."] = field(
        default=TOO_FEW, init=False
    )
    webhook_url: Annotated[str | None, "Which is told when the status changes."] = flat()
    webhook: Internal[Webhook | None] = None
    watch: Internal[Watch | None] = None  # which may still be of the model before
    told_status: Internal[str] = TOO_FEW  # the last that the keeper found, of any model
    labels_tried: Internal[int] = 0  # how many new labels the rule last began with
    dataset_tried: Internal[str | None] = None  # the inbox's at that time. While it stays, no commit has taken those

    def __post_init__(self) -> None:
        derive(self, status=self.live_watch.status, webhook_url=self.webhook and self.webhook.url)

    def _indexes(self) -> set[str]:
        return {self.unique_index, *(f"using:{id}" for id in self.inputs), *[WITH_A_RULE] * bool(self.retrain_after)}

    @property
    def live_watch(self) -> Watch:
        """Return what is known of the live model's traffic."""
        return self.watch if self.watch and self.watch.model == self.model else Watch(model=self.model)

    @property
    def unique_index(self) -> str:
        """Return the index that finds it by its name."""
        return name_index(self.name)

    @property
    def inputs(self) -> set[str]:
        """Return the live model, the one that a rollback needs, the shadow and the inbox."""
        return {id for id in (self.model, self.previous, self.shadow, self.inbox) if id}


@dataclass(frozen=True, kw_only=True)
class PartOfEvidence:
    """This compares the two models on some of the images."""

    score: Score
    live_score: Score
    verdict: Annotated[str, "better, worse or undecided."]
    p_value: float


@dataclass(frozen=True, kw_only=True)
class Evidence(Flattened):
    """The evidence compares a model with the live one, on images that neither trained on."""

    dataset: Annotated[str, "Or the inbox, if the labels of a shadow's disagreements decided."]
    score: Score
    live_model: str
    live_score: Annotated[Score, "Each model misses the labels that it does not serve."]
    verdict: Annotated[str, "better, worse or undecided."]
    p_value: float
    caution: Annotated[str | None, "Set if it is not known what a model trained on, as for an upload."] = None
    warnings: Annotated[tuple[str, ...], "What else to know of the new model, and of how the two were scored."] = ()
    new_images: Annotated[
        PartOfEvidence | None, "Those that the live model's dataset lacks, if there are both new and old images."
    ] = None
    old_images: PartOfEvidence | None = None
    split: str = flat()
    images: int = flat()
    top1: Annotated[float | None, "Of classification, as are the next three."] = flat()
    top1_interval: Interval | None = flat()
    live_top1: float | None = flat()
    live_top1_interval: Interval | None = flat()
    mean_average_precision: Annotated[float | None, "Of multi_label, as is the next."] = flat()
    live_mean_average_precision: float | None = flat()


@dataclass(frozen=True, kw_only=True)
class Move(Record):
    """A move, made or refused, is one entry of an endpoint's history. It outlasts its models and its job."""

    noun = "move"
    id_prefix = "move"

    endpoint: str  # its id
    action: Annotated[str, "create, set, promote or rollback. Also refuse, if `refusals` is asked for."]
    model: Annotated[str, "That it moved to, or refused."]
    previous: Annotated[str | None, "That it moved from, or stayed at."]
    job: Annotated[str | None, "Of a promotion."] = None
    evidence: Annotated[Evidence | None, "If the two were compared."] = None
    error: Annotated[Failure | None, "Of a refusal, if its promotion failed."] = None

    def _indexes(self) -> set[str]:
        return {f"{'refused' if self.action == REFUSE else 'endpoint'}:{self.endpoint}"}


def name_index(name: str) -> str:
    """Return the index of the endpoints with this name, of which each project has at most one."""
    return f"name:{name}"
