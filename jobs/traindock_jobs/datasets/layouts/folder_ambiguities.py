"""Refuse class folders that have more than one plausible reading."""

import re
from collections import defaultdict

from traindock_core.path_patterns import literal

from ..refusal import Refusal
from ..samples import Sample
from ..split_names import split_named, split_within
from .reading import Reading

# Any of these could be a class, but seldom is.
_DOUBTFUL = re.compile(
    r"[\W_]*(test(ing)?|val(id(ation)?)?|holdout|(to|single)?[\W_]?pred(ict(ions?)?)?|inference"
    r"|to[\W_]?(label|sort|do)|runs|unsorted|unclassified"
    r"|uncategori[sz]ed|outputs?|thumbnails|augmented|backup|tmp)[\W_]*(set|data|images|imgs)?[\W_]*\d*",
    re.IGNORECASE,
)


def refuse_doubtful_class(samples: list[Sample], reading: Reading) -> None:
    """Refuse a folder such as `test/` among the class folders."""
    trained = {
        one.label: one for one in samples if one.split in ("", "train") and one.path not in reading.inventory.kept
    }
    in_other_splits = {sample.label for sample in samples if sample.split not in ("", "train")}
    doubtful = [label for label in trained if _DOUBTFUL.fullmatch(label) and label not in in_other_splits]
    if doubtful and len(trained) - len(doubtful) > 1:
        paths = [_class_folder(trained[label])[0] for label in doubtful]
        raise Refusal(
            "ambiguous_layout",
            f"The folder {paths[0]}/ lies among class folders, but its name suggests images that have no label.",
            [{"exclude": ",".join(map(literal, paths))}, {"layout": "folders"}],
            only=True,
        )


def refuse_two_levels(samples: list[Sample]) -> None:
    """Refuse class folders that are themselves divided, as species are into diseases."""
    examples = {sample.path.rpartition("/")[0]: sample for sample in samples}.values()
    below: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
    for sample in examples:
        below[sample.label].add(tuple(name for name in _class_folder(sample)[1] if not split_within(name)))
    divided = {label: inner for label, inner in below.items() if len(inner - {()}) > 1}
    holds_classes = [
        label for label, inner in divided.items() if len(below.keys() & {one[0] for one in inner if one}) > 1
    ]
    if not divided or not (holds_classes or len(divided) > 1 or all(() not in inner for inner in below.values())):
        return
    label = (holds_classes or list(divided))[0]
    first, second = sorted(divided[label] - {()})[:2]
    outer = _class_folder(next(sample for sample in examples if sample.label == label))[0]
    has_splits = any(sample.split for sample in samples) and bool(split_within(outer.rpartition("/")[0].split("/")[-1]))
    start = "{split}/" if has_splits else ""
    leads = [{"exclude": literal(outer)}] if holds_classes else []
    if len({len(inner) for inners in below.values() for inner in inners}) == 1 and len(first) == 1:
        ends = ["{label}/{label}/*", "{label}/*/*", "*/{label}/*"]
        # A level of numbered folders, where the other is worded or has fewer names, is of patients or videos.
        inner_names = {inner[0] for inners in below.values() for inner in inners}
        if _are_numbered(inner_names) and (len(inner_names) > len(below) or not _are_numbered(set(below))):
            ends = ["{label}/{group}/*", ends[2], ends[0]]
        elif _are_numbered(set(below)):
            ends = ["{group}/{label}/*", ends[1], ends[0]]
        leads += [{"label_pattern": start + end} for end in ends]
    else:
        leads += [{"label_pattern": "{label}/*"}]
    raise Refusal(
        "ambiguous_layout",
        f"There are two levels of folders, such as {outer}/{'/'.join(first)}/ and {outer}/{'/'.join(second)}/. "
        "The class could be either level, or both.",
        [*leads, {"layout": "folders"}],
        only=True,
    )


def refuse_splits_in_names(samples: list[Sample]) -> None:
    """Refuse class folders whose files are named for their splits, such as train_1.jpg and test_2.jpg."""
    starts = {re.split(r"[^A-Za-z]", one.path.rpartition("/")[2], maxsplit=1)[0] for one in samples}
    splits = set(map(split_named, starts))
    if None not in splits and "train" in splits and len(splits) > 1 and not any(one.split for one in samples):
        leads = [{"label_pattern": f"{{label}}/{{split}}{end}"} for end in ("_*", "-*", "[0-9]*")]
        message = f"The images' names start with {' and '.join(sorted(starts))}, which may be their splits."
        raise Refusal("ambiguous_splits", message, [*leads, {"layout": "folders"}], only=True)


def _are_numbered(names: set[str]) -> bool:
    return all(re.search(r"\d", name) for name in names)


def _class_folder(sample: Sample) -> tuple[str, list[str]]:
    """Return the path of a sample's class folder, and the names of the folders below that."""
    parts = sample.path.split("/")[:-1]
    at = len(parts) - 1 - parts[::-1].index(sample.label) if parts[-1] == sample.label else parts.index(sample.label)
    return "/".join(parts[: at + 1]), parts[at + 1 :]
