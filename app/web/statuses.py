"""The HTTP status of each kind of refusal."""

from http import HTTPStatus

from app.core import errors
from app.core.errors import Refusal

_STATUSES: dict[type[Refusal], HTTPStatus] = {
    errors.Unauthorized: HTTPStatus.UNAUTHORIZED,
    errors.Forbidden: HTTPStatus.FORBIDDEN,
    errors.NotFound: HTTPStatus.NOT_FOUND,
    errors.OutOfTurn: HTTPStatus.CONFLICT,
    errors.Invalid: HTTPStatus.UNPROCESSABLE_ENTITY,
    errors.TooMany: HTTPStatus.TOO_MANY_REQUESTS,
    errors.Unavailable: HTTPStatus.SERVICE_UNAVAILABLE,
}


class HttpRefusal(Refusal):
    """One that is about HTTP itself, such as a wrong method or too many bytes."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def status_of(refusal: Refusal) -> int:
    if isinstance(refusal, HttpRefusal):
        return refusal.status
    for kind, status in _STATUSES.items():
        if isinstance(refusal, kind):
            return status.value
    return HTTPStatus.BAD_REQUEST.value
