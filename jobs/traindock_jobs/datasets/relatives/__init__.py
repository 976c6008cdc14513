"""Find the images that must share a split, because one would give the answer to another."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import replace

import numpy as np

from traindock_core.entities import Grouping
from traindock_core.store.dataset_files import FINGERPRINT

from ..duplicates import same_pictures
from ..findings import Findings
from ..samples import Picture
from .names import groups_in_names
from .pictures import join_by_looks, join_faintly_alike, look_related


class Relatives:
    """A dataset's images, joined into groups by all the evidence that there is."""

    def __init__(
        self,
        pictures: Sequence[Picture],
        movable: AbstractSet[int],
        findings: Findings,
        advanced: Callable[[], None],
        *,
        searches: bool,
        expects_views: bool = False,
    ) -> None:
        """`movable` has the positions whose split is still open. Only if it `searches` do names and looks count.

        If it `expects_views`, many alike pictures are a fixed camera's shots, though no other class shows that view.
        """
        names, labels = [picture.name for picture in pictures], [picture.labels for picture in pictures]
        named = groups_in_names(names, labels) if searches else [""] * len(names)
        stated = [one.group if one.group != group else "" for one, group in zip(pictures, named, strict=True)]
        self.pictures = _with_named_groups(pictures, named, movable, findings)
        self.groups = same_pictures(
            np.fromiter((one.fingerprint for one in pictures), FINGERPRINT), labels, expects_views=expects_views
        )
        self.copies = [members for members in self.groups.members() if len(members) > 1]
        self.used: list[Grouping] = []  # the evidence that joined any images
        self._names, self._told_by_looks = names, set[int]()
        self._leaders = list(range(len(pictures)))
        self._record("copies")
        self.groups.join_equal(picture.photo for picture in pictures)
        self._record("crops")
        self.groups.join_equal(group or None for group in stated)
        self._record("given groups")
        self.groups.join_equal(picture.group or None for picture in self.pictures)
        self._record("file names")
        if searches and (new := {at for at in movable if not stated[at]}):
            self._told_by_looks = new - join_by_looks(
                self.groups, pictures, new, findings, advanced, expects_views=expects_views
            )
            self._record("pictures")

    def join_faintly_alike(self, positions: AbstractSet[int]) -> None:
        """Join some pictures by a likeness that is too faint to tie them to an image whose split is settled."""
        join_faintly_alike(self.groups, self.pictures, self._told_by_looks & positions)
        self._record("faint likeness")

    def _record(self, evidence: str) -> None:
        """Note the groups that have grown since the last call."""
        grown = []
        for members in self.groups.members():
            if other := next((at for at in members if self._leaders[at] != members[0]), None):
                grown.append((len(members), f"{self._names[members[0]]} and {self._names[other]}"))
                for at in members:
                    self._leaders[at] = members[0]
        if grown:
            images = sum(size for size, _ in grown)
            self.used.append(Grouping(by=evidence, groups=len(grown), images=images, example=max(grown)[1]))


def _with_named_groups(
    pictures: Sequence[Picture], named: Sequence[str], movable: AbstractSet[int], findings: Findings
) -> list[Picture]:
    """Give the pictures that have no group the one in their name."""
    members: defaultdict[str, list[int]] = defaultdict(list)
    for at, (picture, group) in enumerate(zip(pictures, named, strict=True)):
        if group and picture.group in ("", group):
            members[group].append(at)
    found, in_training = list(pictures), sum(picture.split == "train" for picture in pictures)
    for group, positions in members.items():
        if len(positions) == 1 or sum(pictures[at].split == "train" for at in positions) == in_training:
            continue  # a name that all have is the camera's
        given = [pictures[at] for at in positions if at not in movable]
        splits = sorted({one.split for one in given})
        if len(splits) > 1 and not all(one.group for one in given) and not _is_one_source(given):
            findings.note("possible_groups", f"{group} ({', '.join(splits)})")
            positions = [at for at in positions if pictures[at].split == "train"]
        for at in positions:
            found[at] = replace(pictures[at], group=group)
    return found


def _is_one_source(pictures: Sequence[Picture]) -> bool:
    """Return whether the images confirm a name that is in several given splits, whose numbers may each start at 1."""
    trained, held_out = ([one for one in pictures if (one.split == "train") == side] for side in (True, False))
    return not trained or (len({one.labels for one in pictures}) == 1 and look_related(held_out, trained))
