"""Finds the addresses at which phones can reach this computer, without sending a packet."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, ip_address

import ifaddr

# The private networks, likeliest first: those of home routers, of larger sites, and of phone hotspots.
_LANS = [IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]

# Matches the adapters of containers, virtual machines and VPNs. Linux and macOS give a device's name, and
# Windows gives its description.
_VIRTUAL = re.compile(
    r"^(br-|cni|docker|feth|flannel|ham|ipsec|lx[cd]|podman|ppp|tap|tun|utun|vboxnet|veth|virbr|vmnet|vnic|wg|zt)"
    r"|^bridge\d{3}|anyconnect|hamachi|hyper-v|nordlynx|tailscale|tunnel|virtual|vmware|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Address:
    ip: str
    interface: str = ""


def url(host: str, port: int, *, https: bool = False) -> str:
    return f"{'https' if https else 'http'}://{f'[{host}]' if ':' in host else host}:{port}/"


def for_phones(bound: str) -> list[Address]:
    """Return where other devices can reach a server that is bound to this IP address, likeliest first."""
    ip = ip_address(bound)
    if ip.is_loopback:
        return []
    return _on_interfaces() if ip.is_unspecified else [Address(bound)]


def _on_interfaces() -> list[Address]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    found = [
        Address(entry.ip, adapter.nice_name)
        for adapter in adapters
        for entry in adapter.ips
        if isinstance(entry.ip, str) and _usable(IPv4Address(entry.ip))
    ]
    return sorted(found, key=_rank)


def _usable(ip: IPv4Address) -> bool:
    # An adapter that found no network gives itself a link-local address.
    return not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)


def _rank(address: Address) -> tuple[bool, int]:
    """Return a sort key that puts real adapters before virtual ones, and then follows `_LANS`."""
    ip = IPv4Address(address.ip)
    lan = next((place for place, network in enumerate(_LANS) if ip in network), len(_LANS))
    return bool(_VIRTUAL.search(address.interface)), lan
