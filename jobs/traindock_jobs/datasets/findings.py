"""Whatever ingest drops or guesses, counted by kind."""

from collections import Counter, defaultdict

from traindock_core.entities import DatasetWarning

_EXAMPLES = 5

_MESSAGES = {
    "unreadable_image": "Images that could not be decoded were skipped.",
    "unlabelled": "Images that have no class were set aside.",
    "not_a_file": "Links and special files were skipped.",
    "class_not_in_train": "Some classes have no training image, so the model cannot learn them.",
    "class_not_in_validation": "Some classes have too few images to give one to the validation split.",
}


class Findings:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: defaultdict[str, list[str]] = defaultdict(list)

    def note(self, code: str, example: str) -> None:
        self._counts[code] += 1
        if len(self._examples[code]) < _EXAMPLES:
            self._examples[code].append(example)

    def warnings(self) -> tuple[DatasetWarning, ...]:
        return tuple(
            DatasetWarning(code=code, message=_MESSAGES[code], count=count, examples=tuple(self._examples[code]))
            for code, count in self._counts.items()
        )
