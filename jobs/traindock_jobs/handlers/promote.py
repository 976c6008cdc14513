"""Run a promote job: compare a model with an endpoint's live one, and say whether the endpoint should move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Dataset, Evidence, Model
from traindock_core.entities.endpoints import PartOfEvidence
from traindock_core.errors import Invalid
from traindock_core.kinds.promote import PromoteResult, PromoteSpec
from traindock_core.process.handlers import JobOrder, Outcome
from traindock_core.process.messages import Send
from traindock_core.store.endpoints import require_expected, require_live_classes, require_sound_export

from ..datasets.stored import Split, StoredDataset
from ..evaluation.classes import MergedClasses, require_same_kind
from ..evaluation.line import verdict_on_costs
from ..evaluation.seen import Seen, unseen
from ..evaluation.served_names import ServedNames
from ..tasks import ImageScores, objective_of, task_of
from ..tasks.objective import Counts, Mask
from .deploy_context import DeployContext, deploy_context
from .evaluate import score_as_served, split_named

_LEAST_TO_CHECK, _MOST_TO_CHECK = 10, 200
_NO_LOSS = 0.01  # of the main metric


@dataclass(frozen=True)
class _Scored:
    """A model's scores, whose classes are its `own` and then those that it is `lacking`."""

    scores: ImageScores
    own: Sequence[str]
    lacking: Sequence[str]

    def errors_on(self, classes: set[str]) -> Counts:
        return self.scores.errors(np.array([name in classes for name in (*self.own, *self.lacking)]))

    def costs(self, normal_class: str, miss_cost: float) -> NDArray[np.float64]:
        """Return what each answer costs. Any mistake but a missed fault costs 1."""
        scores, normal = self.scores, self.own.index(normal_class)
        return np.where((scores.labels != normal) & (scores.predicted == normal), miss_cost, scores.errors())


def run(spec: PromoteSpec, order: JobOrder, send: Send) -> Outcome:
    """Score the names that both serve, on the images that neither trained on. The worker makes the move."""
    model, live = order.models[spec.model], order.models.get(order.live_model or "")
    require_expected(spec.endpoint, order.live_model, spec.expected_model)
    require_sound_export(model)
    if not live or live.id == model.id:
        return Outcome(result=PromoteResult(task=model.task, promoted=not live, live_model=order.live_model))
    if not spec.allow_missing_classes:
        require_live_classes(model, live)
    require_same_kind(model, live)
    with deploy_context(spec, order, send) as context:
        assert order.dataset
        dataset, seen = context.space.dataset(), context.space.seen()
        names, whole = ServedNames(order.dataset, dataset.manifest, model, live), split_named(dataset, spec.split)
        split = whole.only(~(is_seen := seen.among(dataset))[whole.rows])
        if not (len(split) and task_of(model).traits.verdicts):  # for which mended false alarms are evidence too
            split = unseen(whole, is_seen)

        def score(one: Model, answers: list[str], split: Split = split) -> _Scored:
            classes = MergedClasses(answers)
            numbered, lacking = names.numbered(split, objective_of(one), classes)
            return _Scored(score_as_served(context, one, classes, numbered, len(lacking)), classes.names, lacking)

        if spec.chooses_dataset and len(learned := _learned_in_a_version(context, live, order.dataset, dataset)):
            _require_same_labels(live, score(live, names.answers(live), learned).scores, order.dataset)
        ours, theirs = (score(one, names.answers(one)) for one in (model, live))
        renamed = names.answers_if_renamed(live)
        theirs_renamed = theirs if renamed == names.answers(live) else score(live, renamed)
        known = context.space.live_checksums()
        is_new = np.zeros(len(split), np.bool_) if known is None else ~np.isin(dataset.checksums[split.rows], known)
        mended = _mended_alarms(
            dataset, known, lambda one, some: score(one, names.answers(one), some).scores, model, live
        )
    judge = task_of(model).judge
    verdict, p_value = _judged(model, ours, theirs)
    warnings = [*(one.message for one in model.optimization_warnings), *names.warnings(model, live)]
    if model.precision == "fp32" != live.precision:
        warnings.append(
            f"The live model is in {live.precision}, and the new one in fp32: {model.size / 1e6:.1f} MB against "
            f"{live.size / 1e6:.1f}. To serve it in {live.precision}, optimize it, and promote the result."
        )
    new = old = None
    if is_new.any() and not is_new.all():
        new, old = (_compare(model, ours, theirs, some, split.name) for some in (is_new, ~is_new))
        # Many old images must not drown what the few new ones show, and a gain on either must not hide a loss.
        if loss := next((one for one in (old, new) if one.verdict == "worse"), None):
            verdict, p_value = loss.verdict, loss.p_value
            warnings.append(f"The new model is worse on the {'old' if loss is old else 'new'} images.")
        elif verdict == "undecided" and new.verdict == "better":
            verdict, p_value = new.verdict, new.p_value
    if verdict == "undecided" and mended and ours.scores.value >= theirs.scores.value - _NO_LOSS:
        verdict = "better"
        warnings.append(
            f"The new model passes {mended:,} newly labelled good images that the live one flags. It has learned from "
            "those, and the other images show no difference."
        )
    if verdict != "worse" and (theirs.lacking or theirs_renamed is not theirs):
        shared = set(ours.own) & set(theirs_renamed.own)
        if (on_shared := judge(ours.errors_on(shared), theirs_renamed.errors_on(shared)))[0] == "worse":
            verdict, p_value = on_shared  # a new class, or a new name, must not hide that
            warnings.append("The new model is worse on the classes that both have learned, whatever their names.")
    evidence = Evidence(
        dataset=str(spec.dataset),
        score=ours.scores.as_score(split.name),
        live_model=live.id,
        live_score=theirs.scores.as_score(split.name),
        verdict=verdict,
        p_value=p_value,
        caution=next((one.message for one in seen.warnings(0)), None),
        warnings=tuple(warnings),
        new_images=new,
        old_images=old,
    )
    result = PromoteResult(
        task=model.task,
        score=evidence.score,
        promoted=verdict == "better" or not spec.if_better,
        evidence=evidence,
        verdict=verdict,
        seen_images=len(whole) - len(split),
        warnings=tuple(seen.warnings(0)),
        live_model=live.id,
    )
    return Outcome(result=result)


def _judged(model: Model, ours: _Scored, theirs: _Scored) -> tuple[str, float]:
    """Judge by the wrong answers or, if the new model's line was drawn by a cost, by what those cost."""
    line = model.line
    normal = model.right_answer([line.normal_class])[0] if line and line.miss_cost else None
    if not (line and line.miss_cost and normal in ours.own and normal in theirs.own):
        return task_of(model).judge(
            ours.scores.errors(), theirs.scores.errors(), ours.scores.value - theirs.scores.value
        )
    own, live = (one.costs(str(normal), line.miss_cost) for one in (ours, theirs))
    return verdict_on_costs(live - own)


def _mended_alarms(
    dataset: StoredDataset,
    known: NDArray[np.bytes_] | None,
    score: Callable[[Model, Split], ImageScores],
    model: Model,
    live: Model,
) -> int:
    """Return how many of the live model's false alarms people have marked as good, and the new model passes.

    Those are all learned from, so that each is mended, and no held-out image can show the gain.
    """
    if known is None or not task_of(model).traits.verdicts:
        return 0
    train = dataset.split("train").labelled_by_people()
    if not len(added := train.only(~np.isin(dataset.checksums[train.rows], known)).sample(_MOST_TO_CHECK)):
        return 0
    return int(np.sum(score(model, added).errors() < score(live, added).errors()))


def _compare(model: Model, ours: _Scored, theirs: _Scored, images: Mask, split: str) -> PartOfEvidence:
    ours, theirs = (replace(one, scores=one.scores.only(images)) for one in (ours, theirs))
    verdict, p_value = _judged(model, ours, theirs)
    score, live_score = (one.scores.as_score(split) for one in (ours, theirs))
    return PartOfEvidence(score=score, live_score=live_score, verdict=verdict, p_value=p_value)


def _learned_in_a_version(context: DeployContext, live: Model, dataset: Dataset, stored: StoredDataset) -> Split:
    """Return some images that the live model trained on, if that was in a later version of another dataset."""
    is_seen = np.zeros(len(stored.index), np.bool_)
    if live.seen and live.first_version not in (None, live.dataset, dataset.files_owner):
        is_seen = Seen.load(context.space.fetch([live.seen]) / live.seen.name).among(stored)
    return stored.split("all").only(is_seen & (is_seen.sum() >= _LEAST_TO_CHECK)).sample(_MOST_TO_CHECK)


def _require_same_labels(live: Model, scores: ImageScores, dataset: Dataset) -> None:
    """A model that is mostly wrong on its own training images has learned other labels for them."""
    if scores.value < 0.5:
        raise Invalid(
            "conflicting_labels",
            f"The live model learned other labels for the images of {dataset.id}, from the corrected version "
            f"{live.dataset}. Add the folder to that dataset and train on it, or promote again with `dataset` set to "
            "the one whose labels are right.",
        )
