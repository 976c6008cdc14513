"""`traindock-worker`."""

import re
import socket
from pathlib import Path
from typing import Annotated

import typer

from traindock_core import orders
from traindock_core.backend import Backend
from traindock_core.children import ask
from traindock_core.commands import run_command
from traindock_core.entities import now
from traindock_core.errors import Invalid
from traindock_core.hardware import WORKER_NAME, DeviceInfo, Worker
from traindock_core.ids import new_id
from traindock_core.settings import Settings

from .supervisor import Supervisor

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def work(
    device: Annotated[str, typer.Option(help="The device to offer, such as cpu or cuda:0.")] = "cpu",
    name: Annotated[str | None, typer.Option(help="Unique among workers. By default, host and device.")] = None,
    data_dir: Annotated[Path | None, typer.Option(help="Join the embedded stack that runs from this folder.")] = None,
) -> None:
    """Run jobs on one device until Ctrl-C or SIGTERM."""
    settings = Settings.from_env()
    if data_dir:
        settings = settings.joined_to_stack(data_dir)
    if name and not re.fullmatch(WORKER_NAME, name):
        raise Invalid("bad_name", f"The name {name!r} may have only letters, digits, dots, dashes and underscores.")
    backend = Backend(settings)
    info = ask(orders.DESCRIBE, device, DeviceInfo, settings)
    host = socket.gethostname()
    name = name or re.sub(r"[^\w.-]", "", f"{host[:48]}-{info.id}", flags=re.ASCII)
    Supervisor(backend, Worker(name=name, instance=new_id("run"), host=host, device=info, started_at=now())).run()


def main() -> None:
    run_command(app)
