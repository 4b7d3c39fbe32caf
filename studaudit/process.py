"""Settings for a process that is ours alone. Each shortens a run; none changes a result."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_ALLOCATIONS = 500_000  # between two collections


class _NoPandas:
    """Arrow imports pandas whenever it can, only to ask whether a list is a Series."""

    def find_spec(self, name: str, *_: Any) -> None:
        if name == "pandas":
            raise ImportError("studaudit's commands do without pandas")


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Modules and rows hold no garbage, so the collector would walk them over for nothing."""
    usual = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def own_process() -> Iterator[None]:
    sys.meta_path.insert(0, finder := _NoPandas())
    try:
        with seldom_collecting():
            yield
    finally:
        sys.meta_path.remove(finder)
        gc.freeze()  # spares the interpreter one last walk as it exits
