"""The measurements of training and of levels that are made from Python."""

import argparse
import random
import tempfile
from pathlib import Path

import pyspiel

import plywise


def openspiel() -> None:
    """An OpenSpiel game that is trained, against the same search untrained."""
    rules = pyspiel.load_game("breakthrough(rows=6,columns=6)")
    game = plywise.from_openspiel(rules.new_initial_state())
    with tempfile.TemporaryDirectory() as folder:
        training = plywise.train(game, Path(folder) / "weights", time=150)
        # With no algorithm named, the untrained side would play by Monte Carlo search.
        sides = {"eval": training}, {"algorithm": "pvs"}
        print(plywise.match(game, *sides, time=0.03, games=200, random_moves=2))


def beginner() -> None:
    """Level 1 in Connect Four, against a player that only takes a win or blocks one."""
    dice = random.Random(0)

    def wins(position: plywise.Position) -> list[str]:
        return [it for it in position.moves if (position.play(it).score or 0) < 0]

    def choose(position: plywise.Position) -> str:
        safe = [it for it in position.moves if not wins(position.play(it))]
        return dice.choice(wins(position) or safe or position.moves)

    print(plywise.match("connect4", {"level": 1}, choose, time=10, games=200, random_moves=2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measurement", choices=["openspiel", "beginner"])
    {"openspiel": openspiel, "beginner": beginner}[parser.parse_args().measurement]()
