"""Run a train job: fetch its inputs, call the trainer, and store the model."""

import time
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial

from traindock_core.entities import METRICS, Model
from traindock_core.entities.candidates import Standings
from traindock_core.errors import Stopped
from traindock_core.kinds.train import TrainResult, TrainSpec
from traindock_core.planning.inspection import spec_for_task
from traindock_core.process.handlers import JobOrder, Outcome
from traindock_core.process.inbox import STOP
from traindock_core.process.messages import Send
from traindock_core.settings import Settings
from traindock_core.store.ids import new_id
from traindock_core.tasks import TASKS

from ..datasets.verdicts import normal_class_of
from ..devices import Device, open_device
from ..evaluation.cautions import cautions_of_fitted
from ..evaluation.classes import present_names
from ..evaluation.line import line_cautions
from ..evaluation.seen import Seen, without_seen_held_out
from ..models.export import MODEL_FILES
from ..reporting.monitor import Monitor
from ..training.checkpoints import Checkpointer
from ..training.distributed import join_team
from ..training.reports import STEPS, TENSORBOARD
from ..training.run import TrainingRun
from ..training.team import Team
from ..training.trainer import assist, fit, train
from .candidates import CandidateSearch
from .checkpoint_store import CheckpointStore
from .good_parts import train_on_good_parts
from .teaching import Teaching
from .workspace import Workspace


def run(spec: TrainSpec, order: JobOrder, send: Send) -> Outcome:
    """Train a model, resuming from the job's latest checkpoint if it has one, and store its files."""
    job, settings = order.job, Settings.from_env()
    # Every attempt counts against a time budget. This one's start was stamped by this host's clock.
    began = time.monotonic() - sum(one.seconds for one in job.attempts)
    device = open_device(order.target.device, settings.threads, order.target.runtime)
    monitor = Monitor(device, send)
    monitor.add_seconds("starting", job.attempts[-1].seconds)
    parent, model_id = order.models.get(spec.model), new_id("model")
    assert order.dataset
    spec = spec_for_task(task := TASKS[order.dataset.contents.task], spec)

    with _team(order, settings, device, monitor) as team, Workspace(order, settings, monitor) as space:
        for rank in range(team.size):  # in the same order in every team
            if rank == team.rank:
                space.lock_device(device.physical_id)
            team.exchange(None)
        if task.verdicts:
            return train_on_good_parts(spec, order, device, monitor, space)
        whole, inherited = space.dataset(), space.seen()
        dataset, seen_images, warnings = without_seen_held_out(whole, inherited.plus_training_split(whole))
        backbone, weights = space.backbone_and_weights(spec.model)
        checkpoints = CheckpointStore(space.storage, job, send, monitor.report)
        latest = partial(checkpoints.latest, space.output)
        teaching = Teaching(spec, order, dataset, latest(), space, monitor, device.threads) if spec.teacher else None
        dataset, also_stored = (teaching.dataset, teaching.for_checkpoints) if teaching else (dataset, {})
        # One task's head is no start for another's.
        head_of = parent if parent and parent.task == dataset.manifest.task else None
        wants_line = spec.normal_class or spec.miss_cost or spec.false_alarm_rate
        request = TrainingRun(
            spec=spec,
            backbone=backbone,
            weights=weights,
            weights_classes=tuple(present_names(head_of, order.dataset, dataset.manifest)) if head_of else (),
            dataset=dataset,
            find_relatives=order.dataset.options.find_relatives,
            normal_class=normal_class_of(dataset.manifest, spec.normal_class) if wants_line else None,
            teacher_logits=teaching.logits if teaching else None,
            cache=space.cache,
            output=space.output,
            speed=order.speed,
            began=began,
            earlier_plan=job.plan,
            earlier_state=teaching.take_state if teaching else latest,
            checkpointer=Checkpointer(checkpoints, settings.checkpoint_seconds, STOP.is_set, also=also_stored),
            provenance={"model": model_id, "job": job.id, "dataset": spec.dataset},
            team=team,
        )
        if team.rank:
            with suppress(Stopped):  # the leader stores the checkpoint, and hands the job back
                assist(request, device, monitor)
            return Outcome(result=TrainResult())
        is_final, standings = job.trial and job.trial.final, None
        if spec.try_candidates:
            search = CandidateSearch(job, request, device, monitor, space, checkpoints)
            if not is_final:
                search.train_rest()
            request, standings = search.best_run(), search.standings
        if job.trial and not is_final:
            return _run_trial(request, standings, device, monitor, space)
        trained = train(request, device, monitor)
        is_continued = request.spec.model in order.models
        distillation = teaching.report() if teaching else None
        with monitor.phase("uploading"):
            learned_from = inherited if is_continued or teaching else Seen()
            seen = space.store_seen(learned_from.plus_training_split(dataset), model_id)
            model_files = space.store_model([one for one in MODEL_FILES if (space.output / one).exists()], model_id)
            job_files = space.store((METRICS, STEPS, TENSORBOARD))
            checkpoints.finish()  # so that it is pruned, and not left for garbage collection

    backbone, plan, metrics = request.backbone, trained.plan, trained.metrics
    validation, cautions = trained.validation_score, line_cautions(trained.line) if trained.line else ()
    result = TrainResult(
        **metrics.evaluation.scores,
        validation_score=validation,
        model=model_id,
        diagnosis=metrics.diagnosis,
        seen_images=seen_images,
        likely_wrong_labels=len(metrics.likely_wrong_labels),
        warnings=(*warnings, *cautions_of_fitted(metrics.evaluation, validation), *cautions),
        line=trained.line,
        distillation=distillation,
    )
    parent = order.models.get(request.spec.model)
    model = Model(
        id=model_id,
        backbone=backbone.name,
        classes=dataset.manifest.classes,
        preprocessing=trained.preprocessing,
        skips_last_blocks=plan.skip_last_blocks,
        temperature=metrics.temperature,
        thresholds=trained.thresholds,
        line=trained.line,
        agreement=metrics.agreement,
        name=order.dataset.name,
        job=job.id,
        dataset=spec.dataset,
        first_version=order.dataset.files_owner,
        class_ids=dataset.manifest.class_ids,
        parent=request.spec.model if is_continued else None,
        source=parent.source if parent else None,
        license=parent.license if parent else None,
        teacher=spec.teacher,
        unknown_threshold=trained.unknown_threshold,
        **model_files,
        **result.scores,
        warnings=result.warnings,
        **seen,
    )
    return Outcome(result=result, files=job_files, model=model)


def _team(order: JobOrder, settings: Settings, device: Device, monitor: Monitor) -> AbstractContextManager[Team]:
    if not (attempt := order.job.attempts[-1]).peers:
        return nullcontext(Team())
    address = str(order.peer_address)
    return join_team(attempt, order.rank, address, device, monitor, patience=settings.stall_seconds)


def _run_trial(
    run: TrainingRun, standings: Standings | None, device: Device, monitor: Monitor, space: Workspace
) -> Outcome:
    """Train a sweep's trial, and leave its last state for a final. It has `standings` if it tried candidates."""
    fitted = fit(run, device, monitor)
    with monitor.phase("uploading"):
        if run.checkpointer:
            run.checkpointer.store(fitted.state.values["step"], fitted.state, wait=True)
        files = space.store([STEPS])
    result = TrainResult(task=run.dataset.manifest.task, validation_score=fitted.candidate.validation_score)
    return Outcome(result=result, files=files, standings=standings or Standings((fitted.candidate,)))
