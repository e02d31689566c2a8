"""The games of OpenSpiel."""

import random
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Self

from ._errors import UnsupportedGameError
from ._game import Game, Outcome


def from_openspiel(
    state: Any,
    *,
    key: Callable[[Any], Hashable] | None = None,
    evaluate: Callable[[Any], float] | None = None,
) -> Game:
    """An OpenSpiel state. Moves are its actions, and scores are its returns.

    The game's greatest return counts as a win, so the fastest way to it is preferred.

    Args:
        state: The state. It is not changed.
        key: Identifies a state to the table. Without it there is no table. `str` is not a sound
            key in general, since the text may leave out the history that the rules depend on.
        evaluate: A guess at the return of the state's current player. The default is 0.

    Raises:
        UnsupportedGameError: The game has chance, hidden information, simultaneous moves, other
            than two players, or returns that do not add up to zero.
    """
    game = state.get_game()
    kind = game.get_type()
    reasons = {
        f"has {game.num_players()} players, and not two": game.num_players() != 2,
        "has chance": kind.chance_mode.name != "DETERMINISTIC",
        "has hidden information": kind.information.name != "PERFECT_INFORMATION",
        "has simultaneous moves": kind.dynamics.name != "SEQUENTIAL",
        "is not zero-sum": kind.utility.name != "ZERO_SUM",
    }
    if found := [reason for reason, holds in reasons.items() if holds]:
        raise UnsupportedGameError(f"{kind.short_name} {'; it '.join(found)}")
    history = state.full_history()
    last_mover = history[-1].player if history else 1
    player = 1 - last_mover if state.is_terminal() else state.current_player()
    adapter = _OpenSpielWithTensor if kind.provides_observation_tensor else _OpenSpiel
    return adapter(state.clone(), player, key, evaluate, game.max_utility())


class _OpenSpiel(Game):
    def __init__(
        self,
        state: Any,
        player: int,
        key: Callable[[Any], Hashable] | None,
        evaluate: Callable[[Any], float] | None,
        win_score: float,
    ) -> None:
        self.state, self.player, self._key, self._evaluate = state, player, key, evaluate
        self._win_score = win_score

    def _adapted(self) -> Any:
        return self.state

    def moves(self) -> Iterable[Hashable]:
        return list(self.state.legal_actions())

    def play(self, move: Any) -> None:
        self.state.apply_action(move)
        self.player = 1 - self.player if self.state.is_terminal() else self.state.current_player()

    def outcome(self) -> Outcome | float | None:
        if not self.state.is_terminal():
            return None
        score: float = self.state.player_return(self.player)
        return {self._win_score: Outcome.WIN, -self._win_score: Outcome.LOSS}.get(score, score)

    def evaluate(self) -> float:
        return self._evaluate(self.state) if self._evaluate else 0

    def _name(self) -> str:
        return str(self.state.get_game())

    def key(self) -> Hashable:
        return self._key(self.state) if self._key else None

    def copy(self) -> Self:
        state = self.state.clone()
        return type(self)(state, self.player, self._key, self._evaluate, self._win_score)

    def move_name(self, move: Any) -> str:
        return str(self.state.action_to_string(move))

    def __str__(self) -> str:
        return str(self.state)


class _OpenSpielWithTensor(_OpenSpiel):
    def features(self) -> Iterable[bool]:
        game, tensor = self.state.get_game(), self.state.observation_tensor(self.player)
        if (name := str(game)) not in _STEPS:
            _STEPS[name] = _steps(game)
        return [it > step for step in _STEPS[name] for it in tensor]


_STEPS: dict[str, list[float]] = {}


def _steps(game: Any) -> list[float]:
    """Up to 16 thresholds between the numbers that the tensor holds in some random games."""
    dice, seen = random.Random(0), {0.0, 1.0}
    for _ in range(10):
        state = game.new_initial_state()
        while not state.is_terminal():
            seen.update(state.observation_tensor(state.current_player()))
            state.apply_action(dice.choice(state.legal_actions()))
    steps = sorted(seen)[:-1]
    return steps[:: -(-len(steps) // 16)]
