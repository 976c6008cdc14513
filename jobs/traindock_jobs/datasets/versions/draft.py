"""Apply a change to a version's list of images, and keep count of what it does."""

import itertools
import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from traindock_core.class_names import ClassNames, normalize_name
from traindock_core.entities import Changes
from traindock_core.entities.boxes import LabelledBox
from traindock_core.errors import Invalid
from traindock_core.wording import some_of

from ..box_placing import no_box
from ..findings import Findings
from ..labels import tidy
from ..samples import Picture, classes_of
from .edits import Comparison, Edit, has_moved
from .given import Given, as_labels, digest_of_boxes, key_of, pixel_key_of, renamed
from .names import ImageNames, required_name

_EXAMPLES = 5
_Said = TypeVar("_Said")


@dataclass(slots=True)
class DraftImage:
    """One image of the draft."""

    picture: Picture
    before: Picture | None  # in the parent
    has_split: bool = True  # if not, it is in training until the splits are settled

    def correct(self, picture: Picture) -> None:
        """Take a request's labels or boxes. If they change a model's, they are a person's."""
        is_corrected = picture.is_model_labelled and _differ(picture, self.picture)
        self.picture = replace(picture, labelled_by="person") if is_corrected else picture


class Draft:
    """A version in the making. Call `remove`, `add`, `rename_classes`, `redraw` and `relabel`, in that order."""

    def __init__(self, pictures: Sequence[Picture], findings: Findings, *, has_boxes: bool) -> None:
        self._has_boxes = has_boxes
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
        record = comparison.given.former.boxes if self._has_boxes else comparison.given.former.claims
        former: Mapping[bytes, Sequence[object]] = record.copy() if comparison.known_images == "follow" else {}
        pairs = zip(comparison.pictures, comparison.edits(classes), strict=True)
        # Of several copies, those that have not changed are the first to be matched with an image.
        files = sorted(
            ((one, edit) for one, edit in pairs if (one.name, one.sha256) not in removed),
            key=lambda pair: pair[1].is_news,
        )
        taken, present = self.names, {entry.picture.sha256 for entry in self.entries}
        for (picture, edit), twin in zip(files, self._twins([one for one, _ in files]), strict=True):
            meant = picture.with_classes(classes)
            if twin:
                self._already_there += 1
                self._edit(twin, picture, meant.boxes, edit, taken, multi_label=comparison.multi_label)
                said = digest_of_boxes(twin.picture) if self._has_boxes else twin.picture.labels
                if twin.before and _differ(twin.before, twin.picture) and said in former.get(key_of(picture), ()):
                    self._findings.note("label_taken_back", f"{twin.picture.name} is {_describe(twin.picture)} again")
                if _differ(twin.picture, meant) and not edit.is_news:
                    self._findings.note("kept_label", f"{twin.picture.name} stays {_describe(twin.picture)}")
            elif edit.is_news:
                split = split_of(picture.sha256)
                new = replace(meant, name=self._free_name(picture.name, taken))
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
                known = some_of(sorted(classes), 20)
                raise Invalid("unknown_label", f"`rename_classes` names {old!r}, which is no class. Some: {known}.")
            if (name := required_name(new, f"`rename_classes` gives {old!r}")) != found:
                self._renamed[found] = name
        for entry in self.entries:
            entry.picture = entry.picture.with_classes(self._renamed)
        parts = Counter(self._renamed.get(name, name) for name in classes)
        self._merged = [old for old, new in self._renamed.items() if parts[new] > 1]

    def redraw(self, boxes: Mapping[str, Sequence[LabelledBox]]) -> None:
        """Give the images of these names new boxes, in place of all that they had."""
        classes = self._classes_for(one.label for own in boxes.values() for one in own)
        wanted = {
            name: [replace(one, label=required_name(classes[one.label], f"`boxes` gives {name}")) for one in given]
            for name, given in self._by_full_name(boxes, "`boxes`").items()
        }
        for entry in self.entries:
            if entry.picture.name in wanted:
                entry.correct(entry.picture.with_boxes(wanted[entry.picture.name]))

    def relabel(self, labels: Mapping[str, Sequence[str]]) -> None:
        """Give the images of these names new labels, in place of all that they had."""
        classes = self._classes_for(itertools.chain(*labels.values()))
        wanted = {
            name: as_labels(required_name(classes[label], f"`labels` gives {name}") for label in given)
            for name, given in self._by_full_name(labels, "`labels`").items()
        }
        for entry in self.entries:
            name, had = entry.picture.name, entry.picture.labels
            if (new := wanted.get(name, had)) == had:
                continue
            if self._has_boxes and (gained := set(new) - set(had)):
                raise no_box(name, min(gained))
            if entry.picture.boxes:
                cause = f"The new labels of {name} would delete its boxes of {min(set(had) - set(new))!r}."
                raise Invalid("invalid_request", f"{cause} To do that, give the boxes that stay in `boxes`.")
            entry.correct(replace(entry.picture, labels=new))

    def _by_full_name(self, given: Mapping[str, _Said], where: str) -> dict[str, _Said]:
        """Return what a request says of each image, less the images that this change leaves out."""
        images, removed = ImageNames(self.names), ImageNames(one.name for one in (*self._removed, *self._left_out))
        return {
            images.find(reference, where): said
            for reference, said in given.items()
            if images.matches(reference) or not removed.matches(reference)
        }

    def record_in(self, given: Given) -> None:
        """Bring the record of what was given up to this draft."""
        outdated = [one.before for one in self.entries if one.before and _differ(one.before, one.picture)]
        for picture in self._removed:
            given.note_removed(picture)
        for picture in (*self._removed, *outdated) if self._has_boxes else ():
            given.note_former_boxes(key_of(picture), [digest_of_boxes(picture)])
        given.settle([*self._removed, *outdated], self._renamed, (entry.picture for entry in self.entries))

    def changes(self) -> Changes:
        """Return how the draft differs from its parent, and warn of new classes."""
        added = [entry.picture for entry in self.entries if not entry.before]
        relabelled = [
            (entry.before, entry.picture)
            for entry in self.entries
            if entry.before and _differ(entry.before.with_classes(self._renamed), entry.picture)
        ]
        redrawn = [(set(old.with_classes(self._renamed).boxes), set(new.boxes)) for old, new in relabelled]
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
            added_boxes=sum(len(one.boxes) for one in added) + sum(len(new - old) for old, new in redrawn),
            removed_boxes=sum(len(one.boxes) for one in self._removed) + sum(len(old - new) for old, new in redrawn),
            examples=(
                *(f"added {one.name} ({_describe(one)})" for one in added[:_EXAMPLES]),
                *(
                    f"relabelled {old.name} from {_describe(old)} to {_describe(new)}"
                    if _describe(old) != _describe(new)
                    else f"changed boxes of {old.name}"
                    for old, new in relabelled[:_EXAMPLES]
                ),
                *(f"removed {one.name}" for one in self._removed[:_EXAMPLES]),
            ),
        )

    def _edit(
        self,
        entry: DraftImage,
        file: Picture,
        boxes: Sequence[LabelledBox],
        edit: Edit,
        taken: set[str],
        *,
        multi_label: bool,
    ) -> None:
        """Apply what an added file changes to its image. A file that has moved to another class gives it its name."""
        old = entry.picture
        if file.is_model_labelled and not old.is_model_labelled:
            return
        # A file outside any split's folder reads as train, which says nothing against a made validation split.
        if file.split != old.split and (file.split, old.split) != ("train", "validation"):
            self._findings.note("kept_split", f"{file.name} stays in {old.split}")
        if self._has_boxes:
            new = old.with_boxes(boxes) if edit.is_news else old.with_classes(edit.renamed or {})
        else:
            new = replace(old, labels=edit.applied_to(old.labels))
        name = old.name
        if (edit.is_news or _differ(new, old)) and file.is_labelled_by_path and not multi_label:
            name = self._free_name(file.name, taken) if has_moved(old, file) else name
        by = (edit.is_news and file.labelled_by) or old.labelled_by
        if old.is_model_labelled and _differ(new, old) and not file.labelled_by:
            by = "person"
        if _differ(new, old) or (name, by) != (old.name, old.labelled_by):
            entry.picture = replace(new, name=name, labelled_by=by)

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
                    twins[at] = min(fitting, key=lambda one: _differ(one.picture, picture))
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


def _differ(first: Picture, second: Picture) -> bool:
    return first.labels != second.labels or first.boxes != second.boxes


def _describe(picture: Picture) -> str:
    counts = Counter(one.label for one in picture.boxes)
    return ", ".join(f"{count} {label}" for label, count in counts.items()) or ";".join(picture.labels) or "no label"
