"""A browser holds each token in a cookie of its own, scoped to the pages that need it."""

from starlette.requests import Request
from starlette.responses import Response

from app.classroom import control
from app.classroom.access import tidy_code
from app.classroom.seats import Seated
from app.pages import render
from app.store.transaction import storable

_TEACHES, _SAT = "class_", "sat_"


def code_in(request: Request) -> str:
    return storable(tidy_code(request.path_params["code"]))


def instructor_token(request: Request) -> str | None:
    return request.cookies.get(_TEACHES + code_in(request))


def taught(request: Request) -> dict[str, str]:
    return {name.removeprefix(_TEACHES): token for name, token in request.cookies.items() if name.startswith(_TEACHES)}


def keep_instructor(request: Request, response: Response, code: str, token: str) -> Response:
    """An empty token forgets the class."""
    keep_projector(request, response, code, token and control.projector_token(token))
    return render.set_cookie(request, response, _TEACHES + code, token, "/teach")


def keep_projector(request: Request, response: Response, code: str, token: str) -> Response:
    return render.set_cookie(request, response, "projector", token, f"/projector/{code}")


def seat_path(code: str, player_id: str) -> str:
    return f"/class/{code}/{player_id}"


def keep_seat(request: Request, response: Response, seated: Seated) -> Response:
    """Each seat has its own path, so one browser can hold several. The join page remembers the last."""
    render.set_cookie(request, response, "seat", seated.token, seat_path(seated.code, seated.id))
    return render.set_cookie(request, response, _SAT + seated.code, seated.token, "/join")


def last_seats(request: Request) -> dict[str, str]:
    return {name.removeprefix(_SAT): token for name, token in request.cookies.items() if name.startswith(_SAT)}
