from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext


@contextmanager
def transfer_bar(title: str, size: int, *, shown: bool) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the bytes done so far. The bar is drawn on standard error."""
    if not shown:
        yield lambda done: None
        return
    from rich import progress  # slow to import
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        "{task.description}",
        progress.BarColumn(),
        progress.DownloadColumn(),
        progress.TransferSpeedColumn(),
    )
    with progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=size)
        yield lambda done: bar.update(task, completed=done)


def spinner(title: str, *, shown: bool) -> AbstractContextManager[object]:
    if not shown:
        return nullcontext()
    from rich.console import Console

    return Console(stderr=True).status(title)
