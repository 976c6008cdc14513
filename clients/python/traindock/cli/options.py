"""Giving a command a table of options, and turning what was typed into the fields of a request."""

import functools
import inspect
import os
import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

import typer

from ..generated.request_options import REQUEST_OPTIONS

Command = Callable[..., None]

# The fields that a flag gives in another form than the API does.
_OWN_FORMS: dict[str, tuple[Any, str]] = {
    "metadata": (list[str], "KEY=VALUE, stored with the job. May be repeated."),
    "webhook": (str, "A URL to tell when the job ends, signed with TRAINDOCK_WEBHOOK_SECRET."),
    "classes": (str, "A text file with one class on each line, or their names with commas between."),
    "tile_size": (str, "For the task anomaly: a tile's side in the photo's pixels, 0 for no tiles, or auto."),
}


def with_options(
    argument: str, request: str, *left_out: str, as_text: Collection[str] = ()
) -> Callable[[Command], Command]:
    """Give a command a flag for each optional field of a request. It gets those that were set as one dict.

    The fields in `as_text` are passed on as they were typed.
    """
    table = {
        name: (str if name in as_text else kind, text)
        for name, (kind, text) in REQUEST_OPTIONS[request].items()
        if name not in left_out
    }

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapper(**given: Any) -> None:
            chosen = {name: value for name in table if (value := given.pop(name)) is not None}
            command(**given, **{argument: _for_the_api(chosen, table)})

        signature = inspect.signature(command)
        parameters = [one for one in signature.parameters.values() if one.name != argument]
        for name, (kind, text) in table.items():
            if name in _OWN_FORMS:
                kind, text = _OWN_FORMS[name]
            elif get_origin(kind) is list:
                kind, text = str, f"{text} Put commas between them."
            option = typer.Option(help=text, rich_help_panel=argument.replace("_", " ").capitalize())
            annotation: Any = Annotated[kind | None, option]
            parameters.append(
                inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
            )
        wrapper.__dict__["__signature__"] = signature.replace(parameters=parameters)
        wrapper.__annotations__ = {one.name: one.annotation for one in parameters}
        return wrapper

    return decorate


def as_metadata(pairs: list[str]) -> dict[str, str]:
    if bad := [pair for pair in pairs if "=" not in pair]:
        raise typer.BadParameter(f"{bad[0]!r} is not KEY=VALUE.", param_hint="--metadata")
    return dict(pair.split("=", 1) for pair in pairs)


def as_webhook(url: str) -> dict[str, str]:
    """Return the webhook of a request, with the secret from the environment."""
    if not (secret := os.environ.get("TRAINDOCK_WEBHOOK_SECRET")):  # not a flag, which other users could read
        raise typer.BadParameter("Set TRAINDOCK_WEBHOOK_SECRET too.", param_hint="--webhook")
    return {"url": url, "secret": secret}


def parse_pairs(pairs: list[str] | None, flag: str, form: str) -> dict[str, str]:
    """Return what a repeated flag of a `form` such as OLD=NEW says of each class."""
    if bad := [pair for pair in pairs or () if "=" not in pair]:
        raise typer.BadParameter(f"{bad[0]!r} is not {form}.", param_hint=flag)
    found = dict(pair.split("=", 1) for pair in pairs or ())
    if len(found) < len(set(pairs or ())):
        raise typer.BadParameter("It names one class twice.", param_hint=flag)
    return found


def _as_list(name: str, text: str, item_type: Callable[[str], object]) -> list[object]:
    try:
        if name == "classes" and "," not in text:
            lines = [line.strip() for line in Path(text).read_text("utf-8-sig").splitlines() if line.strip()]
            numbered = [re.fullmatch(rf"0*{number}[\s:,;]+(.+)", line) for number, line in enumerate(lines)]
            names = [one[1] for one in numbered if one]
            return [*(names if len(set(names)) == len(lines) else lines)]
        return [item_type(item.strip()) for item in text.split(",")]
    except (OSError, ValueError) as error:
        raise typer.BadParameter(str(error), param_hint=f"--{name.replace('_', '-')}") from None


def _for_the_api(options: dict[str, Any], table: dict[str, tuple[Any, str]]) -> dict[str, Any]:
    if "metadata" in options:
        options["metadata"] = as_metadata(options["metadata"])
    if "webhook" in options:
        options["webhook"] = as_webhook(options["webhook"])
    if options.get("tile_size", "").isdecimal():
        options["tile_size"] = int(options["tile_size"])
    for name, value in options.items():
        if get_origin(kind := table[name][0]) is list:
            options[name] = _as_list(name, value, get_args(kind)[0])
    return options
