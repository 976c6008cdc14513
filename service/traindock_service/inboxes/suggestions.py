"""Suggest a label for each image of an inbox, and say how often such suggestions are right."""

from collections.abc import Container
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Inbox, Score
from traindock_core.store.inbox_contents import InboxContents

from .heap import Heap, Matrix, Positions
from .suggester import Suggester

_LISTED = 3  # of an image's likeliest classes
_ROWS_AT_ONCE = 8192


class Suggestions:
    """Each array has an entry for each image of the heap. A labelled image is predicted from the others' labels."""

    def __init__(self, inbox: Inbox, contents: InboxContents, heap: Heap, ignored: Container[str] = ()) -> None:
        """The labels of the `ignored` images teach nothing."""
        self.classes, self.heap, self.multi_label = inbox.classes, heap, inbox.multi_label
        labels = [one.label for one in heap.images]
        self.is_answered = np.array([one is not None for one in labels], np.bool_)
        self.taught: Positions = np.array(
            [
                at
                for at in np.flatnonzero(self.is_answered & heap.has_features).tolist()
                if (label := labels[at]) and not label.is_skipped and heap.images[at].sha256 not in ignored
            ],
            np.intp,
        )
        examples = [one for one in contents.examples if heap.knows(one) and one not in heap.positions]
        answers = [
            *(label.classes for at in self.taught if (label := labels[at])),
            *map(contents.examples.get, examples),
        ]
        numbers = {name: at for at, name in enumerate(self.classes)}
        self._targets = np.zeros((len(answers), len(numbers)), np.bool_)
        for row, answer in zip(self._targets, answers, strict=True):
            row[[numbers[name] for name in answer or () if name in numbers]] = True
        rows, lengths = heap.outside(examples)
        self.known: Matrix = np.concatenate([heap.features[self.taught], rows])  # the features of all that teaches
        names = np.zeros((len(numbers), heap.features.shape[1]), np.float32)
        for number, phrase in enumerate(inbox.phrases):
            if phrase in contents.words and heap.has_features.any():
                names[number] = np.frombuffer(contents.words[phrase], np.float16)

        count = len(heap.images)
        self.likeliest = np.zeros((count, min(_LISTED, len(numbers))), np.intp)
        self.probability = np.zeros(count, np.float32)  # that the whole suggestion is right
        self.margin = np.ones(count, np.float32)  # how far it is from being another
        self.fits_no_class = np.zeros(count, np.bool_)
        self._marks = np.zeros((count, len(numbers) if self.multi_label else 0), np.bool_)
        is_informed = bool(numbers) and bool(names.any() or self._targets.any())
        self.exists = heap.has_features & is_informed
        if not self.exists.any():
            return
        lengths = np.concatenate([heap.lengths[self.taught], lengths])
        self.suggester = Suggester(self.known, lengths, self._targets, names, multi_label=self.multi_label)
        for start in range(0, count, _ROWS_AT_ONCE):
            some = slice(start, start + _ROWS_AT_ONCE)
            probabilities, self.fits_no_class[some] = self.suggester.predict(heap.features[some], heap.lengths[some])
            self._decide(some, probabilities)
        self._decide(self.taught, self.suggester.left_out[: len(self.taught)])
        self.fits_no_class &= self.exists & ~self.is_answered

    def suggested(self, at: int) -> tuple[str, ...] | None:
        """Return the classes that are suggested for an image, in the order of their names."""
        if not self.exists[at]:
            return None
        numbers = np.flatnonzero(self._marks[at]) if self.multi_label else self.likeliest[at, :1]
        return tuple(sorted(self.classes[number] for number in numbers))

    def suggests(self, name: str) -> NDArray[np.bool_]:
        """Return, for each image, whether this class is suggested for it."""
        number = self.classes.index(name)
        return np.asarray(
            self.exists & (self._marks[:, number] if self.multi_label else self.likeliest[:, 0] == number)
        )

    @cached_property
    def accuracy(self) -> Score | None:
        """Return the share of right suggestions among the images that were asked about at random."""
        right = [
            self.suggested(at) == label.classes
            for at in np.flatnonzero(self.is_answered & self.exists).tolist()
            if (label := self.heap.images[at].label) and label.asked_as == "random" and not label.is_skipped
        ]
        metric = "exact_match" if self.multi_label else "top1"
        return Score.of_share(metric, round(sum(right) / len(right), 4), "random", len(right)) if right else None

    def _decide(self, positions: slice | Positions, probabilities: Matrix) -> None:
        self.likeliest[positions] = likeliest = np.argsort(-probabilities, axis=1, kind="stable")[:, :_LISTED]
        if self.multi_label:
            self._marks[positions] = probabilities >= 0.5
            sureness = np.maximum(probabilities, 1 - probabilities)
            self.probability[positions], self.margin[positions] = sureness.prod(1), 2 * sureness.min(1, initial=1) - 1
        else:
            best = np.take_along_axis(probabilities, likeliest[:, :2], 1)
            self.probability[positions], self.margin[positions] = best[:, 0], best[:, 0] - best[:, 1:].sum(1)
