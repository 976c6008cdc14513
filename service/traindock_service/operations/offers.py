"""Say what else can be made of an upload. Nothing is inferred: the user takes an offer, and so states the task."""

from dataclasses import dataclass
from typing import Annotated, Any

from traindock_core.entities import Dataset, IngestOptions
from traindock_core.normal_classes import is_named_good, only_named_good
from traindock_core.tasks import ANOMALY, DETECTION

_LACKS_LABELS = ("no_labels", "too_few_classes")


@dataclass(frozen=True, kw_only=True)
class Offer:
    """An offer is another use of a dataset's files, which needs no second upload."""

    makes: Annotated[str, "dataset: import this dataset's id. inbox: make an inbox, and add this dataset's id to it."]
    options: Annotated[dict[str, Any], "Of that import, or of that inbox."]
    title: Annotated[str, "For people, as is the next."]
    reason: str


def offers_of(dataset: Dataset) -> list[Offer]:
    """Return the offers of a first version, the likeliest first. One whose task was stated gets no other task."""
    if dataset.parent or dataset.status == "ingesting":
        return []
    contents, is_open = dataset.contents, not dataset.options.states_task
    if not dataset.error:
        if contents.offers_detection:
            return [_detection(dataset.options.stated)]
        good = is_open and not (contents.multi_label or contents.has_verdicts) and only_named_good(contents.classes)
        return [_inspection(dataset, f"The class {good!r} seems to hold good parts.")] if good else []
    if boxed := [one.options for one in dataset.suggestions if is_open and IngestOptions(**one.options).has_boxes]:
        return [_detection(dataset.options.stated | boxed[0])]
    if dataset.error.code not in (*_LACKS_LABELS, "no_boxes"):
        return []
    offers = [_inbox(dataset), *[_inspection(dataset, "Does every photo show a good part?")] * is_open]
    return offers[::-1] if is_named_good(dataset.name) else offers


def _detection(options: dict[str, Any]) -> Offer:
    reason = "The files have boxes. A detector finds and counts the objects in a whole photo."
    return Offer(makes="dataset", options=options | {"task": DETECTION.name}, title="Find objects", reason=reason)


def _inspection(dataset: Dataset, sign: str) -> Offer:
    reason = f"{sign} A model can learn from good parts alone, and flag whatever is unlike them."
    options = dataset.options.stated | {"task": ANOMALY.name}
    return Offer(makes="dataset", options=options, title="Learn from good parts", reason=reason)


def _inbox(dataset: Dataset) -> Offer:
    reason = (
        "Do the photos have no labels yet? An inbox suggests labels, and learns from each of yours. "
        "The first inbox downloads a network of up to 1.5 GB."
    )
    options = {"name": dataset.name, **({"task": task} if (task := dataset.options.task) else {})}
    return Offer(makes="inbox", options=options, title="Label them in an inbox", reason=reason)
