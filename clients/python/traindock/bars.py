from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any


@contextmanager
def transfer_bar(title: str, size: int, *, shown: bool, of_bytes: bool = True) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the bytes or files done so far. The bar is drawn on standard error."""
    if not shown:
        yield lambda done: None
        return
    from rich import progress  # slow to import
    from rich.console import Console

    console = Console(stderr=True)
    counts = (
        (progress.DownloadColumn(), progress.TransferSpeedColumn()) if of_bytes else (progress.MofNCompleteColumn(),)
    )
    columns: list[Any] = ["{task.description}", progress.BarColumn(), *counts]
    with progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=size)
        yield lambda done: bar.update(task, completed=done)


def spinner(title: str, *, shown: bool) -> AbstractContextManager[object]:
    if not shown:
        return nullcontext()
    from rich.console import Console

    return Console(stderr=True).status(title)
