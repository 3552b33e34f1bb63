"""Keeps public pages from steering the crawler into a private network."""

import errno
import functools
import ipaddress
import re
import socket
from enum import IntEnum
from typing import Any

# These carry an IPv4 address in their last 32 bits: NAT64, and the obsolete "compatible" form.
_EMBEDDING = [ipaddress.ip_network("64:ff9b::/96"), ipaddress.ip_network("::/96")]
_IPV4 = re.compile(r"[0-9]+(?:\.[0-9]+){3}")


class Trust(IntEnum):
    """Whether a host may be on a private address. Stored."""

    GUARDED = 0  # it may not
    VOUCHED = 1  # the user or a private page named it; its first DNS answer settles which of the other two it is
    PRIVATE = 2


def is_ip_literal(hostname: str) -> bool:
    """Whether a name is an IP address. It must come from the URL parser, which rewrites `0x7f.1` and its kind."""
    return ":" in hostname or _IPV4.fullmatch(hostname) is not None


@functools.lru_cache(maxsize=4096)
def is_public(ip: str) -> bool:
    address = ipaddress.ip_address(ip.partition("%")[0])
    if isinstance(address, ipaddress.IPv6Address):
        if address.is_site_local:
            return False
        if any(address in network for network in _EMBEDDING):
            address = ipaddress.IPv4Address(int(address) & 0xFFFFFFFF)
        else:
            address = address.ipv4_mapped or address.sixtofour or address
    return address.is_global and not address.is_multicast


def public_socket(address_info: tuple[Any, ...]) -> socket.socket:
    """A socket factory. It sees the very address that is connected to, whatever DNS said before."""
    family, kind, protocol, _, address = address_info
    if not is_public(address[0]):
        raise OSError(errno.EACCES, "refused to connect to a private address")
    return socket.socket(family, kind, protocol)
