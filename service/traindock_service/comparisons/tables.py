"""Format a comparison as a table in plain text, Markdown or CSV."""

import csv
import io
from collections.abc import Callable
from typing import Any

from .verdict import RowView, Verdict

FORMATS = {"text": "text/plain", "markdown": "text/markdown", "csv": "text/csv"}

# Each column has a name in CSV, a heading for people, and a function that formats its value.
_COLUMNS: tuple[tuple[str, str, Callable[[Any], str]], ...] = (
    ("number", "row", str),
    ("worker", "worker", str),
    ("device", "device", str),
    ("runtime", "runtime", str),
    ("precision", "precision", str),
    ("step_ms_p50", "step p50 ms", "{:,.1f}".format),
    ("step_ms_p95", "p95 ms", "{:,.1f}".format),
    ("warm_up_ms", "warm-up ms", "{:,.0f}".format),
    ("images_per_second", "img/s", "{:,.1f}".format),
    ("speedup", "speed", "{:.2f}×".format),
    ("peak_memory_bytes", "peak GB", lambda size: f"{size / 1e9:.2f}"),
    ("matrix_tflops", "TFLOP/s", "{:g}".format),
    ("final_loss", "final loss", "{:.4f}".format),
    ("top1", "top-1", "{:.1%}".format),
)
_MORE_IN_CSV = ("device_name", "status", "loss_departs", "note")


def render(verdict: Verdict, format: str) -> str:
    """Return the comparison's table and notes in one of `FORMATS`."""
    rows = [_row_values(one) for one in verdict.rows]
    if format == "csv":
        text = io.StringIO()
        writer = csv.DictWriter(text, [*(name for name, *_ in _COLUMNS), *_MORE_IN_CSV], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
        return text.getvalue()
    table = [[*(heading for _, heading, _ in _COLUMNS), "verdict"]]
    for view, row in zip(verdict.rows, rows, strict=True):
        cells = ["" if row.get(name) is None else show(row[name]) for name, _, show in _COLUMNS]
        table.append([*cells, _verdict_label(view, verdict)])
    notes = [f"Row {row['number']}: {row['note']}" for row in rows if row["note"]]
    if verdict.is_disturbed:
        notes.append("So the speeds are not reliable. Repeat the comparison when the host is quiet.")
    if verdict.reference:
        notes.insert(
            0, f"Speed is against row {verdict.baseline}, and losses are checked against row {verdict.reference}."
        )
    if (score := next(filter(None, (one.score for one in verdict.rows)), None)) and score.interval:
        (low, high), where = score.interval, f"{score.images:,} {score.split} images"
        notes.append(f"Top-1 is of {where}, so {score.value:.1%} has a 95% interval of {low:.1%} to {high:.1%}.")
    for name in dict.fromkeys(row["device_name"] for row in rows):
        numbers = [str(row["number"]) for row in rows if row["device_name"] == name]
        notes.append(f"{name}: row{'s' * (len(numbers) > 1)} {', '.join(numbers)}.")
    if format == "markdown":
        table.insert(1, ["---"] * len(table[0]))
        return "\n".join([*(f"| {' | '.join(line)} |" for line in table), "", *(f"- {note}" for note in notes), ""])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip() for line in table)
    return "\n".join([*lines, "", *notes, ""])


def _row_values(view: RowView) -> dict[str, Any]:
    job = view.job
    fallbacks = job.cpu_fallbacks and f"Left to the CPU: {', '.join(job.cpu_fallbacks)}."
    busy = view.measurement and view.measurement.busy_cores
    disturbed = busy and f"Other work kept {busy:g} cores of its host busy."
    notes = (job.error and " ".join(job.error.message.split()), view.departure, fallbacks, disturbed)
    return {
        **vars(view.row),
        **(vars(view.measurement) if view.measurement else {}),
        "number": view.number,
        "status": job.status,
        "speedup": view.speedup,
        "final_loss": view.final_loss,
        "top1": view.score and view.score.value,
        "loss_departs": str(view.loss_departs).lower(),
        "note": " ".join(note for note in notes if isinstance(note, str)),
    }


def _verdict_label(view: RowView, verdict: Verdict) -> str:
    if view.job.status != "succeeded":
        return view.job.status
    if view.number == verdict.fastest:
        return "perhaps fastest" if verdict.is_disturbed else "fastest"
    return "LOSS DEPARTS" if view.loss_departs else ""
