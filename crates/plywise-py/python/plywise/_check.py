"""The conformance check."""

import re

from . import _native
from ._errors import ConformanceError
from ._game import Game, hooks_of


def check(game: Game, *, games: int = 50, nodes: int = 2000, seed: int = 0) -> None:
    """Looks for mistakes in the rules and the optional methods, by seeded random play.

    Args:
        game: The position to play from.
        games: The number of random games.
        nodes: What may be spent in each on true values. More reach further from its end.
        seed: Decides the games.

    Raises:
        ConformanceError: The first mistake, with the moves that lead to it.
    """
    if not isinstance(game, Game):
        raise TypeError(f"expected a plywise.Game, not {type(game).__name__}")
    game = game._for_checking()
    if fault := _native.Subject.of_game(game, hooks_of(game), False).check(games, nodes, seed):
        kind, message, moves = fault
        raise ConformanceError(message, re.sub("(?<=.)(?=[A-Z])", "_", kind).lower(), moves)
