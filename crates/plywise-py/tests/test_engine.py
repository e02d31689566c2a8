"""`Engine`, and the requests that take whole games."""

import threading
import time
from dataclasses import dataclass

import pytest

import plywise
from games import Maze, Nim, Noughts, minimax, value_of

ENDGAME = "226744515337"


def test_a_game_through_one_engine_takes_fewer_nodes_and_has_the_same_values():
    engine, kept, fresh = plywise.Engine(Noughts()), 0, 0
    while (position := engine.position).outcome() is None and list(position.moves()):
        found, alone = engine.solve(), plywise.solve(position)
        assert found.score == alone.score == value_of(position, found.best_move)
        kept, fresh = kept + found.nodes, fresh + alone.nodes
        engine.play(found.best_move)
    assert kept < fresh


def test_the_table_lasts_until_it_is_cleared():
    engine = plywise.Engine("connect4", ENDGAME, threads=1)
    first, again = engine.solve(), engine.solve()
    engine.clear()
    assert (first.score, again.score, first.best_move) == (7, 7, "4")
    assert again.nodes * 10 < first.nodes == engine.solve().nodes


def test_moves_are_played_and_taken_back():
    engine = plywise.Engine("connect4", "1122", size="5x4")
    engine.play(3)
    engine.play("3")
    assert engine.position == plywise.Position("connect4", "112233", size="5x4")
    assert engine.search(depth=1).best_move == "4"
    with pytest.raises(plywise.PositionError):
        engine.play("6")
    engine.undo()
    engine.undo()
    with pytest.raises(plywise.UsageError, match="no move"):
        engine.undo()
    with pytest.raises(plywise.UsageError, match="size"):
        engine.solve(plywise.Position("connect4", "1122"))
    with pytest.raises(plywise.PositionError, match="not a legal"):
        plywise.Engine(Nim([1])).play((0, 2))


def test_any_position_of_the_game_can_be_asked_about():
    engine = plywise.Engine(Maze(3))
    for room in range(6):
        assert engine.solve(Maze(3, 1, room)).score == minimax(Maze(3, 1, room))
    with pytest.raises(TypeError, match="Maze"):
        engine.solve(Nim([1]))


@pytest.mark.parametrize("game", ["othello", Nim([9, 10, 11, 12, 13, 14])])
def test_a_search_reports_and_is_cancelled_from_another_thread(game):
    engine, heard, has_begun = plywise.Engine(game), [], threading.Event()

    def hear(so_far):
        heard.append((threading.current_thread(), so_far))
        with pytest.raises(plywise.UsageError, match="searching"):
            engine.clear()
        has_begun.set()

    threading.Thread(target=lambda: (has_begun.wait(), engine.cancel())).start()
    found = engine.solve(progress=hear)
    assert (found.stop, found.score, heard[0][1].stop) == ("interrupted", None, "running")
    assert {thread for thread, _ in heard} == {threading.current_thread()}
    engine.play(found.best_move)
    assert engine.search(depth=2).stop == "depth"


@pytest.mark.parametrize("game", ["tictactoe", Noughts()])
def test_an_exception_in_progress_reaches_the_caller_and_spoils_nothing(game):
    engine = plywise.Engine(game)
    with pytest.raises(ZeroDivisionError):
        engine.search(depth=8, progress=lambda _: 1 / 0)
    assert engine.solve().outcome == "draw"


def test_a_clock_is_shared_out_over_the_moves():
    engine = plywise.Engine("chess")
    found = engine.choose(clock=4, increment=0.01)
    assert found.stop == "time" and found.best_move in engine.position.moves
    assert engine.choose("7k/8/8/8/8/8/6q1/7K w - - 0 1", clock=1e6).best_move == "h1g2"
    with pytest.raises(plywise.UsageError, match="^increment needs clock$"):
        engine.choose(increment=1)


def test_perft_has_the_known_counts():
    assert [plywise.perft("chess", depth) for depth in range(4)] == [1, 20, 400, 8902]
    assert plywise.perft(Noughts(), 6) == plywise.perft("tictactoe", 6) == 54720


def test_a_review_finds_the_losing_move(tmp_path):
    own = plywise.review(Noughts(), [4, 1, 0, 8, 6], depth=9)
    assert (own.turning_point, own.moves[1].move, own.moves[1].loss) == (2, 1, 1)
    assert own.moves[1].best_move in (0, 2, 6, 8) and own.svg.startswith("<svg")
    (tmp_path / "games").write_text("b2 b1 a1\nb2 a1\n")
    many = plywise.review_many("tictactoe", tmp_path / "games", depth=9)
    assert [it.turning_point for it in many] == [2, None]
    for moves in ("b2 b1 a1", ["b2", "b1", "a1"]):
        assert plywise.review("tictactoe", moves, depth=9).moves == many[0].moves


@dataclass
class Grab(plywise.Game):
    """Each takes the coin at one end of a row, and large ones are noisy."""

    coins: list
    lead: int = 0
    player: int = 0

    def moves(self):
        return (0, -1)

    def play(self, end):
        self.lead, self.player = -self.lead - self.coins.pop(end), 1 - self.player

    def outcome(self):
        return None if self.coins else self.lead

    def evaluate(self):
        return self.lead


class Noisy(Grab):
    def noisy_moves(self):
        return [end for end in (0, -1) if self.coins[end] > 9]


class Bounded(Grab):
    def bounds(self):
        return self.lead - sum(self.coins), self.lead + sum(self.coins)


def test_noisy_moves_are_tried_past_the_depth():
    found = [plywise.search(kind([2, 50, 1, 1, 1]), depth=1) for kind in (Grab, Noisy)]
    assert [(it.best_move, it.score) for it in found] == [(0, 2), (-1, 1)]


def test_bounds_save_nodes_and_wrong_ones_are_found():
    coins = [90, 1, 2, 1, 3, 1, 2, 1, 1, 2, 1, 30]
    plain, bounded = (plywise.solve(kind(coins)) for kind in (Grab, Bounded))
    assert plain.score == bounded.score == minimax(Grab(coins)) and bounded.nodes < plain.nodes
    plywise.check(Bounded(coins))
    tight = type("Tight", (Grab,), {"bounds": lambda self: (None, self.lead)})
    with pytest.raises(plywise.ConformanceError):
        plywise.check(tight(coins))
    with pytest.raises(ValueError, match="bounds must return"):
        plywise.solve(type("Odd", (Grab,), {"bounds": lambda _: 3})(coins))


@pytest.mark.parametrize("game", ["tictactoe", Noughts()])
def test_a_function_is_a_side_of_a_match(game):
    def first_move(position):
        return position.moves[0] if game == "tictactoe" else next(position.moves())

    def perfect(position):
        return plywise.solve(position, threads=1, hash=1).best_move

    options = dict(games=12, random_moves=1, depth=9)
    even = plywise.match(game, perfect, {}, **options)
    assert (even.draws, even.void) == (12, 0)
    weak = plywise.match(game, {}, {"choose": first_move, "name": "a"}, **options)
    assert weak.wins > 6 and weak.losses == 0 and weak.games[0]["players"] == ["first", "a"]
    with pytest.raises(ZeroDivisionError):
        plywise.match(game, lambda _: 1 / 0, **options)
    with pytest.warns(plywise.PlywiseWarning, match="z9"):
        assert plywise.match(game, lambda _: "z9", **options).forfeits == (12, 0)
    late = {"choose": lambda it: time.sleep(0.2) or first_move(it), "time": 0.01}
    with pytest.warns(plywise.PlywiseWarning, match="time"):
        assert plywise.match(game, late, games=2, random_moves=1, depth=1).forfeits == (2, 0)


def test_a_review_from_a_position_has_only_the_moves_after_it():
    found = plywise.review(plywise.Position("connect4", "4453"), [3, "6"], depth=2)
    assert [(it.ply, it.move) for it in found.moves] == [(1, "3"), (2, "6")]


@dataclass(frozen=True, repr=False)
class Take:
    stones: int


class Pile(Nim):
    """Its moves are named by their addresses."""

    def moves(self):
        return [Take(stones) for _, stones in super().moves()]

    def play(self, move):
        super().play((0, move.stones))


def test_moves_need_no_names_of_their_own_but_may_not_share_one():
    assert plywise.review(Pile([3]), [Take(1)], depth=3).moves[0].best_move == Take(3)
    result = plywise.match(Pile([5]), lambda it: it.moves()[0], depth=5, games=2, random_moves=0)
    assert (result.losses, result.void) == (2, 0)
    with pytest.raises(plywise.ConformanceError, match="two moves are named"):
        plywise.check(type("Same", (Nim,), {"move_name": lambda *_: "take"})([2]))


def test_a_misplaced_argument_is_told_where_it_belongs():
    engine = plywise.Engine("tictactoe")
    with pytest.raises(plywise.UsageError, match="give it to Engine"):
        engine.search(threads=1)
    with pytest.raises(TypeError, match="a side is"):
        plywise.match("tictactoe", engine)
    with pytest.raises(plywise.UsageError, match="limit"):
        plywise.perft("tictactoe", 600)
