"""Show an evaluation, a comparison of two models, and doubtful labels."""

from ..generated.models import Metrics, Versus
from .output import NO_LABEL, ROWS_SHOWN, out, percent, print_section
from .tasks import view_of


def print_evaluation(found: Metrics) -> None:
    """Print the scores by class and overall, the worst mistakes, and any comparison."""
    if not (evaluation := found.evaluation):
        return
    view = view_of(evaluation.task)
    rows = ((one.label, one.images, percent(one.recall)) for one in found.faults)
    print_section(("FAULT", f"{evaluation.split.upper()} IMAGES", "CAUGHT"), rows)
    view.print_scores(evaluation)
    if found.seen_images:
        out.print(f"Images left out, as a model trained on them: {found.seen_images:,}.")
    if found.skipped_images:
        out.print(f"Images left out, as a model lacks their classes: {found.skipped_images:,}.")
    view.print_mistakes(evaluation)
    if found.against:
        _print_comparison(found.against)


def print_doubtful_labels(found: Metrics) -> None:
    """Print the first of the labels that are likely wrong."""
    doubts = found.likely_wrong_labels[:ROWS_SHOWN]
    rows = ((d.name, d.split or "train", d.label or NO_LABEL, d.suggested or NO_LABEL) for d in doubts)
    print_section(("LIKELY WRONG LABELS", "SPLIT", "LABEL", "SUGGESTED"), rows, len(found.likely_wrong_labels))


def _print_comparison(other: Versus) -> None:
    view = view_of(other.evaluation.task)
    rows = (
        (d.name, *(text or NO_LABEL for text in (d.label, d.predicted, d.other_predicted)))
        for d in other.images[:ROWS_SHOWN]
    )
    print_section(("DISAGREEMENTS", "LABEL", "THIS MODEL", "THE OTHER"), rows, other.disagreements)
    view.print_worse_classes(other)
    out.print(
        f"\n{other.model} has {view.describe_scores(other.evaluation)}.\n"
        f"They disagree on {other.disagreements:,} image{'s' * (other.disagreements != 1)}: "
        f"{view.wins.format(other.only_first_right, other.only_other_right)}."
    )
    if other.verdict:
        meaning = "these images cannot tell them apart" if other.verdict == "undecided" else f"than {other.model}"
        joint = ", as" if other.verdict == "undecided" else ""
        out.print(f"Verdict: {other.verdict}{joint} {meaning} (p = {other.p_value:.2g}).", style="bold")
