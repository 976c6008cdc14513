"""Find records by a few words, or by the dataset that they belong to."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from traindock_core.entities import Dataset, Endpoint, Inbox, Job, Model, Record, Sweep
from traindock_core.errors import Invalid
from traindock_core.store.records import Records

_SHORTEST_ID_TAIL = 6  # as the dashboard shows. A shorter word would match ids by chance
_NAMED: dict[str, type[Dataset | Inbox | Model]] = {kind.id_prefix: kind for kind in (Dataset, Inbox, Model)}


def has_words(search: str, ids: Iterable[str], texts: Iterable[str | None]) -> bool:
    """Return whether each word of a search is a part of one of the texts, or the end of one of the ids."""
    known, plain = list(ids), [_plain(text) for text in texts if text]
    return all(
        any(_plain(word) in text for text in plain)
        or (len(tail := word.lstrip(".…")) >= _SHORTEST_ID_TAIL and any(id.endswith(tail) for id in known))
        for word in search.casefold().split()
    )


def matcher(records: Records, search: str | None) -> Callable[[Record], bool] | None:
    """Return the test of a record, which looks at its own words and the names of the records that it is about."""
    if not search:
        return None

    @cache
    def name_of(id: str) -> str | None:
        kind = _NAMED.get(id.partition("_")[0])
        if not (kind and re.fullmatch(r"[a-z]+_\w{26}", id)):
            return id  # a backbone's name
        found = records.find(kind, id)
        return found.name if found else None

    def matches(record: Record) -> bool:
        texts, mentioned = _searchable(record)
        ids = list(filter(None, mentioned))
        return has_words(search, [record.id, *(id for id in ids if "_" in id)], [*texts, *map(name_of, ids)])

    return matches


def line_indexes(records: Records, dataset: str | None) -> list[str]:
    """Return the index of the jobs or the models of all of a dataset's versions. With no dataset, there is none."""
    if not dataset:
        return []
    if not (found := records.find(Dataset, dataset)) and not records.was_deleted(Dataset, dataset):
        raise Invalid("unknown_dataset", f"dataset: There is no dataset {dataset!r}. Give its id.", field="dataset")
    return [f"line:{found.files_owner if found else records.files_owners(Dataset, [dataset])[0]}"]


def _searchable(record: Record) -> tuple[list[str | None], list[str | None]]:
    """Return a record's own words, and the ids of the records that it is about."""
    match record:
        case Job() | Sweep():
            spec, notes = record.spec, (one for one in record.metadata.values() if isinstance(one, str))
            inbox, endpoint = (getattr(spec, name, None) for name in ("inbox", "endpoint"))
            return [spec.kind, endpoint, *notes], [spec.dataset, spec.model, inbox]
        case Model():
            return [record.name, record.backbone, record.precision], [record.dataset]
        case Inbox():
            return [record.name], [record.dataset]
        case Endpoint():
            return [record.name], [record.model]
        case Dataset():
            return [record.name, f"v{record.version}"], []
    return [], []


def _plain(text: str) -> str:
    """Return a text without its case and separators, so that ResNet-18 finds resnet18."""
    return re.sub(r"[\s_-]", "", text.casefold()) or text
