"""Give every call of `Client` to asyncio. Each runs the same code in a thread, so the two cannot drift apart.

Type checkers read `generated/async_types.pyi` in place of this module. It is generated from the same code.
"""

import functools
import inspect
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future
from typing import Any, Self, get_origin

from .client import Client
from .comparisons import Comparison
from .datasets import Dataset
from .jobs import Job
from .showable import Showable
from .sweeps import Sweep
from .transport import ABANDONED

_END = object()


class _Awaiting:
    """Stands for one of this package's objects. Its fields read as they are, and its methods are awaited."""

    def __init__(self, target: object) -> None:
        self._target = target

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(self._target, name)
        if not inspect.ismethod(found) or not _is_handwritten(found):
            return _wrapped(found)
        calling = _iterating if get_origin(found.__annotations__.get("return")) is Iterator else _calling
        return functools.wraps(found)(functools.partial(calling, found))

    def __dir__(self) -> list[str]:
        return dir(self._target)

    def __repr__(self) -> str:
        return repr(self._target)

    def _repr_html_(self) -> str | None:
        return self._target._repr_html_() if isinstance(self._target, Showable) else None

    def __eq__(self, other: object) -> bool:
        return self._target == (other._target if isinstance(other, _Awaiting) else other)

    def __hash__(self) -> int:
        return hash(self._target)


class AsyncClient(_Awaiting):
    """`Client` for asyncio, with the same arguments. Await each call, and use `async for` where it gives an iterator.

    A cancelled call sends no further request. One that has been sent may still take effect.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(Client(*arguments, **options))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class AsyncJob(_Awaiting):
    """A `Job` whose calls are awaited."""


class AsyncDataset(_Awaiting):
    """A `Dataset` whose calls are awaited."""


class AsyncSweep(_Awaiting):
    """A `Sweep` whose calls are awaited."""


class AsyncComparison(_Awaiting):
    """A `Comparison` whose calls are awaited."""


_RECORDS = {Job: AsyncJob, Dataset: AsyncDataset, Sweep: AsyncSweep, Comparison: AsyncComparison}


def _is_handwritten(thing: object) -> bool:
    """Return whether a class or a method is this package's own, and so may wait for the service."""
    return thing.__module__.rpartition(".")[0] == __package__


def _wrapped(value: Any) -> Any:
    if not _is_handwritten(type(value)) or isinstance(value, list | Iterator):
        return value
    return _RECORDS.get(type(value), _Awaiting)(value)


async def _calling(function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
    """Run a call in a thread of its own. In a pool, a few long waits would hold up every other call."""
    import asyncio  # which is slow to import, and the CLI never needs

    outcome, abandoned = Future[Any](), threading.Event()
    outcome.set_running_or_notify_cancel()

    def work() -> None:
        ABANDONED.set(abandoned)
        try:
            outcome.set_result(function(*arguments, **options))
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        return _wrapped(await asyncio.wrap_future(outcome))
    finally:
        abandoned.set()


async def _iterating(function: Callable[..., Iterator[Any]], /, *arguments: Any, **options: Any) -> AsyncIterator[Any]:
    items = await _calling(function, *arguments, **options)
    while (item := await _calling(next, items, _END)) is not _END:
        yield item
