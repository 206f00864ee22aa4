"""What a running server holds."""

from dataclasses import dataclass

from starlette.requests import Request

from app.settings import Settings
from app.store.database import Database
from app.web.analyst import Analyst
from app.web.live import Hub
from app.web.throttle import Throttle


@dataclass(frozen=True)
class Services:
    settings: Settings
    database: Database
    hub: Hub
    analyst: Analyst
    throttle: Throttle


def services(request: Request) -> Services:
    running: Services = request.scope["state"]["services"]
    return running


def database(request: Request) -> Database:
    return services(request).database


def analyst(request: Request) -> Analyst:
    return services(request).analyst
