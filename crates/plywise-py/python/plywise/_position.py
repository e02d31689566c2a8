"""Positions of the bundled games."""

import functools
import json
from collections.abc import Mapping
from typing import Any

from . import _native
from ._errors import UsageError
from ._flags import flags

_RULES = _native.rule_options()


@functools.lru_cache(maxsize=64)
def _reader(*args: str) -> _native.Analysis:
    return _native.Analysis(["solve", *args])


def named(game: object) -> str:
    """The name of a bundled game."""
    if not isinstance(game, str):
        kind = type(game).__name__
        raise TypeError(f"expected the name of a game, a Position or a plywise.Game, not {kind}")
    if game.lower() not in _native.games():
        raise UsageError(f"there is no game {game!r}; there are {', '.join(_native.games())}")
    return game.lower()


class Position:
    """A position of a bundled game. It never changes, and it can be pickled and hashed.

    `text` is as on the command line, and `options` are the game's, such as `size="6x5"`.
    Two positions are equal if the same moves have led to them.

    >>> Position("tictactoe", "b2").play("a1").moves
    ('b1', 'c1', 'a2', 'c2', 'a3', 'b3', 'c3')
    """

    __slots__ = ("_game", "_options", "_sight")

    def __init__(self, game: str, text: str = "", **options: Any) -> None:
        self._game, self._options = named(game), dict(sorted(options.items()))
        self._sight = self._look(text, None)

    @property
    def game(self) -> str:
        """The name of the game."""
        return self._game

    @property
    def options(self) -> dict[str, Any]:
        """The options of the game."""
        return dict(self._options)

    @property
    def text(self) -> str:
        """The position as every command reads it."""
        return str(self._sight["text"])

    @property
    def player(self) -> int:
        """Who moves next: 0 for the player who opens the game, and 1 for the other."""
        return int(self._sight["player"])

    @property
    def moves(self) -> tuple[str, ...]:
        """The legal moves, a forced "pass" included. There are none when the game is over."""
        return tuple(self._sight["moves"])

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.score is not None

    @property
    def score(self) -> float | None:
        """The final score for `player`, as `solve` gives it, or None while the game goes on."""
        score: float | None = self._sight["score"]
        return score

    def play(self, move: str | int) -> "Position":
        """The position after `move`. Raises `PositionError` if that is not legal."""
        child = object.__new__(Position)
        child._game, child._options = self._game, self._options
        child._sight = self._look(self.text, str(move))
        return child

    def _look(self, text: str, then: str | None) -> dict[str, Any]:
        return dict(json.loads(_reader(self._game, *flags(self._options)).look(text, then)))

    def __str__(self) -> str:
        return str(self._sight["board"])

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self._options.items())
        return f"Position({self._game!r}, {self.text!r}{options})"

    def _identity(self) -> tuple[str, ...]:
        return (self._game, self.text, *flags(self._options))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Position, **self._options), (self._game, self.text)


def conflict(position: Position, options: Mapping[str, Any]) -> str | None:
    """Why `options` would read `position` as another one, if they would."""
    own = position.options
    for name in (*own, *_RULES):
        if options.get(name) is not None and str(options[name]) != str(own.get(name)):
            return f"{position!r} was not made with {name}={options[name]!r}"
    return None
