"""Finds the addresses at which phones can reach this computer, without sending a packet."""

import re
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from ipaddress import IPv4Address, IPv4Network, ip_address

import ifaddr

# The private networks, likeliest first: those of home routers, of larger sites, and of phone hotspots.
_LANS = [IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]

# These match an adapter: Linux and macOS give a device's name, and Windows gives its description.
_VIRTUAL = re.compile(
    r"^(br-|cni|docker|feth|flannel|ham|ipsec|lx[cd]|podman|ppp|tap|tun|utun|vboxnet|veth|virbr|vmnet|vnic|wg|zt)"
    r"|^bridge\d{3}|anyconnect|hamachi|hyper-v|nordlynx|tailscale|tunnel|virtual|vmware|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
_WI_FI = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
# This matches an adapter and its address, as the hotspots of Windows, macOS and Linux's NetworkManager have
# them. The address tells a Mac's hotspot from its virtual machines, whose adapters have the same names.
_HOTSPOT = re.compile(
    r"(wi-fi direct|hosted network).* 192\.168\.137\.1$|^bridge\d{3} 192\.168\.[23]\.1$"
    r"|^(wl|ap\d|uap).* 10\.42\.\d+\.1$",
    re.IGNORECASE,
)


class Kind(Enum):
    """The kinds of network, likeliest first. Whoever starts a hotspot means phones to join it."""

    HOTSPOT = "The computer's hotspot"
    WI_FI = "Wi-Fi"
    OTHER = "The computer's network"
    VIRTUAL = "A VPN or a virtual machine"
    DISCONNECTED = "Not connected"


@dataclass(frozen=True)
class Address:
    ip: str
    interface: str = ""
    kind: Kind = Kind.OTHER


def url(host: str, port: int, *, https: bool = False) -> str:
    return f"{'https' if https else 'http'}://{f'[{host}]' if ':' in host else host}:{port}/"


def for_phones(bound: str, reached: Sequence[str] = ()) -> list[Address]:
    """Return where other devices can reach a server that is bound to this IP address, likeliest first.

    `reached` has the IP addresses by which phones have come in, latest first.
    """
    ip = ip_address(bound)
    if ip.is_loopback:
        return []
    found = _on_interfaces() if ip.is_unspecified else [Address(bound)]
    return sorted(found, key=lambda each: _rank(each, reached)) if found[1:] else found


def is_connected(ip: str) -> bool:
    """Return whether an adapter's address is in use.

    Windows still lists the address of an adapter that has lost its network, but lets nothing bind to it.
    """
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as unused:
            unused.bind((ip, 0))
    except OSError:
        return False
    return True


def _on_interfaces() -> list[Address]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    return [
        Address(entry.ip, adapter.nice_name, _kind(adapter.nice_name, entry.ip))
        for adapter in adapters
        for entry in adapter.ips
        if isinstance(entry.ip, str) and _usable(IPv4Address(entry.ip))
    ]


def _usable(ip: IPv4Address) -> bool:
    # An adapter that found no network gives itself a link-local address.
    return not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)


def _kind(adapter: str, ip: str) -> Kind:
    if not is_connected(ip):
        return Kind.DISCONNECTED
    if _HOTSPOT.search(f"{adapter} {ip}"):
        return Kind.HOTSPOT
    if _VIRTUAL.search(adapter):
        return Kind.VIRTUAL
    return Kind.WI_FI if _WI_FI.search(adapter) else Kind.OTHER


def _rank(address: Address, reached: Sequence[str]) -> tuple[int, int, int]:
    """Return a sort key: what phones have reached, then the order of `Kind`, then that of `_LANS`."""
    ip = IPv4Address(address.ip)
    is_proven = address.ip in reached and address.kind is not Kind.DISCONNECTED
    lan = next((place for place, network in enumerate(_LANS) if ip in network), len(_LANS))
    return reached.index(address.ip) if is_proven else len(reached), list(Kind).index(address.kind), lan
