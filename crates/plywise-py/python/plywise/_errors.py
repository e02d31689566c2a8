"""The exceptions and the warning."""

import re
from collections.abc import Sequence


class PlywiseError(Exception):
    """The base of all exceptions of this package."""


class UsageError(PlywiseError, ValueError):
    """An argument makes no sense, or is over a limit."""


class PositionError(PlywiseError, ValueError):
    """A text is not a position or a tree, or a move is not legal.

    In a batch, `line` is its line in the file or its place in the iterable, from 1.
    """

    line: int | None = None


class SearchError(PlywiseError, RuntimeError):
    """A search cannot go on: an evaluation is NaN, say, or a line of play never ends."""


class UnsupportedGameError(PlywiseError, ValueError):
    """A game has chance, hidden information, or other than two opposed players."""


class ConformanceError(PlywiseError):
    """`check` found a mistake of this `kind`, after these `moves`."""

    def __init__(self, message: str, kind: str = "", moves: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.kind = kind
        self.moves = list(moves)


class PlywiseWarning(UserWarning):
    """Something was passed over: a title in a file, or an option with no effect."""


def from_native(kind: str, message: str) -> PlywiseError:
    if kind == "usage":
        return UsageError(in_keywords(message))
    return PositionError(message) if kind == "position" else SearchError(message)


def in_keywords(message: str) -> str:
    """Rewrites a message about a command line as one about a call."""
    message = re.split(r"\n+(?:Usage:|For more|  tip: to pass)", message)[0]
    message = re.sub(r"flag (--[\w-]+)\S* here; see --help", r"option \1", message)
    flag = r"(?<![\w-])--([a-z][a-z-]*)(?: <[^>]*>)?"
    message = re.sub(flag, lambda found: found[1].replace("-", "_"), message)
    return message.removeprefix("error: ").strip()
