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
    found = [
        (name.lower().startswith(_VIRTUAL), not ipaddress.ip_address(each.address).is_private, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in states and states[name].isup
        if not is_local(each.address) and not ipaddress.ip_address(each.address).is_link_local
    ]
    return [address for *_, address in sorted(found)]


def reachable_url(settings: Settings, browser_url: str | None = None) -> str | None:
    """None when only this machine can reach the server."""
    if settings.public_url:
        return settings.public_url
    if browser_url and not is_local(urlsplit(browser_url).hostname or "localhost"):
        return browser_url.rstrip("/")
    hosts = lan_addresses() if settings.listens_on in ("0.0.0.0", "::") else [settings.listens_on]
    return http_url(hosts[0], settings.port) if hosts and not is_local(hosts[0]) else None


def http_url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"
