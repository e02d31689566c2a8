"""Every claim of a result is true, in any game, under any options and after any stop.

`PLYWISE_CASES=100000 pytest -k every_claim` is the long run.
"""

import functools
import os
import random
from dataclasses import dataclass, replace

import pytest

import plywise
from games import ALGORITHMS
from plywise import Outcome

WIN = 1000


@dataclass
class Web(plywise.Game):
    """A token on a random graph, with extra turns. A room's second visit is a draw."""

    seed: int
    rooms: int
    has_scores: bool
    has_cycles: bool
    keys: str
    trail: tuple = (0,)

    def roll(self, sides, what):
        return hash((self.seed, self.trail[-1], what)) % 10007 % sides

    @property
    def player(self):
        return self.roll(2, 0)

    def moves(self):
        first = 0 if self.has_cycles else self.trail[-1] + 1
        return sorted({first + self.roll(min(self.rooms - first, 9), 10 + n) for n in range(3)})

    def play(self, room):
        self.trail += (room,)

    def copy(self):
        return replace(self)

    def outcome(self):
        if self.trail[-1] < self.rooms - 3:
            return None
        return self.roll(19, 1) - 9 if self.has_scores else list(Outcome)[self.roll(3, 1)]

    def evaluate(self):
        return self.roll(19, 2) - 9

    def is_repeated(self):
        return self.trail[-1] in self.trail[:-1]

    def key(self):
        room = self.trail[-1]
        return {"none": None, "exact": room, "hashed": (plywise.Hashed(room), 0)}[self.keys]


def after(game, move):
    return replace(game, trail=(*game.trail, move))


def oracle(start):
    """What a move is worth, by plain minimax over whole histories."""

    @functools.cache
    def value(room, seen):
        game = replace(start, trail=(*seen, room))
        if (outcome := game.outcome()) is not None:
            return WIN * outcome.value if isinstance(outcome, Outcome) else outcome
        return 0 if room in seen else max(worth(game, move) for move in game.moves())

    def worth(game, move):
        found = value(move, frozenset(game.trail if game.has_cycles else ()))
        found *= 1 if after(game, move).player == game.player else -1
        return found - sign(found) if abs(found) > WIN / 2 else found

    return worth


def sign(number):
    return (number > 0) - (number < 0)


def draw_case(dice):
    has_cycles = dice.random() < 0.5
    rooms = dice.randint(5, 9) if has_cycles else dice.randint(5, 30)
    keys = dice.choice(["none", "exact", "hashed"])
    game = Web(dice.randrange(10**9), rooms, dice.random() < 0.5, has_cycles, keys)
    for _ in range(dice.randrange(3)):
        later = after(game, dice.choice(game.moves()))
        game = later if later.outcome() is None and not later.is_repeated() else game
    low = dice.randint(-9, 9)
    options = dict(
        algorithm=dice.choice(ALGORITHMS),
        window=dice.choice([None, None, (low, low + dice.randint(1, 5))]),
        no_deepening=dice.random() < 0.3,
        hash=dice.choice([0, 1]),
        nodes=dice.choice([None, dice.randrange(2 ** dice.randrange(10))]),
        **dice.choice([{}, {"lines": 2}, {"all_moves": True}]),
    )
    goal = dice.choice([{}, {}, {"wld": True}, {"depth": dice.randrange(9)}])
    return game, options | goal


def judge(claims, value, game, options, worth):
    is_decided = abs(value) > WIN / 2
    assert claims.outcome in (None, ["draw", "win", "loss"][sign(value)])
    assert claims.plies is None or is_decided and claims.plies == WIN - abs(value)
    assert claims.within is None or is_decided and claims.within >= WIN - abs(value)
    if "depth" in options and is_decided:
        return
    written = sign(value) if is_decided or "wld" in options else value
    assert claims.lower is None or claims.lower <= written
    assert claims.upper is None or claims.upper >= written
    assert "depth" in options or claims.score in (None, written)
    is_exact = claims.plies is not None or game.has_scores and claims.lower == claims.upper == value
    for ply, move in enumerate(claims.pv):
        assert move in game.moves()
        if ply and is_exact and "wld" not in options:
            assert worth(game, move) == max(worth(game, it) for it in game.moves())
        game = after(game, move)


def test_every_claim_is_true():
    for seed in range(int(os.environ.get("PLYWISE_CASES", "1500"))):
        game, options = draw_case(random.Random(seed))
        worth = oracle(game)
        values = {move: worth(game, move) for move in game.moves()}
        value, is_search = max(values.values()), "depth" in options
        found = (plywise.search if is_search else plywise.solve)(game, **options)
        try:
            judge(found, value, game, options, worth)
            assert found.outcome is None or sign(values[found.best_move]) == sign(value)
            assert found.proof != "hashed" or (game.keys == "hashed" and not found.exact)
            assert is_search or options["nodes"] is not None or found.score is not None
            for it in found.moves or []:
                assert it.pv[0] == it.move
                judge(it, values[it.move], game, options, worth)
        except AssertionError as failure:
            failure.add_note(f"case {seed}: {game} {options} {vars(found)} {values}")
            raise


@dataclass
class Tree(plywise.Game):
    node: object
    player: int = 0

    def moves(self):
        return range(len(self.node))

    def play(self, move):
        self.node, self.player = self.node[move], 1 - self.player

    def outcome(self):
        return None if isinstance(self.node, list) else self.node


@pytest.mark.parametrize("nodes", range(12))
def test_a_bound_among_the_wins_is_not_written_as_a_score(nodes):
    found = plywise.solve(Tree([[8, 9], [2, 3]]), algorithm="sss", nodes=nodes)
    assert (found.lower or 8) <= 8 <= (found.upper or 8) and found.score in (None, 8)


def test_a_hashed_key_is_never_exact():
    results = [plywise.solve(Web(1, 30, True, False, keys)) for keys in ("exact", "hashed")]
    assert [(it.proof, it.exact) for it in results] == [("exact", True), ("hashed", False)]
    assert results[0].score == results[1].score
