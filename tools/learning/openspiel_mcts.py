"""OpenSpiel's C++ MCTS as a UCI engine, for `match` in the games of this folder."""

import argparse
import random
import sys
from typing import Any

import pyspiel

GAMES = {
    "breakthrough": "breakthrough",
    "hex": "hex(board_size=7)",
    "ultimate": "ultimate_tic_tac_toe",
}


def name_of(game: str, state: Any, action: int) -> str:
    name: str = state.action_to_string(action).rstrip("*")
    # Its first player begins in rows 7 and 8.
    return name.translate(str.maketrans("12345678", "87654321")) if game == "breakthrough" else name


def needs_board(state: Any) -> bool:
    """In its Ultimate tic-tac-toe, a free choice of the board is an action of its own."""
    return bool(state.action_to_string(state.legal_actions()[0]).startswith("Choose"))


def play(game: str, state: Any, name: str) -> None:
    if game != "ultimate":
        state.apply_action(
            next(it for it in state.legal_actions() if name_of(game, state, it) == name)
        )
        return
    if needs_board(state):
        state.apply_action(ord(name[0]) - ord("a"))
    state.apply_action(int(name[1]) - 1)


def choose(game: str, state: Any, seconds: float, exploration: float) -> str:
    def step(state: Any) -> int:
        seed = random.randrange(1 << 30)
        rollouts, policy = pyspiel.RandomRolloutEvaluator(1, seed), pyspiel.ChildSelectionPolicy.UCT
        bot = pyspiel.MCTSBot(
            state.get_game(), rollouts, exploration, 10**9, 1000, True, seed, False, policy, seconds
        )
        return int(bot.step(state))

    if game != "ultimate":
        return name_of(game, state, step(state))
    # Each of the two actions gets the whole time.
    state = state.child(step(state)) if needs_board(state) else state
    cell = step(state)
    return "abcdefghi"[int(state.action_to_string(cell).split()[2][0])] + str(cell + 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--exploration", type=float, default=1.0)
    args = parser.parse_args()
    rules = pyspiel.load_game(GAMES[args.game])
    state, known = rules.new_initial_state(), 0
    for words in map(str.split, sys.stdin):
        match words:
            case ["uci"]:
                print("uciok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["ucinewgame"]:
                state, known = rules.new_initial_state(), 0
            case ["position", "startpos", *moves]:
                for name in moves[1 + known :]:
                    play(args.game, state, name)
                known = len(moves[1:])
            case ["go", "movetime", time]:
                print(
                    "bestmove",
                    choose(args.game, state, int(time) / 1000, args.exploration),
                    flush=True,
                )
            case ["quit"]:
                return


if __name__ == "__main__":
    main()
