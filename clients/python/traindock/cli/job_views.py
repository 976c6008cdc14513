"""A job on the terminal, for every command that makes or shows one."""

from contextlib import suppress

from ..errors import TraindockError
from ..generated.models import Attempt, JobResult
from ..jobs import Job
from ..scores import describe_main_score, describe_validation
from .findings import print_cautions, print_findings
from .output import PROGRAM, notes, out, print_fields, print_json, print_table


def awaited(job: Job) -> Job:
    """For a command that made the job itself. If that is interrupted, the job is cancelled."""
    try:
        notes.print(f"Job {job.id}")
        return job.wait(progress=True)
    except (KeyboardInterrupt, OSError):  # drawing on a closed terminal raises the second
        with suppress(TraindockError, OSError):
            notes.print(f"{job.id} was {job.cancel().status}.")
        raise


def describe_result(result: JobResult) -> str | None:
    top5 = f", top-5 {result.top5:.1%}" if result.top5 is not None else ""
    return (score := describe_main_score(result)) and score + top5


def _describe_labelling(result: JobResult) -> str | None:
    if not result.labelled_images:
        return None
    unknown = f", {result.unknown_images:,} of them unknown" if isinstance(result.unknown_images, int) else ""
    return f"{result.labelled_images:,}{unknown}; unreadable files: {result.unreadable_files:,}"


def _workers(attempt: Attempt) -> str:
    return ", ".join([attempt.worker, *(peer.worker for peer in attempt.peers or ())])


def show_job(job: Job, as_json: bool) -> None:
    if as_json:
        print_json(job)
        return
    result = job.result
    print_fields(
        {
            "id": job.id,
            "status": job.status,
            "phase": job.phase,
            "waiting for": job.waiting_for,
            "dataset": job.spec.dataset,
            "sweep": f"{job.sweep}; `{PROGRAM} sweeps get` says how this trial did" if job.sweep else None,
            "worker": job.worker and _workers(job.attempts[-1]),
            "left to the CPU": ", ".join(job.cpu_fallbacks) or None,
            "checkpoint": job.checkpoint and f"step {job.checkpoint.step}",
            "result": job.result and describe_result(job.result),
            "validation": result and describe_validation(result),
            "verdict": (result and result.verdict) or None,
            "labelled": result and _describe_labelling(result),
            "promotion": (result and result.promotion) or None,
            "model": job.result and job.result.model,
            "created by": job.created_by or None,
            "error": job.error and job.error.message,
        }
    )
    print_cautions(result.warnings if result else ())
    print_findings(job)
    if len(job.attempts) > 1 or job.retry_of:
        out.print()
        rows = ((a.number, _workers(a), a.device, a.first_step, a.error and a.error.message) for a in job.attempts)
        print_table(("ATTEMPT", "WORKER", "DEVICE", "FROM STEP", "ENDED BY"), rows)
    if job.plan:
        out.print()
        print_table(("PLAN", "VALUE", "WHY"), ((name, one.value, one.reason) for name, one in job.plan.items()))
