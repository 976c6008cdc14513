"""Put together all that is known of an endpoint's live model."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from traindock_core.entities import Endpoint, Evidence, Failure, Job, Model, Score
from traindock_core.kinds.train import TrainResult
from traindock_core.store.backend import Backend

from .accuracy import captured_photos, live_accuracy, note_on, shadow_evidence
from .drift import cannot_tell
from .periods import Period, period_of
from .prediction_ids import PredictionId
from .reports import Reports
from .retraining import count_new_labels
from .traffic import Traffic, shadow_source
from .watching import look

_PHOTOS_SHOWN = 24


@dataclass(frozen=True, kw_only=True)
class CaptureHealth:
    """What an endpoint's inbox holds."""

    inbox: str
    photos: Annotated[int, "Captured from the live model's traffic."]
    unlabelled: Annotated[int, "Of those."]
    new_labels: Annotated[int, "People's labels that the next retraining will learn from."]
    drifted: Annotated[list[str], f"The ids of up to {_PHOTOS_SHOWN} images that showed a drift, the newest first."]


@dataclass(frozen=True, kw_only=True)
class ShadowHealth:
    """How a shadow has done beside the live model."""

    model: str
    traffic: Period
    waiting: Annotated[int, "The photos that it has yet to answer."]
    disagreement: Annotated[float | None, "The share of its predictions whose answer was not the live model's."]
    unlabelled: Annotated[int, "The captured disagreements that await a person's label."]
    evidence: Annotated[Evidence | None, "From the labelled ones. Better or worse decides a promotion with if_better."]


@dataclass(frozen=True, kw_only=True)
class EndpointHealth:
    """An endpoint's health is that of its live model."""

    model: str
    status: Annotated[str, "too_few, steady or drifting."]
    since: Annotated[datetime | None, "When the keeper first found this status."]
    reasons: Annotated[list[str], "What has drifted, for people. Empty unless it is drifting."]
    notes: Annotated[list[str], "What else has changed, such as the mix of classes, or why there are too few."]
    cannot_tell: Annotated[list[str], "What drift cannot show, for a model with weak features or no references."]
    accepted_at: Annotated[datetime | None, "When traffic was last accepted as normal."]
    predictions: Annotated[int, "That the live model has made at this endpoint."]
    recent: Annotated[int, "The latest of those, which the status is about."]
    traffic: Period
    accuracy: Annotated[Score | None, "By the latest labels. Its split is random, volunteered or complaints."]
    accuracy_note: Annotated[str | None, "What that score means, for people."]
    unconfirmed_feedback: Annotated[int, "Recent feedback from predict-only keys, which nobody has confirmed."]
    capture: Annotated[CaptureHealth | None, "Null with no inbox."]
    retraining_error: Annotated[Failure | None, "Why the last retraining or its promotion failed, or was not queued."]
    shadow: ShadowHealth | None


def health_of(backend: Backend, endpoint: Endpoint) -> EndpointHealth:
    """Return the health as of now. The endpoint's own `status`, and its webhook, follow within seconds."""
    model, traffic = backend.records.get(Model, endpoint.model), Traffic(backend.redis, endpoint.id)
    (finding, normal, recent), counts = look(backend, endpoint, model), traffic.total(model.id)
    photos, reports, total = (
        captured_photos(backend, endpoint),
        Reports(backend.redis, endpoint.id),
        period_of(model.id, counts),
    )
    trusted = reports.trusted()
    accuracy = live_accuracy(model, trusted, photos, counts.get("reports", 0) / max(1, total.predictions))
    settled = {one.prediction for one in trusted} | {one.captured.prediction for one in photos if one.label}
    unconfirmed = (one.prediction for one in reports.public() if one.prediction not in settled)
    capture = shadow = None
    if endpoint.inbox:
        drifted = [one.sha256 for one in reversed(photos) if "drifted" in one.captured.reasons]
        capture = CaptureHealth(
            inbox=endpoint.inbox,
            photos=len(photos),
            unlabelled=sum(not one.label for one in photos),
            new_labels=count_new_labels(backend, endpoint.inbox),
            drifted=drifted[:_PHOTOS_SHOWN],
        )
    if endpoint.shadow:
        own = period_of(source := shadow_source(endpoint.shadow, model.id), traffic.total(source))
        shadow = ShadowHealth(
            model=endpoint.shadow,
            traffic=own,
            waiting=traffic.waiting(source),
            disagreement=round(own.disagreed / own.predictions, 4) if own.predictions else None,
            unlabelled=sum(one.captured.shadow_model == endpoint.shadow and not one.label for one in photos),
            evidence=shadow_evidence(endpoint, backend.records.get(Model, endpoint.shadow), photos),
        )
    retraining = backend.records.find(Job, endpoint.retraining or "")
    if retraining and isinstance(retraining.result, TrainResult):
        retraining = backend.records.find(Job, retraining.result.promotion or "")
    return EndpointHealth(
        model=model.id,
        status=finding.status,
        since=endpoint.live_watch.since if endpoint.status == finding.status else None,
        reasons=list(finding.reasons),
        notes=list(finding.notes),
        cannot_tell=cannot_tell(normal, model),
        accepted_at=endpoint.live_watch.accepted_at,
        predictions=total.predictions,
        recent=recent,
        traffic=total,
        accuracy=accuracy,
        accuracy_note=note_on(accuracy) if accuracy else None,
        unconfirmed_feedback=sum(PredictionId(id).is_of(model.id) for id in unconfirmed),
        capture=capture,
        retraining_error=endpoint.retraining_error or (retraining.error if retraining else None),
        shadow=shadow,
    )
