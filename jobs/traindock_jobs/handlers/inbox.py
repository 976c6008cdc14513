"""Run an inbox job: add a source's images, and compute the features and the suggested boxes that the inbox lacks.

It stores a pack each minute, which joins the inbox's log at once, so it needs no checkpoint. It also runs the text
encoder, so that the API need not load those 1.1 GB of weights.
"""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Model, StoredFile
from traindock_core.entities.inboxes import MOST_IMAGES, Edit, Pack, phrase_for
from traindock_core.errors import NotFound, TooLarge
from traindock_core.kinds.inbox import InboxResult, InboxSpec
from traindock_core.planning.backbones import Backbone
from traindock_core.preprocessing import PixelRange
from traindock_core.process.handlers import JobOrder, Outcome
from traindock_core.process.messages import Send
from traindock_core.settings import Settings
from traindock_core.store.dataset_files import FINGERPRINT
from traindock_core.store.inbox_contents import InboxContents, feature_row, new_folder, read_rows, write_pack
from traindock_core.store.storage.retries import retry_during_outage
from traindock_core.store.storage.transfer import read_whole

from ..data.features import FeatureExtractor, Features, unit_length
from ..datasets.findings import Findings
from ..datasets.fingerprints import Fingerprint, fingerprint_of_file
from ..datasets.samples import Picture, photo_of
from ..datasets.stored import StoredDataset
from ..datasets.tree import Tree
from ..datasets.unlabelled import find_copies, read_unlabelled
from ..devices import Device, open_device
from ..models.text_encoder import encode_phrases
from ..models.weights import find_weights
from ..reporting.monitor import Monitor
from .deploy_context import DeployContext
from .inbox_boxes import suggest_boxes
from .sources import fetch_source
from .workspace import Workspace

T = TypeVar("T")

_LARGEST_PACK = 2000  # images
_FIRST_PACK = 1 / 6  # of the time between two, as a person waits for it
_EXAMPLES_OF_A_CLASS, _MOST_EXAMPLES = 20, 2000
_UPLOADS = 8  # at once


def run(spec: InboxSpec, order: JobOrder, send: Send) -> Outcome:
    """Store the work in packs, each of which joins the inbox at once. So a later attempt does only the rest."""
    settings = Settings.from_env()
    device = open_device(order.target.device, settings.threads)
    monitor, findings = Monitor(device, send), Findings()
    with Workspace(order, settings, monitor) as space, ExitStack() as held:
        space.lock_device(device.physical_id)
        filling = _Filling(order, space, settings, device, monitor)
        tree = fetch_source(spec.source, space, settings, monitor, findings, held) if spec.source else None
        dataset = space.dataset() if order.dataset else None
        pictures, already_there = filling.new_pictures(tree, spec.exclude, dataset) if tree else ([], 0)
        filling.encode_words([phrase_for(spec.words)] if spec.words else [])
        assert order.inbox
        # An owner's inbox has all of its dataset's images, and no example can teach a box.
        if dataset and not (spec.words or order.inbox.owner or order.inbox.has_boxes):
            filling.add_examples(dataset)
        if tree:
            filling.add_pictures(pictures, tree)
        if not spec.words:
            filling.complete_features()
        if dataset and not spec.words:
            filling.complete_lent_features(dataset)
        if spec.detector:
            filling.complete_boxes(order.models[spec.detector], dataset, anew=spec.refreshes)
    added = len(filling.added_before | {one.sha256.hex() for one in pictures} - filling.contents.images.keys())
    result = InboxResult(added_images=added, already_there=already_there, findings=findings.warnings())
    return Outcome(result=result, packs=tuple(filling.packs))


@dataclass
class _Filling:
    """One attempt's work on an inbox. `contents` stay as they were when it began."""

    order: JobOrder
    space: Workspace
    settings: Settings
    device: Device
    monitor: Monitor
    contents: InboxContents = field(default_factory=InboxContents)
    packs: list[Pack] = field(default_factory=list)
    added: list[StoredFile] = field(default_factory=list)

    def __post_init__(self) -> None:
        storage = self.space.storage
        for change in self.order.inbox_changes:
            self._patiently(partial(self.contents.apply, change, storage))
        files = (pack.fingerprints for pack in self.contents.packs if pack.fingerprints)
        tables = [self._patiently(partial(read_rows, storage, file)) for file in files]
        known = np.concatenate([np.empty(0, FINGERPRINT), *tables])
        checksums = [one.hex() for one in known["sha256"].tolist()]
        self._has_features = set(checksums)
        self._fingerprints = known[np.array([one in self.contents.images for one in checksums], np.bool_)]
        self.added_before = self.contents.added_by.get(self.order.job.id, set())
        self._pixel_range = self.contents.pixel_range

    def new_pictures(self, tree: Tree, exclude: str | None, dataset: StoredDataset | None) -> tuple[list[Picture], int]:
        """Return the source's pictures that have a name to add, and how many files were there already."""
        in_dataset, cropped = set(), set()
        if dataset:
            in_dataset = set(dataset.fingerprints()["sha256"].tolist())
            cropped = set(map(photo_of, dataset.names(range(len(dataset.index)))))
            self._pixel_range = self._pixel_range or dataset.manifest.pixel_range
        with self.monitor.phase("reading"):
            found, self._pixel_range = read_unlabelled(tree, exclude, self._pixel_range, MOST_IMAGES + len(in_dataset))
        in_dataset -= set(map(bytes.fromhex, self.contents.images))  # which may still get another name
        new = [one for one in found if one.sha256 not in in_dataset and one.name not in cropped]
        checksums = {one.sha256.hex() for one in new}
        if (total := len(checksums | self.contents.images.keys())) > MOST_IMAGES:
            message = f"The inbox would have {total:,} images, and can hold {MOST_IMAGES:,}. Use another for the rest."
            raise TooLarge("limit_exceeded", message)
        self._note_repeats(new, tree.findings)
        added = checksums - self.contents.images.keys() | checksums & self.added_before
        return [one for one in new if one.sha256.hex() not in self.added_before], len(found) - len(added)

    def encode_words(self, searched: list[str]) -> None:
        """Store the features of the classes' names and of some more phrases, if the network reads words."""
        assert self.order.inbox
        phrases = sorted({*self.order.inbox.phrases, *searched} - self.contents.words.keys())
        if not (phrases and self.order.inbox.reads_words):
            return
        backbone, weights = self._network
        assert backbone.tokenizer
        with self.monitor.phase("reading_words"):
            tokenizer = find_weights(backbone, self.settings.weights_dir, backbone.tokenizer)
            assert weights
            assert tokenizer
            batches = self.monitor.timed(encode_phrases(phrases, weights, tokenizer))
            rows = [row.tobytes() for batch in batches for row in unit_length(batch)]
        self._publish(Edit(words=dict(zip(phrases, rows, strict=True))))

    def add_examples(self, dataset: StoredDataset) -> None:
        """Store some of the dataset's training images' features and labels, so that suggestions start from those."""
        train, fingerprints = dataset.split("train").labelled_by_people(), dataset.fingerprints()
        classes, taken, examples, lacking = dataset.manifest.classes, Counter[int](), {}, []
        each = max(1, min(_EXAMPLES_OF_A_CLASS, _MOST_EXAMPLES // len(classes)))
        # In the order of their checksums, so that the next version gives nearly the same ones.
        for row in train.rows[np.argsort(dataset.checksums[train.rows])].tolist():
            own, fingerprint = dataset.label_sets[dataset.index["label"][row]], Fingerprint(*fingerprints[row].item())
            sha256 = fingerprint.sha256.hex()
            if sha256 not in self.contents.images and any(taken[at] < each for at in own or [-1]):
                taken.update(own or [-1])
                examples[sha256] = tuple(classes[at] for at in own)
                lacking += [(row, fingerprint)] * (sha256 not in self._has_features)
        self._publish_features(dataset, lacking)
        if examples != self.contents.examples:
            self._publish(Edit(examples=examples))

    def add_pictures(self, pictures: Sequence[Picture], tree: Tree) -> None:
        """Store the pictures in a random order, so that the first packs are a fair sample of them."""
        first: dict[str, Picture] = {}
        names: dict[str, list[str]] = {}
        for picture in pictures:
            names.setdefault(sha256 := picture.sha256.hex(), []).append(picture.name)
            if sha256 not in self.contents.images:
                first.setdefault(sha256, picture)
        copies = find_copies(self._fingerprints, new := list(first.values()))
        for sha256, earlier in copies.items():
            original = first.get(earlier) or self.contents.images[earlier]
            tree.findings.note("near_duplicates", f"{first[sha256].name} and {original.name}")
        random.Random(0).shuffle(new)
        new.sort(key=lambda one: one.sha256.hex() in copies)  # or a later attempt could take an original for a copy
        tree.advanced = lambda: None  # from here on, it is read in other threads

        def store(folder: str, picture: Picture) -> list[StoredFile]:
            sha256, content = picture.sha256.hex(), tree.read_at(picture.place)
            self._patiently(partial(self.space.storage.write, folder + sha256, content))
            return [
                StoredFile(name=one, key=folder + sha256, size=len(content), sha256=sha256) for one in names[sha256]
            ]

        for some, features in self._in_packs(new, lambda one: tree.read_at(one.place), self._pixel_range):
            folder = self._new_folder()
            with ThreadPoolExecutor(_UPLOADS) as pool:
                files = tuple(file for own in pool.map(partial(store, folder), some) for file in own)
            self.added += files
            own_copies = {one.sha256: copies[one.sha256] for one in files if one.sha256 in copies}
            edit = Edit(added=files, copies=own_copies, pixel_range=self._pixel_range)
            self._publish(edit, [one.fingerprint for one in some], features, folder)
        self._has_features.update(first)
        known = (self.contents.images[sha256] for sha256 in names.keys() - first.keys())
        other_names = [(one, name) for one in known for name in names[one.sha256] if name not in self.contents.names]
        if other_names:
            self._publish(Edit(aliases={name: one.sha256 for one, name in other_names}))

    def complete_features(self) -> None:
        """Compute the features of the images that the API itself has stored."""
        waiting = [one for one in self.contents.images.values() if one.key and one.sha256 not in self._has_features]
        fingerprints: dict[str, Fingerprint] = {}

        def read(file: StoredFile) -> bytes:
            content = self._patiently(partial(read_whole, self.space.storage, file))
            fingerprints[file.sha256] = fingerprint_of_file(content, self._pixel_range)
            return content

        files = [one.file for one in waiting]
        while files:
            try:
                for some, features in self._in_packs(files, read, self._pixel_range):
                    self._publish(Edit(), [fingerprints[one.sha256] for one in some], features)
                    self._has_features.update(one.sha256 for one in some)
                return
            except NotFound:  # some were deleted, or taken by a dataset, after the job began
                folders = {one.key.rpartition("/")[0] + "/" for one in files}
                left = {entry.key for folder in folders for entry in self.space.storage.list(folder)}
                files = [one for one in files if one.key in left and one.sha256 not in self._has_features]

    def complete_lent_features(self, dataset: StoredDataset) -> None:
        """Compute the features of the images that went to a dataset before they had any."""
        waiting = {one.sha256 for one in self.contents.images.values() if one.place} - self._has_features
        fingerprints = (Fingerprint(*one.item()) for one in dataset.fingerprints()) if waiting else ()
        lacking = [(row, one) for row, one in enumerate(fingerprints) if one.sha256.hex() in waiting]
        self._publish_features(dataset, lacking)

    def complete_boxes(self, detector: Model, dataset: StoredDataset | None, *, anew: bool) -> None:
        """Suggest boxes for the unlabelled images that have none or, with `anew`, have another model's."""
        assert self.order.inbox
        waiting = [one for one in self.contents.images.values() if one.awaits(detector.id, anew=anew)]
        files = (*self.added, *(one.file for one in waiting if one.key))
        readers: dict[str, Callable[[], bytes]] = {
            file.sha256: partial(self._patiently, partial(read_whole, self.space.storage, file)) for file in files
        }
        if dataset and (lent := {one.sha256 for one in waiting if one.place}):
            rows = enumerate(map(bytes.hex, dataset.fingerprints()["sha256"].tolist()))
            readers |= {sha256: partial(dataset.read, row) for row, sha256 in rows if sha256 in lent}
        threads = open_device("cpu", self.settings.threads).threads
        context = DeployContext(self.space, self.monitor, self.settings, threads)
        for edit in suggest_boxes(context, self.order.inbox, detector, readers):
            self._publish(edit)

    def _publish_features(self, dataset: StoredDataset, rows: Sequence[tuple[int, Fingerprint]]) -> None:
        """Store the features of some of a dataset's rows."""
        for some, features in self._in_packs(rows, lambda one: dataset.read(one[0]), dataset.manifest.pixel_range):
            self._publish(Edit(), [fingerprint for _, fingerprint in some], features)

    def _note_repeats(self, pictures: Sequence[Picture], findings: Findings) -> None:
        """Note the files whose bytes or names are taken, and the copies that an earlier attempt has found."""
        images, first = self.contents.images, dict[str, str]()
        for picture in pictures:
            image = images.get(sha256 := picture.sha256.hex())
            if (name := first.setdefault(sha256, image.name if image else picture.name)) != picture.name:
                findings.note("same_file_again", f"{picture.name} and {name}")
            elif not image and name in self.contents.names:
                findings.note("name_taken", name)
            elif image and sha256 in self.added_before and (original := images.get(image.copy_of or "")):
                findings.note("near_duplicates", f"{name} and {original.name}")

    @cached_property
    def _network(self) -> tuple[Backbone, Path | None]:
        return self.space.backbone_and_weights()

    @cached_property
    def _extractor(self) -> FeatureExtractor:
        backbone, weights = self._network
        with self.monitor.phase("loading"):
            return FeatureExtractor(backbone, weights, self.device)

    def _in_packs(
        self, images: Sequence[T], read: Callable[[T], bytes], pixel_range: PixelRange | None
    ) -> Iterator[tuple[Sequence[T], Features]]:
        """Yield the images with their features, as often as a training job stores a checkpoint."""
        if not images:
            return
        batches = self._extractor.batches(images, read, pixel_range)
        with self.monitor.phase("features", images=len(images)):
            start, waiting, since = 0, list[Features](), time.monotonic()
            for batch in self.monitor.timed(batches):
                waiting.append(batch)
                stop = start + sum(map(len, waiting))
                is_due = time.monotonic() - since >= self.settings.checkpoint_seconds * (1 if start else _FIRST_PACK)
                if is_due or stop - start >= _LARGEST_PACK or stop == len(images):
                    yield images[start:stop], np.concatenate(waiting)
                    start, waiting, since = stop, [], time.monotonic()

    def _publish(
        self,
        edit: Edit,
        fingerprints: Sequence[Fingerprint] = (),
        features: Features | None = None,
        folder: str | None = None,
    ) -> None:
        tables: list[NDArray[np.void]] = []
        if features is not None:
            tables = [np.empty(len(features), feature_row(features.shape[1])), np.fromiter(fingerprints, FINGERPRINT)]
            tables[0]["sha256"], tables[0]["features"] = tables[1]["sha256"], features
        pack = self._patiently(partial(write_pack, self.space.storage, folder or self._new_folder(), edit, *tables))
        self.packs.append(pack)
        self.monitor.send(pack)

    def _new_folder(self) -> str:
        assert self.order.inbox
        return new_folder(self.order.inbox.id)

    def _patiently(self, call: Callable[[], T]) -> T:
        return retry_during_outage(call, self.monitor.report)
