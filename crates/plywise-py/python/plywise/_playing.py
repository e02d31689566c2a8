"""Games against a person, and between two engines."""

import shlex
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from . import _native
from ._command import rows
from ._errors import UsageError
from ._flags import Time, flags
from ._game import Evaluation, Game, rules_of
from ._position import Position
from ._subject import AnyGame, subject

Side: TypeAlias = Mapping[str, Any] | str


def play(
    game: AnyGame,
    position: str | Position | None = None,
    *,
    level: int = 3,
    second: bool = False,
    time: Time = 1,
    **options: Any,
) -> None:
    """Plays a game against you, in a terminal or a notebook. Type `help` for the commands.

    Args:
        game: The name of a bundled game, a `Position`, or a `Game`, whose `str` is its board.
        position: With a name, the position. The default is the start.
        level: From 1, which looks one move ahead, to 5, which plays its best.
        second: Let the engine move first.
        time: The most seconds for the engine's move.
        options: Other flags of `plywise play`.
    """
    options |= dict(level=level, second=second, time=time)
    name, text, words = subject(game, position, options, "threads")
    rules = rules_of(game) if isinstance(game, Game) else None
    terminal = _Terminal()
    streams = (terminal.ask, terminal.show, lambda it: sys.stderr.write(it.decode()))
    _native.run(["play", name, *words, "--", text], rules, streams, True)


class _Terminal:
    """Holds back an unfinished line, which is the prompt of the next `input`."""

    def __init__(self) -> None:
        self.unfinished = b""

    def show(self, text: bytes) -> None:
        lines, newline, self.unfinished = (self.unfinished + text).rpartition(b"\n")
        print((lines + newline).decode(), end="", flush=True)

    def ask(self) -> bytes:
        prompt, self.unfinished = self.unfinished.decode(), b""
        try:
            return input(prompt).encode(errors="replace") + b"\n"
        except EOFError:
            return b""


@dataclass(frozen=True, kw_only=True)
class MatchResult:
    """The result of a match, for the first side. Intervals are of 95%."""

    wins: int
    draws: int
    losses: int
    score: float | None
    """The share of the points. None if every pair of games had a forfeit."""
    score_interval: tuple[float, float] | None = field(repr=False)
    elo: float | None
    """Logistic Elo. None if one side took all the points."""
    elo_interval: tuple[float | None, float | None] | None
    forfeits: tuple[int, int] = field(repr=False)
    """The games that each side lost on time or by a fault."""
    void: int = field(default=0, repr=False)
    """The games of the pairs that had a forfeit. They count in no other figure."""
    accepted: bool | None = field(repr=False)
    """With `sprt`: whether the higher difference is accepted, if the test has ended."""
    games: list[dict[str, Any]] = field(repr=False)
    """For each game its `players`, `result` and `moves`."""


def match(
    game: str | Game,
    first: Side = "",
    second: Side = "",
    *,
    games: int | None = None,
    time: Time | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    **options: Any,
) -> MatchResult:
    """Plays two engines against each other, from random openings that each has from both sides.

    Args:
        game: The name of a bundled game, or the start of a `Game`.
        first: A side's own options, such as `{"depth": 4}`; for a `Game` also
            `{"evaluate": function}`. A `str` is as on the command line, so it can be the command
            of an outside engine.
        second: The other side.
        games: 100 by default.
        time: The seconds for each move. The default is 0.1, with no other limit.
        depth: The depth for each move.
        nodes: The nodes for each move.
        options: Other flags of `plywise match`, such as `seed=1` or `sprt=(0, 20)`.
    """
    if isinstance(game, Position):
        raise TypeError("a match takes the name of a game, and positions in a file of `openings`")
    sides = [_side(game, number, side) for number, side in enumerate((first, second), 1)]
    options |= dict(games=games, time=time, depth=depth, nodes=nodes)
    options |= dict(first=sides[0][0], second=sides[1][0])
    name, _, words = subject(game, None, options, "jobs")
    rules = rules_of(game, [None, *(it[1] for it in sides)]) if isinstance(game, Game) else None
    *played, total = rows(["match", name, "--json", *words], rules)
    fields = {name: total[name] for name in MatchResult.__dataclass_fields__ if name != "games"}
    fields |= {name: tuple(it) for name, it in fields.items() if isinstance(it, list)}
    return MatchResult(**fields, games=played)


def _side(game: str | Game, number: int, side: Side) -> tuple[str, Evaluation | None]:
    if isinstance(side, str) and not (side and isinstance(game, Game)):
        return side, None
    if isinstance(side, str):
        raise UsageError("a side in a game that is written in Python is a dict of options")
    options = {"name": ("first", "second")[number - 1], **side}
    if not isinstance(game, Game):
        return shlex.join(flags(options)), None
    evaluation = options.pop("evaluate", None)
    return shlex.join(
        subject(game, None, options | {"variant": number}, "threads").flags
    ), evaluation
