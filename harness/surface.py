"""The public names outside HTTP: the SDK's, the commands', the settings', and the codes of errors."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import fields
from typing import Any, Unpack, get_args, get_origin

import typer

import traindock
import traindock.cli
import traindock.webhooks
import traindock_jobs.worker.cli
import traindock_service.cli
from traindock_core.settings import Settings, variable

from .manual import ROOT

_COMMANDS = {
    "traindock": traindock.cli.app,
    "traindock-server": traindock_service.cli.app,
    "traindock-worker": traindock_jobs.worker.cli.app,
}
# Names that are only ever written as text, and where.
_SPELLED = {
    "": (r'"(TRAINDOCK_[A-Z_]+)"', "clients/python/traindock scripts"),
    "code ": (
        r"(?:(?:Invalid|Conflict|TooLarge|TooMany|Unavailable|Unauthorized|Forbidden|TraindockError"
        r"|Failure|JobWarning|Ambiguity)\(\s*"
        r'|"code": |code = |RESTORING = |DISK_FULL = |WORKER_LOST = |'
        r'\.note\(|\n    (?="\w+": "[A-Z].*\.",\n))"([a-z_]+)"',
        "core service jobs clients/python/traindock",
    ),
    "metric traindock_": (r'(?:_gauge\(|": \()"([a-z_]+)"', "service/traindock_service/operations/prometheus.py"),
}


def surface() -> dict[str, list[str]]:
    """What is `offered` must stay so. Nothing may be added to what is `required` of a call that exists."""
    facts = [
        *_sdk(),
        *(fact for name, app in _COMMANDS.items() for fact in _command(name, typer.main.get_command(app))),
    ]
    return {
        "offered": sorted(
            {name for name, _ in facts} | {variable(one.name) for one in fields(Settings)} | set(_spelled())
        ),
        "required": sorted({name for name, required in facts if required}),
    }


def _spelled() -> Iterator[str]:
    for prefix, (pattern, places) in _SPELLED.items():
        for place in map(ROOT.joinpath, places.split()):
            for file in [place] if place.is_file() else place.rglob("*.py"):
                yield from (prefix + name for name in re.findall(pattern, file.read_text()))


def _sdk() -> Iterator[tuple[str, bool]]:
    client = traindock.Client("http://127.0.0.1", "unused")
    owners = {name: getattr(traindock, name) for name in traindock.__all__}
    owners |= {f"client.{name}": type(part) for name, part in _public(vars(client)).items() if name != "url"}
    yield from _call("Client", traindock.Client)
    for name, owner in owners.items():
        yield name, False
        for base in owner.__mro__[1:-1]:
            yield f"{name} is a {base.__name__}", False
        own = [base for base in owner.__mro__ if base.__module__.startswith("traindock")]
        for member in re.findall(r"self\.([a-z]\w*)(?:: \w+)? = ", "".join(map(inspect.getsource, own))):
            yield f"{name}.{member}", False
        for member, value in _public({key: value for base in own for key, value in vars(base).items()}).items():
            yield from _call(f"{name}.{member}", value) if inspect.isfunction(value) else [(f"{name}.{member}", False)]
    for name, value in _public(vars(traindock.webhooks)).items():
        if getattr(value, "__module__", None) == "traindock.webhooks":
            yield from _call(f"webhooks.{name}", value) if inspect.isfunction(value) else [(f"webhooks.{name}", False)]


def _public(members: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in members.items() if not name.startswith("_")}


def _call(name: str, function: Any) -> Iterator[tuple[str, bool]]:
    yield name, False
    for position, one in enumerate(inspect.signature(function).parameters.values()):
        gathers = one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD)
        yield f"{name} | {one.kind.description if gathers else one.name}", one.default is one.empty and not gathers
        if get_origin(one.annotation) is Unpack:
            (keywords,) = get_args(one.annotation)
            yield from ((f"{name} | {key}", key in keywords.__required_keys__) for key in keywords.__annotations__)
        if one.kind is one.POSITIONAL_OR_KEYWORD:
            yield f"{name} | {one.name} at {position}", False


def _command(name: str, command: Any) -> Iterator[tuple[str, bool]]:
    yield name, False
    for position, one in enumerate(one for one in command.params if one.param_type_name == "argument"):
        yield f"{name} | argument {position}", one.required
    for one in command.params:
        if one.param_type_name == "option" and not one.hidden:
            yield from ((f"{name} | {flag}", one.required) for flag in (*one.opts, *one.secondary_opts))
            yield from ((f"{name} | {one.opts[0]} {choice}", False) for choice in getattr(one.type, "choices", ()))
    for word, inner in getattr(command, "commands", {}).items():
        yield from _command(f"{name} {word}", inner)
