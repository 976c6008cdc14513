"""HTML that takes its ink and its ground from the notebook's theme. All text passes through `text`."""

import html
from collections.abc import Iterable, Sequence

from .facts import shorten

# Readable on white and on black.
BLUE, ORANGE, GREY = "#3b82f6", "#dd6b10", "#8886"

_CELL = "text-align:left;vertical-align:top;padding:3px 10px;white-space:pre-wrap"


def text(words: str, most: int = 400) -> str:
    """Return text as HTML that shows it as it is."""
    return html.escape("".join(c if c.isprintable() else repr(c)[1:-1] for c in shorten(words, most)))


def card(title: str, *parts: str) -> str:
    """Return a whole display. Its classes keep Jupyter from reading a name's dollar signs as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore" style="font-size:13px">{heading(title)}{"".join(parts)}</div>'


def heading(words: str) -> str:
    return f'<div style="font-weight:600;margin:10px 0 4px">{text(words)}</div>'


def note(words: str) -> str:
    return f'<div style="opacity:.75;margin:4px 0">{text(words)}</div>'


def side_by_side(parts: Iterable[str]) -> str:
    return f'<div style="display:flex;flex-wrap:wrap;gap:6px 16px;align-items:flex-start">{"".join(parts)}</div>'


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a table of cells that are HTML already. With no header, each row's first cell names the row."""
    head = _row(["th"] * len(header), [text(one) for one in header]) if header else ""
    body = "".join(_row(["td" if header else "th", *["td"] * (len(row) - 1)], row) for row in rows)
    style = "border-collapse:collapse;margin:0;table-layout:auto;color:inherit;font-size:inherit"
    return f'<div style="overflow-x:auto"><table style="{style}">{head}{body}</table></div>' if body else ""


def _row(tags: Sequence[str], cells: Sequence[str]) -> str:
    inner = "".join(f'<{tag} style="{_CELL}">{cell}</{tag}>' for tag, cell in zip(tags, cells, strict=True))
    return f'<tr style="border-top:1px solid {GREY}">{inner}</tr>'
