"""The three ways to name what is searched: a game and a text, a `Position`, or a `Game`."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from . import _native
from ._errors import PositionError, UsageError
from ._game import Game, hooks_of
from ._options import given
from ._position import GAME_OPTIONS, Position, conflict, named

AnyGame: TypeAlias = str | Position | Game

# A table also keeps its keys alive, and Python's take many times the room of their entries.
_PYTHON_HASH = 32


class Subject:
    """A game as the service takes it, its position's `text`, and the request's own `options`.

    For a game in Python, each of the `serial` options is 1, as only one thread can call it. With
    `keeps_moves`, results can be `restored` to its own moves.
    """

    def __init__(
        self,
        game: AnyGame,
        position: str | Position | None,
        options: Mapping[str, Any],
        *serial: str,
        keeps_moves: bool = False,
    ) -> None:
        if isinstance(game, Game | Position) and position is not None:
            raise TypeError(f"a {type(game).__name__} is a position already; give no other")
        self.game, self.text, self.weights = game, "", options.get("eval")
        if isinstance(game, Game):
            self.options = for_python(options, *serial)
            self.native = _native.Subject.of_game(game, hooks_of(game), keeps_moves)
            self.native = trained(self.native, self.options)
            return
        self.name = game.game if isinstance(game, Position) else named(game)
        position = game if isinstance(game, Position) else position
        self.own, self.options = parted(options)
        if isinstance(position, Position) and not conflict(position, options):
            self.own |= position.options
        self.text = self.located("" if position is None else position)
        self.native = _native.Subject(self.name, given(self.own))

    def located(self, position: object) -> Any:
        """Another position of this game, as the service takes it."""
        if isinstance(self.game, Game):
            if type(position) is not type(self.game):
                raise TypeError(f"expected a {type(self.game).__name__}, not {position!r}")
            return position
        if isinstance(position, str):
            return position
        if not isinstance(position, Position):
            raise TypeError(f"a position is a str or a Position, not {type(position).__name__}")
        if position.game != self.name:
            raise UsageError(f"{position!r} is not a position of {self.name}")
        if cause := conflict(position, self.own, needs_all=True):
            raise UsageError(cause)
        return position.text

    def position(self) -> Position | Game:
        game = self.game
        return game.copy() if isinstance(game, Game) else Position(self.name, self.text, **self.own)

    def name_of(self, position: Position | Game, move: Any) -> str:
        """The name by which the service knows a move. One that is not legal keeps its `repr`."""
        if isinstance(position, Position):
            return str(move)
        own = legal(position, move)
        return str(position.move_name(self.native.interned(own[0]))) if own else repr(move)

    def move_named(self, position: Position | Game, name: str) -> Any:
        if isinstance(position, Position):
            return name
        return next(
            it
            for it in position.moves()
            if str(position.move_name(self.native.interned(it))) == name
        )

    def with_table(self) -> dict[str, Any]:
        is_default = isinstance(self.game, Game) and self.options.get("hash") is None
        return self.options | ({"hash": _PYTHON_HASH} if is_default else {})

    def restored(self, row: dict[str, Any], request: str) -> dict[str, Any]:
        """With a game's own moves in place of their indexes, and its own score for a win."""
        if (moves := self.native.moves) is None:
            return row
        win = None if request == "solve" else getattr(self.game, "_win_score", None)
        for fields in [row, *row.get("moves", [])]:
            fields["pv"] = [moves[int(index)] for index in fields["pv"]]
            for name in ("best_move", "move"):
                if fields.get(name) is not None:
                    fields[name] = moves[int(fields[name])]
            for name in ("score", "lower", "upper"):
                if win is not None and abs(fields.get(name) or 0) > _native.LIMIT:
                    fields[name] = win if fields[name] > 0 else -win
        return row


def trained(game: _native.Subject, options: dict[str, Any]) -> _native.Subject:
    """A game in Python, with the weights that the option `eval` names. That is taken out."""
    return game.trained(os.fspath(path)) if (path := options.pop("eval", None)) else game


def parted(options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options of a bundled game, and the others."""
    own = {name: it for name, it in options.items() if name in GAME_OPTIONS and it is not None}
    return own, {name: it for name, it in options.items() if name not in GAME_OPTIONS}


def for_python(options: Mapping[str, Any], *serial: str) -> dict[str, Any]:
    for name in serial:
        if options.get(name) not in (None, 1):
            raise UsageError(f"{name} must be 1 for a game that is written in Python")
    # The other heuristics need hints that only a game in Rust can give, or several threads.
    names: str | Iterable[str] = options.get("with_") or options.get("with") or ""
    for word in (names if isinstance(names, str) else ",".join(names)).lower().split(","):
        if word.strip() not in ("", "all", "none", "quiescence", "reductions", "countermoves"):
            raise UsageError(
                f"a game in Python cannot use the heuristic {word.strip()!r}; "
                "it can use quiescence, reductions and countermoves"
            )
    return {**options, **dict.fromkeys(serial, 1)}


def after(position: Position | Game, move: Any) -> Position | Game:
    if isinstance(position, Position):
        return position.play(move)
    if not (own := legal(position, move)):
        raise PositionError(f"{move!r} is not a legal move")
    child = position.copy()
    child.play(own[0])
    return child


def legal(position: Game, move: Any) -> list[Any]:
    """The game's own moves that equal `move`, which may have lists for its tuples."""
    moves = position.moves() if position.outcome() is None else ()
    return [it for it in moves if it == _as_tuple(move)]


def _as_tuple(move: Any) -> Any:
    return tuple(map(_as_tuple, move)) if isinstance(move, list) else move
