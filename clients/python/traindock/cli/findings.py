"""What finished jobs found, such as optimizations and profiles, for people."""

from collections.abc import Sequence

from ..generated.models import (
    AccuracyChange,
    Advice,
    Agreement,
    Diagnosis,
    Distillation,
    ExportedFile,
    Optimization,
    Point,
    Profile,
    Screened,
)
from ..jobs import Job
from ..scores import describe_figures, describe_score, describe_value, short_score
from .job_warnings import print_warnings
from .output import ROWS_SHOWN, out, percent, print_fields, print_section, printable
from .promotions import print_promotion
from .tasks import view_of

POINT_HEADER = ("BATCH", "STREAMS", "FPS", "P50 MS", "P95 MS", "P99 MS")


def print_findings(job: Job) -> None:
    if not job.result:
        return
    if job.result.diagnosis:
        out.print(f"\n{describe_diagnosis(job.result.diagnosis)}")
    rows = (
        (one.precision, *point_cells(one.best), one.verdict + " It was timed beside other work." * bool(one.busy_cores))
        for one in job.result.candidates or ()
    )
    print_section(("PRECISION", *POINT_HEADER, "VERDICT"), rows)
    if job.result.optimization:
        print_optimization(job.result.optimization, job.result.task)
        print_warnings(job, job.result.optimization.warnings)
    if job.kind == "promote":
        print_promotion(job, out)
    if job.kind == "profile":
        _print_profile(job.profile())


def print_screening(screening: Sequence[Screened]) -> None:
    """Print how a job chose the candidate that it trained."""
    rows = (
        (
            one.model,
            one.name.rpartition(":")[2],
            one.method,
            one.score.images,
            short_score(one.score),
            f"{one.seconds:.0f}",
            "yes" if one.chosen else "no",
        )
        for one in screening
    )
    print_section(("SCREENED", "CANDIDATE", "METHOD", "IMAGES", "SCORE", "SECONDS", "CHOSEN"), rows)


def print_cautions(warnings: Sequence[Advice]) -> None:
    """Print why a score may mean less than it seems to."""
    for warning in warnings:
        out.print(printable(f"Warning: {warning.message}"), style="yellow")


def describe_agreement(agreed: Agreement) -> str:
    return f"the same answer as {agreed.reference} on {agreed.same_top1:.1%} of {agreed.images:,} images"


def describe_teacher(found: Distillation) -> str:
    """Return the teacher's score on the student's images, and how many unlabelled photos it answered."""
    photos = f"; unlabelled photos that it answered: {found.unlabelled_images:,}"
    return f"{found.teacher}, {found.teacher_size / 1e6:.1f} MB, has {describe_score(found.teacher_score)}{photos}"


def describe_file(file: ExportedFile) -> str:
    """Return an export's name, precision and size."""
    return f"{file.name}, {file.precision}, {file.size / 1e6:.1f} MB"


def describe_diagnosis(found: Diagnosis) -> str:
    parts = ", ".join(f"{part.share:.0%} {part.name}" for part in found.parts[:3])
    return f"Time: {parts}; at {found.share_of_peak:.0%} of the device's peak. {found.advice.message}"


def point_cells(point: Point | None) -> tuple[object, ...]:
    if point is None:
        return ("-",) * len(POINT_HEADER)
    figures = (point.fps, point.latency_ms_p50, point.latency_ms_p95, point.latency_ms_p99)
    return (point.batch_size, point.streams, *(f"{figure:,.1f}" for figure in figures))


def print_optimization(found: Optimization, task: str | None) -> None:
    """Print how an optimized model or an exported file differs from its parent."""
    out.print()
    print_fields(
        {
            "precision": f"{found.precision}: {found.recipe}",
            "size": f"{found.size / 1e6:.1f} MB, from {found.parent_size / 1e6:.1f}",
            "speed": found.milliseconds
            and f"{found.milliseconds:.1f} ms an image, from {found.parent_milliseconds:.1f}",
            "validation": _change(found.validation, task),
            "test": found.test and _change(found.test, task),
            "agreement": describe_agreement(found.agreement),
        }
    )
    print_section(("PASSED OVER", "AS IT"), ((one.recipe, one.refusal) for one in found.trials if one.refusal))


def _change(change: AccuracyChange, task: str | None) -> str:
    parts = [f"{describe_score(change.score)}, from {describe_value(change.score.metric, change.parent_score.value)}"]
    for metric in view_of(task).headline_figures:
        for now in describe_figures(change.figures, metric):
            parts.append(f"{now}, from {describe_value(metric, change.parent_figures[metric])}")
    return "; ".join([*parts, f"predictions changed: {change.changed_predictions:,}"])


def _print_profile(profile: Profile) -> None:
    summary = profile.summary
    out.print(f"\n{summary.precision} on {summary.inference_device} ({summary.device_name})")
    print_section((*POINT_HEADER, ""), ((*point_cells(one), "best" * (one == summary.best)) for one in profile.points))
    print_section(
        ("PRECISION", "LAYERS", "OF LAYERS", "OF TIME"),
        ((p.precision, p.layers, percent(p.layer_share), percent(p.time_share)) for p in profile.precisions),
    )
    slowest = sorted((node for node in profile.nodes if node.share), key=lambda node: -(node.share or 0))[:ROWS_SHOWN]
    print_section(
        ("SLOWEST LAYERS", "TYPE", "PRECISION", "MS", "OF TIME"),
        ((n.name, n.type, n.precision, f"{n.milliseconds:.2f}", percent(n.share)) for n in slowest),
    )
    print_section(("ADVICE",), ((one.message,) for one in profile.advice))
