import sys
import tempfile
from pathlib import Path
from typing import Annotated, Any

import psutil
import typer

from harness.cluster import Cluster
from harness.servers import until
from traindock_jobs.comparing.runtimes import is_installed

from .rig import await_idle

ROOT = Path(__file__).parent.parent
# The batch and the evaluation are small because a CPU that emulates bf16 takes seconds over each image.
RESNET: dict[str, Any] = {"model": "resnet50", "steps": 10, "batch_size": 8, "image_size": 96, "evaluation_images": 16}


def main(
    photos: Annotated[Path, typer.Argument(help="A dataset for ResNet-50.")],
    digits: Annotated[Path, typer.Argument(help="MNIST, for LeNet.")],
) -> None:
    """Compare the runtimes on this machine's CPU. Each needs its environment: `./run setup --runtime NAME`."""
    pythons = {name: ROOT / f".venv-{name}/bin/python" for name in ("ipex", "tensorflow", "mindspore")}
    if missing := [name for name, python in pythons.items() if not python.exists()]:
        raise typer.BadParameter(f"Run `./run setup --runtime {missing[0]}` first.")
    if not is_installed("tensorflow-directml"):
        raise typer.BadParameter("Run `./run setup --runtime tensorflow-directml` first.")
    pythons["tensorflow-directml"] = Path(sys.executable)  # which starts the engine's own
    with tempfile.TemporaryDirectory() as folder, Cluster(Path(folder)) as cluster:
        client = cluster.client
        for name, python in {"torch": Path(sys.executable), **pythons}.items():
            cluster.add_worker(name, "--runtime", name, python=[str(python)], lock_dir=folder)
        until(lambda: len(client.workers.list()) > len(pythons), 300)
        await_idle(psutil.Process())
        for source, options in (
            (photos, RESNET | {"runtimes": ["torch", "ipex"], "precisions": ["fp32", "bf16"]}),
            (
                digits,
                {
                    "model": "lenet5",
                    "runtimes": ["torch", "tensorflow", "tensorflow-directml", "mindspore"],
                    "evaluation_images": 10_000,
                },
            ),
        ):
            dataset = client.datasets.upload(source).wait()
            print(client.comparisons.create(dataset=dataset.id, **options).wait().table("markdown"), flush=True)
