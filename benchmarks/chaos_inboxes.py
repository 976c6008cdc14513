"""The chaos benchmark's inboxes: one that people fill, label and commit, and one that an endpoint captures into."""

import hashlib
import sys
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

from harness.cluster import Cluster
from harness.pictures import SHAPES, shape, write_files
from traindock import Conflict, Dataset, Job
from traindock.generated.models import InboxImage

from .chaos_work import has_succeeded
from .faults import insist

_ENDPOINT = "shapes"
_IMAGES_AN_UPLOAD = 15


class InboxWork:
    """Remembers all that the service has acknowledged, by each image's SHA-256."""

    def __init__(self, cluster: Cluster, model: str, random: Random) -> None:
        self._client, self._folder, self._random = cluster.client, cluster.folder, random
        self._heap, self._captures = (
            self._client.inboxes.create(name, classes=SHAPES, model="dinov2_small").id for name in ("heap", "captures")
        )
        self._client.endpoints.put(_ENDPOINT, model, inbox=self._captures, capture_per_hour=10_000)
        self._sent: dict[str, dict[str, bytes]] = {self._heap: {}, self._captures: {}}
        self._labels: dict[str, str] = {}
        self._predictions: dict[str, str] = {}
        self._commits: list[tuple[Dataset, dict[str, str]]] = []
        self.jobs: list[Job] = []
        self.add().wait(600)
        first = dict(zip(self._sent[self._heap], SHAPES * _IMAGES_AN_UPLOAD, strict=False))
        self._client.inboxes.label(self._heap, first)
        self._labels |= first

    def add(self) -> Job:
        """Upload new images to the heap."""
        number = len(self.jobs)
        files = {f"{number}-{n}.png": shape(SHAPES[n % 3], f"heap/{number}/{n}") for n in range(_IMAGES_AN_UPLOAD)}
        folder = write_files(self._folder / f"heap-{number}", files)
        self.jobs.append(insist(lambda: self._client.inboxes.add(self._heap, folder, idempotency_key=folder.name)))
        self._sent[self._heap] |= {_id_of(one): one for one in files.values()}
        return self.jobs[-1]

    def predict(self) -> None:
        """Send the endpoint a new photo to capture."""
        photo = shape(self._random.choice(SHAPES), f"live/{len(self._predictions)}")
        answer = insist(lambda: self._client.endpoints.predict(_ENDPOINT, photo, capture=True))
        self._sent[self._captures][_id_of(photo)], self._predictions[_id_of(photo)] = photo, str(answer.id)

    def label(self) -> None:
        """Label or relabel an image of the heap, and a captured photo by feedback."""
        ways = {
            self._heap: lambda id, label: self._client.inboxes.label(self._heap, {id: label}),
            self._captures: lambda id, label: self._client.endpoints.feedback(_ENDPOINT, self._predictions[id], label),
        }
        for inbox, give in ways.items():
            if arrived := sorted(self._images(inbox)):
                id, label = self._random.choice(arrived), self._random.choice(SHAPES)
                insist(partial(give, id, label))
                self._labels[id] = label

    def commit(self) -> None:
        """Commit the heap's labels, unless the last commit is still under way."""
        labels = {id: label for id, label in self._labels.items() if id in self._sent[self._heap]}
        key = f"commit {len(self._labels)} {len(self._commits)}"
        with suppress(Conflict):
            self._commits.append((insist(lambda: self._client.inboxes.commit(self._heap, idempotency_key=key)), labels))

    def has_settled(self) -> bool:
        """Return whether each captured photo has reached its inbox."""
        return self._sent[self._captures].keys() <= self._images(self._captures).keys()

    def judge(self) -> Counter[str]:
        """Count what was done, and what went wrong."""
        verdict = Counter(
            {
                "images added to an inbox": len(self._sent[self._heap]),
                "photos sent for capture": len(self._sent[self._captures]),
                "images labelled": len(self._labels),
                "commits": len(self._commits),
            }
        )
        for job in self.jobs:
            has_succeeded(job.refresh(), verdict)
        for inbox, sent in self._sent.items():
            images = self._images(inbox)
            for number, id in enumerate(sent, 1):
                if id not in images or not images[id].suggested:
                    verdict["lost"] += 1
                    print(f"{inbox} lacks {'the suggestion of ' * (id in images)}its image {number}.", file=sys.stderr)
            for id, image in images.items():
                verdict["other images"] += self._client.inboxes.original(inbox, id) != sent.get(id)
                verdict["other labels"] += image.label != self._labels.get(id)
        for dataset, labels in self._commits:
            if has_succeeded(dataset.refresh(), verdict):
                self._client.datasets.download(dataset.id, folder := self._folder / dataset.id)
                given = {one.name: one.label for one in dataset.images()}
                stored = {_id_of(path.read_bytes()): given[path.name] for path in folder.rglob("*.png")}
                verdict["other labels"] += stored != labels
        return verdict

    def _images(self, inbox: str) -> dict[str, InboxImage]:
        return insist(lambda: {one.id: one for one in self._client.inboxes.images(inbox)})


def _id_of(image: bytes) -> str:
    return hashlib.sha256(image).hexdigest()
