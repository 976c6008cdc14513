"""One try at one delivery."""

import base64
import hmac
import http.client
import socket
import ssl
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from urllib.parse import urlsplit, urlunsplit

import msgspec

from traindock_core import __version__
from traindock_core.entities import Delivery, Try, Webhook, now

from .targets import Network, Resolver, permitted_addresses, resolve

SECONDS = 10


def send(webhook: Webhook, delivery: Delivery, allowed: Sequence[Network], resolver: Resolver = resolve) -> Try:
    """A redirect is a failure like any other status. The answer's body is never read."""
    time = now()
    body = msgspec.json.encode({"type": delivery.type, "timestamp": delivery.created_at, "data": delivery.data})
    timestamp = str(int(time.timestamp()))
    key = base64.b64decode(webhook.secret.removeprefix("whsec_"))
    signature = hmac.digest(key, f"{delivery.id}.{timestamp}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"Traindock/{__version__}",
        "webhook-id": delivery.id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    try:
        return Try(time=time, status_code=_post(webhook.url, body, headers, allowed, resolver))
    except http.client.HTTPException as error:  # whose text would quote what the other end said
        return Try(time=time, error=f"The answer was not HTTP, or did not come in time ({type(error).__name__}).")
    except (OSError, ValueError) as error:
        return Try(time=time, error=str(error)[:300] or type(error).__name__)


def _post(url: str, body: bytes, headers: dict[str, str], allowed: Sequence[Network], resolver: Resolver) -> int:
    parts = urlsplit(url)
    host, is_tls = parts.hostname or "", parts.scheme == "https"
    port = parts.port or (443 if is_tls else 80)
    with _connect(permitted_addresses(host, port, allowed, resolver), port) as plain, plain.dup() as handle:
        # A socket's timeout is for each read, so a peer that answers a byte at a time needs a deadline too.
        deadline = threading.Timer(SECONDS, _cut, [handle])
        deadline.start()
        try:
            with closing(http.client.HTTPConnection(host, port)) as connection:
                connection.sock = (
                    ssl.create_default_context().wrap_socket(plain, server_hostname=host) if is_tls else plain
                )
                target = urlunsplit(("", "", parts.path or "/", parts.query, ""))
                connection.request("POST", target, body, headers | {"Host": parts.netloc})
                return connection.getresponse().status
        finally:
            deadline.cancel()


def _connect(addresses: Sequence[str], port: int) -> socket.socket:
    """The first address, or else the last, which is of the other IP version where a name has both."""
    try:
        return socket.create_connection((addresses[0], port), SECONDS)
    except OSError:
        if len(addresses) == 1:
            raise
    return socket.create_connection((addresses[-1], port), SECONDS)


def _cut(handle: socket.socket) -> None:
    with suppress(OSError):
        handle.shutdown(socket.SHUT_RDWR)
