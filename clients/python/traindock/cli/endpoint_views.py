"""An endpoint, its health and its traffic on the terminal."""

from collections.abc import Iterator, Sequence
from datetime import UTC

from ..generated.models import CaptureHealth, Endpoint, EndpointHealth, Feedback, Period, ShadowHealth
from ..scores import describe_score
from .output import NO_LABEL, PROGRAM, out, percent, print_fields, print_json, print_list, printable
from .promotions import describe_evidence

_STATUSES = {
    "too_few": ("has too few predictions to tell whether it drifts", "bold"),
    "steady": ("is steady", "bold green"),
    "drifting": ("is drifting", "bold red"),
}
_CLASSES_SHOWN = 5


def show_endpoint(endpoint: Endpoint, as_json: bool) -> None:
    """Print an endpoint's models and settings."""
    if as_json:
        return print_json(endpoint)
    caps = (
        f"up to {endpoint.capture_per_hour:,} photos an hour and {endpoint.capture_mb:,.12g} MB, "
        f"for {endpoint.capture_days:,.12g} days; {100 * endpoint.capture_share:.4g}% of all photos at random"
    )
    return print_fields(
        {
            "name": endpoint.name,
            "status": endpoint.status,
            "model": endpoint.model,
            "previous": endpoint.previous,
            "shadow": endpoint.shadow,
            "inbox": endpoint.inbox,
            "capture": caps if endpoint.inbox else "off",
            "retrains": endpoint.retrain_after and f"after {endpoint.retrain_after:,} new labels",
            "last retraining": endpoint.retraining,
            "cannot retrain": endpoint.retraining_error and endpoint.retraining_error.message,
            "webhook": endpoint.webhook_url,
            "origins": ", ".join(endpoint.origins) or None,
            "route": f"POST /v1/endpoints/{endpoint.name}/predictions",
        }
    )


def print_health(endpoint: Endpoint, health: EndpointHealth) -> None:
    """Print the status and why, then the figures, and last what to run next."""
    words, style = _STATUSES.get(health.status, (f"is {health.status}", "bold"))  # a later service may have more
    since = f", since {printable(health.since)}" if health.since and health.status != "too_few" else ""
    out.print(f"{endpoint.name} {words}{since}.", style=style)
    for heading, lines in (("", health.reasons), ("Note: ", health.notes), ("Cannot tell: ", health.cannot_tell)):
        for line in lines:
            out.print(printable(f"  {heading}{line}"))
    traffic, shadow, accuracy = health.traffic, health.shadow, health.accuracy
    codes = ", ".join(f"{code} {count:,}" for code, count in traffic.error_codes.items())
    latest = f"; the status is about the latest {health.recent:,}" * (0 < health.recent < health.predictions)
    out.print()
    print_fields(
        {
            "model": health.model,
            "predictions": f"{health.predictions:,}{latest}",
            "errors": f"{traffic.errors:,}: {codes}" if traffic.errors else None,
            "time": _describe_time(traffic),
            "classes": _describe_classes(traffic, _CLASSES_SHOWN),
            "objects an image": _describe_objects(traffic),
            "confidence": None if traffic.confidence is None else f"{percent(traffic.confidence)} on average",
            "unknown": None if traffic.unknown_share is None else percent(traffic.unknown_share),
            "accuracy": describe_score(accuracy) if accuracy else "not known, as no prediction has a label",
            "": health.accuracy_note,
            "unconfirmed": _describe_unconfirmed(health.unconfirmed_feedback),
            "accepted": health.accepted_at,
            "capture": _describe_capture(health.capture, traffic) if health.capture else "off",
            "cannot retrain": health.retraining_error and health.retraining_error.message,
            "shadow": shadow and _describe_shadow(shadow),
            "shadow's verdict": shadow and shadow.evidence and describe_evidence(shadow.evidence),
        }
    )
    if steps := [f"{purpose}:\n  {PROGRAM} {command}" for purpose, command in _next_steps(endpoint.name, health)]:
        out.print("\n".join(["", *steps]))


def print_traffic(periods: Sequence[Period], by: str, as_json: bool) -> None:
    """Print a row for each model in each hour or day."""
    form = "%Y-%m-%d" if by == "day" else "%Y-%m-%d %H:%M"
    rows = (
        (
            one.start and one.start.astimezone(UTC).strftime(form),
            one.model + " (shadow)" * bool(one.shadow_of),
            f"{one.predictions:,}",
            f"{one.errors:,}",
            *("-" if ms is None else f"{ms:,.0f}" for ms in (one.median_ms, one.p95_ms)),
            percent(one.confidence),
            percent(one.unknown_share),
            f"{one.captured:,}",
            _describe_classes(one, 3),
        )
        for one in periods
    )
    figures = ("PREDICTIONS", "ERRORS", "P50 MS", "P95 MS", "CONFIDENCE", "UNKNOWN", "CAPTURED", "CLASSES")
    print_list(periods, as_json, (f"{by.upper()} (UTC)", "MODEL", *figures), rows)


def print_feedback(feedback: Feedback, *, of_boxes: bool) -> None:
    """Print what has become of some feedback."""
    labels = ", ".join(feedback.labels) or NO_LABEL
    judged = "The model's counts were" if of_boxes else "The model was"
    verdict = f"{judged} {'right' if feedback.right else 'wrong'}."
    if feedback.right is None:
        verdict = "A crowd or a difficult box leaves the right counts open, so it does not count towards accuracy."
    out.print(printable(f"Recorded {labels}. {verdict}"))
    if feedback.new_classes:
        lacking = ", ".join(map(repr, feedback.new_classes))
        out.print(f"The model has no class {lacking}. If that is misspelt, send the feedback again.", style="yellow")
    if not feedback.counted and feedback.right is not None:
        out.print("This key is predict-only, so the label counts only once a person confirms it in the inbox.")
    photos = {"captured": "is in the inbox", "awaited": "goes to the inbox, if the service still holds it"}
    out.print(f"The photo {photos.get(feedback.photo, 'was not kept')}.")


def _describe_time(traffic: Period) -> str | None:
    if traffic.median_ms is None or traffic.p95_ms is None:
        return None
    return f"median {traffic.median_ms:,.0f} ms; 95% within {traffic.p95_ms:,.0f} ms"


def _describe_classes(traffic: Period, most: int) -> str | None:
    counts = sorted(traffic.classes.items(), key=lambda pair: -pair[1])
    shares = [f"{name} {count / traffic.predictions:.0%}" for name, count in counts[:most]]
    return ", ".join(shares + ["…"] * (len(counts) > most)) or None


def _describe_objects(traffic: Period) -> str | None:
    means = sorted((traffic.objects_per_image or {}).items(), key=lambda pair: -pair[1])
    shown = [f"{name} {mean:.3g}" for name, mean in means[:_CLASSES_SHOWN]]
    return ", ".join(shown + ["…"] * (len(means) > _CLASSES_SHOWN)) or None


def _describe_unconfirmed(count: int) -> str | None:
    return f"feedback from predict-only keys, which does not count yet: {count:,}" if count else None


def _describe_capture(capture: CaptureHealth, traffic: Period) -> str:
    missed = f"; over a cap or not stored: {traffic.not_captured:,}" * bool(traffic.not_captured)
    return (
        f"{capture.photos:,} in {capture.inbox}, {capture.unlabelled:,} unlabelled; "
        f"new labels to learn from: {capture.new_labels:,}{missed}"
    )


def _describe_shadow(shadow: ShadowHealth) -> str:
    own = shadow.traffic
    words = (
        f"disagrees on {percent(shadow.disagreement)} of {own.predictions:,}" if own.predictions else "has no answers"
    )
    counts = {
        "photos waiting": shadow.waiting,
        "disagreements to label": shadow.unlabelled,
        "errors": own.errors,
        "shed under load": own.shed,
    }
    return "; ".join([f"{shadow.model} {words}", *(f"{name}: {count:,}" for name, count in counts.items() if count)])


def _next_steps(name: str, health: EndpointHealth) -> Iterator[tuple[str, str]]:
    """Yield the purpose and the command of each useful step, the most pressing first."""
    capture, shadow, is_drifting = health.capture, health.shadow, health.status == "drifting"
    verdict = shadow.evidence.verdict if shadow and shadow.evidence else None
    if shadow and verdict == "better":
        yield "The shadow is better. To promote it", f"endpoints promote {name} {shadow.model} --if-better"
    elif verdict == "worse":
        yield "The shadow is worse. To drop it", f"endpoints update {name} --no-shadow"
    if not health.predictions:
        yield "To send it a photo", f"predict {name} PHOTO"
    elif not capture:
        if is_drifting or shadow or not health.accuracy or health.unconfirmed_feedback:
            yield "To keep the photos that are worth a label", f"endpoints update {name} --capture"
    else:
        if capture.unlabelled:
            if is_drifting and capture.drifted:
                look = f"inboxes images {capture.inbox} --captured drifted --sheet drifted.png"
                yield "To see the photos that show the drift", look
            yield "To label the captured photos", f"inboxes next {capture.inbox}"
        if capture.new_labels:
            yield "To learn from the new labels", f"endpoints retrain {name}"
    if is_drifting:
        yield "If the change is harmless, and meant to stay", f"endpoints accept {name}"
