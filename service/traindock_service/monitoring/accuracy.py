"""Score the live model, and its shadow, by the labels that people have given to its traffic."""

from collections.abc import Sequence
from dataclasses import dataclass

from traindock_core.entities import Endpoint, Evidence, Model, Score
from traindock_core.entities.inboxes import Label
from traindock_core.entities.intervals import paired_verdict
from traindock_core.entities.predictions import Captured
from traindock_core.store.backend import Backend

from ..inboxes.opening import opened
from .prediction_ids import PredictionId
from .reports import Report

_LATEST = 200  # labels, so that a good past cannot hide a bad present
_NEARLY_ALL = 0.9  # of a sample. With fewer answers, it matters which ones were chosen
_ENOUGH_AT_RANDOM = 10
NOTES = {
    "random": "These labels are a fair sample of the traffic.",
    "volunteered": "These labels are not a random sample, so the true accuracy may be far higher or lower.",
    "complaints": "These labels are only complaints. They show that the model errs, and not how often.",
}


@dataclass(frozen=True)
class Photo:
    """A captured photo of the live model's traffic, with a person's label if it has one."""

    sha256: str
    captured: Captured
    label: Label | None


def captured_photos(backend: Backend, endpoint: Endpoint) -> list[Photo]:
    """Return those that the endpoint's inbox has, the oldest first."""
    if not endpoint.inbox:
        return []
    with opened(backend, endpoint.inbox) as current:
        photos = [
            Photo(one.sha256, one.captured, one.label) for one in current.contents.images.values() if one.captured
        ]
    own = (one for one in photos if (one.captured.endpoint, one.captured.model) == (endpoint.id, endpoint.model))
    return sorted(own, key=lambda one: one.captured.prediction)


def live_accuracy(
    model: Model, reports: Sequence[Report], photos: Sequence[Photo], share_reported: float
) -> Score | None:
    """Return the share of right answers. Its `split` says how its labels were chosen, as a key of `NOTES`."""
    reports = [one for one in reports if PredictionId(one.prediction).is_of(model.id)]
    is_right = {one.prediction: one.is_right for one in reports}
    for photo in photos:
        if (label := photo.label) and not label.is_skipped and label.asked_as != "feedback":
            is_right[photo.captured.prediction] = model.right_answer(label.classes) == photo.captured.labels
    is_whole = share_reported >= _NEARLY_ALL and len(reports) >= _ENOUGH_AT_RANDOM
    fair = {one.prediction for one in reports if one.is_random or is_whole}
    drawn = [one for one in photos if "random" in one.captured.reasons]
    while drawn and not drawn[-1].label:  # nobody has come to the newest yet
        drawn.pop()
    # Complaints would otherwise pass for a sample, where the drawn photos are few.
    by_people = [one for one in drawn if one.label and one.label.asked_as != "feedback"]
    if by_people and sum(bool(one.label) for one in drawn) >= max(_NEARLY_ALL * len(drawn), _ENOUGH_AT_RANDOM):
        fair.update(is_right.keys() & {one.captured.prediction for one in drawn})
    is_fair = len(fair) >= min(_ENOUGH_AT_RANDOM, len(is_right))
    if not (answers := [is_right[id] for id in sorted(fair if is_fair else is_right)[-_LATEST:]]):
        return None
    split = "random" if is_fair else "volunteered" if any(answers) else "complaints"
    return _share(model, sum(answers), split, len(answers))


def shadow_evidence(endpoint: Endpoint, shadow: Model, photos: Sequence[Photo]) -> Evidence | None:
    """Compare the shadow with the live model on their labelled disagreements, which are all that a paired test uses."""
    differing = [one for one in photos if one.captured.shadow_model == shadow.id]
    labelled = [(one.captured, one.label) for one in differing if one.label and not one.label.is_skipped]
    if len(labelled) < _NEARLY_ALL * len(differing):  # an app's users see, and correct, only the live model's mistakes
        labelled = [(captured, label) for captured, label in labelled if label.asked_as != "feedback"]
    if not (labelled and endpoint.inbox):
        return None
    errors = [
        [
            len(set(shadow.right_answer(label.classes)) ^ set(answer or ()))
            for answer in (captured.shadow_labels, captured.labels)
        ]
        for captured, label in labelled
    ]
    verdict, p_value = paired_verdict(sum(own < live for own, live in errors), sum(own > live for own, live in errors))
    own, live = (_share(shadow, column.count(0), "disagreements", len(errors)) for column in zip(*errors, strict=True))
    return Evidence(
        dataset=endpoint.inbox,
        score=own,
        live_model=endpoint.model,
        live_score=live,
        verdict=verdict,
        p_value=p_value,
        warnings=tuple(one.message for one in shadow.optimization_warnings),
    )


def _share(model: Model, right: int, split: str, count: int) -> Score:
    return Score.of_share("exact_match" if model.multi_label else "top1", right / count, split, count)
