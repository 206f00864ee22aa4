"""The pace of garbage collection. At Python's default it takes half the processor of a busy class."""

import gc

_OBJECTS, _BYTES = 150_000, 16 * 2**20


def calm_the_collector() -> None:
    gc.freeze()
    gc.set_threshold(_OBJECTS, 10, 10)
    gc.enable()


class BodyMeter:
    """The collector counts objects, not bytes, and a refused request leaves its whole body in a reference cycle."""

    def __init__(self) -> None:
        self._bytes = 0

    def add(self, size: int) -> None:
        # Small bodies are left out, so that a class's moves never set off a pause.
        self._bytes += size if size > 4096 else 0
        if self._bytes > _BYTES:
            self._bytes = 0
            gc.collect()
