"""Say which teacher a training job may have."""

from collections import Counter
from collections.abc import Sequence

from ..class_names import match_classes
from ..entities import Model
from ..errors import Invalid
from ..tasks import TASKS, TaskTraits

UNLABELLED_IMAGES = 5000  # by default, at most
MOST_ANSWERS = 500_000_000  # training images times classes, as the teacher's logits are held in memory


def positions_in_teacher(teacher: Model, known: Sequence[str], task: TaskTraits, classes: Sequence[str]) -> list[int]:
    """Return where the teacher has each of a dataset's classes. `known` has its own, as the dataset names them."""
    if teacher.task != task.name:
        own = TASKS[teacher.task].answer_words
        message = f"teacher: {teacher.id} gives an image {own}, and the dataset's have {task.answer_words}."
        raise Invalid("label_kind_mismatch", message, field="teacher")
    if merged := next((name for name, count in Counter(known).items() if count > 1), None):
        message = (
            f"teacher: The dataset has merged some of its classes into {merged!r}. Train one on this version first."
        )
        raise Invalid("other_classes", message, field="teacher")
    positions = match_classes(classes, known)
    lacking = [name for name, at in zip(classes, positions, strict=True) if at < 0]
    if different := lacking or [known[at] for at in sorted(set(range(len(known))) - set(positions))]:
        cause = f"It lacks the class {different[0]!r}" if lacking else f"The dataset lacks its class {different[0]!r}"
        message = f"teacher: {cause}, and both must have the same. Train a teacher on this dataset first."
        raise Invalid("other_classes", message, field="teacher")
    return list(positions)
