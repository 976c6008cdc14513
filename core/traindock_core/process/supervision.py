"""Supervise child processes. Jobs, ingests, predictions and device probes all run through this module."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

from ..entities import Failure
from ..entities.progress import Progress
from ..errors import TraindockError
from ..settings import Settings
from .child import Child
from .handlers import Handler
from .messages import ENDINGS, Died, Ending, Failed, Finished, Outage, Printed, Report

T = TypeVar("T")
R = TypeVar("R")

_TICK_SECONDS = 0.1
_SECONDS_TO_CATCH_UP = 5  # printed lines do not count as progress, but a report may be waiting behind them


class ChildSupervisor(Generic[T]):
    """A supervisor keeps one child for a handler, replaces it after it ends, and kills it if it stalls."""

    def __init__(
        self, handler: Handler[T], settings: Settings, preload: Sequence[str] = (), *, forks: bool = False
    ) -> None:
        """`preload` names more modules for the child to import. With `forks`, it runs each order in a fork."""
        self._handler = handler
        self._spawn = partial(Child, handler, settings, preload, forks)
        self._child: Child | None = None

    @property
    def alive(self) -> bool:
        """Return whether there is a child and it is running."""
        return self._child is not None and self._child.alive

    def start(self) -> Child:
        """Start a child unless one is running. Call it ahead of need, so that an order finds its imports done."""
        if not (self._child and self._child.alive):
            self.close()
            self._child = self._spawn()
        return self._child

    def watch(self, order: object, stall_seconds: float, stall_message: str) -> Iterator[Report | Ending[T] | None]:
        """Send an order, and yield each message up to the ending.

        While the child is quiet, it yields None ten times a second, so that the caller can do its own checks.
        A child that sends no report for `stall_seconds` is killed. `stall_message` may use {seconds} and {phase}.
        A caller that leaves before the ending decides whether to `kill` the child.
        """
        return self._watch(self._handler, order, stall_seconds, stall_message)

    def run(self, handler: Handler[R], order: object) -> R:
        """Run any short handler to its end, and return its result.

        What the child printed is shown only if it dies or hangs, as a bad driver can make it do.
        """
        try:
            *reports, ending = filter(
                None, self._watch(handler, order, 600, "There was no answer in {seconds} seconds.")
            )
        finally:
            self.kill()
        if isinstance(ending, Finished):
            return ending.value
        assert isinstance(ending, Failed | Outage | Died), ending
        printed = [one.line for one in reports if isinstance(one, Printed) and isinstance(ending, Died)]
        raise TraindockError(ending.failure.code, "\n".join([ending.failure.message, *printed[-5:]]))

    def _watch(
        self, handler: Handler[R], order: object, stall_seconds: float, stall_message: str
    ) -> Iterator[Report | Ending[R] | None]:
        child, phase, heard_at = self.start(), None, time.monotonic()
        child.send(handler, order)
        while not isinstance(message := child.receive(handler.returns, _TICK_SECONDS), ENDINGS):
            if isinstance(message, Progress):
                phase = message.phase
            if message and not isinstance(message, Printed):
                heard_at = time.monotonic()
            elif time.monotonic() - heard_at > stall_seconds + _SECONDS_TO_CATCH_UP * bool(message):
                words = stall_message.format(seconds=f"{stall_seconds:g}", phase=phase or "before any")
                message = Died(Failure("stalled", words))
                break
            yield message
        child.is_busy = isinstance(message, Died) or not child.has_forked_again
        self.kill()
        yield message

    def ask_to_stop(self) -> None:
        """Ask the handler to stop at its next good moment."""
        if self._child:
            self._child.ask_to_stop()

    def kill(self) -> None:
        """End the child at once, unless it is waiting for its next order."""
        if self._child and self._child.is_busy:
            self.close()

    def close(self) -> None:
        """End the child at once, if there is one."""
        if self._child:
            self._child.kill()
        self._child = None


def run_in_child(handler: Handler[T], order: object, settings: Settings) -> T:
    """Run a short handler in a child of its own, and return its result."""
    return ChildSupervisor(handler, settings).run(handler, order)
