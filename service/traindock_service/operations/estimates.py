"""A quote before training: time, queue wait and memory on each worker that could run a job."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from traindock_core.entities import Dataset, Job, Model
from traindock_core.entities.hardware import Worker
from traindock_core.entities.spec import Choice
from traindock_core.errors import Conflict, Invalid
from traindock_core.kinds import TrainSpec
from traindock_core.kinds.train import TrainResult
from traindock_core.planning.backbones import BACKBONES, Backbone, backbone_of, describe_backbone
from traindock_core.planning.budgets import MOST_EPOCHS, plan_job
from traindock_core.planning.candidates import candidate_names, candidate_spec
from traindock_core.planning.detection import DetectionPlan, forecast_detection, plan_detection
from traindock_core.planning.device_path import data_bytes
from traindock_core.planning.forecast import expected_gflops, forecast, seconds_together
from traindock_core.planning.inspection import plan_inspection, spec_for_task
from traindock_core.planning.memory import estimate_plan_memory
from traindock_core.planning.plan import Plan
from traindock_core.planning.planner import DatasetStats
from traindock_core.planning.screening import screening_seconds
from traindock_core.scheduling.matching import can_run, hardware_of, pools
from traindock_core.settings import GB
from traindock_core.store.backend import Backend
from traindock_core.tasks import TASKS

from . import admission
from .waits import forecast_waits

_JOBS_REMEMBERED = 200
_JOBS_HEEDED = 5  # for one quote's speed
_WORTHWHILE_SPEED_UP = 1.2  # of more devices over fewer
_INSPECTION_SECONDS, _INSPECTION_BYTES = 20, 2 * 10**9  # apart from its network, whatever its images
_OTHER_JOB_SECONDS = 120  # for the kinds that have no forecast


@dataclass(frozen=True, kw_only=True)
class Estimate:
    worker: Worker
    model: str
    plan: dict[str, Choice]
    seconds: float
    queue_seconds: float = 0
    memory_bytes: int
    earlier_jobs: int
    features_cached: bool
    one_device_seconds: float | None = None
    advice: str | None = None

    @property
    def fits(self) -> bool:
        return self.memory_bytes <= (self.worker.device.memory_bytes or self.memory_bytes)


def estimate(backend: Backend, spec: TrainSpec, priority: int) -> list[Estimate]:
    """The soonest to finish first."""
    admission.check_training(backend, spec)
    if (dataset := admission.check_dataset(backend, spec.dataset)).status != "ready":
        raise Conflict(
            "dataset_not_ready", f"The dataset {spec.dataset} is still being ingested, so its size is not known."
        )
    spec = admission.fitted_to_task(spec, dataset)
    quoter, workers = _Quoter(backend), backend.fleet.workers()
    waits = forecast_waits(backend, workers, spec, priority, quoter.seconds)
    groups = pools(workers, spec) if spec.device_count > 1 else [[one] for one in workers if can_run(one, spec)]
    quotes = []
    for group in (one for one in groups if len(one) >= spec.device_count):
        all_free = sorted(waits[hardware_of(one)] for one in group)[spec.device_count - 1]
        for worker in group:
            wait = max(all_free, waits[hardware_of(worker)])
            quote = quoter.quote(spec, worker) if spec.device_count == 1 else quoter.quote_team(spec, worker, group)
            quotes.append(replace(quote, queue_seconds=round(wait, 1)))
    return sorted(quotes, key=lambda one: one.queue_seconds + one.seconds)


def _quote_inspection(spec: TrainSpec, dataset: Dataset, worker: Worker) -> Estimate:
    """Only the photos' longer side is known here, so they are taken to be 4 by 3."""
    backbone, side = describe_backbone(spec.model), dataset.contents.median_side or 1
    tiling, plan = plan_inspection(spec, backbone, side, math.ceil(0.75 * side))
    seconds = dataset.contents.images * tiling.gflop(backbone) / (backbone.efficiency * worker.speed.training_gflops)
    return Estimate(
        worker=worker,
        model=backbone.name,
        plan=plan,
        seconds=round(_INSPECTION_SECONDS + seconds, 1),
        memory_bytes=_INSPECTION_BYTES + 2 * backbone.download_bytes,
        earlier_jobs=0,
        features_cached=False,
    )


class _Quoter:
    """Workers serve every project, so all projects' jobs bear on a quote. Only sums leave here."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend.unscoped
        self._records = backend.unscoped.records
        self._datasets: dict[str, Dataset | None] = {}
        self._seconds: dict[object, float] = {}
        self._past: dict[str, list[Job]] = defaultdict(list)  # by worker, those that it ran alone and from start to end
        for job in self._records.page(Job, "succeeded", after=None, limit=_JOBS_REMEMBERED).data:
            if job.kind == "train" and [(one.peers, one.first_step) for one in job.attempts] == [((), 0)]:
                self._past[job.attempts[0].worker].append(job)

    def quote(self, spec: TrainSpec, worker: Worker, earlier: dict[str, Choice] | None = None) -> Estimate:
        """With candidates, the time is that of all and of any screening, and the plan that of the last."""
        if (dataset := self._records.find(Dataset, spec.dataset)) and dataset.status == "ready":
            spec = spec_for_task(task := TASKS[dataset.contents.task], spec)
            if task.verdicts:
                return _quote_inspection(spec, dataset, worker)
        if not spec.try_candidates:
            return self._quote_one(spec, worker, earlier)
        names = candidate_names(spec, self._backbone(spec), self._stats(spec), worker.device)
        quotes = [self._quote_one(candidate_spec(spec, name), worker, None) for name in names]
        screening = screening_seconds(spec, self._stats(spec), worker.device, worker.speed.training_gflops)
        return replace(
            quotes[-1],
            plan=quotes[-1].plan | {"candidate": Choice(names[-1], f"the last of: {', '.join(names)}")},
            seconds=round(sum(one.seconds for one in quotes) + screening, 1),
            memory_bytes=max(one.memory_bytes for one in quotes),
        )

    def quote_team(self, spec: TrainSpec, worker: Worker, pool: list[Worker]) -> Estimate:
        """Quote a worker with the fastest others of its pool, and say if a smaller team would do as well."""
        ranked = sorted(pool, key=lambda one: (one is not worker, -one.speed.training_gflops, one.host != worker.host))

        def quote_with(count: int, batch_size: int | None) -> Estimate:
            slowest = min(ranked[:count], key=lambda one: one.speed.training_gflops)
            on_one_host = all(one.host == worker.host for one in ranked[:count])
            changed = replace(spec, device_count=count, batch_size=batch_size)
            return self._quote_one(changed, slowest, None, on_one_host=on_one_host)

        count, advice = spec.device_count, None
        team = quote_with(count, spec.batch_size)
        batch_size = int(str(team.plan["batch_size"].value))  # which fewer devices could take too
        fewer = {2**power: quote_with(2**power, batch_size).seconds for power in range(math.ceil(math.log2(count)))}
        limit = _WORTHWHILE_SPEED_UP * min(team.seconds, *fewer.values())
        if enough := next((size for size, seconds in fewer.items() if seconds < limit), None):
            advice = (
                f"More devices will not help this job. With a batch_size of {batch_size}, it takes about "
                f"{team.seconds:,.0f} s on {count}, and {fewer[enough]:,.0f} s on {enough}. "
                f"Set device_count to {enough}."
            )
        return replace(team, worker=worker, one_device_seconds=quote_with(1, spec.batch_size).seconds, advice=advice)

    def _quote_one(
        self, spec: TrainSpec, worker: Worker, earlier: dict[str, Choice] | None, *, on_one_host: bool = True
    ) -> Estimate:
        backbone, stats, device = self._backbone(spec), self._stats(spec), worker.device
        room = int(self._backend.settings.cache_gb * GB)
        choices = (plan_detection if stats.box_sizes else plan_job)(
            spec,
            backbone,
            stats,
            device,
            measured_gflops=worker.speed.training_gflops,
            cache_room=room,
            earlier=earlier,
        )
        plan = (DetectionPlan if stats.box_sizes else Plan).of(choices)
        alike = list(islice(self._alike(spec, plan, worker), _JOBS_HEEDED))
        seen = [gflops for job in alike if (gflops := _achieved_gflops(job))]
        seen = seen or list(islice(self._speeds_from_other_networks(backbone, plan, worker), _JOBS_HEEDED))
        cached = plan.cache_features and any(
            job.spec.dataset == spec.dataset and _values(job, "strategy", "cache_features") == [plan.strategy, True]
            for job in alike
        )
        if isinstance(plan, DetectionPlan):
            costs = forecast_detection(plan, backbone, stats, device)
        else:
            costs = forecast(plan, backbone, stats, device)
        gflops = (
            statistics.median(seen)
            if seen
            else expected_gflops(worker.speed.training_gflops, plan.precision, backbone, device)
        )
        seconds = costs.total(plan.epochs if spec.device_count == 1 else 0, cached=cached).seconds(gflops)
        if spec.device_count > 1:
            seconds += seconds_together(costs, plan, backbone, stats, device, gflops, on_one_host=on_one_host)
        if spec.time_budget_seconds and 1 < plan.epochs < (spec.epochs or MOST_EPOCHS):
            seconds = spec.time_budget_seconds
        return Estimate(
            worker=worker,
            model=spec.model,
            plan=choices,
            seconds=round(seconds, 1),
            memory_bytes=estimate_plan_memory(plan, backbone)
            + data_bytes(plan, backbone, stats) * (plan.data_location == "device"),
            earlier_jobs=len(seen),
            features_cached=cached,
        )

    def seconds(self, job: Job, worker: Worker) -> float:
        """Return how long another job takes on a worker. Workers that are alike get the same answer."""
        if type(job.spec) is not TrainSpec:
            return _OTHER_JOB_SECONDS
        speed = float(f"{worker.speed.training_gflops:.2g}")
        key = (job.plan and job.id, replace(job.spec, seed=0), worker.device.name, speed, self._known(worker))
        if key not in self._seconds:
            try:
                self._seconds[key] = self.quote(job.spec, worker, job.plan).seconds
            except Invalid:  # it will fail at once, or its dataset is not ready
                self._seconds[key] = 0
        return self._seconds[key]

    def _known(self, worker: Worker) -> str | None:
        """Return a worker's name if its earlier jobs bear on its quotes."""
        return worker.name if worker.name in self._past else None

    def _alike(self, spec: TrainSpec, plan: Plan, worker: Worker) -> Iterator[Job]:
        """Earlier jobs of this network on this worker, newest first."""
        # With top, skipping changes neither the cached features nor the rate of arithmetic.
        names = ["precision", "image_size", *["skip_last_blocks"] * (plan.strategy != "top")]
        for job in self._past.get(worker.name, ()):
            same_work = _started_from(job) == spec.model and _values(job, *names) == [
                getattr(plan, one) for one in names
            ]
            if same_work:
                yield job

    def _speeds_from_other_networks(self, backbone: Backbone, plan: Plan, worker: Worker) -> Iterator[float]:
        """Yield the GFLOP/s that each earlier job of another network suggests for this one, newest first.

        Without these, one network's quote would go by real jobs and the next one's by the self-test, and the two could
        not be compared.
        """
        for job in self._past.get(worker.name, ()):
            other, gflops = BACKBONES.get(_started_from(job)), _achieved_gflops(job)
            if other and gflops and _values(job, "precision", "image_size") == [plan.precision, plan.image_size]:
                yield gflops * backbone.efficiency / other.efficiency

    def _backbone(self, spec: TrainSpec) -> Backbone:
        model = self._records.find(Model, spec.model) if spec.model.startswith("model_") else None
        return backbone_of(model) if model else describe_backbone(spec.model)

    def _stats(self, spec: TrainSpec) -> DatasetStats:
        if spec.dataset not in self._datasets:
            self._datasets[spec.dataset] = self._records.find(Dataset, spec.dataset)
        dataset = self._datasets[spec.dataset]
        if dataset is None or dataset.status != "ready":
            raise Invalid("dataset_not_ready", f"The dataset {spec.dataset} is not ready.")
        contents = dataset.contents
        return DatasetStats(
            classes=len(contents.classes),
            splits=contents.splits,
            median_side=contents.median_side or 512,
            box_sizes=contents.box_sizes,
        )


def _started_from(job: Job) -> str:
    kept = _values(job, "candidate")
    return (candidate_spec(job.spec, str(kept[0])) if kept and isinstance(job.spec, TrainSpec) else job.spec).model


def _values(job: Job, *names: str) -> list[object]:
    return [choice.value for name in names if (choice := (job.plan or {}).get(name))]


def _achieved_gflops(job: Job) -> float | None:
    """Return a job's speed, or None for a head on cached features, which says nothing of its device."""
    if not (isinstance(job.result, TrainResult) and (diagnosis := job.result.diagnosis)):
        return None
    ran_frozen_layers = any(part.name == "frozen layers" and part.share > 0.25 for part in diagnosis.parts)
    computed_enough = ran_frozen_layers or _values(job, "strategy", "cache_features") != ["head", True]
    return 1000 * diagnosis.achieved_tflops if computed_enough else None
