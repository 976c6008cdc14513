"""The API keys of a project."""

from collections.abc import Iterator

from .generated.api.keys import list_keys, revoke_key
from .generated.models import Key, NewKey
from .transport import Transport


class Keys:
    """Each call needs an admin key, and reaches only that key's project."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def create(
        self, name: str, *, role: str | None = None, endpoint: str | None = None, idempotency_key: str | None = None
    ) -> NewKey:
        """Make a key. Keep its `secret`, which no later call returns.

        `role` is read_write (the default), admin, read_only, labeller, or predict_only with an `endpoint`.
        """
        return self._transport.create(
            NewKey.from_dict, "/v1/keys", idempotency_key, name=name, role=role, endpoint=endpoint
        )

    def list(self) -> Iterator[Key]:
        """Return the keys, newest first, without their secrets."""
        return self._transport.paged(list_keys.sync)

    def revoke(self, id: str) -> None:
        """Revoke another key, at once, and end its sessions."""
        self._transport.call(revoke_key.sync, id)
