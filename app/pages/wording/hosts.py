"""What pages say about each preset host."""

from typing import NamedTuple

from app.core import host_names


class _Description(NamedTuple):
    about: str  # on his card
    tell: str  # beside his name, among the suspects of a mystery


_DESCRIPTIONS = {
    "classic": _Description(
        about="Knows, shows a goat and always offers a switch. Given a choice, he flips a coin.",
        tell="knows, always offers",
    ),
    "fall": _Description(
        about="Has no idea where the car is, and may show it by accident. Papers call him Monty Fall.",
        tell="opens at random",
    ),
    "crawl": _Description(
        about="Knows, and always opens the lowest door that he can. Papers call him Monty Crawl.",
        tell="opens the lowest goat",
    ),
    "hell": _Description(
        about="Offers a switch only when you already hold the car.",
        tell="offers if you are right",
    ),
    "angel": _Description(
        about="Offers a switch only when you hold a goat.",
        tell="offers if you are wrong",
    ),
    "free": _Description(
        about="Knows, and may open any goat’s door, even yours.",
        tell="may open yours",
    ),
    "max_entropy": _Description(
        about="Chooses so as to give least away. Papers call him the maximum-entropy host.",
        tell="gives least away",
    ),
}


class Introduction(NamedTuple):
    name: str
    about: str


HOST_NAMES = host_names.NAMES
CUSTOM_HOST = host_names.CUSTOM
HOSTS = {preset: Introduction(HOST_NAMES[preset], host.about) for preset, host in _DESCRIPTIONS.items()}
SUSPECTS = {preset: f"{HOST_NAMES[preset]}: {host.tell}" for preset, host in _DESCRIPTIONS.items()}
