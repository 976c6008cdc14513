"""Read labels from JSON or JSON Lines: a labelling tool's export, Hugging Face's metadata, or any table of records."""

from traindock_core.errors import Invalid

from ..samples import Sample
from ..tree import suffix
from .beside_folders import by_class_folders
from .entries import to_samples
from .exports import read_json_export
from .json_tables import json_table, parse_documents
from .listings import named_images
from .reading import JSON, Reading
from .tables import candidate_files, read_tables


def read(reading: Reading) -> list[Sample]:
    """Return the samples of every JSON file that labels images."""
    samples: list[Sample] = []
    tables = []
    paths = candidate_files(reading, *JSON)
    # Beside class folders, JSON of no known format is more often a tool's notes. It is checked against them later.
    reads_any = not paths or reading.is_stated or not by_class_folders(reading)
    for path in paths:
        text = reading.text(path)
        try:
            documents = parse_documents(path, text)
        except Invalid:
            if (reads_any or suffix(path) != ".json") and named_images(text, reading):
                raise
            continue
        if export := read_json_export(path, documents, reading):
            name, entries, leads = export
            if found := to_samples(path, entries, reading, leads):
                samples += found
                reading.roles[path] = "labels", f"an export of {name}"
        elif (reads_any or len(documents) > 1) and (
            table := json_table(path, documents, reading.finder.knows, reading.options.file_column)
        ):
            tables.append(table)
    return samples + read_tables(tables, reading)
