"""Prepare what a student learns from: its teacher's answers, on the training images and on an inbox's photos."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from traindock_core.entities import Model
from traindock_core.entities.results import Distillation
from traindock_core.errors import Invalid, Stopped
from traindock_core.host.threads import map_ahead, thread_pool
from traindock_core.images import preprocess_image, to_model_input
from traindock_core.kinds import TrainSpec
from traindock_core.planning.distillation import MOST_ANSWERS, UNLABELLED_IMAGES, positions_in_teacher
from traindock_core.process.handlers import JobOrder
from traindock_core.process.inbox import STOP
from traindock_core.process.messages import JobWarning

from ..datasets.extended import ExtendedDataset, Photos
from ..datasets.folds import relatives_in
from ..datasets.stored import Split, StoredDataset
from ..evaluation.classes import present_names
from ..exports import exporter_for, open_runner
from ..models.state import CheckpointState, Tensors
from ..reporting.monitor import Monitor
from ..tasks import Logits, objective_for, objective_of, task_of
from .inbox_photos import fetch_photos, own_images
from .workspace import Workspace

_PHOTOS = "photos"  # the part of a checkpoint that lists the unlabelled ones


class Teaching:
    """Holds the `dataset` to train on, and the teacher's `logits` for its training split.

    The teacher runs on the CPU as it is served, once for each image.
    """

    def __init__(
        self,
        spec: TrainSpec,
        order: JobOrder,
        dataset: StoredDataset,
        state: CheckpointState | None,
        space: Workspace,
        monitor: Monitor,
        threads: int,
    ) -> None:
        """With the `state` of an earlier attempt, it takes the photos that that had, whatever the inbox has gained."""
        self._order, self._space, self._monitor, self._threads = order, space, monitor, threads
        self._teacher: Model = order.models[str(spec.teacher)]
        self._stored, self._state, manifest, train = dataset, state, dataset.manifest, dataset.split("train")
        known = present_names(self._teacher, order.dataset, manifest)
        self._positions = positions_in_teacher(self._teacher, known, task_of(manifest).traits, manifest.classes)
        photos = self._photos(UNLABELLED_IMAGES if spec.unlabelled_images is None else spec.unlabelled_images)
        if (count := len(train) + len(photos.names)) * len(known) > MOST_ANSWERS:
            message = f"{count:,} images times {len(known):,} classes are more than the {MOST_ANSWERS:,} allowed."
            raise Invalid("limit_exceeded", f"teacher: {message}", field="teacher")
        guessed = self._without_line(self._answers(photos.read, len(photos.names), photos.checksums))
        if photos.names and not self._state:
            kept = self._unrelated_to_held_out(self._extended(photos, guessed))
            photos, guessed = photos.only(kept), guessed[kept]
        self.dataset = self._extended(photos, guessed)
        self.logits = np.concatenate([self._without_line(self._answers_on(train)), guessed]).astype(np.float16)
        listed = torch.from_numpy(np.frombuffer(photos.checksums, np.uint8).copy())
        self.for_checkpoints: dict[str, Tensors] = {_PHOTOS: {"sha256": listed}}

    def take_state(self) -> CheckpointState | None:
        """Return the earlier attempt's state, once, if it can go on."""
        state, self._state = self._state, None
        return state

    def report(self) -> Distillation:
        """Score the teacher on the images that the student is scored on."""
        split = self.dataset.held_out()
        score = objective_for(split).score([self._answers_on(split)], split.labels).as_score(split.name)
        extra = len(self.dataset.index) - self.dataset.stored_rows
        return Distillation(
            teacher=self._teacher.id, teacher_score=score, teacher_size=self._teacher.size, unlabelled_images=extra
        )

    def _answers_on(self, split: Split) -> Logits:
        return self._answers(split.read, len(split), split.dataset.checksums[split.rows].tobytes())

    def _answers(self, read: Callable[[int], bytes], count: int, checksums: bytes) -> Logits:
        """Return the teacher's logits in the order of the dataset's classes. They are cached for a later attempt."""
        teacher, monitor = self._teacher, self._monitor

        def build(folder: Path) -> None:
            files = self._space.fetch(teacher.engine_files)
            at_once = 1 if exporter_for(teacher.engine).PASSES_TAKE_TURNS else self._threads
            run = open_runner(files, teacher.engine, teacher.precision, teacher.outputs, self._threads // at_once)

            def answer(position: int) -> Logits:
                return run(
                    to_model_input(preprocess_image(read(position), teacher.preprocessing)[None], teacher.preprocessing)
                )

            logits = np.empty((count, len(teacher.classes)), np.float32)
            with thread_pool(self._threads, "teacher") as pool:
                for at, row in enumerate(monitor.timed(map_ahead(pool, answer, range(count), 2 * self._threads))):
                    if STOP.is_set():
                        raise Stopped
                    logits[at] = row[0]
            if not np.isfinite(logits).all():
                raise Invalid("bad_model", f"The outputs of {teacher.id} are not finite for some of the images.")
            np.save(folder / "logits.npy", logits)

        if not count:
            return np.empty((0, len(self._positions)), np.float32)
        key = hashlib.sha256(teacher.id.encode() + checksums).hexdigest()[:32]
        with monitor.phase("teaching", images=count):
            folder = self._space.cache.get_or_build(f"taught-{key}", 4 * count * len(teacher.classes), build)
        return np.asarray(np.load(folder / "logits.npy")[:, self._positions])

    def _without_line(self, logits: Logits) -> Logits:
        """A line weights the teacher's answers by a cost, which a student must not take over unasked."""
        if line := self._teacher.line:
            logits[:, self._positions.index(self._teacher.classes.index(line.normal_class))] -= line.threshold
        return logits

    def _photos(self, most: int) -> Photos:
        space, monitor, pixel_range = self._space, self._monitor, self._stored.manifest.pixel_range
        images = own_images(self._order.inbox_changes, space, monitor)
        if self._state:
            listed = self._state.tensors[_PHOTOS]["sha256"].numpy().tobytes()
            wanted = set(listed.hex(" ", 32).split())
            photos = fetch_photos([one for one in images if one.sha256 in wanted], pixel_range, space, monitor)
            if photos.checksums == listed:
                return photos
            self._state = None
            cause = "Some of its unlabelled photos have been deleted or committed"
            monitor.send(JobWarning("checkpoint_dropped", f"{cause}, so the job begins again."))
        unlabelled = [one for one in images if not (one.label or one.committed or one.copy_of)]
        return fetch_photos(unlabelled[:most], pixel_range, space, monitor)

    def _extended(self, photos: Photos, logits: Logits) -> ExtendedDataset:
        objective = objective_of(self._teacher)
        thresholds = objective.thresholds and tuple(objective.thresholds[at] for at in self._positions)
        objective = replace(objective, thresholds=thresholds)
        return ExtendedDataset(self._stored, photos, [*map(objective.chosen, objective.probabilities(logits))])

    def _unrelated_to_held_out(self, dataset: ExtendedDataset) -> list[int]:
        """Return the photos that are no copy or relative of a held-out image, whose score they would flatter."""
        assert self._order.dataset
        every = dataset.split("all")
        some = replace(every.only(~every.is_stored | ~np.isin(every.rows, dataset.split("train").rows)), name="train")
        with self._monitor.phase("probing"):
            searches = self._order.dataset.options.find_relatives
            groups = relatives_in(some, self._monitor.report, searches=searches).groups
        held_out = int(some.is_stored.sum())  # which come first, and a group's root is its first member
        return [at for at in range(len(some) - held_out) if groups.root(held_out + at) >= held_out]
