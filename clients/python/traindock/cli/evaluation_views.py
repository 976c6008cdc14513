"""Show an evaluation, a comparison of two models, and doubtful labels."""

from ..generated.models import ClassMetrics, Evaluation, Metrics, Mistake, Versus
from ..scores import describe_main_score
from .findings import ROWS_SHOWN, print_section
from .output import out, percent

_NONE = "(none)"  # in place of the labels of an image that has none
_MISTAKES_OF_A_LABEL = 2
_LABELS_WITH_MISTAKES = 10


def print_evaluation(found: Metrics) -> None:
    """Print the scores by class and overall, the worst mistakes, and any comparison."""
    if not (evaluation := found.evaluation):
        return
    classes = [one for one in evaluation.classes if one.images]
    (_print_several_labels if _has_several_labels(evaluation) else _print_one_label)(evaluation, classes)
    if found.seen_images:
        out.print(f"{found.seen_images:,} images that a model trained on were left out.")
    if found.skipped_images:
        out.print(f"{found.skipped_images:,} images of classes that a model lacks were left out.")
    if _has_several_labels(evaluation):
        _print_mistakes_by_label(evaluation)
    else:
        rows = ((m.name, m.label, m.predicted, percent(m.confidence)) for m in evaluation.mistakes[:ROWS_SHOWN])
        print_section(("MOST CONFIDENT MISTAKES", "LABEL", "PREDICTED", "CONFIDENCE"), rows)
    if found.against:
        _print_comparison(found.against)


def print_doubtful_labels(found: Metrics) -> None:
    """Print the first of the labels that are likely wrong."""
    doubts = found.likely_wrong_labels[:ROWS_SHOWN]
    rows = ((d.name, d.split or "train", d.label or _NONE, d.suggested or _NONE) for d in doubts)
    print_section(("LIKELY WRONG LABELS", "SPLIT", "LABEL", "SUGGESTED"), rows)


def _has_several_labels(evaluation: Evaluation) -> bool:
    return isinstance(evaluation.mean_average_precision, float)


def _print_one_label(evaluation: Evaluation, classes: list[ClassMetrics]) -> None:
    print_section(
        ("CLASS", f"{evaluation.split.upper()} IMAGES", "PRECISION", "RECALL"),
        ((c.label, c.images, percent(c.precision), percent(c.recall)) for c in classes),
    )
    score = str(describe_main_score(evaluation)).capitalize()
    out.print(f"{score}, balanced accuracy {evaluation.balanced_accuracy:.1%}.")


def _print_several_labels(evaluation: Evaluation, classes: list[ClassMetrics]) -> None:
    print_section(
        ("LABEL", f"{evaluation.split.upper()} IMAGES", "THRESHOLD", "PRECISION", "RECALL", "F1", "AP"),
        (
            (
                c.label,
                c.images,
                f"{c.threshold:.2f}",
                percent(c.precision),
                percent(c.recall),
                f"{c.f1:.3f}",
                f"{c.average_precision:.3f}",
            )
            for c in classes
        ),
    )
    out.print(f"{describe_main_score(evaluation)}, micro F1 {evaluation.micro_f1:.3f}.")


def _print_mistakes_by_label(evaluation: Evaluation) -> None:
    """Print the surest few of each kind, for the labels with the lowest F1."""
    weakest = sorted((c for c in evaluation.classes if c.false_positives or c.false_negatives), key=lambda c: c.f1 or 0)
    rows = (
        (c.label, kind, one.name, *_some_labels(one), percent(one.confidence))
        for c in weakest[:_LABELS_WITH_MISTAKES]
        for kind, mistakes in (("missed", c.false_negatives), ("wrongly given", c.false_positives))
        for one in (mistakes or [])[:_MISTAKES_OF_A_LABEL]
    )
    print_section(("WORST MISTAKES", "", "IMAGE", "LABELS", "PREDICTED", "CONFIDENCE"), rows)


def _some_labels(mistake: Mistake) -> list[str]:
    """Return an image's labels and the predicted ones. A mistake names a few of each, and counts the rest."""
    sides = (mistake.label, mistake.more_labels), (mistake.predicted, mistake.more_predicted)
    return [f"{text} and {more:,} more" if more else text or _NONE for text, more in sides]


def _print_comparison(other: Versus) -> None:
    several = _has_several_labels(other.evaluation)
    print_section(
        ("DISAGREEMENTS", "LABEL", "THIS MODEL", "THE OTHER"),
        (
            (d.name, *(text or _NONE for text in (d.label, d.predicted, d.other_predicted)))
            for d in other.images[:ROWS_SHOWN]
        ),
    )
    print_section(
        ("CLASSES THAT GOT WORSE", "IMAGES", "F1" if several else "RECALL", "THE OTHER'S"),
        (
            (
                c.label,
                c.images,
                *((f"{c.f1:.3f}", f"{c.other_f1:.3f}") if several else map(percent, (c.recall, c.other_recall))),
            )
            for c in other.worse_classes or ()
        ),
    )
    wins = (
        "this model makes fewer errors on {:,}, and the other on {:,}"
        if several
        else "only this model is right on {:,}, and only the other on {:,}"
    )
    out.print(
        f"\n{other.model} has {describe_main_score(other.evaluation)}.\n"
        f"They disagree on {other.disagreements:,} image{'s' * (other.disagreements != 1)}: "
        f"{wins.format(other.only_first_right, other.only_other_right)}."
    )
    if other.verdict:
        meaning = "these images cannot tell them apart" if other.verdict == "undecided" else f"than {other.model}"
        joint = ", as" if other.verdict == "undecided" else ""
        out.print(f"Verdict: {other.verdict}{joint} {meaning} (p = {other.p_value:.2g}).", style="bold")
