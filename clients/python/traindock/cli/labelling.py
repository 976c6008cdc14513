"""The commands of `traindock inboxes` that show images and take a person's labels."""

import hashlib
import json
import os
import re
import shlex
import socket
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import attrs
import typer

from ..client import Client
from ..errors import UsageError, file_errors
from ..generated.models import InboxImage
from .box_answers import BOX, EDGES, read_boxes_by_image
from .contact_sheet import MOST_TILES, Card, can_draw, check_can_draw, draw_cards
from .inbox_views import draw_images, print_images, show_inbox, thumbnails
from .label_table import SKIP, Row, labels_in_cell, parse_labels, read_table, write_table
from .launching import service
from .output import PROGRAM, Json, Limit, check_can_write, notes, print_list, printable, up_to

Sheet = Annotated[Path | None, typer.Option(help="Draw a contact sheet into this .png or .jpg.")]
Answers = dict[str, list[str] | None]  # by images' names or ids. None skips the image

_SHOWN_OF_A_GROUP = 6


def images(
    id: str,
    *,
    status: Annotated[str | None, typer.Option(help="Only unlabelled, labelled or skipped images.")] = None,
    label: Annotated[str | None, typer.Option(help="Only those that a person gave this class.")] = None,
    name_contains: Annotated[str | None, typer.Option(help="Only those with this in their name.")] = None,
    fits_no_class: Annotated[bool, typer.Option("--fits-no-class", help="Only those unlike every class.")] = False,
    suggested: Annotated[str | None, typer.Option(help="Only this suggested class, the likeliest first.")] = None,
    group: Annotated[int | None, typer.Option(help="Only this group, the most typical first.")] = None,
    like: Annotated[str | None, typer.Option(help="Order by likeness to the image with this name.")] = None,
    words: Annotated[str | None, typer.Option(help="Order by likeness to these words.")] = None,
    captured: Annotated[
        str | None, typer.Option(metavar="REASON", help="Only those that an endpoint kept for this reason, or any.")
    ] = None,
    limit: Limit = 50,
    sheet: Sheet = None,
    as_json: Json = False,
) -> None:
    """List or search an inbox's images."""
    if sheet:
        check_can_draw(sheet)
    with service() as (client, _):
        matches = client.inboxes.images(
            id,
            status=status,
            label=label,
            name_contains=name_contains,
            fits_no_class=fits_no_class or None,
            suggested=suggested,
            group=group,
            like=like,
            words=words,
            captured=captured,
            progress=True,
        )
        print_images(found := up_to(limit, matches), as_json)
        if sheet and found:
            draw_images(client, id, found[:MOST_TILES], sheet)


def groups(id: str, sheet: Sheet = None, as_json: Json = False) -> None:
    """List the groups of similar images. A sheet has a row for each group."""
    if sheet:
        check_can_draw(sheet)
    with service() as (client, _):
        found = client.inboxes.groups(id)
        rows = ((one.number, one.images, one.unlabelled, ", ".join(x.name for x in one.examples[:3])) for one in found)
        print_list(found, as_json, ("GROUP", "IMAGES", "UNLABELLED", "SUCH AS"), rows)
        if sheet and found:
            cards: list[Card | None] = []
            for one in found:
                shown, title = one.examples[:_SHOWN_OF_A_GROUP], f"Group {one.number}: {one.images:,} images"
                pictures = zip(shown, thumbnails(client, id, shown), strict=True)
                cards += [Card(picture, title, image.name) for image, picture in pictures]
                cards += [None] * (_SHOWN_OF_A_GROUP - len(shown))
            draw_cards(cards, sheet, _SHOWN_OF_A_GROUP)
            notes.print(f"{sheet} shows the most typical images of each group.")
    if found:
        notes.print(
            "Look at a whole group. If its images are of one class, name it:\n"
            f"  {PROGRAM} inboxes images {id} --group 1 --limit {MOST_TILES} --sheet group.png\n"
            f"  {PROGRAM} inboxes label {id} --group 1=CLASS"
        )


def next_images(
    id: str,
    folder: Annotated[Path, typer.Option("--out", help="The folder for next.csv and next.png.")] = Path("out"),
    *,
    count: Annotated[int, typer.Option(min=1, max=MOST_TILES, help="How many images.")] = 12,
    suggested: Annotated[str | None, typer.Option(help="Take the likeliest images of this class instead.")] = None,
    random: Annotated[bool, typer.Option("--random", help="Take random images, to know the accuracy better.")] = False,
    as_json: Json = False,
) -> None:
    """Write the images that are most worth a label into a table to edit, and onto a numbered contact sheet."""
    check_can_write(folder)
    table = folder / "next.csv"
    # The new table replaces the last one, so what is unanswered there goes back to the inbox.
    labeller = hashlib.sha256(os.fsencode(f"{socket.gethostname()} {table.resolve()}")).hexdigest()[:16]
    with service() as (client, _):
        asked = client.inboxes.next(id, count, labeller=labeller, suggested=suggested, random=random)
        if asked and client.inboxes.get(id).has_boxes:
            return _ask_for_boxes(client, id, asked, folder, as_json)
        found = [_to_be_judged_afresh(one) if one.fits_no_class or one.reason == "random" else one for one in asked]
        if found or as_json:
            print_images(asked if as_json else found, as_json)
        if not found:
            return notes.print(f"No such image is unlabelled and free. See: {PROGRAM} inboxes show {id}")
        with file_errors("write to", folder):
            folder.mkdir(parents=True, exist_ok=True)
        if can_draw():
            draw_images(client, id, found, folder / "next.png")
        else:
            notes.print("For a contact sheet of these images, `pip install pillow`.", style="yellow")
        write_table(found, table)
    return notes.print(
        f"Write each image's class, or {SKIP}, in the column label of {table}. Then:\n"
        f"  {PROGRAM} inboxes label {id} --table {shlex.quote(str(table))}\n"
        "A blank row stays unanswered. If it has a suggestion that is right, add --accept-suggestions."
    )


def _ask_for_boxes(client: Client, id: str, asked: Sequence[InboxImage], folder: Path, as_json: bool) -> None:
    print_images(asked, as_json)
    if can_draw():
        with file_errors("write to", folder):
            folder.mkdir(parents=True, exist_ok=True)
        draw_images(client, id, asked, folder / "next.png")
    example = json.dumps(asked[0].name, ensure_ascii=False)
    notes.print(
        "A terminal cannot draw boxes. Draw them on this inbox's page in the dashboard, or write them as JSON:\n"
        f"  {{{printable(example)}: [{BOX}]}}\n{EDGES} Then:\n"
        f"  {PROGRAM} inboxes label {id} --boxes FILE"
    )


def _to_be_judged_afresh(image: InboxImage) -> InboxImage:
    """Return the image with no suggestion to accept. A spot check that accepts one would measure nothing."""
    return attrs.evolve(image, suggested=None, suggested_labels=None, probability=None)


def label(
    id: str,
    pairs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME=LABEL]...", help="With --table, NAME may be a number on the contact sheet."),
    ] = None,
    *,
    table: Annotated[Path | None, typer.Option(help="The table from `next`, or any CSV of file and label.")] = None,
    boxes: Annotated[
        Path | None, typer.Option(help="For detection: a JSON file of each image's boxes by name.")
    ] = None,
    accept_suggestions: Annotated[
        bool, typer.Option("--accept-suggestions", help="You have checked the table: blank rows take its suggestions.")
    ] = False,
    group: Annotated[
        list[str] | None, typer.Option(help="NUMBER=LABEL, for a group's unlabelled images. May be repeated.")
    ] = None,
    skip: Annotated[list[str] | None, typer.Option(help="An image that is of no class. May be repeated.")] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Take back the answers of these images instead. A NAME needs no LABEL.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Label images, from a table or a file of boxes, by their names, or a group at a time."""
    if accept_suggestions and not table:
        raise UsageError("--accept-suggestions takes the suggestions in a --table.")
    rows, drawn = read_table(table) if table else [], read_boxes_by_image(boxes) if boxes else {}
    with service() as (client, _):
        classes = (before := client.inboxes.get(id)).classes
        typed: list[tuple[str, list[str] | None]] = [(name, None) for name in skip or ()]
        typed += [(one, None) if undo and "=" not in one else _parse_pair(one, classes) for one in pairs or ()]
        answers = _merge_answers(typed, rows, classes, accept_suggestions)
        for pair in group or ():
            answers = _group_answers(client, id, *_parse_pair(pair, classes), undo) | answers
        if not answers and table:
            raise UsageError(f"{table} has no label. Save it after editing, or add --accept-suggestions.")
        if not undo and any(one is not None for one in answers.values()) and before.has_boxes:
            raise UsageError(
                "This inbox takes boxes, and not labels. Draw them in the dashboard, or give --boxes FILE."
            )
        if not (answers or drawn):
            raise UsageError(
                "No image would change. Give NAME=LABEL, --table, --boxes, --skip, or a --group that has some."
            )
        labels = {name: given for name, given in answers.items() if given is not None}
        skipped = [name for name in answers if name not in labels]
        if undo:
            inbox = client.inboxes.label(id, dict.fromkeys([*answers, *drawn]))
        else:
            inbox = client.inboxes.label(id, labels, boxes=drawn, skip=skipped)
    count = len({*answers, *drawn})
    notes.print(f"Answers taken back: {count:,}." if undo else f"Answers recorded: {count:,}.")
    if new := [name for name in inbox.classes if name not in classes]:
        notes.print(printable(f"New classes: {', '.join(new)}."), style="yellow")
    show_inbox(inbox, as_json)


def _parse_pair(pair: str, classes: Sequence[str]) -> tuple[str, list[str] | None]:
    if not (match := re.fullmatch(r"(.+?)=(\[.*\]|[^=]+)", pair)):
        raise UsageError(f"{pair!r} is not NAME=LABEL. To give a table, use --table.")
    return match[1], None if match[2] == SKIP else parse_labels(match[2], classes)


def _merge_answers(
    typed: Sequence[tuple[str, list[str] | None]], rows: Sequence[Row], classes: Sequence[str], accept: bool
) -> Answers:
    """Return the answers of the command line and of a table. Where both have one, the command line's counts."""
    in_table = {name: row.id or row.file for row in rows for name in (row.number, row.file)}
    given = [(in_table.get(name) or name, labels) for name, labels in typed]
    overridden = {image for image, _ in given}
    for row in rows:
        cell, image = row.label or row.suggestion * accept, row.id or row.file
        if cell and not image:
            raise UsageError(f"{row.place} has a label, and no file.")
        if cell and image not in overridden:
            given.append((image, None if cell.lower() == SKIP else labels_in_cell(cell, classes, row.place)))
    answers: Answers = {}
    for image, labels in given:
        if answers.setdefault(image, labels) != labels:
            name = next((row.file for row in rows if row.id == image and row.file), image)
            raise UsageError(f"{name} gets two different answers. For several labels, write them as cat;dog.")
    return answers


def _group_answers(client: Client, id: str, number: str, labels: list[str] | None, undo: bool) -> Answers:
    """Return the answer for a group's unlabelled images or, to `undo` it, for those that have this answer."""
    if not number.isdecimal():
        raise UsageError(f"--group takes a group's number, and not {number!r}.")
    status = "unlabelled" if not undo else "skipped" if labels is None else "labelled"
    members = client.inboxes.images(id, group=int(number), status=status)
    return {one.id: labels for one in members if not undo or set(one.labels or ()) == set(labels or ())}
