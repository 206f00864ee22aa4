"""The address at which other devices can reach this server."""

import ipaddress
import socket
from urllib.parse import urlsplit

import psutil

from app.settings import Settings

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg", "zt", "bridge")


def is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def lan_addresses() -> list[str]:
    """From the machine's interfaces, real ones first. Nothing is sent anywhere."""
    states = psutil.net_if_stats()
    ranked = []
    for name, addresses in psutil.net_if_addrs().items():
        if name not in states or not states[name].isup:
            continue
        is_virtual = name.lower().startswith(_VIRTUAL)
        for address in addresses:
            if address.family == socket.AF_INET and _reaches_a_network(address.address):
                is_public = not ipaddress.ip_address(address.address).is_private
                ranked.append((is_virtual, is_public, address.address))
    return [address for *_, address in sorted(ranked)]


def _reaches_a_network(address: str) -> bool:
    return not is_local(address) and not ipaddress.ip_address(address).is_link_local


def reachable_url(settings: Settings, browser_url: str | None = None) -> str | None:
    """None when only this machine can reach the server."""
    if settings.public_url:
        return settings.public_url
    if browser_url and not is_local(urlsplit(browser_url).hostname or "localhost"):
        return browser_url.rstrip("/")

    listens_everywhere = settings.listens_on in ("0.0.0.0", "::")
    hosts = lan_addresses() if listens_everywhere else [settings.listens_on]
    if not hosts or is_local(hosts[0]):
        return None
    return http_url(hosts[0], settings.port)


def http_url(host: str, port: int) -> str:
    if ":" in host:
        return f"http://[{host}]:{port}"
    return f"http://{host}:{port}"
