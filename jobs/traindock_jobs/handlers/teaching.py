"""Prepare what a student learns from: its teacher's answers, on the training images and on an inbox's photos."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Model, Score, StoredFile
from traindock_core.entities.results import Distillation
from traindock_core.errors import Invalid, NotFound, Stopped
from traindock_core.host.threads import map_ahead, thread_pool
from traindock_core.images import Undecodable, preprocess_image, to_model_input
from traindock_core.kinds import TrainSpec
from traindock_core.planning.distillation import MOST_ANSWERS, UNLABELLED_IMAGES, positions_in_teacher
from traindock_core.process.handlers import JobOrder
from traindock_core.process.inbox import STOP
from traindock_core.store.dataset_files import FINGERPRINT
from traindock_core.store.inbox_contents import InboxContents
from traindock_core.store.storage.retries import retry_during_outage
from traindock_core.store.storage.transfer import read_whole

from ..datasets.duplicates import same_pictures
from ..datasets.extended import ExtendedDataset, Photos
from ..datasets.fingerprints import Fingerprint, Fingerprints, fingerprint_of_file
from ..datasets.stored import Split, StoredDataset
from ..evaluation.classes import present_names
from ..exports import exporter_for, open_runner
from ..reporting.monitor import Monitor
from ..tasks import Logits, objective_for, objective_of, task_of
from .workspace import Workspace

_DOWNLOADS = 8  # at once


class Teaching:
    """Holds the `dataset` to train on, and the teacher's `logits` for its training split.

    The teacher runs on the CPU as it is served, once for each image.
    """

    def __init__(
        self, spec: TrainSpec, order: JobOrder, dataset: StoredDataset, space: Workspace, monitor: Monitor, threads: int
    ) -> None:
        self._order, self._space, self._monitor, self._threads = order, space, monitor, threads
        self._teacher: Model = order.models[str(spec.teacher)]
        manifest, train = dataset.manifest, dataset.split("train")
        known = present_names(self._teacher, order.dataset, manifest)
        self._positions = positions_in_teacher(self._teacher, known, task_of(manifest).traits, manifest.classes)
        most = UNLABELLED_IMAGES if spec.unlabelled_images is None else spec.unlabelled_images
        photos = self._unlabelled_photos(dataset, most)
        if (count := len(train) + len(photos.names)) * len(known) > MOST_ANSWERS:
            message = f"{count:,} images times {len(known):,} classes are more than the {MOST_ANSWERS:,} allowed."
            raise Invalid("limit_exceeded", f"teacher: {message}", field="teacher")
        checksums = photos.fingerprints["sha256"].tobytes()
        self.selection = hashlib.sha256(checksums).hexdigest()[:16]  # which a checkpoint must have had too
        guessed = self._answers(photos.read, len(photos.names), checksums)
        self.logits = np.concatenate([self._answers_on(train), guessed]).astype(np.float16)
        objective = objective_of(self._teacher)
        thresholds = objective.thresholds and tuple(objective.thresholds[at] for at in self._positions)
        objective = replace(objective, thresholds=thresholds)
        self.dataset = ExtendedDataset(dataset, photos, [*map(objective.chosen, objective.probabilities(guessed))])

    def report(self) -> Distillation:
        """Score the teacher on the images that the student is scored on."""
        split = self.dataset.held_out()
        score: Score = objective_for(split).score([self._answers_on(split)], split.labels).as_score(split.name)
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

    def _unlabelled_photos(self, dataset: StoredDataset, most: int) -> Photos:
        """Fetch them, less the copies of the dataset's images: one of a held-out image would flatter the score."""
        space, folder = self._space, self._space.output / "unlabelled"
        folder.mkdir()

        def fetch(file: StoredFile) -> tuple[StoredFile, Fingerprint] | None:
            with suppress(NotFound, Undecodable):  # it has expired, or has been committed since
                content = retry_during_outage(partial(read_whole, space.storage, file), self._monitor.report)
                (folder / file.sha256).write_bytes(content)
                return file, fingerprint_of_file(content, dataset.manifest.pixel_range)
            return None

        found: list[tuple[StoredFile, Fingerprint]] = []
        with self._monitor.phase("fetching_dataset"), thread_pool(_DOWNLOADS, "fetch") as pool:
            for one in map_ahead(pool, fetch, self._unlabelled_files()[:most], 2 * _DOWNLOADS):
                found += filter(None, [one])
                self._monitor.report()
        fingerprints = np.fromiter((fingerprint for _, fingerprint in found), FINGERPRINT)
        kept = np.flatnonzero(~_are_copies(fingerprints, dataset)).tolist() if found else []
        files = [found[at][0] for at in kept]
        return Photos(
            [one.name for one in files], fingerprints[kept], lambda at: (folder / files[at].sha256).read_bytes()
        )

    def _unlabelled_files(self) -> Sequence[StoredFile]:
        """Take the inbox as it was when the job was made, so that each attempt has the same photos."""
        contents, storage = InboxContents(), self._space.storage
        for number, change in enumerate(self._order.inbox_changes):
            if change.created_at <= self._order.job.created_at or not number:  # the first may be a snapshot
                retry_during_outage(partial(contents.apply, change, storage), self._monitor.report)
        images = (one for _, one in sorted(contents.images.items()))
        return [one.file for one in images if one.key and not (one.label or one.committed or one.copy_of)]


def _are_copies(fingerprints: Fingerprints, dataset: StoredDataset) -> NDArray[np.bool_]:
    own = len(dataset.index)
    pictures = same_pictures(np.concatenate([dataset.fingerprints(), fingerprints]), dataset.index["label"].tolist())
    return np.array([pictures.root(own + at) < own for at in range(len(fingerprints))])
