"""Find the address and the network interface at which other workers can reach this one."""

import socket
from urllib.parse import urlsplit

import psutil

from traindock_core.errors import Invalid, Unavailable


def interface_of(address: str) -> str:
    """Return the name of the interface that has an IP address. Raise `Invalid` if this host has no such address."""
    families = (socket.AF_INET, socket.AF_INET6)
    found = {
        one.address: name for name, ones in psutil.net_if_addrs().items() for one in ones if one.family in families
    }
    if address not in found:
        message = f"TRAINDOCK_PEER_ADDRESS is {address!r}, but must be one of this host's: {', '.join(found)}."
        raise Invalid("bad_setting", message)
    return found[address]


def address_towards(url: str) -> str:
    """Return the address from which this host reaches a server. Nothing is sent."""
    if not (host := urlsplit(url).hostname):  # a Unix socket
        return "127.0.0.1"
    try:
        family, kind, _, _, place = min(socket.getaddrinfo(host, 1, type=socket.SOCK_DGRAM))  # IPv4, if it has both
        with socket.socket(family, kind) as probe:
            probe.connect(place)
            return str(probe.getsockname()[0])
    except OSError as error:
        raise Unavailable("redis_unavailable", f"There is no route to {host}: {error}") from None
