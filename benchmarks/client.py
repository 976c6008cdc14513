import statistics
import subprocess
import sys
from typing import Annotated

import typer

from .rig import print_table

_TIMED = "import time; started = time.perf_counter(); import {}; print(time.perf_counter() - started)"


def main(python: Annotated[str, typer.Option(help="Of an environment with the client.")] = sys.executable) -> None:
    """The time to import the SDK, in turn with that of httpx, which it is built on."""
    times: dict[str, list[float]] = {"httpx": [], "traindock": []}
    for _ in range(9):
        for module, taken in times.items():
            taken.append(float(subprocess.check_output([python, "-I", "-c", _TIMED.format(module)])))
    medians = {module: statistics.median(taken) for module, taken in times.items()}
    rows = ((module, f"{seconds:.2f}", f"{seconds / medians['httpx']:.1f}×") for module, seconds in medians.items())
    print_table(("import", "seconds", "against httpx"), rows)
