"""Positions of the bundled games."""

import functools
from collections.abc import Mapping
from typing import Any

from . import _native
from ._errors import UsageError
from ._options import given

GAME_OPTIONS = dict(_native.game_options())
"""For each option of a bundled game, whether it changes the rules."""


@functools.lru_cache(maxsize=64)
def _reader(game: str, *options: tuple[str, str | None]) -> _native.Subject:
    return _native.Subject(game, options)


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

    __slots__ = ("_game", "_options", "_snapshot")

    def __init__(self, game: str, text: str = "", **options: Any) -> None:
        self._game, self._options = (
            named(game),
            {name: it for name, it in sorted(options.items()) if it is not None},
        )
        self._snapshot = self._look(text, None)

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
        return str(self._snapshot["text"])

    @property
    def player(self) -> int:
        """Who moves next: 0 for the player who opens the game, and 1 for the other."""
        return int(self._snapshot["player"])

    @property
    def moves(self) -> tuple[str, ...]:
        """The legal moves, a forced "pass" included. There are none when the game is over."""
        return tuple(self._snapshot["moves"])

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.score is not None

    @property
    def score(self) -> float | None:
        """The final score for `player`, as `solve` gives it, or None while the game goes on."""
        score: float | None = self._snapshot["score"]
        return score

    def play(self, move: str | int) -> "Position":
        """The position after `move`. Raises `PositionError` if that is not legal."""
        child = object.__new__(Position)
        child._game, child._options = self._game, self._options
        child._snapshot = self._look(self.text, str(move))
        return child

    def _look(self, text: str, then: str | None) -> dict[str, Any]:
        return _reader(self._game, *given(self._options)).look(text, then)

    def __str__(self) -> str:
        return str(self._snapshot["board"])

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self._options.items())
        return f"Position({self._game!r}, {self.text!r}{options})"

    def _identity(self) -> tuple[object, ...]:
        return (self._game, self.text, *given(self._options))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Position, **self._options), (self._game, self.text)


def conflict(position: Position, options: Mapping[str, Any], needs_all: bool = False) -> str | None:
    """Why `options` would read `position` as another one. With `needs_all`, a lack does too."""
    own = position.options
    for name, is_of_rules in GAME_OPTIONS.items():
        asked = options.get(name)
        is_telling = (name in own and needs_all) if asked is None else (name in own or is_of_rules)
        if is_telling and str(asked) != str(own.get(name)):
            return f"{position!r} was not made with {name}={asked!r}"
    return None
