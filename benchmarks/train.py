import json
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from traindock_core.backbones import BACKBONES
from traindock_core.settings import Settings
from traindock_jobs.training.weights import find_weights

from .rig import print_table, timed_job

PLAIN = "plain"
JOBS: dict[str, dict[str, Any]] = {"head": {"strategy": "head"}, "defaults": {}}


def main(
    folder: Annotated[Path, typer.Argument(help="With train/ and test/ in it, each with class folders.")],
    rows: Annotated[str, typer.Option(help="Which to run, with commas between.")] = ",".join((PLAIN, *JOBS)),
) -> None:
    """The standalone plain recipe and the service, in turn, on the CPU."""
    chosen = rows.split(",")
    if unknown := set(chosen) - {PLAIN, *JOBS}:
        raise typer.BadParameter(f"{unknown.pop()!r} is not a row. Allowed: {', '.join((PLAIN, *JOBS))}.")
    if not ((folder / "train").is_dir() and (folder / "test").is_dir()):
        raise typer.BadParameter(f"{folder} needs the folders train and test.")
    find_weights(BACKBONES["resnet50"], Settings.from_env().weights_dir)  # no row pays for the download

    results = {}
    for row in chosen:
        print(f"Running {row}...", file=sys.stderr)
        results[row] = _plain(folder) if row == PLAIN else _service(folder, JOBS[row])
        print(f"  {results[row]}", file=sys.stderr)
    baseline = results[PLAIN]["seconds"] if PLAIN in results else None
    print_table(
        ("row", "seconds", "against plain", "test top-1", "precision", "worker's peak memory"),
        (
            (
                row,
                f"{result['seconds']:.0f}",
                f"{baseline / result['seconds']:.1f}×" if baseline else "",
                f"{result['top1']:.1%}",
                result["precision"],
                f"{result['memory'] / 1e9:.2f} GB" if "memory" in result else "",
            )
            for row, result in results.items()
        ),
    )


def _plain(folder: Path) -> dict[str, Any]:
    # Without the setting that importing the trainer has put in this process's environment.
    script = ["env", "-u", "GOMP_SPINCOUNT", sys.executable, str(Path(__file__).with_name("plain_recipe.py"))]
    done = subprocess.run([*script, str(folder)], stdout=subprocess.PIPE, check=True)
    return {**json.loads(done.stdout), "precision": "fp32"}


def _service(folder: Path, options: dict[str, Any]) -> dict[str, Any]:
    job, seconds, memory = timed_job(folder, **options)
    assert job.result
    assert job.environment
    return {"seconds": seconds, "top1": job.result.top1, "precision": job.environment.precision, "memory": memory}
