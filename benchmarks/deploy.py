import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import psutil
import typer

from traindock import Client
from traindock.generated.models import Model, Point
from traindock_core.host.cpus import usable_cores
from traindock_core.images import preprocess_image, to_model_input
from traindock_core.preprocessing import Preprocessing
from traindock_jobs.exports import open_runner
from traindock_jobs.host import proc_field

from .rig import await_idle, new_stack, print_table

_SECONDS = 6
_TURNS = 3
_PHOTOS = 25


def main(
    folder: Annotated[Path, typer.Argument(help="With train/ and test/ in it, each with class folders.")],
    model: Annotated[Path | None, typer.Option(help="A download of a model of it. By default, one is trained.")] = None,
) -> None:
    """Exports' agreement, INT8 against FP32, our FPS against benchmark_app's, and a prediction's overhead."""
    with ExitStack() as held:
        client, scratch = (
            held.enter_context(new_stack()).client,
            Path(held.enter_context(tempfile.TemporaryDirectory())),
        )
        dataset = client.datasets.upload(folder).wait().id
        made = client.models.upload(model, dataset=dataset) if model else client.jobs.create(dataset=dataset)
        result = made.wait().result
        assert result
        assert result.model
        models, rows = {"ONNX fp32": client.models.get(result.model)}, []
        for precision in ("fp32", "int8"):
            started = time.perf_counter()
            done = client.models.optimize(result.model, precision=precision).wait(progress=True).result
            assert done
            assert done.model
            found = done.optimization
            assert found
            assert found.test
            models[f"OpenVINO {precision}"] = client.models.get(done.model)
            drops = (f"{100 * change.drop:.1f} of {change.images}" for change in (found.validation, found.test))
            agreed = f"{found.agreement.same_top1:.2%} of {found.agreement.images}"
            rows.append(
                (
                    precision,
                    found.recipe,
                    agreed,
                    *drops,
                    f"{found.size / 1e6:.0f}",
                    f"{time.perf_counter() - started:.0f}",
                )
            )
        print_table(("export", "recipe", "agrees with torch", "validation drop", "test drop", "MB", "seconds"), rows)
        against = client.models.evaluate(result.model, against=models["OpenVINO fp32"].id).wait().metrics().against
        assert against
        print(f"\nmodel.onnx and OpenVINO fp32 disagree on {against.disagreements} of {against.evaluation.images}.\n")
        for one in models.values():
            client.models.download(one.id, scratch / one.id)
        _throughput(client, [models["OpenVINO fp32"], models["OpenVINO int8"]], scratch)
        photos = [path.read_bytes() for path in sorted((folder / "test").rglob("*.*"))[::5][:_PHOTOS]]
        header = ("model", "bare ms", "over HTTP ms", "ratio")
        print_table(
            header, [(name, *_prediction(client, one, scratch / one.id, photos)) for name, one in models.items()]
        )


def _throughput(client: Client, models: list[Model], scratch: Path) -> None:
    """In turns, at each model's best point."""
    points = [_best(client, model) for model in models]
    ours: list[list[float]] = [[] for _ in models]
    theirs: list[list[float]] = [[] for _ in models]
    for _ in range(_TURNS):
        for at, (model, point) in enumerate(zip(models, points, strict=True)):
            ours[at].append(
                _best(
                    client, model, batch_sizes=[point.batch_size], streams=[point.streams], seconds_per_point=_SECONDS
                ).fps
            )
            await_idle(psutil.Process())  # the worker is loading its next child
            theirs[at].append(_benchmark_app(scratch / model.id / "model.xml", point, model.image_size))
    fps, reference = ([statistics.median(turns) for turns in side] for side in (ours, theirs))
    rows = (
        (
            model.precision,
            f"{point.batch_size}, {point.streams}",
            f"{own:.1f}",
            f"{own / fps[0]:.2f}×",
            f"{other:.1f}",
            f"{own / other:.2f}",
        )
        for model, point, own, other in zip(models, points, fps, reference, strict=True)
    )
    print_table(("precision", "batch, streams", "FPS", "against fp32", "benchmark_app", "ours over its"), rows)
    print(f"\nThis CPU has {'' if 'vnni' in (proc_field('cpuinfo', 'flags') or '') else 'no '}VNNI.\n", flush=True)


def _best(client: Client, model: Model, **grid: object) -> Point:
    result = client.models.profile(model.id, **grid or {"batch_sizes": [1, 4], "seconds_per_point": 2}).wait().result
    assert result
    assert result.profile
    assert result.profile.best
    return result.profile.best


def _benchmark_app(model: Path, point: Point, size: int) -> float:
    settings = f"-hint none -nstreams {point.streams} -nireq {point.requests} -nthreads {usable_cores()} -t {_SECONDS}"
    command = [
        Path(sys.executable).with_name("benchmark_app"),
        "-m",
        model,
        "-shape",
        f"[{point.batch_size},3,{size},{size}]",
    ]
    env = os.environ | {"OPENVINO_TELEMETRY_OPTOUT": "1"}
    output = subprocess.check_output(
        [*map(str, command), *settings.split(), "-ip", "f32", "-infer_precision", "f32"], env=env, text=True
    )
    return float(re.findall(r"Throughput:\s+([\d.]+)", output)[-1])


def _prediction(client: Client, model: Model, folder: Path, photos: list[bytes]) -> tuple[str, ...]:
    runner, how = (
        open_runner(folder, model.engine, model.precision, "logits", usable_cores()),
        Preprocessing(image_size=model.image_size),
    )

    def bare(photo: bytes) -> object:
        return runner(to_model_input(preprocess_image(photo, how)[None], how))

    def median_ms(call: Callable[[bytes], object]) -> float:
        times = []
        for photo in (photos[0], *photos):
            started = time.perf_counter()
            call(photo)
            times.append(1000 * (time.perf_counter() - started))
        return statistics.median(times[1:])

    await_idle(psutil.Process())
    turns = [(median_ms(bare), median_ms(lambda photo: client.models.predict(model.id, photo))) for _ in range(_TURNS)]
    alone, served = map(statistics.median, zip(*turns, strict=True))
    return f"{alone:.1f}", f"{served:.1f}", f"{served / alone:.2f}×"
