"""The networks that this computer is on."""

import socket
from ipaddress import IPv4Address
from typing import NamedTuple

import psutil

THIS_COMPUTER = "127.0.0.1"


class Network(NamedTuple):
    """One of the computer's addresses."""

    address: str
    adapter: str  # as the system calls it


def networks() -> list[Network]:
    """Return the addresses at which a phone could reach this computer, the likeliest first."""
    states = psutil.net_if_stats()
    found = []
    for adapter, addresses in psutil.net_if_addrs().items():
        if adapter in states and states[adapter].isup:
            found += [Network(entry.address, adapter) for entry in addresses if entry.family == socket.AF_INET]
    usable = [network for network in found if not IPv4Address(network.address).is_loopback]
    return sorted(usable, key=_unlikelihood)


def _unlikelihood(network: Network) -> tuple[bool, bool, bool]:
    """Sort a hotspot or a router's network before a virtual machine's, and last an adapter that found no network."""
    address = IPv4Address(network.address)
    is_wireless = any(word in network.adapter.casefold() for word in ("wi-fi", "wl", "беспровод", "en0"))
    return address.is_link_local, not is_wireless, not network.address.startswith("192.168.")


def has_address(address: str) -> bool:
    """Return whether this computer still has an address."""
    return address == THIS_COMPUTER or any(network.address == address for network in networks())
