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
