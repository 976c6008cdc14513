"""Fetch an image by its URL, only from a host that the operator has listed."""

import http.client
import time
from contextlib import closing
from urllib.parse import SplitResult, quote, urljoin, urlsplit

from traindock_core import __version__
from traindock_core.settings import Settings

from .errors import Refusal

_SECONDS = 20
_MOST_REDIRECTS = 3
_USUAL_PORTS = {"http": 80, "https": 443}


def require_listed(url: str, settings: Settings) -> SplitResult:
    """Return a URL's parts, or refuse it. A host that is listed with no port is allowed only its scheme's usual one."""
    listed = {one.strip().lower() for one in (settings.image_hosts or "").split(",")}
    try:
        parts = urlsplit(url.strip())
        usual = _USUAL_PORTS[parts.scheme]
        port, host = parts.port or usual, parts.hostname or ""
    except (ValueError, KeyError):
        raise _refusal(f"{url[:200]!r} is not an http:// or https:// URL.") from None
    if "@" in parts.netloc or not host:
        raise _refusal("The URL must have a host, and no user name or password.")
    host = f"[{host}]" if ":" in host else host
    if f"{host}:{port}" not in listed and not (host in listed and port == usual):
        place = host if port == usual else f"{host}:{port}"
        raise _refusal(
            f"Images are fetched only from the hosts in TRAINDOCK_IMAGE_HOSTS, and {place} is not among them."
        )
    return parts


def fetch(url: str, settings: Settings) -> bytes:
    """Return the bytes at a URL. A redirect is followed only to a listed host."""
    deadline = time.monotonic() + _SECONDS
    for _ in range(1 + _MOST_REDIRECTS):
        parts = require_listed(url, settings)
        connect = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
        target = quote(
            f"{parts.path or '/'}{'?' * bool(parts.query)}{parts.query}", safe="%/?&=:@!$'()*+,;~", errors="replace"
        )
        try:
            with closing(
                connect(str(parts.hostname), parts.port or _USUAL_PORTS[parts.scheme], timeout=_SECONDS)
            ) as connection:
                connection.request("GET", target, headers={"User-Agent": f"Traindock/{__version__}"})
                response = connection.getresponse()
                if response.status == 200:
                    return _read(response, settings.max_image_mb, deadline)
                if response.status not in (301, 302, 303, 307, 308) or not (location := response.getheader("Location")):
                    raise _refusal(f"{parts.hostname} answered {response.status}.")
                url = urljoin(url, location)
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise _refusal(f"The image could not be fetched from {parts.hostname} ({type(error).__name__}).") from None
    raise _refusal(f"The URL redirects more than {_MOST_REDIRECTS} times.")


def _read(response: http.client.HTTPResponse, most_mb: float, deadline: float) -> bytes:
    content = bytearray()
    while chunk := response.read1(1 << 16):
        content += chunk
        if len(content) > most_mb * 1e6:
            raise Refusal(
                "BadRequestImageSizeBytes", f"The image is over {most_mb:g} MB, which is TRAINDOCK_MAX_IMAGE_MB."
            )
        if time.monotonic() > deadline:
            raise TimeoutError
    if response.length:
        raise http.client.IncompleteRead(b"")
    return bytes(content)


def _refusal(message: str) -> Refusal:
    return Refusal("BadRequestImageUrl", message)
