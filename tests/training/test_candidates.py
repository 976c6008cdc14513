from contextlib import nullcontext
from dataclasses import replace

import pytest

from tests.fitting import Keeping, find_listed
from traindock_core.entities.metrics import EpochMetrics
from traindock_core.entities.progress import Progress
from traindock_core.entities.spec import Choice
from traindock_core.errors import Stopped, TraindockError
from traindock_core.planning.plan import Plan
from traindock_core.process.messages import CandidateChanged, JobWarning, Planned, Resumed
from traindock_jobs.data.disk_cache import DiskCache
from traindock_jobs.datasets.stored import Split
from traindock_jobs.models.state import CheckpointState
from traindock_jobs.training.checkpoints import Checkpointer

pytestmark = pytest.mark.slow

# ResNet-50's defaults, and ResNet-18's head and top. Each takes three steps an epoch.
QUICK = {"epochs": 2, "batch_size": 20, "image_size": 32}
ALONE = {"defaults": {"model": "resnet50"}, "head": {"strategy": "head"}, "top": {"strategy": "top"}}


def of_kind(kind, events):
    return [one for one in events if isinstance(one, kind)]


def without_times(candidates):
    return [replace(one, seconds=0) for one in candidates]


def test_the_best_on_validation_is_kept_as_it_would_be_alone_and_only_it_sees_the_test(fit, monkeypatch):
    order, read = [], Split.read
    monkeypatch.setattr(Split, "read", lambda split, at: order.append(split.name) or read(split, at))
    trained = fit(try_candidates=True, on_event=order.append, **QUICK)
    candidates = trained.metrics.candidates
    assert [(one.name, one.model) for one in candidates] == [
        ("defaults", "resnet50"),
        ("head", "resnet18"),
        ("top", "resnet18"),
    ]
    (kept,) = (one for one in candidates if one.kept)
    assert kept == min(candidates, key=lambda one: (-one.validation_top1, one.validation_loss))
    assert order.count("test") == 30
    assert not of_kind(EpochMetrics, order[order.index("test") :])

    changes = of_kind(CandidateChanged, trained.events)
    assert [one.place for one in changes] == ["1 of 3", "2 of 3", "3 of 3", None]
    assert (changes[-1].name, changes[-1].epochs) == (kept.name, trained.metrics.epochs)
    assert not of_kind(Resumed, trained.events)
    assert {one.first_step for one in of_kind(Planned, trained.events)} == {0}
    assert of_kind(Planned, trained.events)[-1].plan["candidate"].value == kept.name
    assert trained.config["provenance"]["started_from"] == kept.model
    spent = {part.name: part.seconds for part in trained.metrics.diagnosis.parts}
    assert spent["other candidates"] == pytest.approx(sum(one.seconds for one in candidates if not one.kept), abs=0.02)

    alone = fit(**ALONE[kept.name], **QUICK)
    ours, its = (of_kind(Progress, one.events)[-1] for one in (trained, alone))
    assert (ours.epoch, ours.step, ours.loss) == (its.epoch, its.step, its.loss)
    assert trained.weight_bytes == alone.weight_bytes
    assert [step["loss"] for step in trained.steps] == [step["loss"] for step in alone.steps]
    assert trained.metrics.evaluation == alone.metrics.evaluation


def test_interrupted_candidates_end_as_uninterrupted_ones_and_none_trains_twice(fit, tmp_path):
    options = QUICK | {"try_candidates": True, "cache": DiskCache(tmp_path / "shared", 10**9)}
    whole, path, events, earlier = fit(**options), tmp_path / "checkpoint", [], {}

    def until(is_over, stop_requested=bool):
        def on_event(report):
            events.append(report)
            if is_over(report):
                raise Stopped

        with pytest.raises(Stopped):
            fit(
                **options,
                on_event=on_event,
                run=earlier | {"checkpointer": Checkpointer(Keeping(path), 3600, stop_requested)},
            )
        earlier.update(earlier_state=lambda: CheckpointState.load(path), earlier_plan=of_kind(Planned, events)[-1].plan)

    until(lambda _: False, iter([False] * 9 + [True]).__next__)  # in the second candidate's first epoch
    until(lambda report: isinstance(report, Planned) and report.plan["candidate"].value == "top")  # between two
    until(lambda report: isinstance(report, CandidateChanged) and not report.place)  # after the last
    pieced = fit(**options, run=earlier)
    assert pieced.weight_bytes == whole.weight_bytes
    assert without_times(pieced.metrics.candidates) == without_times(whole.metrics.candidates)
    assert len(of_kind(EpochMetrics, events + pieced.events)) == 6
    assert [one.step for one in of_kind(Resumed, events)] == [8]


def test_a_retry_with_another_rate_tries_what_was_left_out_and_keeps_the_rate_of_what_finished(
    fit, tmp_path, monkeypatch
):
    path, numbers, options = tmp_path / "checkpoint", [], QUICK | {"try_candidates": True, "model": "resnet50"}

    class Counting(Keeping):
        def store(self, step, content, *, wait):
            numbers.append(step)
            super().store(step, content, wait=wait)

    with monkeypatch.context() as patch:
        patch.setattr(Plan, "learning_rate_at", lambda plan, *_: 1e30 if plan.strategy == "top" else 0.01)
        first = fit(**options, run={"checkpointer": Checkpointer(Counting(path), 3600, bool)})
    assert ([one.name for one in first.metrics.candidates], numbers) == (["head"], [0, 6])
    again = fit(**options, learning_rate=1e-8, run={"earlier_state": lambda: CheckpointState.load(path)})
    assert [(one.name, one.kept) for one in again.metrics.candidates] == [("head", True), ("defaults", False)]
    assert again.plan.learning_rate == first.plan.learning_rate


def test_one_candidates_features_leave_room_for_the_next_and_for_the_winners_end(fit, tmp_path):
    cache = DiskCache(tmp_path / "small", 1_000_000)  # ResNet-50's features take 0.74 MB
    trained = fit(try_candidates=True, model="resnet50", cache=cache, cache_features=True, **QUICK)
    assert len(trained.metrics.candidates) == 2
    assert all(one.plan["cache_features"].value for one in of_kind(Planned, trained.events))


@pytest.mark.parametrize("micro_batch", [2, 4])
def test_a_candidate_is_left_out_for_lack_of_memory_only_once_its_batches_cannot_shrink(fit, micro_batch):
    def fail(report):
        if isinstance(report, Planned) and report.plan["candidate"].value == "defaults":
            raise MemoryError

    earlier = {"candidate": Choice("defaults", ""), "micro_batch_size": Choice(micro_batch, "memory")}
    with pytest.raises(TraindockError, match="out of memory") if micro_batch > 2 else nullcontext():
        trained = fit(try_candidates=True, strategy="head", on_event=fail, run={"earlier_plan": earlier}, **QUICK)
        assert (micro_batch, [one.name for one in trained.metrics.candidates]) == (2, ["head"])


def test_smaller_micro_batches_go_to_the_candidate_that_ran_out_of_memory(fit):
    earlier = {"candidate": Choice("head", ""), "micro_batch_size": Choice(5, "memory")}
    trained = fit(try_candidates=True, strategy="head", run={"earlier_plan": earlier}, **QUICK)
    plans = [one.plan for one in of_kind(Planned, trained.events)]
    assert {plan["candidate"].value: plan["micro_batch_size"].value for plan in plans} == {"defaults": 20, "head": 5}


def test_a_candidate_without_weights_is_left_out_with_a_warning(fit):
    def find(name):
        if name == "resnet50":
            raise TraindockError("weights_unavailable", "There is no such file.")
        return find_listed(name)

    trained = fit(try_candidates=True, strategy="head", find=find, **QUICK)
    assert [(one.name, one.kept) for one in trained.metrics.candidates] == [("head", True)]
    assert of_kind(JobWarning, trained.events) == [
        JobWarning("candidate_left_out", "The candidate defaults was left out. There is no such file.")
    ]


def test_the_job_fails_with_the_cause_if_every_candidate_diverges(fit, monkeypatch):
    monkeypatch.setattr(Plan, "learning_rate_at", lambda *_: 1e30)
    with pytest.raises(TraindockError, match="diverged"):
        fit(try_candidates=True, strategy="top", optimizer="sgd", **QUICK)
