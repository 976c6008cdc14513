"""Choose the images that are most worth a person's label."""

from traindock_core.entities.inboxes import Reason

from .suggestions import Suggestions


def choose(
    suggestions: Suggestions, asked: dict[int, Reason], count: int, *, only_random: bool = False
) -> dict[int, Reason]:
    heap = suggestions.heap
    return dict.fromkeys(
        [at for at in heap.random_order.tolist() if at not in asked and not suggestions.is_answered[at]][:count],
        "random",
    )
