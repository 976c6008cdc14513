import os
import threading
from dataclasses import replace

import pytest

from harness.manual import ROOT
from tests import records
from traindock_core.entities import Checkpoint, Environment, Failure, Job, StoredFile
from traindock_core.entities.progress import Progress
from traindock_core.entities.spec import Choice
from traindock_core.process.handlers import Handler, Outcome
from traindock_core.process.messages import Planned
from traindock_core.process.supervision import ChildSupervisor
from traindock_core.scheduling import lifecycle
from traindock_jobs.worker.attempt import AttemptRunner


@pytest.fixture(autouse=True)
def _harness_on_the_childs_path(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)


def attempt(backend, job, work):
    worker = records.worker()
    backend.fleet.renew(job.id, worker.name)
    child = ChildSupervisor(Handler(f"harness.faulty_work:{work}", Outcome), backend.settings)
    AttemptRunner(backend, worker, job.id, child, threading.Event()).run()
    assert not child.alive
    return backend.records.get(Job, job.id)


def test_a_job_that_crashes_or_hangs_each_time_fails_with_each_cause(backend):
    job = records.queued_job(backend)
    assert [attempt(backend, job, "crash").status for _ in range(2)] == ["queued", "queued"]
    backend.settings = replace(backend.settings, stall_seconds=1)
    error = attempt(backend, job, "hang").error
    assert error.code == "too_many_attempts"
    assert error.message.count("ended with status 9") == 2
    assert "Attempt 3: The job made no progress for 1 seconds" in error.message


def test_a_disk_that_is_full_for_a_moment_fails_only_a_job_that_fills_it_each_time(backend):
    job = records.queued_job(backend)
    assert [attempt(backend, job, "fill_disk").status for _ in range(2)] == ["queued", "queued"]
    assert attempt(backend, job, "fill_disk").error.code == "disk_full"


def test_running_out_of_memory_halves_the_parts_until_none_is_smaller(backend):
    job = records.running_job(backend)
    where = Environment(device="cpu", device_name="", precision="fp32", threads=1, versions={})
    lifecycle.record(
        backend,
        job.id,
        records.TOKEN,
        Planned(plan=dict.fromkeys(("batch_size", "micro_batch_size"), Choice(32, "")), environment=where),
    )
    seen = []
    for _ in range(5):
        lifecycle.start(backend, job.id, records.worker(), records.TOKEN)
        job = lifecycle.requeue_smaller(backend, job.id, records.TOKEN, Failure("out_of_memory", "No room."))
        seen.append(job.plan["micro_batch_size"].value if job.status == "queued" else job.error.code)
    assert seen == [16, 8, 4, 2, "out_of_memory"]


def test_an_operation_left_to_the_cpu_is_reported_on_the_job_once(backend):
    job = attempt(backend, records.queued_job(backend), "fall_back")
    assert job.cpu_fallbacks == ("aten::sgn",)
    warnings = [event.data["code"] for event in backend.journal.events(job.id, None, 100) if event.type == "warning"]
    assert warnings == ["cpu_fallback"]


def test_an_attempt_holds_its_device_only_between_its_waits(backend):
    job = attempt(backend, records.queued_job(backend), "wait_twice")
    (first, second), (held,) = job.attempts[0].waits, job.spans
    assert (first.started_at, second.finished_at) == (job.attempts[0].started_at, None)
    assert (held.started_at, held.finished_at) == (first.finished_at, second.started_at)


@pytest.mark.parametrize(("has_checkpoint", "step"), [(True, 25), (False, 0)])
def test_an_attempt_that_takes_no_step_leaves_the_progress_of_its_checkpoint(backend, has_checkpoint, step):
    stored = Checkpoint(step=25, file=StoredFile(name="checkpoint", key="jobs/none", size=1, sha256=""))
    job = records.queued_job(backend)
    backend.records.update(Job, job.id, lambda job: replace(job, checkpoints=(stored,) * has_checkpoint))
    backend.journal.set_progress(job.id, Progress(phase="training", step=25))
    assert backend.journal.progress([attempt(backend, job, "crash").id])[0].step == step
