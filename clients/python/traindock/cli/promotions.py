"""Say on what evidence a promotion decided, and turn a refusal into an exit code."""

from typing import Annotated

import typer
from rich.console import Console

from ..errors import UsageError
from ..generated.models import Evidence, Move, PartOfEvidence
from ..jobs import Job
from ..scores import describe_score, describe_value, short_score
from .job_warnings import print_warnings
from .output import PROGRAM, REFUSED

FailIfRefused = Annotated[
    bool,
    typer.Option("--fail-if-refused", help=f"Exit with code {REFUSED} if the promotion leaves another model live."),
]


def check_can_refuse(fail_if_refused: bool, *, endpoint: str | None, wait: bool = True) -> None:
    """Refuse --fail-if-refused where the command will see no promotion, before any work is done."""
    if fail_if_refused and not endpoint:
        raise UsageError("--fail-if-refused needs --endpoint, as nothing is promoted without one.")
    if fail_if_refused and not wait:
        raise UsageError("--fail-if-refused does not go with --no-wait, as it must wait for the verdict.")


def exit_if_refused(promotion: Job | None, fail_if_refused: bool) -> None:
    """End the command if a finished promotion kept another model. One that was live already has no evidence."""
    result = promotion.result if promotion else None
    if fail_if_refused and result and result.evidence and not result.promoted:
        raise typer.Exit(REFUSED)


def print_promotion(job: Job, console: Console) -> None:
    """Print whether a finished promotion moved its endpoint, and why."""
    assert job.result
    name, evidence = job.spec.endpoint, job.result.evidence
    if evidence:
        own, live = describe_score(evidence.score), short_score(evidence.live_score)
        if _is_of_a_shadow(evidence):
            console.print(f"By people's labels in {evidence.dataset}, the shadow has {own}, and the live model {live}.")
        else:
            which = "neither is known to have" if evidence.caution else "neither"
            console.print(f"Of the images that {which} trained on, the new model has {own}, and the live one {live}.")
        for images, part in _parts(evidence):
            console.print(f"  On the {images} images, {describe_comparison(part)}.")
        is_by_scores = evidence.verdict == "undecided" or evidence.p_value < 0.05  # or else a warning says by what
        console.print(f"Verdict: {evidence.verdict}{f' (p = {evidence.p_value:.2g})' * is_by_scores}.")
        print_warnings(job, evidence.warnings, console)
    if job.result.promoted:
        console.print(f"The endpoint {name} now points at {job.spec.model}.", style="bold")
    elif evidence:
        console.print(f"The endpoint {name} stays at {evidence.live_model}.", style="bold")
        flag = " --allow-missing-classes" * bool(job.spec.allow_missing_classes)
        console.print(f"To move it all the same: {PROGRAM} endpoints promote {name} {job.spec.model}{flag}")
    else:
        console.print(f"The endpoint {name} already points at {job.spec.model}.", style="bold")


def describe_move(move: Move) -> str | None:
    """Return why a move was made or refused, if that is known."""
    if move.error:
        return move.error.message
    return describe_evidence(move.evidence) if move.evidence else None


def describe_evidence(evidence: Evidence) -> str:
    """Return all of the evidence on one line."""
    images = "labelled disagreements in" if _is_of_a_shadow(evidence) else f"{evidence.score.split} of"
    words = f"{describe_comparison(evidence)}, {images} {evidence.dataset}"
    words += "; a model may have trained on these images" * bool(evidence.caution)
    parts = (f"On the {images} images, {describe_comparison(part)}" for images, part in _parts(evidence))
    return ". ".join([words, *parts, *(text.removesuffix(".") for text in evidence.warnings)])


def describe_comparison(one: Evidence | PartOfEvidence) -> str:
    """Return a verdict with its two scores, such as `better: top-1 95.0% of 40 (83 to 99) against 60.0%, p = 0.001`."""
    live = describe_value(one.score.metric, one.live_score.value)
    return f"{one.verdict}: {short_score(one.score)} against {live}, p = {one.p_value:.2g}"


def _is_of_a_shadow(evidence: Evidence) -> bool:
    return evidence.score.split == "disagreements"


def _parts(evidence: Evidence) -> list[tuple[str, PartOfEvidence]]:
    return [(name, part) for name, part in (("new", evidence.new_images), ("old", evidence.old_images)) if part]
