"""The bundled games, and the command."""

import io
import itertools
import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from datetime import timedelta
from pathlib import Path

import pytest

import plywise
from plywise import Position, PositionError, UsageError

OTHELLO = "c4e3f5e6f6c5c3c6d3d2e2b3e1f4f3f2f1c2b1g3g4d6g5h4h5h3h2h6h7g6b4a3b5g2f7f8"


def test_solve_gives_the_known_score_and_move():
    found = plywise.solve("othello", OTHELLO)
    assert (found.score, found.best_move, found.pv[0], found.exact) == (-2, "c7", "c7", True)
    assert repr(found) == "Result(score=-2, outcome='loss', best_move='c7', exact=True)"
    assert pickle.loads(pickle.dumps(found)) == found


def test_options_reach_the_engine():
    assert plywise.solve("connect4", "226744515337", wld=True, algorithm="NegaC*").score == 1
    assert plywise.solve("connect4", size="4x4", window=(-3, 3), threads=1).score == 0
    moves = plywise.solve("tictactoe", "b2", all_moves=True).moves
    assert {it.move for it in moves if it.score == 0} == {"a1", "c1", "a3", "c3"}
    assert plywise.solve("connect4", "112233 17", check=True).agrees is False


def test_search_finds_a_mate():
    found = plywise.search("chess", "f3 e5 g4", depth=3, with_="all")
    assert (found.best_move, found.outcome, found.plies) == ("d8h4", "win", 1)


@pytest.mark.parametrize("time", [0.02, "20ms", timedelta(milliseconds=20)])
def test_a_solve_that_runs_out_of_time_has_bounds(time):
    found = plywise.solve("othello", time=time)
    assert (found.score, found.stop, found.lower, found.upper) == (None, "time", -64, 64)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: plywise.solve("connect4", "4444444"), PositionError, "column 4 is full"),
        (lambda: plywise.solve("go"), UsageError, "there are othello"),
        (lambda: plywise.solve("kalah", size=3), UsageError, "kalah has no option size"),
        (lambda: plywise.solve("kalah", deepth=3), UsageError, "no option deepth$"),
        (lambda: plywise.solve("kalah", file="x"), UsageError, "there is no option file"),
        (lambda: plywise.search("kalah", depth=999), UsageError, "999.*depth"),
        (lambda: plywise.search("kalah", time=-1), UsageError, "time must be"),
        (lambda: plywise.solve("kalah", hash=10**9), UsageError, "more than this machine's"),
        (lambda: plywise.solve("connect4", 4453), TypeError, "not int"),
        (lambda: plywise.solve("connect4", 0), TypeError, "not int"),
        (lambda: plywise.solve([1, 2]), TypeError, "not list"),
        (lambda: plywise.solve("chess", Position("kalah")), UsageError, "not a position of chess"),
        (lambda: plywise.solve(Position("connect4"), size="4x4"), UsageError, "not made with size"),
        (lambda: plywise.solve(Position("gomoku", size=5), size=6), UsageError, "not made with"),
        (lambda: Position("tictactoe", "b2").play("b2"), PositionError, "not legal"),
    ],
)
def test_bad_arguments_raise_their_own_exceptions(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


@pytest.mark.parametrize(
    ("game", "depth", "count"),
    [("othello", 4, 244), ("chess", 2, 400), ("connect4", 3, 343), ("tictactoe", 3, 504)],
)
def test_positions_list_and_play_the_moves_of_perft(game, depth, count):
    level = [Position(game)]
    for _ in range(depth):
        level = [position.play(move) for position in level for move in position.moves]
    assert len(set(level)) == count


@pytest.mark.parametrize(
    "position",
    [
        Position("othello", "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X"),
        Position("connect4", "1122", size="5x4"),
        Position("kalah", "3"),
        Position("gomoku", "X:a1,b1,c1 O:a2,b2,c3 X", size=5),
        Position("chess", "7k/8/6K1/8/8/8/8/R7 w - - 0 1"),
    ],
    ids=lambda it: it.game,
)
def test_a_position_pickles_all_along_a_game(position):
    while not position.is_over:
        copy = pickle.loads(pickle.dumps(position))
        assert (copy, str(copy), copy.moves) == (position, str(position), position.moves)
        assert eval(repr(position)) == position
        position = position.play(plywise.search(position, depth=2).best_move)
    assert (position.moves, position.score) == ((), plywise.solve(position).score)


def test_a_batch_keeps_its_order_and_is_lazy():
    positions = ["112233", Position("connect4", "55466554422442623"), "226744515337"]
    results = itertools.islice(plywise.solve_many("connect4", itertools.cycle(positions)), 1500)
    assert [(it.line, it.score) for it in results] == list(enumerate([18, 0, 7] * 500, 1))
    [found] = plywise.search_many("chess", ["f3 e5 g4"], depth=2)
    assert found.best_move == "d8h4"
    assert list(plywise.solve_many("connect4", [])) == []


def test_a_bad_position_in_a_batch_is_raised_or_returned():
    positions = ["112233", "8", Position("connect4", size="4x4"), "4455"]
    with pytest.raises(PositionError, match="line 2"):
        list(plywise.solve_many("connect4", positions))
    results = list(plywise.solve_many("connect4", positions, return_exceptions=True))
    assert [it.line for it in results if isinstance(it, PositionError)] == [2, 3]
    assert results[3].score == 18
    boards = [Position("connect4"), Position("connect4", size="4x4")]
    usual, small = plywise.solve_many("connect4", boards, size="4x4", return_exceptions=True)
    assert (type(usual), small.score) == (PositionError, 0)


def test_a_batch_loses_no_result_before_a_fault_in_its_input():
    def positions():
        yield from ["112233", float("nan"), "\n", "# a note", "4455"]
        raise OSError("the source is gone")

    found = []
    with pytest.raises(OSError, match="gone"):
        for result in plywise.solve_many("connect4", positions(), return_exceptions=True):
            found.append(getattr(result, "score", result.line))
    assert found == [18, 2, 3, 4, 18]


def test_anything_with_read_is_a_file_and_a_count_may_be_a_float():
    with tempfile.NamedTemporaryFile("w+") as file:
        file.write("112233\n\n# a note\n")
        file.seek(0)
        assert [it.score for it in plywise.solve_many("connect4", file, nodes=1e6)] == [18]


def test_a_file_is_read_as_the_command_reads_it(tmp_path):
    text, path = 'name;moves\r\n"a";112233\r\n\r\n# note\r\nb;55466554422442623', tmp_path / "a.csv"
    path.write_text(text, encoding="utf-16", newline="")
    for source in [path, str(path), io.StringIO(text), io.BytesIO(path.read_bytes())]:
        with pytest.warns(plywise.PlywiseWarning, match="line 1: skipped as a header"):
            found = [(it.line, it.score) for it in plywise.solve_many("connect4", source)]
        assert found == [(2, 18), (5, 0)]


@pytest.mark.parametrize(
    "endless",
    [
        lambda: plywise.solve("othello"),
        lambda: plywise.search("chess", time=1000),
        lambda: list(plywise.solve_many("othello", ["f5", "d3", "c4"])),
        lambda: plywise.match("chess", time=1000),
    ],
)
def test_another_thread_runs_during_a_search_and_its_ctrl_c_ends_it(endless):
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    assert plywise.solve("connect4", "112233").score == 18


@pytest.mark.parametrize(
    "program", [[Path(sys.executable).with_name("plywise")], [sys.executable, "-m", "plywise"]]
)
def test_the_command_is_installed(program):
    def run(position):
        words = [*program, "solve", "connect4", position, "--json"]
        return subprocess.run(words, capture_output=True, check=False)

    assert json.loads(run("112233").stdout)["score"] == 18
    assert run("8").returncode == 2


def test_the_stubs_match_the_native_module(tmp_path):
    words = [sys.executable, "-m", "mypy.stubtest", "plywise._native"]
    subprocess.run(words, cwd=tmp_path, check=True)
