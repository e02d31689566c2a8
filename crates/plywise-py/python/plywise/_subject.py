"""The three ways to name what is searched: a game and a text, a `Position`, or a `Game`."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from ._errors import UsageError
from ._flags import flags
from ._game import Game
from ._position import Position, conflict, named

AnyGame: TypeAlias = str | Position | Game


class Subject(NamedTuple):
    """A game's name on a command line, its position, and the flags."""

    name: str
    text: str
    flags: list[str]


def subject(
    game: AnyGame, position: str | Position | None, options: Mapping[str, Any], *serial: str
) -> Subject:
    """For a game in Python, each of the `serial` options is 1, as only one thread can call it."""
    if isinstance(game, Game | Position) and position is not None:
        raise TypeError(f"a {type(game).__name__} is a position already; give no other")
    if isinstance(game, Game):
        for name in serial:
            if options.get(name) not in (None, 1):
                raise UsageError(f"{name} must be 1 for a game that is written in Python")
        _refuse_heuristics(options.get("with_") or options.get("with") or "")
        return Subject("game", "", flags({**options, **dict.fromkeys(serial, 1)}))
    name = game.game if isinstance(game, Position) else named(game)
    position = game if isinstance(game, Position) else position
    if not isinstance(position, Position):
        return Subject(name, _text_of("" if position is None else position), flags(options))
    if position.game != name:
        raise UsageError(f"{position!r} is not a position of {name}")
    if cause := conflict(position, options):
        raise UsageError(cause)
    return Subject(name, position.text, flags({**options, **position.options}))


def _refuse_heuristics(names: str | Iterable[str]) -> None:
    """The others need hints that only a game in Rust can give, or several threads."""
    words = (names if isinstance(names, str) else ",".join(names)).lower().split(",")
    for name in map(str.strip, words):
        if name not in ("", "all", "none", "reductions", "countermoves"):
            raise UsageError(
                f"a game in Python cannot use the heuristic {name!r}; "
                "it can use reductions and countermoves"
            )


def _text_of(position: object) -> str:
    if not isinstance(position, str):
        raise TypeError(f"a position is a str or a Position, not {type(position).__name__}")
    return position
