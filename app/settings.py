"""Every setting, each also read from a MONTY_* environment variable."""

from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

_PACKAGE = Path(__file__).parent
# A wheel holds templates/ and static/ inside the package. A checkout holds them beside it.
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def _default_database() -> str:
    return f"sqlite:///{user_data_path('monty-hall-lab', appauthor=False) / 'monty.sqlite'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MONTY_", env_ignore_empty=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=1, le=65535)
    lan: bool = False
    database: str = Field(default_factory=_default_database)
    workers: int = Field(1, ge=1, le=64)
    public_url: str | None = None
    instructor_password: str | None = None
    trusted_proxies: str = "127.0.0.1"

    @field_validator("public_url")
    @classmethod
    def _whole_address(cls, url: str | None) -> str | None:
        parts = urlsplit(url or "")
        if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment):
            raise ValueError("Give a whole address, such as https://example.edu/monty/")
        return url and url.rstrip("/")

    @property
    def listens_on(self) -> str:
        return "0.0.0.0" if self.lan else self.host

    @cached_property
    def prefix(self) -> str:
        """The path under which a proxy serves the site, or nothing."""
        return urlsplit(self.public_url or "").path
