"""Which addresses a webhook may reach. A caller must not be able to aim the service at its own network."""

import socket
from collections.abc import Callable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from traindock_core.errors import Invalid
from traindock_core.settings import Settings

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network
Resolver = Callable[[str, int], Sequence[str]]

_NAT64 = IPv6Network("64:ff9b::/96")
_PUBLIC_V6 = IPv6Network("2000::/3")


class Refused(OSError):
    pass


def allowed_networks(settings: Settings) -> list[Network]:
    try:
        return [
            ip_network(one.strip(), strict=False) for one in (settings.webhook_networks or "").split(",") if one.strip()
        ]
    except ValueError as error:
        raise Invalid(
            "bad_setting", f"TRAINDOCK_WEBHOOK_NETWORKS must list networks such as 10.0.0.0/8: {error}"
        ) from None


def resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def permitted_addresses(host: str, port: int, allowed: Sequence[Network], resolver: Resolver) -> Sequence[str]:
    """Connect to one of these, and never to the name: a second look-up could give another answer."""
    addresses = resolver(host, port)
    for text in addresses:
        address = _carried(ip_address(text))
        if not _is_public(address) and not any(address in network for network in allowed):
            # Without the address, which would tell a caller what names mean on the operator's network.
            raise Refused(f"{host} is not a public address, nor in TRAINDOCK_WEBHOOK_NETWORKS")
    return addresses


def _carried(address: Address) -> Address:
    """The IPv4 address that an IPv6 one stands for, if any."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(int(address) & 0xFFFFFFFF)
    return address.ipv4_mapped or address.sixtofour or address


def _is_public(address: Address) -> bool:
    return address.is_global and not address.is_multicast and (address.version == 4 or address in _PUBLIC_V6)
