"""Read the label files of labelling tools and cloud services. Each reader returns None for a file of another kind."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from traindock_core.errors import Invalid
from traindock_core.images import SUFFIXES

from ..refusal import SuggestedOptions
from ..tree import suffix
from .entries import Entry, stated_split
from .reading import Reading

Export = tuple[str, list[Entry], list[SuggestedOptions]]  # the format's name, and what settles several labels
# An image's answers: each has the name of its question, and its labels. None if nobody has labelled the image.
_Answers = list[tuple[str, list[Any]]] | None

_VERTEX_USE = "aiplatform.googleapis.com/ml_use"


def read_json_export(path: str, documents: list[Any], reading: Reading) -> Export | None:
    """Read an export of Label Studio, SageMaker Ground Truth, Rekognition or Vertex AI."""
    items = documents[0] if len(documents) == 1 and isinstance(documents[0], list) else documents
    if not items or not isinstance(items[0], dict):
        return None
    for name, keys, read_item in _FORMATS:
        if keys <= items[0].keys():
            entries, questions, answered = [], dict[str, None](), set[int]()
            chosen = reading.options.label_column
            for number, item in enumerate(items, 1):
                origin = f"{path} entry {number}"
                try:
                    reference, answers, use = read_item(item, reading)
                except (LookupError, TypeError, AttributeError) as error:
                    cause = f"it has no {error}" if isinstance(error, KeyError) else "a field has the wrong type"
                    raise Invalid("bad_label_file", f"{origin} is not in the format of {name}: {cause}.") from None
                questions |= dict.fromkeys(key for key, _ in answers or ())
                wanted = [(key, given) for key, given in answers or () if chosen in (None, key)]
                labels = [str(label) for _, given in wanted for label in given if label not in (None, "")]
                if reading.is_multi_label and _disagree(wanted):
                    reading.findings.note("annotators_disagree", origin)
                answered.add(len(wanted) if len(set(labels)) == len(labels) else -1)
                split = stated_split(str(use), "its split", origin, reading) if use else ""
                has_several = any(len(set(map(str, given))) > 1 for _, given in wanted)
                entries.append(Entry(origin, str(reference), None if answers is None else labels, split, has_several))
            # Rekognition has an attribute for each label. Those of labelling jobs are on every image, or repeat.
            if read_item is _ground_truth and len(answered - {0}) > 1 and -1 not in answered:
                entries = [replace(entry, is_unambiguous=True) for entry in entries]
            if chosen and chosen not in questions:
                raise Invalid(
                    "bad_label_file", f"{path} has no labels called {chosen!r}. It has: {', '.join(questions)}."
                )
            return (
                name,
                _rest_for_training(entries, reading),
                [{"label_column": key} for key in list(questions)[:10] if len(questions) > 1],
            )
    return None


def _disagree(answers: list[tuple[str, list[Any]]]) -> bool:
    """Return whether one question has two different answers."""
    return len({(key, frozenset(map(str, given))) for key, given in answers}) > len(dict(answers))


def read_vertex_csv(path: str, text: str, reading: Reading) -> Export | None:
    """Read Vertex AI's CSV. It has no header, and each row may lack its split or its label."""
    if (
        reading.options.label_column
        or reading.options.file_column
        or not re.match(r'\s*("?\w*"?[,;\t] ?)?"?gs://', text)
    ):
        return None
    entries = []
    try:
        rows = list(
            csv.reader(io.StringIO(text, newline=""), delimiter=max(",;\t", key=text.count), skipinitialspace=True)
        )
    except csv.Error:
        return None
    for line, row in enumerate(rows, 1):
        cells = [cell.strip() for cell in row]
        if not any(cells):
            continue
        if cells[0].startswith("gs://"):
            cells.insert(0, "")
        if len(cells) < 2 or not re.fullmatch(r"gs://[^;\t|]+", cells[1]) or not _is_use(cells[0]):
            return None
        origin = f"{path} line {line}"
        split = stated_split(cells[0], "its first cell", origin, reading) if cells[0] else ""
        entries.append(Entry(origin, cells[1], list(filter(None, cells[2:])), split))
    return "Vertex AI", _rest_for_training(entries, reading), []


def _rest_for_training(entries: list[Entry], reading: Reading) -> list[Entry]:
    """Where only some entries state a split, return the others as for training, with a warning."""
    if not any(entry.split for entry in entries):
        return entries
    return [one if one.split else replace(one, split=stated_split("", "", one.origin, reading)) for one in entries]


def _is_use(cell: str) -> bool:
    return cell.lower() in ("", "train", "training", "validate", "validation", "test", "unassigned")


def _label_studio(task: dict[str, Any], reading: Reading) -> tuple[str, _Answers, str | None]:
    texts = [value for value in task["data"].values() if isinstance(value, str)]
    files = [text for text in texts if suffix(text.partition("?")[0]) in SUFFIXES or reading.finder.knows(text)]
    done = [one for one in task.get("annotations") or task.get("completions") or () if not one.get("was_cancelled")]
    answers = []
    for annotation in [one for one in done if one.get("ground_truth")] or done:
        for result in annotation["result"]:
            value = result.get("value", {})
            # Choices for a region come with the region's coordinates.
            if not {"x", "points"} & value.keys():
                labels = value.get("choices") or ["/".join(path) for path in value.get("taxonomy", ())]
                if labels:
                    answers.append((result.get("from_name", "choice"), list(labels)))
    return task["data"].get("image") or (files or [""])[0], answers if done else None, task["data"].get("split")


def _ground_truth(item: dict[str, Any], _: Reading) -> tuple[str, _Answers, str | None]:
    answers, has_failed = [], False
    for key, metadata in item.items():
        attribute = key.removesuffix("-metadata")
        if attribute == key or metadata.get("type") == "groundtruth/label-verification":
            continue
        has_failed |= "failure-reason" in metadata
        if "class-name" in metadata:
            answers.append((attribute, [metadata["class-name"]]))
        elif isinstance(item.get(attribute), list):
            answers.append((attribute, [metadata["class-map"][str(number)] for number in item[attribute]]))
    return item["source-ref"], None if has_failed and not answers else answers, None


def _vertex(item: dict[str, Any], _: Reading) -> tuple[str, _Answers, str | None]:
    annotations = item.get("classificationAnnotations") or [item.get("classificationAnnotation")]
    labels = [one["displayName"] for one in annotations if one]
    return item["imageGcsUri"], [("displayName", labels)], (item.get("dataItemResourceLabels") or {}).get(_VERTEX_USE)


_ReadItem = Callable[[dict[str, Any], Reading], tuple[str, _Answers, str | None]]
# Each has its name, the keys that mark its entries, and its reader.
_FORMATS: tuple[tuple[str, set[str], _ReadItem], ...] = (
    ("Label Studio", {"data", "annotations"}, _label_studio),
    ("Label Studio", {"data", "completions"}, _label_studio),
    ("Ground Truth or Rekognition", {"source-ref"}, _ground_truth),
    ("Vertex AI", {"imageGcsUri"}, _vertex),
)
