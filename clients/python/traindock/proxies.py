"""Choosing a proxy for each request. A request to this machine never goes through one."""

import os
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.request import getproxies

import httpx

from .errors import UsageError


@dataclass(frozen=True)
class Proxy:
    """A proxy's URL, and the variable that set it. Only the variable is ever shown, as the URL may hold a password."""

    variable: str
    url: str = field(repr=False)


class ProxyRouter(httpx.BaseTransport):
    """Sends each request, and each redirect, either directly or through the proxy that the environment names.

    httpx's own choice does not exempt loopback, and fails at once on a proxy that no request would have used.
    """

    def __init__(self) -> None:
        settings = getproxies()
        self._exemptions = settings.get("no", "").lower().replace(",", " ").split()
        self._proxies = {
            scheme: Proxy(_variable_holding(scheme, url), url if "://" in url else f"http://{url}")
            for scheme in ("http", "https", "all")
            if (url := settings.get(scheme))
        }
        self._pools: dict[Proxy | None, httpx.HTTPTransport] = {None: _direct_pool()}
        self._lock = threading.Lock()

    def proxy_for(self, url: httpx.URL) -> Proxy | None:
        """Return the proxy that a request to the URL goes through, if any."""
        if _is_loopback(url.host) or any(_exempts(entry, url) for entry in self._exemptions):
            return None
        return self._proxies.get(url.scheme) or self._proxies.get("all")

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        proxy = self.proxy_for(request.url)
        with self._lock:
            if proxy and proxy not in self._pools:
                self._pools[proxy] = _proxied_pool(proxy, request.url.host)
        try:
            return self._pools[proxy].handle_request(request)
        except Exception as error:
            if type(error).__module__.startswith("socksio"):  # httpx lets these through, and socksio is optional
                raise httpx.ProxyError(f"it does not speak SOCKS 5 ({error})") from error
            raise

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()


def _direct_pool() -> httpx.HTTPTransport:
    try:
        return httpx.HTTPTransport()
    except OSError as error:
        if not (file := os.environ.get("SSL_CERT_FILE")):
            raise
        raise UsageError(f"Cannot read certificates from {file}, which SSL_CERT_FILE names: {error.strerror}") from None


def _proxied_pool(proxy: Proxy, host: str) -> httpx.HTTPTransport:
    otherwise = f"To connect directly, add {host} to no_proxy."
    try:
        return httpx.HTTPTransport(proxy=proxy.url)
    except ImportError:
        mend = "names a SOCKS proxy, which needs one more package: `pip install socksio`."
    except (ValueError, httpx.InvalidURL):
        mend = "is not a proxy's URL. Write it as http://HOST:PORT, https://HOST:PORT or socks5://HOST:PORT."
    raise UsageError(f"{proxy.variable} {mend} {otherwise}")


def _variable_holding(scheme: str, url: str) -> str:
    names = (name for name, value in os.environ.items() if name.lower() == f"{scheme}_proxy" and value == url)
    return max(names, default="the system's proxy setting")  # lower case sorts last, and is the one that counts


def _is_loopback(host: str) -> bool:
    host = host.rstrip(".")
    if (address := _address(host)) is None:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _exempts(entry: str, url: httpx.URL) -> bool:
    """Return whether one entry of `no_proxy` covers the URL. An entry that cannot be read covers nothing."""
    if entry == "*":
        return True
    with suppress(ValueError):
        network = ip_network(entry, strict=False)
        return (address := _address(url.host)) is not None and address in network
    with suppress(httpx.InvalidURL, ValueError):
        named = httpx.URL(entry if "://" in entry else f"all://{entry}")
        return (
            named.scheme in ("all", url.scheme)
            and named.port in (None, url.port or (443 if url.scheme == "https" else 80))
            and f".{url.host}".endswith(f".{named.host.lstrip('*.')}")
        )
    return False


def _address(host: str) -> IPv4Address | IPv6Address | None:
    """Return the address that the host spells, or None for a name."""
    with suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(host))  # which also reads short forms, such as 127.1
    with suppress(ValueError):
        address = ip_address(host)
        return getattr(address, "ipv4_mapped", None) or address
    return None
