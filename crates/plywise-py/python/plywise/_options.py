"""Keyword arguments as the options of a request."""

import os
from collections.abc import Iterable, Mapping
from datetime import timedelta
from numbers import Real
from typing import Any, TypeAlias

from ._errors import UsageError

Time: TypeAlias = float | timedelta | str
Given: TypeAlias = list[tuple[str, str | None]]


def given(options: Mapping[str, Any], *times: str) -> Given:
    """Each name with the text of its value. `times` are in seconds, as `time` always is."""
    pairs: Given = []
    for name, value in options.items():
        # NumPy's numbers and truth values become Python's.
        value = value.item() if getattr(value, "shape", None) == () else value
        is_time = name in ("time", *times)
        text = None if value is None else _time(name, value) if is_time else _text(value)
        pairs.append((name.rstrip("_").replace("-", "_"), text))
    return pairs


def _time(name: str, time: Any) -> str:
    seconds = time.total_seconds() if isinstance(time, timedelta) else time
    if not isinstance(seconds, Real) or isinstance(seconds, bool):
        return str(time)
    if not 0 <= float(seconds) < 1e10:
        raise UsageError(f"{name} must be a finite number of seconds from 0 on, not {time}")
    return f"{round(float(seconds) * 1e9)}ns"


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(_text, value))
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
