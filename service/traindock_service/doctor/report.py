"""The doctor's output."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from redis import RedisError

from traindock_core.errors import TraindockError
from traindock_core.process.logs import redacted

Mend = Callable[[Exception], str]


class Report:
    def __init__(self) -> None:
        self.failures = 0

    @contextmanager
    def check(self, name: str, mend: Mend = lambda _: "") -> Iterator[None]:
        """Print whether the block succeeds. Its error is printed with the mend, and not raised."""
        try:
            yield
        except (RedisError, TraindockError) as error:
            self.failures += 1
            _print("FAILED", name, str(error), mend(error))
        else:
            _print("ok", name)

    def advise(self, name: str, warning: str | None) -> None:
        """Print a check that Traindock can run without."""
        _print("warning" if warning else "ok", name, warning or "")


def expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise TraindockError("wrong_answer", f"The server answered {found!r:.80}, and should answer {wanted!r:.80}.")


def _print(verdict: str, name: str, *details: str) -> None:
    print(f"  {verdict:8}{name}", flush=True)
    for detail in filter(None, details):
        print(f"{'':12}{redacted(detail)}")
