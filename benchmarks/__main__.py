import typer

from . import ingest, memory, train

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command("train")(train.main)
app.command("ingest")(ingest.main)
app.command("memory")(memory.main)

app(prog_name="./run bench")
