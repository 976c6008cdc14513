"""Classify many images in flat memory, and keep the answers in a form that a checkpoint can hold."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from traindock_core.images import Undecodable, preprocess_image, to_model_input
from traindock_core.preprocessing import Preprocessing

from ..models.runners import Inputs
from ..models.state import CheckpointState
from .classifier import Classifier

_BATCH = 8
_UNREADABLE = -1
_ARRAYS = ("classes", "probabilities", "similarities")


@dataclass(frozen=True)
class Images:
    """These are the files to label. `read` takes a position in `names`, and may raise `Undecodable`."""

    names: Sequence[str]
    read: Callable[[int], bytes]
    sizes: Sequence[int]  # in bytes


class Labelling:
    """Holds the answers for the first `done` of some images."""

    def __init__(self, images: Images) -> None:
        self._images, count = images, len(images.names)
        self.done = 0
        self.classes = np.full(count, _UNREADABLE, np.int32)
        self.probabilities, self.similarities = np.zeros((2, count), np.float32)
        self.unreadable: dict[int, str] = {}  # why, by position
        digest = hashlib.sha256()
        for name, size in zip(images.names, images.sizes, strict=True):
            digest.update(f"{name!a} {size}\n".encode())
        self._listing = digest.hexdigest()

    def run(self, classifier: Classifier, preprocessing: Preprocessing, threads: int, max_pixels: int) -> Iterator[int]:
        """Classify the remaining images, and yield after each batch how many it had."""

        def prepare(position: int) -> Inputs | str:
            try:
                pixels = preprocess_image(self._images.read(position), preprocessing, max_pixels=max_pixels)
            except Undecodable as error:
                return str(error)
            return to_model_input(pixels[None], preprocessing)

        with ThreadPoolExecutor(threads) as pool:
            while positions := range(self.done, len(self.classes))[: max(_BATCH, threads)]:
                self._record(classifier, dict(zip(positions, pool.map(prepare, positions), strict=True)))
                self.done += len(positions)
                yield len(positions)

    def readable(self) -> Iterator[int]:
        """Yield the position of each image that has an answer."""
        return (at for at in range(self.done) if self.classes[at] != _UNREADABLE)

    def state(self) -> CheckpointState:
        """Return what `restore` needs."""
        state = CheckpointState(values={"listing": self._listing, "unreadable": list(self.unreadable.items())})
        state.put_arrays("answers", {name: getattr(self, name)[: self.done].copy() for name in _ARRAYS})
        return state

    def restore(self, state: CheckpointState) -> bool:
        """Go on from a checkpoint, unless the source's names or sizes have changed since. Return whether it did."""
        if state.values["listing"] != self._listing:
            return False
        self.done, self.unreadable = len(state.tensors["answers"]["classes"]), dict(state.values["unreadable"])
        for name in _ARRAYS:
            getattr(self, name)[: self.done] = state.tensors["answers"][name].numpy()
        return True

    def _record(self, classifier: Classifier, batch: dict[int, Inputs | str]) -> None:
        self.unreadable |= {at: one for at, one in batch.items() if isinstance(one, str)}
        if inputs := {at: one for at, one in batch.items() if not isinstance(one, str)}:
            answers, rows = classifier(np.concatenate(list(inputs.values()))), list(inputs)
            self.classes[rows], self.probabilities[rows] = answers.probabilities.argmax(1), answers.probabilities.max(1)
            if answers.similarities is not None:
                self.similarities[rows] = answers.similarities
