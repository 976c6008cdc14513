import json
import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from traindock import Client
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.candidates import SCREENED
from traindock_core.settings import Settings
from traindock_jobs.models.weights import find_weights

from .rig import await_idle, new_stack, peak_memory, peer_python, print_table, run_peer
from .utilization import utilization_during_steps

PEERS = {"plain": "plain.py", "expert": "expert.py", "fastai": "with_fastai.py"}
JOBS: dict[str, dict[str, Any]] = {"head": {"strategy": "head"}, "defaults": {}, "accurate": {"preset": "accurate"}}
_FASTAI = "fastai==2.8.*"


@dataclass(frozen=True, kw_only=True)
class Turn:
    seconds: float
    top1: float
    precision: str
    memory: int | None = None
    images_per_second: float | None = None  # in its steps
    busy: float | None = None  # the card's mean utilization during those
    where: str = ""
    quoted: float | None = None  # over the seconds that it ran


def main(
    folder: Annotated[Path, typer.Argument(help="With train/ and test/ in it, each with class folders.")],
    device: Annotated[str, typer.Option(help="Such as cpu, cuda, cuda:1, xpu or mps.")] = "cpu",
    rows: Annotated[str, typer.Option(help="Which to run, with commas between.")] = ",".join((*PEERS, *JOBS)),
    seeds: Annotated[int, typer.Option(min=1, help="For each of the service's rows. Peers run once.")] = 3,
    fastai_rate: Annotated[float | None, typer.Option(help="What its finder gave before, to skip that.")] = None,
) -> None:
    """Standalone peers and the service, in turn, on one device. `head` is followed by a second job on its dataset."""
    chosen = rows.split(",")
    if unknown := set(chosen) - {*PEERS, *JOBS}:
        raise typer.BadParameter(f"{unknown.pop()!r} is not a row. Allowed: {', '.join((*PEERS, *JOBS))}.")
    if not ((folder / "train").is_dir() and (folder / "test").is_dir()):
        raise typer.BadParameter(f"{folder} needs the folders train and test.")
    if device.startswith("directml") and set(chosen) & set(PEERS):
        raise typer.BadParameter(f"The peers do not run on DirectML. Give --rows {','.join(JOBS)}.")
    for name in ("resnet50", *(SCREENED if "accurate" in chosen else ())):  # no row pays for a download
        find_weights(BACKBONES[name], Settings.from_env().weights_dir)

    results: dict[str, list[Turn]] = {}
    for row in chosen:
        for name, turn in (
            [(row, _peer(row, folder, device, fastai_rate))] if row in PEERS else _service(row, folder, device, seeds)
        ):
            print(f"{name}: {turn}", file=sys.stderr, flush=True)
            results.setdefault(name, []).append(turn)
    seconds = {row: turns[0].seconds for row, turns in results.items()}
    peers = [row for row in PEERS if row in results]
    print(next((f"{turns[0].where}\n" for turns in results.values() if turns[0].where), device))
    print_table(
        (
            "row",
            "seconds",
            *(f"against {row}" for row in peers),
            "test top-1",
            "precision",
            "img/s",
            "card busy",
            "peak memory",
            "quote",
        ),
        (
            (
                row,
                f"{seconds[row]:.0f}",
                *(f"{seconds[peer] / seconds[row]:.1f}×" for peer in peers),
                f"{statistics.mean(turn.top1 for turn in turns):.1%}",
                turns[0].precision,
                f"{rate:,.0f}" if (rate := turns[0].images_per_second) else "",
                "" if (busy := turns[0].busy) is None else f"{busy:.0%}",
                f"{memory / 1e9:.1f} GB" if (memory := max(turn.memory or 0 for turn in turns)) else "",
                ", ".join(f"{turn.quoted - 1:+.0%}" for turn in turns if turn.quoted),
            )
            for row, turns in results.items()
        ),
    )


def _peer(row: str, folder: Path, device: str, fastai_rate: float | None) -> Turn:
    rate = [str(fastai_rate)] if row == "fastai" and fastai_rate else []
    python = peer_python("fastai", _FASTAI, "timm") if row == "fastai" else sys.executable
    return Turn(**json.loads(run_peer(PEERS[row], str(folder), device, *rate, python=python)))


def _service(row: str, folder: Path, device: str, seeds: int) -> Iterator[tuple[str, Turn]]:
    """The first seed gives the time. The others find its features in the cache, which changes no weight."""
    with new_stack() as stack, peak_memory(stack.worker(device)) as peak:
        client, started = stack.client, time.perf_counter()
        options = {"dataset": client.datasets.upload(folder).wait().id, "device": device, **JOBS[row]}
        first = _job(client, started, **options)
        yield row, replace(first, memory=peak.bytes)
        if row == "head":
            await_idle(stack.process)
            yield "second head", _job(client, time.perf_counter(), seed=100, learning_rate=3e-3, **options)
        for seed in range(1, seeds):
            await_idle(stack.process)
            yield row, _job(client, time.perf_counter(), seed=seed, **options)


def _job(client: Client, started: float, **options: Any) -> Turn:
    quote = client.jobs.estimate(**options)[0]
    job = client.jobs.create(**options)
    with utilization_during_steps(job, options["device"]) as utilization:
        job = job.wait()
        seconds = time.perf_counter() - started
    timing = job.metrics().timing
    assert timing
    assert job.plan
    assert job.result
    assert job.result.top1 is not None
    assert job.result.diagnosis
    assert job.environment
    assert job.started_at
    assert job.finished_at
    found = job.result.diagnosis
    first_batch = next(
        event.time for event in job.events(follow=False) if event.data.get("phase") in ("decoding", "features")
    )
    parts = ", ".join(f"{part.name} {part.seconds:.1f} s" for part in found.parts)
    print(f"  {parts}; {found.share_of_peak:.0%} of {found.peak_tflops} TFLOP/s", file=sys.stderr)
    print(
        "  " + ", ".join(f"{name} {job.plan[name].value}" for name in ("strategy", "data_location", "step_mode")),
        file=sys.stderr,
    )
    delay = (first_batch - job.created_at).total_seconds()
    print(f"  first batch {delay:.2f} s after the POST; quoted {quote.memory_bytes / 1e9:.2f} GB", file=sys.stderr)
    quoted = quote.seconds / (job.finished_at - job.started_at).total_seconds()
    return Turn(
        seconds=seconds,
        top1=job.result.top1,
        precision=job.environment.precision,
        quoted=quoted,
        images_per_second=timing.steady.images_per_second,
        busy=statistics.mean(utilization) if utilization else None,
        where=f"{job.environment.device_name}, torch {job.environment.versions['torch']}",
    )
