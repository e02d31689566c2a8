"""The Python package against easyAI, against the binary, and on a local cluster."""

import argparse
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import plywise


def in_turns(contenders: Mapping[str, Callable[[], object]], turns: int = 5) -> None:
    """Prints each one's median time, and the first one's over it."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(turns):
        for name, work in contenders.items():
            started = time.perf_counter()
            work()
            times[name].append(time.perf_counter() - started)
    ours = statistics.median(next(iter(times.values())))
    for name, taken in times.items():
        median = statistics.median(taken)
        print(f"{name:34} {median:8.3f} s  ratio {ours / median:.2f}")


def easyai() -> None:
    from easyAI import AI_Player, Negamax, TranspositionTable
    from easyAI.games import ConnectFour

    def key(game: Any) -> bytes:
        return bytes(game.board.tobytes())

    ConnectFour.ttentry = key

    def compare(moves: list[int]) -> None:
        game = ConnectFour([AI_Player(None), AI_Player(None)])
        for move in moves:
            game.play_move(move)
        print("after", moves)
        in_turns(
            {
                "plywise": lambda: plywise.search(plywise.from_easyai(game, key=key), depth=8),
                "Negamax with a table": lambda: Negamax(8, tt=TranspositionTable())(game.copy()),
            }
        )

    for plies in range(0, 8, 2):
        compare(random.Random(plies).choices(range(7), k=plies))


def native(binary: str, file: str) -> None:
    command = [binary, "solve", "othello", "--file", file, "--threads", "1", "--check"]

    def package() -> None:
        assert all(it.agrees for it in plywise.solve_many("othello", file, threads=1, check=True))

    in_turns({"package": package, "binary": lambda: run(*command)})


def interrupt() -> None:
    def press() -> None:
        pressed.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    pressed: list[float] = []
    delays = []
    for _ in range(20):
        threading.Timer(0.3, press).start()
        try:
            plywise.solve("othello")
        except KeyboardInterrupt:
            while is_busy():
                pass
            delays.append(time.perf_counter() - pressed[-1])
    print(f"from Ctrl-C until the threads are idle: at most {max(delays) * 1000:.0f} ms")


def is_busy() -> bool:
    before = time.process_time()
    time.sleep(0.005)
    return time.process_time() - before > 0.001


def cluster(binary: str, count: str = "100000", empties: str = "16") -> None:
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "positions.txt")
        with file.open("w") as lines:
            for _ in range(int(count) // 20):
                position = wander(plywise.Position("othello"), 54 - int(empties), dice)
                lines.writelines(wander(position, 6, dice).text + "\n" for _ in range(20))
        dask = [sys.executable, "-m", "plywise.dask", "othello", "--workers", "2"]
        own = [binary, "solve", "othello", "--threads", "2"]
        outputs = (f"{folder}/{number}" for number in range(100))
        in_turns(
            {
                "two workers": lambda: run(*dask, "--file", str(file), "--output", next(outputs)),
                "two threads": lambda: run(*own, "--file", str(file), "--output", next(outputs)),
            },
            turns=1,
        )


def wander(position: plywise.Position, moves: int, dice: random.Random) -> plywise.Position:
    for _ in range(moves):
        position = position if position.is_over else position.play(dice.choice(position.moves))
    return position


def run(*words: str) -> None:
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    benchmarks: list[Callable[..., None]] = [easyai, native, interrupt, cluster]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=[it.__name__ for it in benchmarks])
    parser.add_argument("words", nargs="*", help="native: BINARY FILE; cluster: BINARY [COUNT]")
    args = parser.parse_args()
    next(it for it in benchmarks if it.__name__ == args.benchmark)(*args.words)
