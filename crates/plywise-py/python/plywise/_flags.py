"""Keyword arguments as the flags of a command."""

import os
from collections.abc import Iterable, Mapping
from datetime import timedelta
from numbers import Real
from typing import Any, TypeAlias

from . import _native
from ._errors import UsageError

Time: TypeAlias = float | timedelta | str

_TIMES = {"time", "margin"}
_KNOWN = {f"--{name}" for name in _native.flags()}


def flags(options: Mapping[str, Any]) -> list[str]:
    """`all_moves=True` is `--all-moves`, and `with_="all"` is `--with=all`."""
    words = []
    for name, value in options.items():
        flag = "--" + name.rstrip("_").replace("_", "-")
        # NumPy's numbers and truth values become Python's.
        value = value.item() if getattr(value, "shape", None) == () else value
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            words.append(f"{flag}={_time(name, value) if name in _TIMES else _text(value)}")
        elif flag not in _KNOWN:
            raise UsageError(f"there is no option {name}")
    return words


def _time(name: str, time: Any) -> str:
    seconds = time.total_seconds() if isinstance(time, timedelta) else time
    if not isinstance(seconds, Real):
        return str(time)
    if not 0 <= float(seconds) < 1e10:
        raise UsageError(f"{name} must be a finite number of seconds from 0 on, not {time}")
    return f"{round(float(seconds) * 1e9)}ns"


def _text(value: Any) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(_text, value))
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
