"""The ways a request is turned down. Each message says what is wrong and what would work."""


class Refusal(Exception):
    status = 400

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message, field)
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


class Unauthorized(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class OutOfTurn(Refusal):
    status = 409


class Invalid(Refusal):
    status = 422


class Impossible(Invalid):
    """Evidence of chance 0."""


class TooMuchWork(Invalid):
    pass


class TooMany(Refusal):
    status = 429


class Unavailable(Refusal):
    status = 503
