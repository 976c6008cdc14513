"""Compute in threads, a bounded way ahead of whoever reads the results."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


@contextmanager
def thread_pool(threads: int, name: str, initializer: Callable[[], None] | None = None) -> Iterator[Executor]:
    """Yield a pool. Leaving the context drops the tasks that have not begun, and waits for the others."""
    pool = ThreadPoolExecutor(threads, name, initializer)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def map_ahead(pool: Executor, compute: Callable[[Item], Result], items: Iterable[Item], ahead: int) -> Iterator[Result]:
    """Return the results in order. The first `ahead` items start at once, and one more as each result is taken."""
    tasks = (pool.submit(compute, item) for item in items)
    started = deque(islice(tasks, max(1, ahead)))

    def in_order() -> Iterator[Result]:
        while started:
            started.extend(islice(tasks, 1))
            yield started.popleft().result()

    return in_order()
