"""What a type checker sees of `AsyncClient`, and that it is what the client does."""

import ast
import inspect
import re
import subprocess
import sys
from pathlib import Path

import attrs

import traindock
from traindock import async_client

PACKAGE = Path(traindock.__file__).parent
# A comment has what mypy must say of its line, without modules' names.
PROGRAM = """
from traindock import AsyncClient, AsyncJob

async def main() -> AsyncJob:
    async with AsyncClient("http://127.0.0.1", retries=0) as client:
        job = await client.jobs.create(dataset="ds", epochs=1)
        reveal_type(await job.wait(timeout=5))  # "AsyncJob"
        reveal_type(job.result)  # "JobResult | None"
        reveal_type(job.events())  # "AsyncIterator[Event]"
        reveal_type(await job.download("out"))  # "list[Path]"
        reveal_type([one async for one in client.datasets.list()])  # "list[AsyncDataset]"
        reveal_type(await (await client.sweeps.get("sweep")).best_job())  # "AsyncJob"
        reveal_type(await client.workers.list())  # "list[Worker]"
        reveal_type((await client.endpoints.predict("bins", b"", explain=True))[0].probability)  # "float"
        await client.jobs.create(dataset="ds", epochs="3")  # [arg-type]
        await client.models.predict("model", "rose.jpg", top="3")  # [arg-type]
        await client.models.predict("model", "rose.jpg", tpo=3)  # [call-arg]
        await client.jobs.get()  # [call-arg]
        await client.jobs.list()  # [misc]
        client.jobs.delete("job")  # [unused-coroutine]
        client.job  # [attr-defined]
        AsyncClient(retries="none")  # [arg-type]
        return job
"""


def test_mypy_reveals_real_types_and_refuses_wrong_calls(tmp_path):
    (tmp_path / "app.py").write_text(PROGRAM)
    # Other packages are left unread, which takes a fraction of the time. No public signature has their types.
    options = ["--strict", "--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent"]
    command = [sys.executable, "-m", "mypy", *options, "--cache-dir=/dev/null", "app.py"]
    told = subprocess.run(command, cwd=tmp_path, env={"MYPYPATH": PACKAGE.parent}, capture_output=True, text=True)
    found = re.findall(r'^app.py:(\d+): (?:note: Revealed type is|error: .* ) (".*"|\[\S+\])$', told.stdout, re.M)
    wanted = [(at, line.partition("  # ")[2]) for at, line in enumerate(PROGRAM.splitlines(), 1) if "  # " in line]
    assert [(int(at), re.sub(r"\w+\.", "", what)) for at, what in found] == wanted, told.stdout + told.stderr


def test_the_stub_has_every_call_and_iterates_those_that_the_client_iterates():
    client = traindock.Client("http://127.0.0.1", "key")
    parts = [part for name, part in vars(client).items() if name not in ("url", "_transport")]
    records = [kind(**dict.fromkeys(one.name for one in attrs.fields(kind))) for kind in async_client._RECORDS]
    running = {}
    for owner in (client, *parts, *records):
        twin = async_client._wrapped(owner)
        for name in (name for name in vars(type(owner)) if name[0] != "_"):
            running[f"Async{type(owner).__name__}.{name}"] = inspect.isasyncgenfunction(getattr(twin, name))
    stub = ast.parse((PACKAGE / "generated/async_types.pyi").read_text())
    declared = {
        f"{owner.name}.{call.name}": isinstance(call, ast.FunctionDef)
        for owner in stub.body
        if isinstance(owner, ast.ClassDef)
        for call in owner.body
        if isinstance(call, ast.FunctionDef | ast.AsyncFunctionDef) and call.name[0] != "_"
    }
    assert declared == running
    assert (declared["AsyncJobs.list"], declared["AsyncJob.wait"]) == (True, False)
    assert type(async_client._wrapped(records[0])) is traindock.AsyncJob
