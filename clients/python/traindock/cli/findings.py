"""What evaluations, optimizations and profiles found, for people."""

from collections.abc import Iterable, Sequence

from rich.console import Console

from ..generated.models import (
    AccuracyChange,
    Advice,
    Agreement,
    Diagnosis,
    Evaluation,
    Metrics,
    Optimization,
    Point,
    Profile,
    Versus,
)
from ..generated.types import Unset
from ..jobs import Job
from ..scores import describe_score, short_score
from .output import out, percent, print_fields, print_table, printable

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
    if job.kind == "promote":
        print_promotion(job, out)
    if job.kind == "profile":
        _print_profile(job.profile())


def print_promotion(job: Job, console: Console) -> None:
    """Print whether a finished promotion moved its endpoint, and why."""
    assert job.result
    name, evidence = job.spec.endpoint, job.result.evidence
    if evidence:
        own = describe_score(evidence.top1, evidence.split, evidence.images, evidence.top1_interval)
        live = short_score(evidence.live_top1, evidence.images, evidence.live_top1_interval)
        which = "neither is known to have" if evidence.caution else "neither"
        console.print(f"Of the images that {which} trained on, the new model has top-1 {own}, and the live one {live}.")
        console.print(f"Verdict: {evidence.verdict} (p = {evidence.p_value:.2g}).")
    if job.result.promoted:
        console.print(f"The endpoint {name} now points at {job.spec.model}.", style="bold")
    elif evidence:
        console.print(f"The endpoint {name} stays at {evidence.live_model}.", style="bold")
        console.print(f"To move it all the same: traindock endpoints promote {name} {job.spec.model}")
    else:
        console.print(f"The endpoint {name} already points at {job.spec.model}.", style="bold")


def print_evaluation(found: Metrics) -> None:
    if not (evaluation := found.evaluation):
        return
    seen = (one for one in evaluation.classes if one.images)
    print_section(
        ("CLASS", f"{evaluation.split.upper()} IMAGES", "PRECISION", "RECALL"),
        ((c.label, c.images, percent(c.precision), percent(c.recall)) for c in seen),
    )
    out.print(f"Top-1 {_score(evaluation)}, balanced accuracy {evaluation.balanced_accuracy:.1%}.")
    if found.seen_images:
        out.print(f"{found.seen_images:,} images that a model trained on were left out.")
    if found.skipped_images:
        out.print(f"{found.skipped_images:,} images of classes that a model lacks were left out.")
    mistakes = evaluation.mistakes[:ROWS_SHOWN]
    print_section(
        ("MOST CONFIDENT MISTAKES", "LABEL", "PREDICTED", "CONFIDENCE"),
        ((m.name, m.label, m.predicted, percent(m.confidence)) for m in mistakes),
    )
    if found.against:
        _print_comparison(found.against)


def print_cautions(warnings: Sequence[Advice] | Unset) -> None:
    """Print why a score may mean less than it seems to."""
    for warning in warnings or ():
        out.print(printable(f"Warning: {warning.message}"), style="yellow")


def print_doubtful_labels(found: Metrics) -> None:
    """Print the first of the labels that are likely wrong."""
    rows = ((d.name, d.split or "train", d.label, d.suggested) for d in found.likely_wrong_labels[:ROWS_SHOWN])
    print_section(("LIKELY WRONG LABELS", "SPLIT", "LABEL", "SUGGESTED"), rows)


def _print_comparison(other: Versus) -> None:
    print_section(
        ("DISAGREEMENTS", "LABEL", "FIRST", "OTHER"),
        ((d.name, d.label, d.predicted, d.other_predicted) for d in other.images[:ROWS_SHOWN]),
    )
    print_section(
        ("CLASSES THAT GOT WORSE", "IMAGES", "RECALL", "THE OTHER'S"),
        ((c.label, c.images, percent(c.recall), percent(c.other_recall)) for c in other.worse_classes or ()),
    )
    out.print(
        f"\n{other.model} has top-1 {_score(other.evaluation)}.\nThey disagree on {other.disagreements:,} images: "
        f"only the first is right on {other.only_first_right:,}, and only the other on {other.only_other_right:,}."
    )
    if other.verdict:
        meaning = "these images cannot tell them apart" if other.verdict == "undecided" else f"than {other.model}"
        joint = ", as" if other.verdict == "undecided" else ""
        out.print(f"Verdict: {other.verdict}{joint} {meaning} (p = {other.p_value:.2g}).", style="bold")


def _score(evaluation: Evaluation) -> str:
    return describe_score(evaluation.top1, evaluation.split, evaluation.images, evaluation.top1_interval)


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
    changed = f"{change.changed_predictions:,} predictions changed"
    score = describe_score(change.top1, change.split, change.images, change.top1_interval)
    return f"top-1 {score}, from {change.parent_top1:.1%}; {changed}"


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


def print_section(header: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> None:
    if rows := list(rows):
        out.print()
        print_table(header, rows)
