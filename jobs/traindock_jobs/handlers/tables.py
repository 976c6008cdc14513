"""Write a job's table for users to edit."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from traindock_core.errors import TooLarge
from traindock_core.process.messages import JobWarning
from traindock_core.spreadsheets import csv_chunks, write_workbook

from ..reporting.monitor import Monitor


def write_table(path: Path, rows: Callable[[], Iterable[Sequence[str | float]]], monitor: Monitor) -> list[str]:
    """Write a CSV file, and a workbook beside it if the rows fit one. Return the names of the files."""

    def reported() -> Iterable[Sequence[str | float]]:
        for row in rows():
            monitor.report()
            yield row

    with path.open("wb") as file:
        file.writelines(csv_chunks(reported()))
    try:
        with (workbook := path.with_suffix(".xlsx")).open("wb") as file:
            write_workbook(file, reported())
    except TooLarge as error:
        monitor.send(JobWarning("no_workbook", error.message))
        return [path.name]
    return [path.name, workbook.name]
