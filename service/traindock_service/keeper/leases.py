"""Keep a lease for as long as some work takes."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from traindock_core.store.backend import OUTAGE, Backend


@contextmanager
def leased(backend: Backend, id: str) -> Iterator[bool]:
    """Yield whether the lease on an id was free. If it was, it is held until the context ends.

    A lease only spares double work. It can be lost, so the work must also be guarded by a token.
    """
    holder, done = f"keeper:{secrets.token_hex(6)}", threading.Event()
    if not backend.fleet.reserve(id, holder):
        yield False
        return

    def renew() -> None:
        while not done.wait(backend.settings.lease_seconds / 5):
            with suppress(*OUTAGE):
                backend.fleet.renew(id, holder)

    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield True
    finally:
        done.set()
        renewer.join()
        backend.fleet.release(id, holder)
