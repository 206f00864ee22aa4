"""Who may do what in a class. Every way in passes through here."""

from hmac import compare_digest

from app.classroom.model import Class, Player
from app.core.errors import Forbidden, NotFound, Unauthorized
from app.core.text import folded
from app.store.tables import classes, players
from app.store.tokens import hashed
from app.store.transaction import Transaction, select_by, storable

_CLASS = select_by(classes, "code")
_PLAYER = select_by(players, "token_hash")


class WrongCode(NotFound):
    """Counted against the address that sent it."""


def tidy_code(typed: str) -> str:
    if typed.isascii() and typed.isalnum():  # as it is in every move
        return typed.upper()
    return "".join(character for character in folded(typed[:100]) if character.isalnum()).upper()


def find_class(tx: Transaction, code: str) -> Class | None:
    row = tx.row(_CLASS, code=storable(tidy_code(code)))
    return Class(**row) if row else None


def load_class(tx: Transaction, code: str) -> Class:
    if klass := find_class(tx, code):
        return klass
    raise WrongCode("No class has that code. Check it against the screen and try again.", "code")


def _hash_of(token: str | None) -> str:
    if not token:
        raise Unauthorized("This needs a token, sent as Authorization: Bearer.")
    return hashed(token)


def is_instructor(klass: Class, token: str | None) -> bool:
    return compare_digest(_hash_of(token), klass.instructor_hash)


def is_projector(klass: Class, token: str | None) -> bool:
    return compare_digest(_hash_of(token), klass.projector_hash)


def as_instructor(tx: Transaction, code: str, token: str | None) -> Class:
    klass = load_class(tx, code)
    if not is_instructor(klass, token):
        raise Forbidden("Only this class's instructor can do that.")
    return klass


def as_projector(tx: Transaction, code: str, token: str | None) -> Class:
    klass = load_class(tx, code)
    if not (is_projector(klass, token) or is_instructor(klass, token)):
        raise Forbidden("This needs the class's projector link.")
    return klass


def find_player(tx: Transaction, token: str | None) -> Player | None:
    row = tx.row(_PLAYER, token_hash=_hash_of(token))
    return Player(**row) if row else None


def seated(tx: Transaction, klass: Class, token: str | None, *, even_if_removed: bool = False) -> Player:
    player = find_player(tx, token)
    if not player or player.class_code != klass.code:
        raise Forbidden("That is not a seat in this class. It may have been moved to another device.")
    if player.removed and not even_if_removed:
        raise Forbidden("The instructor has removed you from this class. Ask to be let back in.")
    return player


def as_player(tx: Transaction, code: str, token: str | None) -> tuple[Class, Player]:
    klass = load_class(tx, code)
    return klass, seated(tx, klass, token)


def as_viewer(tx: Transaction, code: str, token: str | None) -> tuple[Class, Player | None]:
    """The instructor, or the projector or a player while the results are shown."""
    klass = load_class(tx, code)
    player = None
    if not (is_instructor(klass, token) or is_projector(klass, token)):
        player = seated(tx, klass, token)
    check_results(klass, player, token)
    return klass, player


def check_results(klass: Class, player: Player | None, token: str | None) -> None:
    if is_instructor(klass, token):
        return
    lost_seat = player and (player.removed or player.token_hash != _hash_of(token))
    if lost_seat or not klass.shows_results(player):
        raise Forbidden("The results are hidden until the instructor shows them.")
