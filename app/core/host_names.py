"""What people call each preset host. Pages and exports use the same names."""

from app.core.rules import Host

NAMES = {
    "classic": "Classic host",
    "fall": "Blind host",
    "crawl": "Lazy host",
    "hell": "Host from hell",
    "angel": "Angel",
    "free": "Free hand",
    "max_entropy": "Poker face",
}
CUSTOM = "Custom host"


def host_name(host: Host) -> str:
    return NAMES.get(host.preset or "", CUSTOM)
