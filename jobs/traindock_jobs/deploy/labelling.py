"""Classify many images in flat memory, and keep the answers in a form that a checkpoint can hold."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice

import numpy as np

from traindock_core.images import Undecodable, preprocess_image, to_model_input
from traindock_core.preprocessing import Preprocessing

from ..models.state import CheckpointState
from .classifier import Answers, Classifier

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
        """Classify the remaining images, each in one of the threads, and yield `done` after each."""

        def classify(position: int) -> Answers:
            pixels = preprocess_image(self._images.read(position), preprocessing, max_pixels=max_pixels)
            return classifier(to_model_input(pixels[None], preprocessing))

        with ThreadPoolExecutor(threads) as pool:
            coming = (pool.submit(classify, position) for position in range(self.done, len(self.classes)))
            started = deque(islice(coming, 2 * threads))
            while started:
                try:
                    self._record(started.popleft().result())
                except Undecodable as error:
                    self.unreadable[self.done] = str(error)
                started.extend(islice(coming, 1))
                self.done += 1
                yield self.done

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

    def _record(self, answers: Answers) -> None:
        at = self.done
        self.classes[at], self.probabilities[at] = answers.probabilities.argmax(), answers.probabilities.max()
        if answers.similarities is not None:
            self.similarities[at] = answers.similarities[0]
