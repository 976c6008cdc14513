"""Apply a change to a version's list of images, and keep count of what it does."""

import itertools
import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from traindock_core.class_names import ClassNames, normalize_name
from traindock_core.entities import Changes
from traindock_core.errors import Invalid

from ..findings import Findings
from ..labels import tidy
from ..samples import Picture, classes_of
from .edits import Comparison, Edit, has_moved
from .given import Given, as_labels, key_of, pixel_key_of, renamed
from .names import ImageNames

_EXAMPLES = 5


@dataclass(slots=True)
class DraftImage:
    """One image of the draft."""

    picture: Picture
    before: Picture | None  # in the parent
    has_split: bool = True  # if not, it is in training until the splits are settled


class Draft:
    """A draft is a version in the making. Call `remove`, `add`, `rename_classes` and `relabel`, in that order."""

    def __init__(self, pictures: Sequence[Picture], findings: Findings) -> None:
        self.entries = [DraftImage(picture, picture) for picture in pictures]
        self._findings = findings
        self._old_classes = classes_of(pictures)
        self._removed: list[Picture] = []
        self._merged: list[str] = []
        self._renamed: dict[str, str] = {}
        self._already_there = 0
        self._left_out: list[Picture] = []  # added files of images that an earlier version removed
        self._namesakes: dict[str, Picture] = {}  # added images that got a new name, by the one that was taken

    @property
    def names(self) -> set[str]:
        """Return the names of its images."""
        return {entry.picture.name for entry in self.entries}

    def name_of(self, label: str) -> str:
        """Return the name that a class of the parent has now."""
        return self._renamed.get(label, label)

    def remove(self, references: Iterable[str]) -> None:
        """Take out the images of these names."""
        images = ImageNames(self.names)
        names = {images.find(reference, "`remove`") for reference in references}
        self._removed = [entry.picture for entry in self.entries if entry.picture.name in names]
        self.entries = [entry for entry in self.entries if entry.picture.name not in names]

    def without_retagged(self, files: Sequence[Picture], given: Given) -> list[Picture]:
        """Return an upload's files, with each whose metadata alone has changed as the image that it was."""
        images = {pixel_key_of(entry.picture): entry.picture for entry in self.entries}
        replaced, kept = {picture.name for picture in self._removed}, []
        for file in files:
            if image := images.get(pixel_key_of(file)):
                kept.append(replace(file, fingerprint=image.fingerprint))
            elif given.is_retagged_removal(file) and file.name not in replaced:
                self._left_out.append(file)
                self._findings.note("kept_out", file.name)
            else:
                kept.append(file)
        return kept

    def add(self, comparison: Comparison, split_of: Callable[[bytes], str | None]) -> None:
        """Add an upload's images. One that is there already stays one image, and changes only if its file has.

        `split_of` gives the split of an image that any version holds.
        """
        own = comparison.own_classes()
        for label, name in own.items():
            self._findings.note("former_class_name", f"{label!r} as {name!r}")
        classes = own | self._classes_for(classes_of(comparison.pictures) - own.keys())
        removed = {(picture.name, picture.sha256) for picture in self._removed}
        former = dict(comparison.given.former.claims) if comparison.known_images == "follow" else {}
        pairs = zip(comparison.pictures, comparison.edits(classes), strict=True)
        # Of several copies, those that have not changed are the first to be matched with an image.
        files = sorted(
            ((one, edit) for one, edit in pairs if (one.name, one.sha256) not in removed),
            key=lambda pair: pair[1].is_news,
        )
        taken, present = self.names, {entry.picture.sha256 for entry in self.entries}
        for (picture, edit), twin in zip(files, self._twins([one for one, _ in files]), strict=True):
            labels = renamed(picture.labels, classes)
            if twin:
                self._already_there += 1
                had = former.get(key_of(picture), ())
                self._edit(twin, picture, edit, taken, multi_label=comparison.multi_label)
                if twin.before and twin.before.labels != twin.picture.labels and twin.picture.labels in had:
                    self._findings.note("label_taken_back", f"{twin.picture.name} is {_describe(twin.picture)} again")
                if twin.picture.labels != labels and not edit.is_news:
                    self._findings.note("kept_label", f"{twin.picture.name} stays {_describe(twin.picture)}")
            elif edit.is_news:
                split = split_of(picture.sha256)
                new = replace(picture, name=self._free_name(picture.name, taken), labels=labels)
                if new.name != picture.name:
                    self._namesakes[picture.name] = new
                self.entries.append(
                    DraftImage(replace(new, split=split or new.split), None, bool(split) or new.split != "train")
                )
            elif picture.sha256 in present:
                self._already_there += 1
            else:
                self._left_out.append(picture)
                self._findings.note("kept_out", picture.name)

    def without_namesakes(self, labels: Mapping[str, list[str]]) -> dict[str, list[str]]:
        """Return the labels, less those that repeat an added image's own, where an older image has that name too."""
        for name in sorted(labels.keys() & self._namesakes.keys()):
            if set(map(normalize_name, labels[name])) != set(map(normalize_name, self._namesakes[name].labels)):
                cause = f"{name} is to be relabelled, but an added image and an older one both have that name."
                raise Invalid("ambiguous_image", f"{cause} Add the images in one request, and relabel in another.")
        return {name: given for name, given in labels.items() if name not in self._namesakes}

    def rename_classes(self, names: Mapping[str, str]) -> None:
        """Give classes new names, all at once. Classes that get exactly the same name become one."""
        classes = self._old_classes | self._classes()
        present = ClassNames(classes)
        for old, new in names.items():
            if not (found := present.find(tidy(old))):
                known = ", ".join(sorted(classes)[:20])
                raise Invalid("unknown_label", f"`rename_classes` names {old!r}, which is no class. Some: {known}.")
            if (name := _required(new, f"`rename_classes` gives {old!r}")) != found:
                self._renamed[found] = name
        for entry in self.entries:
            if any(label in self._renamed for label in entry.picture.labels):
                entry.picture = replace(entry.picture, labels=self._as_renamed(entry.picture.labels))
        parts = Counter(self._renamed.get(name, name) for name in classes)
        self._merged = [old for old, new in self._renamed.items() if parts[new] > 1]

    def relabel(self, labels: Mapping[str, Sequence[str]]) -> None:
        """Give the images of these names new labels, in place of all that they had."""
        images, classes = ImageNames(self.names), self._classes_for(itertools.chain(*labels.values()))
        removed = ImageNames(picture.name for picture in (*self._removed, *self._left_out))
        wanted = {
            images.find(reference, "`labels`"): as_labels(
                _required(classes[label], f"`labels` gives {reference}") for label in given
            )
            for reference, given in labels.items()
            if images.matches(reference) or not removed.matches(reference)
        }
        for entry in self.entries:
            if entry.picture.name in wanted:
                was = entry.picture.labels
                entry.picture = replace(entry.picture, labels=wanted[entry.picture.name])
                if entry.picture.is_model_labelled and entry.picture.labels != was:
                    entry.picture = replace(entry.picture, labelled_by="person")

    def record_in(self, given: Given) -> None:
        """Bring the record of what was given up to this draft."""
        outdated = [one.before for one in self.entries if one.before and one.before.labels != one.picture.labels]
        for picture in self._removed:
            given.note_removed(picture)
        given.settle([*self._removed, *outdated], self._renamed, (entry.picture for entry in self.entries))

    def changes(self) -> Changes:
        """Return how the draft differs from its parent, and warn of new classes."""
        added = [entry.picture for entry in self.entries if not entry.before]
        relabelled = [
            (entry.before, entry.picture)
            for entry in self.entries
            if entry.before and self._as_renamed(entry.before.labels) != entry.picture.labels
        ]
        before, after = set(self._as_renamed(self._old_classes)), self._classes()
        for label in sorted(after - before):
            self._findings.note("new_class", label)
        for spellings in sorted(
            set(map(tuple, map(ClassNames(after).like, {*(after - before), *self._renamed.values()})))
        ):
            if len(spellings) > 1:
                self._findings.note("similar_classes", " and ".join(map(repr, spellings)))
        return Changes(
            added=len(added),
            relabelled=len(relabelled),
            removed=len(self._removed),
            already_there=self._already_there,
            renamed_classes=self._renamed,
            merged_classes=tuple(self._merged),
            new_classes=tuple(sorted(after - before)),
            dropped_classes=tuple(sorted(before - after)),
            examples=(
                *(f"added {one.name} ({_describe(one)})" for one in added[:_EXAMPLES]),
                *(
                    f"relabelled {old.name} from {_describe(old)} to {_describe(new)}"
                    for old, new in relabelled[:_EXAMPLES]
                ),
                *(f"removed {one.name}" for one in self._removed[:_EXAMPLES]),
            ),
        )

    def _edit(self, entry: DraftImage, file: Picture, edit: Edit, taken: set[str], *, multi_label: bool) -> None:
        """Apply what an added file changes to its image. A file that has moved to another class gives it its name."""
        old = entry.picture
        if file.is_model_labelled and not old.is_model_labelled:
            return
        # A file outside any split's folder reads as train, which says nothing against a made validation split.
        if file.split != old.split and (file.split, old.split) != ("train", "validation"):
            self._findings.note("kept_split", f"{file.name} stays in {old.split}")
        labels, name = edit.applied_to(old.labels), old.name
        if (edit.is_news or labels != old.labels) and file.is_labelled_by_path and not multi_label:
            name = self._free_name(file.name, taken) if has_moved(old, file) else name
        by = (edit.is_news and file.labelled_by) or old.labelled_by
        if old.is_model_labelled and labels != old.labels and not file.labelled_by:
            by = "person"
        if (labels, name, by) != (old.labels, old.name, old.labelled_by):
            entry.picture = replace(old, labels=labels, name=name, labelled_by=by)

    def _classes(self) -> set[str]:
        return classes_of(entry.picture for entry in self.entries)

    def _as_renamed(self, labels: Iterable[str]) -> tuple[str, ...]:
        return renamed(labels, self._renamed)

    def _classes_for(self, labels: Iterable[str]) -> dict[str, str]:
        """Return the class that each label means: the one that has the name, or else a new one.

        A class that this very change renames still had its old name when the label was typed.
        """
        classes, found = ClassNames({*self._as_renamed(self._old_classes), *self._classes()}), {}
        for label in sorted(set(labels)):
            if (name := classes.find(typed := tidy(label))) and name != typed:
                self._findings.note("merged_classes", f"{typed!r} into {name!r}")
            found[label] = name or self._renamed.get(typed, typed)
        return found

    def _twins(self, pictures: Sequence[Picture]) -> list[DraftImage | None]:
        """Return, for each picture, an entry that has its bytes. Those that have its name too are matched first."""
        waiting: defaultdict[bytes, list[DraftImage]] = defaultdict(list)
        for entry in self.entries:
            waiting[entry.picture.sha256].append(entry)
        twins: dict[int, DraftImage] = {}
        for by_name in (True, False):
            for at, picture in enumerate(pictures):
                fitting = [one for one in waiting[picture.sha256] if one.picture.name == picture.name or not by_name]
                if fitting and at not in twins:
                    twins[at] = min(fitting, key=lambda one: one.picture.labels != picture.labels)
                    waiting[picture.sha256].remove(twins[at])
        return [twins.get(at) for at in range(len(pictures))]

    def _free_name(self, name: str, taken: set[str]) -> str:
        stem, suffix = posixpath.splitext(name)
        others = (f"{stem} ({number}){suffix}" for number in itertools.count(2))
        free = next(one for one in itertools.chain([name], others) if one not in taken)
        if free != name:
            self._findings.note("name_taken", f"{name} is now {free}")
        taken.add(free)
        return free


def _describe(picture: Picture) -> str:
    return ";".join(picture.labels) or "no label"


def _required(label: str, where: str) -> str:
    if not (name := tidy(label)):
        raise Invalid("invalid_request", f"{where} an empty class name.")
    return name
