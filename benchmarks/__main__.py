import typer

from . import api, chaos, deploy, devices, ingest, memory, recovery, train

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command("train")(train.main)
app.command("devices")(devices.main)
app.command("deploy")(deploy.main)
app.command("ingest")(ingest.main)
app.command("api")(api.main)
app.command("chaos")(chaos.main)
app.command("recovery")(recovery.main)
app.command("memory")(memory.main)

app(prog_name="./run bench")
