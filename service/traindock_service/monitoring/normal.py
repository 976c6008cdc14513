"""Find what an endpoint's traffic is compared with: its model's own images, and the traffic that was accepted."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, reduce
from io import BytesIO
from typing import Any

import numpy as np

from traindock_core.entities import Endpoint, Model, StoredFile, now
from traindock_core.errors import Conflict
from traindock_core.signatures import MEASURES, SIGNATURE, Baseline, Signatures
from traindock_core.store.backend import Backend
from traindock_core.store.storage import Storage
from traindock_core.store.storage.transfer import read_whole, write_whole

from .traffic import Observed, Traffic
from .two_samples import Groups, Matrix

FEWEST = 50  # predictions, to judge or to accept
FIRST_TRAFFIC = 100  # predictions, which are the normal of a model with no baseline

_MOST_ACCEPTED = 1000  # photos. The earliest go first
LEAST_CHANGES = np.array([one.least_change for one in MEASURES], np.float32)


class Normal:
    """A baseline, ready for comparisons."""

    def __init__(self, baseline: Baseline, *, has_own_images: bool) -> None:
        self.class_shares, self.has_own_images, self._rows = baseline.class_shares, has_own_images, baseline.rows
        self.has_features = bool(baseline.rows["signature"]["sketch"].any())
        self._groups = np.unique(baseline.rows["group"], return_inverse=True)[1]
        measures = baseline.rows["signature"]["measures"].astype(np.float32)
        is_measured = np.isfinite(measures[:, 0])
        self.measures, own = measures[is_measured], self._groups[is_measured]
        # Each group's usual measures, drawn towards those of all where it has few.
        sums = np.tile(self.measures.mean(0), (self._groups.max() + 1, 1))
        np.add.at(sums, own, self.measures)
        self.usual_measures = sums / (1 + np.bincount(own, minlength=len(sums)))[:, None]
        self.units = np.maximum((self.measures - self.usual_measures[own]).std(0), LEAST_CHANGES)  # of a real change

    @cached_property
    def groups(self) -> Groups:
        """Return the points that a test compares traffic with."""
        return Groups(self.points(self._rows["signature"]), self._groups, self._rows["is_trained_on"])

    def points(self, signatures: Signatures) -> Matrix:
        """Return the model's features of some photos or, if it gives none, their measures."""
        if self.has_features:
            return np.asarray(signatures["sketch"], np.float32)
        return np.asarray(signatures["measures"] / self.units, np.float32)


def normal_of(backend: Backend, endpoint: Endpoint, model: Model) -> Normal | None:
    """Return the normal of the live model, or None if it has none yet."""
    return _load(backend.unscoped, model.references, endpoint.live_watch.first_traffic, endpoint.live_watch.accepted)


def signatures_in(recent: Sequence[Observed]) -> Signatures:
    """Return the signatures of some predictions."""
    return np.frombuffer(b"".join(one.signature for one in recent), SIGNATURE)


def class_shares(model: Model, recent: Sequence[Observed]) -> Matrix:
    """Return the share of some predictions that gave each of the model's classes."""
    counts = Counter(label for one in recent for label in one.labels)
    return np.array([counts[name] / len(recent) for name in model.classes], np.float32)


def accept(backend: Backend, endpoint: Endpoint) -> Endpoint:
    """Make the latest traffic normal too, until another model goes live."""
    file = _store_recent(backend, endpoint, _baseline_in(backend.storage, endpoint.live_watch.accepted))
    return _change_normal(backend, endpoint, accepted=file, accepted_at=now())


def forget_accepted(backend: Backend, endpoint: Endpoint) -> Endpoint:
    """Go back to the normal that the model began with."""
    return _change_normal(backend, endpoint, accepted=None, accepted_at=None)


def take_first_traffic(backend: Backend, endpoint: Endpoint) -> Endpoint:
    """Make the latest traffic the baseline of a model that has none."""
    return _change_normal(backend, endpoint, first_traffic=_store_recent(backend, endpoint, None))


def _store_recent(backend: Backend, endpoint: Endpoint, earlier: Baseline | None) -> StoredFile:
    recent = Traffic(backend.redis, endpoint.id).recent(endpoint.model)
    if len(recent) < FEWEST:
        message = f"The live model has made {len(recent)} predictions lately. It takes {FEWEST} to show what is normal."
        raise Conflict("too_few_predictions", message)
    groups = np.unique([repr(one.labels) for one in recent], return_inverse=True)[1]
    shares = class_shares(backend.records.get(Model, endpoint.model), recent)
    baseline = Baseline.of(signatures_in(recent), groups, shares)
    baseline = earlier.followed_by(baseline) if earlier else baseline
    np.savez(content := BytesIO(), **replace(baseline, rows=baseline.rows[-_MOST_ACCEPTED:]).as_arrays())
    folder = f"{Endpoint.prefix(endpoint.id)}{secrets.token_hex(12)}/"
    return write_whole(backend.storage, folder, "normal.npz", content.getvalue())


def _change_normal(backend: Backend, endpoint: Endpoint, **changes: Any) -> Endpoint:
    """The clean-up deletes any file that this replaces."""

    def change(old: Endpoint) -> Endpoint:
        if old.live_watch.normal != endpoint.live_watch.normal:
            raise Conflict("endpoint_moved", f"The endpoint {old.name} has just changed. Look at it, and ask again.")
        return replace(old, watch=replace(old.live_watch, **changes))

    return backend.records.update(Endpoint, endpoint.id, change)


@lru_cache(64)
def _load(backend: Backend, *files: StoredFile | None) -> Normal | None:
    own, *traffic = (_baseline_in(backend.storage, file) for file in files)
    found = [one for one in (own, *traffic) if one]
    return Normal(reduce(Baseline.followed_by, found), has_own_images=bool(own)) if found else None


def _baseline_in(storage: Storage, file: StoredFile | None) -> Baseline | None:
    if not file:
        return None
    with np.load(BytesIO(read_whole(storage, file)), allow_pickle=False) as arrays:
        return Baseline.from_arrays(arrays)
