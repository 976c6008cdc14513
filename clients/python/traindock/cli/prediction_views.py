"""Show predictions as a table with heat maps, as JSON or as CSV."""

import csv
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from ..generated.models import Explanation
from .contact_sheet import Tile
from .findings import print_section
from .output import out, print_table, printable

_SHADES = " ░▒▓█"
_STARTS_OF_FORMULAS = tuple("'=+-@\t\r")


def print_predictions(tiles: Sequence[Tile]) -> None:
    """Print a row for each picture, and then each explanation."""
    rows = (
        (
            one.file,
            one.label,
            "  ".join(f"{p.label} {p.probability:.1%}" for p in one.predictions),
            "unknown: unlike the training images" if one.predictions.unknown else None,
        )
        for one in tiles
    )
    print_table(("FILE", "LABEL", "PREDICTIONS", ""), rows)
    for one in tiles:
        if explanation := one.predictions.explanation:
            out.print(f"\nWhy {printable(one.file)} is {printable(one.predictions[0].label)}", style="bold")
            _print_explanation(explanation)


def as_document(tile: Tile) -> dict[str, object]:
    """Return a picture's entry in the JSON output."""
    more = {name: getattr(tile.predictions, name) for name in ("model", "unknown", "similarity", "explanation")}
    return {"file": str(tile.file), "label": tile.label, "predictions": tile.predictions, **more}


def print_csv(tiles: Sequence[Tile], folder: Path | None) -> None:
    """Print the table that a label job writes. The files of a single `folder` are named from inside it."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(("file", "label", "probability", "unknown"))
    for one in tiles:
        best, unknown = one.predictions[0], one.predictions.unknown
        name = (one.file.relative_to(folder) if folder else one.file).as_posix()
        cells = (f"'{cell}" if cell.startswith(_STARTS_OF_FORMULAS) else cell for cell in (name, best.label))
        writer.writerow((*cells, round(best.probability, 4), "" if unknown is None else str(unknown).lower()))
    sys.stdout.buffer.write(text.getvalue().encode("utf-8-sig", errors="replace"))


def _print_explanation(explanation: Explanation) -> None:
    shades = _SHADES if out.encoding.startswith("utf") else " .:+#"
    for row in explanation.heat_map or ():
        out.print(f"|{''.join(2 * shades[round(heat * (len(shades) - 1))] for heat in row)}|")
    if not explanation.heat_map:
        out.print("This model gives no heat map.")
    rows = ((near.name, near.label, f"{near.similarity:.3f}") for near in explanation.nearest or ())
    print_section(("NEAREST TRAINING IMAGES", "LABEL", "SIMILARITY"), rows)
