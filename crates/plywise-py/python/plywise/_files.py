"""Files of positions, read as every command reads them."""

import warnings
from collections.abc import Callable, Iterator
from typing import IO, Any, TypeAlias

from . import _native
from ._errors import PlywiseWarning, PositionError

Place: TypeAlias = tuple[int, str, str | None]
"""A line's number, its position, and why it has none."""


def source(file: IO[Any]) -> Callable[[], bytes]:
    def more() -> bytes:
        chunk: bytes | str = file.read(1 << 16)
        return chunk.encode(errors="replace") if isinstance(chunk, str) else chunk

    return more


def places(analysis: _native.Analysis, file: IO[Any]) -> Iterator[Place]:
    is_empty = True
    for place, notice in analysis.items(source(file)):
        if notice is None:
            is_empty = False
            yield place
        else:
            warnings.warn(notice, PlywiseWarning, stacklevel=4)
    if is_empty:
        raise PositionError("the file holds no position")
