"""Solving and searching one position."""

import json
from typing import Any

from . import _native
from ._flags import Time
from ._game import Game, rules_of
from ._position import Position
from ._result import Result, result
from ._subject import AnyGame, subject

# A table also keeps its keys alive, and Python's take many times the room of their entries.
_PYTHON_HASH = 32


def solve(
    game: AnyGame,
    position: str | Position | None = None,
    *,
    wld: bool = False,
    all_moves: bool = False,
    time: Time | None = None,
    nodes: int | None = None,
    algorithm: str | None = None,
    threads: int | None = None,
    hash: int | None = None,
    **options: Any,
) -> Result:
    """Finds the exact score and a line of best play.

    Args:
        game: The name of a bundled game, a `Position`, or a `Game`.
        position: With a name, the position. The default is the start.
        wld: Find only whether it is a win, a loss or a draw.
        all_moves: Score every move.
        time: Stop after this many seconds, with the bounds that are proven by then.
        nodes: Stop after this many nodes.
        algorithm: pvs, alphabeta, aspiration, mtdf, negac, sss or dual.
        threads: The default is all cores, and one for a `Game`.
        hash: The size of the table in megabytes. With 0 there is none.
        options: Other flags of `plywise solve`, such as `size="6x5"` or `window=(-4, 4)`.
    """
    options |= dict(wld=wld, all_moves=all_moves, time=time, nodes=nodes, algorithm=algorithm)
    return _analyse("solve", game, position, options | dict(threads=threads, hash=hash))


def search(
    game: AnyGame,
    position: str | Position | None = None,
    *,
    depth: int | None = None,
    time: Time | None = None,
    nodes: int | None = None,
    lines: int | None = None,
    algorithm: str | None = None,
    threads: int | None = None,
    hash: int | None = None,
    **options: Any,
) -> Result:
    """Finds a good move with the game's evaluation. With no limit it takes one second.

    Args:
        game: The name of a bundled game, a `Position`, or a `Game`.
        position: With a name, the position. The default is the start.
        depth: Stop after this depth.
        time: Stop after this many seconds.
        nodes: Stop after this many nodes.
        lines: Score the best so many moves.
        algorithm: pvs, alphabeta, aspiration, mtdf, negac, sss or dual.
        threads: The default is all cores, and one for a `Game`.
        hash: The size of the table in megabytes. With 0 there is none.
        options: Other flags of `plywise search`, such as `no_deepening=True` or `with_="all"`.
    """
    options |= dict(depth=depth, time=time, nodes=nodes, lines=lines, algorithm=algorithm)
    return _analyse("search", game, position, options | dict(threads=threads, hash=hash))


def _analyse(
    command: str, game: AnyGame, position: str | Position | None, options: dict[str, Any]
) -> Result:
    if isinstance(game, Game) and options["hash"] is None:
        options["hash"] = _PYTHON_HASH
    name, text, flags = subject(game, position, options, "threads")
    if not isinstance(game, Game):
        return result(_native.Analysis([command, name, *flags]).answer(text))
    rules = rules_of(game, names_are_indexes=True)
    row = json.loads(rules.answer([command, name, *flags]))
    win = getattr(game, "_win_score", None) if command == "search" else None
    for fields in [row, *row.get("moves", [])]:
        _restore(fields, rules.moves, win)
    return result(row)


def _restore(fields: dict[str, Any], moves: list[Any], win: float | None) -> None:
    """Puts the game's own moves in place of their indexes, and `win` in place of any win."""
    fields["pv"] = [moves[int(index)] for index in fields["pv"]]
    for name in ("best_move", "move"):
        if fields.get(name) is not None:
            fields[name] = moves[int(fields[name])]
    for name in ("score", "lower", "upper"):
        if win is not None and abs(fields.get(name) or 0) > _native.LIMIT:
            fields[name] = win if fields[name] > 0 else -win
