"""A job on the terminal, for every command that makes or shows one."""

from collections.abc import Sequence
from contextlib import suppress

from ..client import Client
from ..errors import TraindockError
from ..generated.models import Attempt, Delivery, JobResult
from ..jobs import Job
from ..scores import describe_validation
from ..tracking.connection import Experiment
from .dataset_views import print_file_warnings
from .findings import describe_file, describe_teacher, print_findings
from .job_warnings import print_result_warnings
from .line_views import line_fields
from .output import PROGRAM, notes, out, print_fields, print_json, print_list, print_section
from .promotions import print_promotion
from .tasks import view_of


def awaited(job: Job, experiment: Experiment | None = None) -> Job:
    """For a command that made the job itself. If that is interrupted, the job is cancelled."""
    job._experiment = experiment
    try:
        notes.print(f"Job {job.id}")
        return job.wait(progress=True)
    except (KeyboardInterrupt, OSError):  # drawing on a closed terminal raises the second
        with suppress(TraindockError, OSError):
            notes.print(f"{job.id} was {job.cancel().status}.")
            if experiment:  # so that its run ends too
                job.wait(timeout=5)
        raise


def awaited_promotion(client: Client, training: Job, as_json: bool) -> Job | None:
    """Wait for any promotion that a finished training job has queued, and say how it went."""
    if not (training.result and training.result.promotion):
        return None
    promotion = awaited(client.jobs.get(training.result.promotion))
    print_promotion(promotion, notes if as_json else out)
    return promotion


def print_deliveries(deliveries: Sequence[Delivery], as_json: bool) -> None:
    """Print a row for each try at telling a webhook, and for each message that awaits its first."""
    rows = (
        (one.id, one.type, one.status, each and each.time, each and (each.status_code or each.error))
        for one in deliveries
        for each in (one.tries or (None,))
    )
    print_list(deliveries, as_json, ("MESSAGE", "TYPE", "STATUS", "TRIED", "ANSWER"), rows)


def _describe_labelling(result: JobResult) -> str | None:
    if not result.labelled_images:
        return None
    unknown = f", {result.unknown_images:,} of them unknown" if isinstance(result.unknown_images, int) else ""
    return f"{result.labelled_images:,}{unknown}; unreadable files: {result.unreadable_files:,}"


def print_additions(job: Job) -> None:
    """Print what became of the files that a finished job gave to an inbox."""
    if job.result and job.spec.inbox and job.spec.source:
        notes.print(f"Images added: {job.result.added_images:,}. There already: {job.result.already_there:,}.")
        print_file_warnings(job.result.findings or ())


def describe_status(job: Job) -> str:
    """Return a job's status, or that its sweep stopped it."""
    return "stopped early" if job.pruned else job.status


def describe_source(job: Job) -> str | None:
    """Return the name of the folder or the archive that a job reads, or else its address."""
    return job.spec.source_name or job.spec.source


def print_change(job: Job, as_json: bool) -> None:
    """Say what has become of a job that was told to pause, to resume or to stop."""
    if as_json:
        return print_json(job)
    if job.phase == "pausing":
        return out.print(f"{job.id} is pausing. It keeps its work so far, and then frees its device.")
    waiting = f", and waits for {job.waiting_for}" if job.waiting_for else ""
    checkpoint = f" It has a checkpoint of step {job.checkpoint.step:,}." if job.checkpoint else ""
    return out.print(f"{job.id} is {job.status}{waiting}.{checkpoint}")


def _workers(attempt: Attempt) -> str:
    return ", ".join([attempt.worker, *(peer.worker for peer in attempt.peers)])


def show_job(job: Job, as_json: bool) -> None:
    if as_json:
        print_json(job)
        return
    result = job.result
    print_fields(
        {
            "id": job.id,
            "status": describe_status(job),
            "phase": job.phase,
            "waiting for": job.waiting_for,
            "dataset": job.spec.dataset,
            "source": describe_source(job),
            "inbox": job.spec.inbox,
            "sweep": f"{job.sweep}; `{PROGRAM} sweeps get` says how this trial did" if job.sweep else None,
            "worker": job.worker and _workers(job.attempts[-1]),
            "left to the CPU": ", ".join(job.cpu_fallbacks) or None,
            "checkpoint": job.checkpoint and f"step {job.checkpoint.step}",
            "task": result and result.task,
            "result": result and view_of(result.task).describe_scores(result),
            "validation": result and describe_validation(result),
            **line_fields(result.line if result else None),
            "verdict": result and result.verdict,
            "labelled": result and _describe_labelling(result),
            "teacher": result and result.distillation and describe_teacher(result.distillation),
            "promotion": result and result.promotion,
            "export": result and result.export,
            "file": result and result.file and describe_file(result.file),
            "model": result and result.model,
            "created by": job.created_by,
            "error": job.error and job.error.message,
        }
    )
    print_result_warnings(job)
    print_findings(job)
    print_additions(job)
    if len(job.attempts) > 1 or job.retry_of:
        rows = ((a.number, _workers(a), a.device, a.first_step, a.error and a.error.message) for a in job.attempts)
        print_section(("ATTEMPT", "WORKER", "DEVICE", "FROM STEP", "ENDED BY"), rows)
    if job.plan:
        print_section(("PLAN", "VALUE", "WHY"), ((name, one.value, one.reason) for name, one in job.plan.items()))
