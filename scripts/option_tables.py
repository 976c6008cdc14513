"""Derive the CLI's flags and the manual's table of options from the request schemas in the OpenAPI document."""

import re
from collections.abc import Iterable
from typing import Any

# Each request's schema, with the heading, the route and the command that the manual gives it.
_REQUESTS = {
    "DatasetImport": ("Datasets", "POST /v1/datasets/import", "datasets upload|import"),
    "ReviewRequest": ("Reviewing labels", "POST /v1/datasets/{id}/review", "datasets review"),
    "InboxRequest": ("Making an inbox", "POST /v1/inboxes", "inboxes create"),
    "InboxUpdateRequest": ("Changing an inbox", "PATCH /v1/inboxes/{id}", "inboxes update"),
    "InboxImagesRequest": ("Adding to an inbox", "POST /v1/inboxes/{id}/images", "inboxes add"),
    "InboxCommitRequest": ("Committing an inbox", "POST /v1/inboxes/{id}/commit", "inboxes commit"),
    "JobRequest": ("Training", "POST /v1/jobs", "train"),
    "SweepRequest": ("Sweeps", "POST /v1/sweeps", "sweep"),
    "RetryRequest": ("Retrying", "POST /v1/jobs/{id}/retry", "jobs retry"),
    "ComparisonRequest": ("Comparing devices", "POST /v1/comparisons", "compare"),
    "ModelImport": ("Importing a model", "POST /v1/models", "models upload|import"),
    "EvaluateRequest": ("Evaluating", "POST /v1/models/{id}/evaluate", "models evaluate"),
    "OptimizeRequest": ("Optimizing", "POST /v1/models/{id}/optimize", "models optimize"),
    "ProfileRequest": ("Profiling", "POST /v1/models/{id}/profile", "models profile"),
    "ShipRequest": ("Shipping", "POST /v1/models/{id}/ship", "models ship"),
    "ExportRequest": ("Exporting for phones", "POST /v1/models/{id}/export", "models export"),
    "LineRequest": ("Moving a model's line", "POST /v1/models/{id}/line", "models line"),
    "LabelRequest": ("Labelling many images", "POST /v1/models/{id}/label", "models label"),
    "EndpointRequest": ("An endpoint's settings", "PUT /v1/endpoints/{name}", "endpoints create|update"),
    "PromoteRequest": ("Promoting", "POST /v1/endpoints/{name}/promote", "endpoints promote"),
    "FeedbackRequest": ("Feedback", "POST /v1/endpoints/{name}/feedback", "endpoints feedback"),
    "RetrainRequest": ("Retraining", "POST /v1/endpoints/{name}/retrain", "endpoints retrain"),
}
_PYTHON_TYPES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "object": "dict"}
_INTRODUCTION = """# Options

Each option has one name in the API and the SDK. Its flag has dashes, and a list's items have commas between:
`--batch-sizes 1,8`. An option takes text, unless other values follow its name.
[Training](training.md) says what an option becomes when it is left out or `auto`.
`./run generate` writes this page.
"""
_LIKE_TRAINING = {
    "SweepRequest": " It also takes the options of [training](#training).",
    "RetrainRequest": (
        " It takes the options of [training](#training), except `dataset` and `endpoint`."
        "\nOne that is left out is [as in the live model's job](monitoring.md#retraining)."
    ),
}
_ON_EVERY_JOB = ("priority", "max_wait_seconds", "max_run_seconds", "metadata", "webhook")


def flags_module(document: dict[str, Any]) -> str:
    """Return the source of a module with the type and the help of each request's optional fields."""
    lines = ['"""The type and the help of each optional field of a request, for the flags of the CLI."""', ""]
    lines += ["from typing import Any", "", "REQUEST_OPTIONS: dict[str, dict[str, tuple[Any, str]]] = {"]
    for name in _REQUESTS:
        schema = document["components"]["schemas"][name]
        lines.append(f'    "{name}": {{')
        for option, field in schema["properties"].items():
            if option not in schema.get("required", ()):
                item = field.get("items", field)
                allowed = f" Allowed: {_values(item).replace('`', '')}." if item.keys() & {"enum", "minimum"} else ""
                about = field.get("description", "") + allowed
                if name == "RetrainRequest" and option not in _ON_EVERY_JOB:  # the live model's job gives the default
                    about = re.sub(r" By default .*?\.(?= |$)", "", about)
                kind = _python_type(field).replace("[dict]", "[dict[str, Any]]")
                lines.append(f'        "{option}": ({kind}, {about!r}),')
        lines.append("    },")
    return "\n".join([*lines, "}", ""])


def reference_page(document: dict[str, Any]) -> str:
    """Return docs/options.md. A row that several requests share stands once, and the other requests name it."""
    schemas, parts = document["components"]["schemas"], [_INTRODUCTION]
    training = _rows(schemas["JobRequest"])
    homes = dict.fromkeys(training.values(), "Training")  # each row's heading: this one, or else its first request's
    for name, (heading, route, command) in _REQUESTS.items():
        also, own, shared = _LIKE_TRAINING.get(name, ""), [], []
        for option, row in _rows(schemas[name]).items():
            if (option in _ON_EVERY_JOB and name != "EndpointRequest") or (also and option in training):
                continue
            if (home := homes.setdefault(row, heading)) == heading:
                own.append(row)
            else:
                shared.append(f"[`{option}`](#{_anchor(home)})")
        if shared:
            also += f" It {'also ' if own else ''}takes {', '.join(shared)}."
        table = f"\n{_table(own)}" if own else ""
        parts.append(f"## {heading}\n\n`{route}`, or `traindock {command}`.{also}\n{table}")
    note = "A retry takes the first three, and a comparison takes `priority`."
    return "\n".join([*parts, f"## Every job\n\n{note}\n\n{_table(training[one] for one in _ON_EVERY_JOB)}"])


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _table(rows: Iterable[str]) -> str:
    return "\n".join(["| option | meaning |", "|---|---|", *rows, ""])


def _rows(schema: dict[str, Any]) -> dict[str, str]:
    rows = {}
    for option, field in schema["properties"].items():
        required = "**Required.** " if option in schema.get("required", ()) else ""
        values = "" if (allowed := _values(field)) == "text" else f" ({allowed})"
        rows[option] = f"| `{option}`{values} | {required}{field['description']} |"
    return rows


def _values(field: dict[str, Any]) -> str:
    if "items" in field:
        return f"a list of: {_values(field['items'])}"
    if field.keys() <= {"description"}:  # a label, which has no one type
        return "text, or a list"
    if "enum" in field:
        return ", ".join(f"`{choice}`" for choice in field["enum"])
    if "minimum" in field:
        return f"{field['minimum']:,.12g} to {field['maximum']:,.12g}"
    return {"bool": "`true`, `false`", "str": "text", "dict": "an object"}[_python_type(field)]


def _python_type(field: dict[str, Any]) -> str:
    kind = field.get("type", "object")
    kind = kind[0] if isinstance(kind, list) else kind  # null comes second
    return f"list[{_python_type(field['items'])}]" if kind == "array" else _PYTHON_TYPES[kind]
