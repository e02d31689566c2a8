"""The exceptions and the warning."""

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
