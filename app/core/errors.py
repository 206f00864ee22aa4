"""The ways a request is turned down. Each message says what is wrong and what would work."""


class Refusal(Exception):
    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message, field)
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


class Unauthorized(Refusal):
    """The caller has not shown who they are."""


class Forbidden(Refusal):
    """The caller is known, and may not do this."""


class NotFound(Refusal):
    """What was named does not exist."""


class OutOfTurn(Refusal):
    """A sound request, at the wrong moment."""


class Invalid(Refusal):
    """The request itself must change."""


class Impossible(Invalid):
    """Evidence of chance 0."""


class TooMuchWork(Invalid):
    """It would overrun a budget of work."""


class TooMany(Refusal):
    """The caller has reached a limit."""


class Unavailable(Refusal):
    """The server cannot do it just now."""
