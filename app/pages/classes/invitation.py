"""How students reach a class."""

from dataclasses import dataclass
from functools import lru_cache

import segno
from starlette.requests import Request

from app.pages import urls
from app.web.addresses import reachable_url
from app.web.services import services


@dataclass(frozen=True)
class Invitation:
    base: str | None  # None when phones cannot reach this server
    own: str  # the address that this browser uses
    code: str

    @property
    def address(self) -> str:
        return self.base or self.own

    @property
    def typed(self) -> str:
        without_scheme = self.address.partition("://")[2]
        return without_scheme + urls.join()

    @property
    def link(self) -> str:
        return self.address + urls.join_class(self.code)

    @property
    def qr(self) -> str:
        return _qr(self.link)


@lru_cache(maxsize=64)
def _qr(link: str) -> str:
    return segno.make(link, error="m", micro=False).svg_data_uri(border=3, light="#fff", omitsize=True)


def invitation(request: Request, code: str) -> Invitation:
    own = f"{request.url.scheme}://{request.url.netloc[:100]}"
    return Invitation(reachable_url(services(request).settings, own), own, code)
