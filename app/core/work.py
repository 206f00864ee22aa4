"""Bounds on work, counted in steps of about a microsecond so that a request gets the same answer on any machine."""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from app.core import budgets

T = TypeVar("T")


@dataclass
class Ration:
    """One pool that every finite allowance inside it draws on, for a quick first answer."""

    steps: float = math.inf
    ran_short: bool = False


@dataclass
class _Allowance:
    left: float
    error: BaseException
    cut_by: Ration | None = None


_allowances: ContextVar[tuple[_Allowance, ...]] = ContextVar("allowances", default=())
_ration: ContextVar[Ration | None] = ContextVar("ration", default=None)


@contextmanager
def _holding(variable: ContextVar[T], value: T) -> Iterator[T]:
    token = variable.set(value)
    try:
        yield value
    finally:
        variable.reset(token)


def rationed(ration: Ration) -> AbstractContextManager[object]:
    return _holding(_ration, ration)


def affordable(steps: float) -> float:
    """As much of a budget as the ration, if there is one, still covers."""
    ration = _ration.get()
    if ration is None or steps == math.inf:
        return steps
    return min(steps, max(ration.steps, budgets.CLOSED_FORM))


def allowance(steps: float, error: BaseException) -> AbstractContextManager[object]:
    """Raise `error` from inside the block once it asks for more than `steps`. Allowances nest."""
    innermost = _Allowance(affordable(steps), error)
    if innermost.left < steps:
        innermost.cut_by = _ration.get()
    return _holding(_allowances, (innermost, *_allowances.get()))


def spend(steps: float) -> None:
    """Call before the work, so that what cannot fit is refused at once and costs nothing."""
    allowances = _allowances.get()
    for limit in allowances:
        if steps > limit.left:
            if limit.cut_by:
                limit.cut_by.ran_short = True
            raise limit.error

    for limit in allowances:
        limit.left -= steps
    if ration := _ration.get():
        ration.steps -= steps
