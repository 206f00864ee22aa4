"""Bounds on work, counted in steps of about a microsecond so that a request gets the same answer on any machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

REQUEST_STEPS = 3_000_000


@dataclass
class _Allowance:
    left: float
    error: BaseException


_allowances: ContextVar[tuple[_Allowance, ...]] = ContextVar("allowances", default=())


@contextmanager
def allowance(steps: float, error: BaseException) -> Iterator[None]:
    """Raise `error` from inside the block once it asks for more than `steps`. Allowances nest."""
    token = _allowances.set((_Allowance(steps, error), *_allowances.get()))
    try:
        yield
    finally:
        _allowances.reset(token)


def spend(steps: float) -> None:
    """Call before the work, so that what cannot fit is refused at once and costs nothing."""
    allowances = _allowances.get()
    for each in allowances:
        if steps > each.left:
            raise each.error
    for each in allowances:
        each.left -= steps
