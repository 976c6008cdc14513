"""Define the records of an endpoint and of its history."""

from dataclasses import dataclass
from typing import Annotated

from .base import Record
from .intervals import Interval
from .scores import Flattened, Score, flat

NAME_RULE = "up to 63 letters, digits, dots, dashes and underscores, that start with a letter or digit, and not model_"
NAME_PATTERN = (r"^(?!model_)[A-Za-z0-9][A-Za-z0-9._-]{0,62}$", f"is not an endpoint's name. Allowed: {NAME_RULE}.")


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

    def _indexes(self) -> set[str]:
        return {self.unique_index, *(f"using:{id}" for id in self.inputs)}

    @property
    def unique_index(self) -> str:
        """Return the index that finds it by its name."""
        return name_index(self.name)

    @property
    def inputs(self) -> set[str]:
        """Return the live model, and the one that a rollback needs."""
        return {id for id in (self.model, self.previous) if id}


@dataclass(frozen=True, kw_only=True)
class Evidence(Flattened):
    """The evidence compares a model with the live one, on images that neither trained on."""

    dataset: str
    score: Score
    live_model: str
    live_score: Annotated[Score, "Each model misses the labels that it does not serve."]
    verdict: Annotated[str, "better, worse or undecided."]
    p_value: float
    caution: Annotated[str | None, "Set if it is not known what a model trained on, as for an upload."] = None
    warnings: Annotated[tuple[str, ...], "What else to know of the new model, and of how the two were scored."] = ()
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
    """A move is one entry of an endpoint's history. It outlasts the models and the job that it names."""

    noun = "move"
    id_prefix = "move"

    endpoint: str  # its id
    action: Annotated[str, "create, set, promote or rollback."]
    model: Annotated[str, "That it moved to."]
    previous: Annotated[str | None, "That it moved from."]
    job: Annotated[str | None, "Of a promotion."] = None
    evidence: Annotated[Evidence | None, "If the two were compared."] = None

    def _indexes(self) -> set[str]:
        return {f"endpoint:{self.endpoint}"}


def name_index(name: str) -> str:
    """Return the index of the endpoints with this name, of which each project has at most one."""
    return f"name:{name}"
