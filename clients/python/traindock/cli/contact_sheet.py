"""Pictures with their labels or predictions, on one sheet. This alone needs Pillow, which the bare client lacks."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any

from ..errors import UsageError
from ..owned_files import move_into_place, partial_path, sha256_of
from ..predictions import Predictions
from .box_drawing import DrawnBox, draw_boxes, font_of
from .tasks import view_of

MOST_TILES = 120
_WIDTH, _HEIGHT, _CAPTION, _GAP = 240, 170, 44, 12
_FAULT_AREA, _LONGEST, _SHEET_WIDTH = 400 * 300, 1400, 2100  # in px, where a picture must show a small fault
_WITH_BOXES = 480, 360
_INK, _RIGHT, _WRONG, _MUTED = "#1b1f24", "#1a7f37", "#cf222e", "#656d76"


@dataclass(frozen=True)
class Tile:
    file: Path
    predictions: Predictions
    label: str | None

    @property
    def is_wrong(self) -> bool:
        return self.label not in (None, *self.answer)

    @property
    def answer(self) -> list[str]:
        """The labels that the model gives the picture, likeliest first."""
        return view_of(self.predictions.task).answer(self.predictions)


@dataclass(frozen=True)
class Card:
    """A picture with two lines of text under it."""

    picture: Path | IO[bytes]
    title: str
    detail: str
    ink: str = _INK  # of the title
    heat_map: list[list[float]] | None = None
    boxes: Sequence[DrawnBox] = ()


def can_draw() -> bool:
    """Return whether Pillow is installed."""
    return bool(find_spec("PIL"))


def check_can_draw(path: Path) -> None:
    if not can_draw():
        raise UsageError("A contact sheet needs Pillow: `pip install pillow`.")
    if path.suffix.lower() not in (".png", ".jpg", ".jpeg") or not path.parent.is_dir() or path.is_dir():
        raise UsageError(f"Cannot write {path}. Name a .png or a .jpg in a folder that exists.")


def draw_contact_sheet(tiles: Sequence[Tile], path: Path) -> int:
    """Draw predictions, the wrong ones first and then any highest scores. Return how many it shows."""
    tiles = sorted(tiles, key=lambda tile: (not tile.is_wrong, -(tile.predictions.anomaly_score or 0)))[:MOST_TILES]
    cards = [_card(tile) for tile in tiles]
    if view_of(tiles[0].predictions.task).finds_faults and (heat_map := cards[0].heat_map):
        width, height = _size_for(len(heat_map[0]) / len(heat_map))  # which is the shape of the usual photo
        columns = min(_SHEET_WIDTH // (width + _GAP), math.ceil(math.sqrt(len(cards) * height / width)), len(cards))
        draw_cards(cards, path, columns, (width, height))
    elif tiles[0].predictions.boxes is not None:
        draw_cards(cards, path, min(4, math.ceil(math.sqrt(len(cards)))), _WITH_BOXES)
    else:
        draw_cards(cards, path)
    return len(tiles)


def draw_cards(
    cards: Sequence[Card | None], path: Path, columns: int | None = None, size: tuple[int, int] = (_WIDTH, _HEIGHT)
) -> None:
    """Draw the cards in rows, each picture within `size`. None leaves a gap."""
    from PIL import Image, ImageDraw

    width, height = size
    columns, cell = columns or min(8, math.ceil(math.sqrt(len(cards)))), (width + _GAP, height + _CAPTION + _GAP)
    sheet = Image.new("RGB", (_GAP + columns * cell[0], _GAP + math.ceil(len(cards) / columns) * cell[1]), "white")
    draw, font = ImageDraw.Draw(sheet), font_of(13)
    for number, card in enumerate(cards):
        if not card:
            continue
        left, top = _GAP + number % columns * cell[0], _GAP + number // columns * cell[1]
        sheet.paste(_thumbnail(card, size), (left, top))
        if card.ink == _WRONG:
            draw.rectangle((left, top, left + width - 1, top + height - 1), outline=_WRONG, width=3)
        for line, (text, ink) in enumerate(((card.title, card.ink), (card.detail, _MUTED))):
            draw.text((left, top + height + 4 + 18 * line), _fitted(text, font, width), ink, font)
    try:
        sheet.save(partial_path(path), "PNG" if path.suffix.lower() == ".png" else "JPEG")
        move_into_place(path, sha256_of(partial_path(path)))
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}.") from None


def _card(tile: Tile) -> Card:
    predictions, view = tile.predictions, view_of(tile.predictions.task)
    return Card(
        tile.file,
        f"{'unknown, or ' if predictions.unknown else ''}{view.caption(predictions)}",
        f"{'trained on' if predictions.seen else 'true'}: {tile.label}" if tile.label else tile.file.name,
        _WRONG if tile.is_wrong else _RIGHT if tile.label else _INK,
        predictions.explanation.heat_map if predictions.explanation else None,
        view.boxes(predictions),
    )


def _size_for(aspect: float) -> tuple[int, int]:
    width = min(max(math.sqrt(_FAULT_AREA * aspect), _WIDTH), _LONGEST)
    return round(width), math.ceil(min(width / aspect, _LONGEST))


def _thumbnail(card: Card, size: tuple[int, int]) -> Any:
    from PIL import Image, ImageOps

    with suppress(ImportError):
        import pi_heif

        pi_heif.register_heif_opener()
    with suppress(OSError, ValueError, Image.DecompressionBombError), Image.open(card.picture) as image:
        image.draft(None, size)
        picture = ImageOps.contain(ImageOps.exif_transpose(image).convert("RGB"), size)
        picture = heated(picture, card.heat_map) if card.heat_map else picture
        draw_boxes(picture, card.boxes)
        return ImageOps.pad(picture, size, color="#f0f2f4")
    return Image.new("RGB", size, "#f0f2f4")  # the service reads more formats than a plain Pillow


def heated(picture: Any, heat_map: list[list[float]]) -> Any:
    """Return the picture in grey, tinted from blue at a heat of 0, through gold, to red at 1."""
    from PIL import Image, ImageOps

    levels = bytes(round(255 * heat) for row in heat_map for heat in row)
    heat = Image.frombytes("L", (len(heat_map[0]), len(heat_map)), levels).resize(picture.size)
    return Image.blend(picture.convert("L").convert("RGB"), ImageOps.colorize(heat, "navy", "red", "gold"), 0.45)


def _fitted(text: str, font: Any, width: int) -> str:
    text = " ".join(text.encode(errors="replace").decode().split())
    while font.getlength(text) > width:
        text = text.removesuffix("...")[:-1] + "..."
    return text
