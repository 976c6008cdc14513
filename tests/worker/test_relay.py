from traindock_core.entities.progress import Progress
from traindock_core.process.messages import Printed, Resumed
from traindock_jobs.worker.relay import Relay

JOB = "job_one"


def relay(backend, attempt):
    """It always believes that it may report, like a worker that froze just after it had checked."""
    return Relay(backend.journal, JOB, attempt, "cpu", lambda: True)


def contents(journal):
    return journal.events(JOB, None, None), journal.progress([JOB]), journal.log_lines(JOB)


def test_an_attempt_that_a_later_one_has_replaced_writes_nothing(backend):
    old, new = relay(backend, 1), relay(backend, 2)
    old.forward(Printed("first"))
    new.forward(Progress(phase="training", step=9))
    before = contents(backend.journal)
    for message in (Printed("late"), Progress(phase="training", step=3), Resumed(3, [])):
        old.forward(message)
    assert contents(backend.journal) == before
    assert (before[1][0].step, before[2]) == (9, ["first"])


def test_the_workers_of_one_attempt_all_write(backend):
    leader, peer = relay(backend, 2), relay(backend, 2)
    for worker, line in ((leader, "a"), (peer, "b"), (leader, "c")):
        worker.forward(Printed(line))
    assert backend.journal.log_lines(JOB) == ["a", "b", "c"]


def test_a_resumed_job_shows_the_place_that_it_had_reached_until_it_takes_a_step(backend):
    def shown(report):
        resumed.forward(report)
        (now,) = backend.journal.progress([JOB])
        return now.phase, now.epoch, now.step, now.total_steps, now.loss

    resumed = relay(backend, 2)
    resumed.begin(Progress(phase="training", epoch=3, step=25, total_steps=40, loss=0.5, eta_seconds=9))
    assert shown(None) == (None, 3, 25, 40, 0.5)
    assert shown(Progress(phase="loading")) == ("loading", 3, 25, 40, 0.5)
    assert shown(Progress(phase="training", step=20, total_steps=40)) == ("training", 3, 20, 40, 0.5)
    assert shown(Progress(phase="training", epoch=3, step=21, total_steps=40, loss=0.7)) == ("training", 3, 21, 40, 0.7)
    assert shown(Progress(phase="loading")) == ("loading", 0, 0, None, None)  # as for the next candidate
