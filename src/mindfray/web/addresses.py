"""Where the table listens, and what it may be called."""

import errno
import socket
from dataclasses import dataclass
from ipaddress import ip_address

import ifaddr

from mindfray.core.errors import BadInput

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


@dataclass(frozen=True)
class Addresses:
    port: int
    own: str
    """The host that this computer's browser should use."""
    lan: tuple[str, ...] = ()
    """The hosts that phones can use, the likeliest first."""
    names: tuple[str, ...] = ()
    """Other names that requests may call the server by."""

    @classmethod
    def of(cls, host: str, listener: socket.socket) -> "Addresses":
        bound, port = listener.getsockname()[:2]
        address = ip_address(bound)
        names: tuple[str, ...] = (_in_url(host).lower(),)
        if address.is_loopback:
            return cls(port, _in_url(bound), names=names)
        computer = socket.gethostname().lower()
        names += (computer, f"{computer.partition('.')[0]}.local")
        if address.is_unspecified:
            return cls(port, "127.0.0.1", _lan_addresses(), names)
        return cls(port, _in_url(bound), (_in_url(bound),), names)

    def url(self, host: str) -> str:
        return f"http://{host}:{self.port}"

    def allows(self, header: str) -> bool:
        """Whether a Host header is ours. The port may differ, as it does through a tunnel."""
        name, colon, port = header.lower().rpartition(":")
        name = name if colon and port.isdecimal() else header.lower()
        return bool(name) and name in (*_LOOPBACK, self.own, *self.lan, *self.names)


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65_535:
        raise BadInput(f"A port is a number from 0 to 65535, not {port}.")
    if not host.strip():
        raise BadInput(
            "The host is blank. Use 127.0.0.1 for this computer alone, or 0.0.0.0 to let phones in."
        )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BadInput(
                f"Port {port} is taken, perhaps by a table that is already running. "
                "Choose another with --port."
            ) from None
        why = getattr(error, "strerror", None) or str(error)
        raise BadInput(
            f"Can't listen on {host[:80]!r}, port {port}: {why.partition(' (')[0]}."
        ) from None
    # Connections inherit this. Without it, a small message can wait 40 ms behind the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _lan_addresses() -> tuple[str, ...]:
    found = {
        ip_address(str(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    }
    usable = (each for each in found if not (each.is_loopback or each.is_link_local))
    return tuple(sorted(map(str, usable), key=_likeliest_first))


def _likeliest_first(ip: str) -> tuple[bool, bool, str]:
    """Home networks are 192.168 or 10. Addresses in 172 are more often a container's."""
    return not ip.startswith("192.168."), ip.startswith("172."), ip


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
