"""Define the `traindock-worker` command."""

import re
import socket
from pathlib import Path
from typing import Annotated

import typer

from traindock_core.entities import now
from traindock_core.entities.hardware import Worker
from traindock_core.entities.spec import WORKER_NAME
from traindock_core.errors import Invalid
from traindock_core.process import handlers
from traindock_core.process.commands import Version, run_command
from traindock_core.process.supervision import ChildSupervisor
from traindock_core.settings import STACK_FILE, Settings
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id

from ..addresses import interface_of
from ..comparing.runtimes import RUNTIMES, modules_of
from .device_report import report_path, write_report
from .doctor import examine
from .loop import WorkerLoop

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def work(
    context: typer.Context,
    device: Annotated[
        str,
        typer.Option(
            help="Such as cpu, cuda:1, xpu, directml:0 or mps. auto takes the first accelerator, or else the CPU."
        ),
    ] = "auto",
    runtime: Annotated[str, typer.Option(help=f"One of {', '.join(RUNTIMES)}.")] = "torch",
    name: Annotated[
        str | None, typer.Option(help="Unique among workers. By default, host, device and runtime.")
    ] = None,
    data_dir: Annotated[Path | None, typer.Option(help="Join the embedded stack that runs from this folder.")] = None,
    version: Version = False,
) -> None:
    """Run jobs on one device until Ctrl-C or SIGTERM. With no TRAINDOCK_REDIS_URL, it joins the local stack."""
    if context.invoked_subcommand:
        return
    settings = Settings.from_env()
    if data_dir or (not settings.redis_url and (settings.data_dir / STACK_FILE).exists()):
        settings = settings.joined_to_stack(data_dir or settings.data_dir)
    if name and not re.fullmatch(WORKER_NAME, name):
        raise Invalid("bad_name", f"The name {name!r} may have only letters, digits, dots, dashes and underscores.")
    if settings.peer_address:
        interface_of(settings.peer_address)  # which raises for another host's
    backend = Backend(settings)
    backend.check_at_start()
    # The other frameworks may start threads as they are imported, which a fork would lack.
    child = ChildSupervisor(handlers.WORK, settings, modules_of(runtime), forks=runtime == "torch")
    if device == "auto" and runtime == "torch":
        survey = child.run(handlers.SURVEY, None)
        device = survey.devices[0]
        for warning in survey.unused_cards:
            typer.echo(f"Warning: {warning}", err=True)
    elif device == "auto":
        device = child.run(handlers.DISCOVER, runtime)[0]
    offer = child.run(handlers.SELF_TEST, handlers.Target(device, runtime))
    host = socket.gethostname()
    short_host = host if len(host) <= 40 else f"{host[:25]}-{host[-14:]}"  # generated names differ at their end
    usual = f"{short_host}-{offer.device.id}" + ("" if runtime == "torch" else f"-{runtime}")
    name = name or re.sub(r"[^\w.-]", "", usual, flags=re.ASCII)
    worker = Worker(name=name, instance=new_id("run"), host=host, started_at=now(), **vars(offer))
    WorkerLoop(backend, worker, child).run()


@app.command()
def doctor(
    report: Annotated[
        bool,
        typer.Option("--report", help="Also run the conformance suite and a benchmark, and write a Markdown file."),
    ] = False,
) -> None:
    """Test each device, and say what is missing and how to install it. The exit code is 1 if a test fails."""
    settings = Settings.from_env()
    path = report_path() if report else None
    findings = examine(settings)
    has_passed = write_report(path, findings, settings) if path else True
    raise typer.Exit(0 if has_passed and all(finding.verdict != "FAILED" for finding in findings) else 1)


def main() -> None:
    """Run the command with the process's arguments. This is the console script's entry point."""
    run_command(app)
