"""The listening socket, and the addresses at which it can be reached."""

import errno
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

from dicekeeper.rules.refusal import Malformed, Refusal, Unavailable

BACKLOG = 2048
_DOCUMENTATION_ADDRESS = ("192.0.2.1", 9)


@dataclass(frozen=True)
class Listener:
    socket: socket.socket
    address: IPv4Address | IPv6Address
    port: int

    @property
    def local_url(self) -> str:
        """For a browser on this computer."""
        if self.address.is_unspecified:
            return self._url(ip_address("127.0.0.1" if self.address.version == 4 else "::1"))
        return self._url(self.address)

    def network_url(self) -> str | None:
        """For other devices, if this computer is on a network."""
        address = _own_address() if self.address.is_unspecified else self.address
        return self._url(address) if address and not address.is_loopback else None

    def _url(self, address: IPv4Address | IPv6Address) -> str:
        return f"http://{address if address.version == 4 else f'[{address}]'}:{self.port}"


@contextmanager
def listen(host: str, port: int) -> Iterator[Listener]:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        raise Malformed("serve_bad_host", host=host) from None
    family, _, _, _, address = min(found, key=lambda one: one[0] != socket.AF_INET)
    with _bound(family, address, host, port) as bound:
        name, port, *_ = bound.getsockname()
        yield Listener(bound, ip_address(name), port)


def _bound(family: socket.AddressFamily, address: tuple[object, ...], host: str, port: int) -> socket.socket:
    bound = None
    try:
        # asyncio turns TCP_NODELAY on only where the protocol is named. Without it each reply waits 40 ms.
        bound = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if os.name != "nt":  # On Windows it is not needed for a restart, and would hide a busy port.
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        bound.bind(address)
        bound.listen(BACKLOG)
    except OSError as error:
        if bound:
            bound.close()
        raise _explained(error, host, port) from None
    return bound


def _explained(error: OSError, host: str, port: int) -> Refusal:
    if error.errno == errno.EADDRINUSE:
        return Unavailable("serve_port_busy", port=port, other=port + 1 if port < 65535 else 8000)
    if isinstance(error, PermissionError):
        return Unavailable("serve_port_forbidden", port=port)
    if error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT, errno.EINVAL):
        return Malformed("serve_bad_host", host=host)
    return Unavailable("serve_cannot_listen", port=port, reason=error.strerror or str(error))


def _own_address() -> IPv4Address | None:
    # Connecting a datagram socket sends nothing: it only looks up the route, and so our end of it.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_DOCUMENTATION_ADDRESS)
        return IPv4Address(probe.getsockname()[0])
    return None
