"""What evaluations, optimizations and profiles found, for people."""

from collections.abc import Iterable

from ..generated.models import AccuracyChange, Agreement, Diagnosis, Metrics, Optimization, Point, Profile
from ..jobs import Job
from .output import out, percent, print_fields, print_table

ROWS_SHOWN = 10
POINT_HEADER = ("BATCH", "STREAMS", "FPS", "P50 MS", "P95 MS", "P99 MS")


def print_findings(job: Job) -> None:
    if not job.result:
        return
    if job.result.diagnosis:
        out.print(f"\n{describe_diagnosis(job.result.diagnosis)}")
    if job.result.candidates:
        out.print()
        rows = (
            (
                one.precision,
                *point_cells(one.best),
                one.verdict + " It was timed beside other work." * bool(one.busy_cores),
            )
            for one in job.result.candidates
        )
        print_table(("PRECISION", *POINT_HEADER, "VERDICT"), rows)
    if job.result.optimization:
        _print_optimization(job.result.optimization)
    if job.kind == "profile":
        _print_profile(job.profile())


def print_evaluation(found: Metrics) -> None:
    if not (evaluation := found.evaluation):
        return
    seen = (one for one in evaluation.classes if one.images)
    _section(
        ("CLASS", f"{evaluation.split.upper()} IMAGES", "PRECISION", "RECALL"),
        ((c.label, c.images, percent(c.precision), percent(c.recall)) for c in seen),
    )
    out.print(f"Top-1 {evaluation.top1:.1%}, balanced accuracy {evaluation.balanced_accuracy:.1%}.")
    if found.skipped_images:
        out.print(f"{found.skipped_images:,} images of classes that a model lacks were left out.")
    mistakes = evaluation.mistakes[:ROWS_SHOWN]
    _section(
        ("MOST CONFIDENT MISTAKES", "LABEL", "PREDICTED", "CONFIDENCE"),
        ((m.name, m.label, m.predicted, percent(m.confidence)) for m in mistakes),
    )
    if other := found.against:
        out.print(
            f"\n{other.model} has top-1 {other.evaluation.top1:.1%}. They disagree on {other.disagreements:,} images: "
            f"only the first is right on {other.only_first_right:,}, and only the other on {other.only_other_right:,}."
        )
        _section(
            ("DISAGREEMENTS", "LABEL", "FIRST", "OTHER"),
            ((d.name, d.label, d.predicted, d.other_predicted) for d in other.images[:ROWS_SHOWN]),
        )


def describe_agreement(agreed: Agreement) -> str:
    return f"the same class as {agreed.reference} on {agreed.same_top1:.1%} of {agreed.images:,} images"


def describe_diagnosis(found: Diagnosis) -> str:
    parts = ", ".join(f"{part.share:.0%} {part.name}" for part in found.parts[:3])
    return f"Time: {parts}; at {found.share_of_peak:.0%} of the device's peak. {found.advice.message}"


def point_cells(point: Point | None) -> tuple[object, ...]:
    if point is None:
        return ("-",) * len(POINT_HEADER)
    figures = (point.fps, point.latency_ms_p50, point.latency_ms_p95, point.latency_ms_p99)
    return (point.batch_size, point.streams, *(f"{figure:,.1f}" for figure in figures))


def _print_optimization(found: Optimization) -> None:
    out.print()
    print_fields(
        {
            "precision": f"{found.precision}: {found.recipe}",
            "size": f"{found.size / 1e6:.1f} MB, from {found.parent_size / 1e6:.1f}",
            "validation": _change(found.validation),
            "test": found.test and _change(found.test),
            "agreement": describe_agreement(found.agreement),
        }
    )
    for warning in found.warnings:
        out.print(f"Warning: {warning}", style="yellow")


def _change(change: AccuracyChange) -> str:
    changed = f"{change.changed_predictions:,} of {change.images:,} predictions changed"
    return f"top-1 {change.top1:.1%}, from {change.parent_top1:.1%}; {changed}"


def _print_profile(profile: Profile) -> None:
    summary = profile.summary
    out.print(f"\n{summary.precision} on {summary.inference_device} ({summary.device_name})")
    _section((*POINT_HEADER, ""), ((*point_cells(one), "best" * (one == summary.best)) for one in profile.points))
    _section(
        ("PRECISION", "LAYERS", "OF LAYERS", "OF TIME"),
        ((p.precision, p.layers, percent(p.layer_share), percent(p.time_share)) for p in profile.precisions),
    )
    slowest = sorted((node for node in profile.nodes if node.share), key=lambda node: -(node.share or 0))[:ROWS_SHOWN]
    _section(
        ("SLOWEST LAYERS", "TYPE", "PRECISION", "MS", "OF TIME"),
        ((n.name, n.type, n.precision, f"{n.milliseconds:.2f}", percent(n.share)) for n in slowest),
    )
    _section(("ADVICE",), ((one.message,) for one in profile.advice))


def _section(header: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> None:
    if rows := list(rows):
        out.print()
        print_table(header, rows)
