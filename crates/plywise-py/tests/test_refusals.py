"""What is wrong is refused, and never passed over."""

import io

import pytest

import plywise
from games import Nim


def test_an_empty_text_among_positions_is_not_the_start():
    found = list(plywise.solve_many("tictactoe", ["b2", "", " "], return_exceptions=True))
    assert [str(it) for it in found[1:]] == [f"line {n}: the line is blank" for n in (2, 3)]
    with pytest.raises(plywise.PositionError, match="no position"):
        list(plywise.solve_many("tictactoe", io.StringIO("# nothing")))


@pytest.mark.parametrize("value", [False, None, True, 1])
def test_a_misspelt_keyword_is_refused_whatever_its_value(value):
    with pytest.raises(plywise.UsageError, match="all_mvoes"):
        plywise.solve("tictactoe", all_mvoes=value)


@pytest.mark.parametrize("name", ["null-move", "futility", "shortlist", "extensions"])
def test_a_heuristic_that_a_python_game_cannot_supply_is_refused(name):
    with pytest.raises(plywise.UsageError, match=name):
        plywise.search(Nim([2, 3]), depth=2, with_=["reductions", name])
    assert plywise.search(Nim([2, 3]), depth=5, with_="reductions").best_move == (1, 1)


@pytest.mark.parametrize("game", ["kalah", Nim([2, 3])])
def test_a_side_s_error_shows_no_command_line(game):
    with pytest.raises(plywise.UsageError, match="second side.*dept") as refusal:
        plywise.match(game, {"depth": 1}, {"dept": 2})
    assert not any(mark in str(refusal.value) for mark in ("--", "name=", "variant"))


def test_a_picture_never_replaces_its_tree(tmp_path):
    path = tmp_path / "tree.txt"
    path.write_text("[1, 2]")
    with pytest.raises(plywise.UsageError, match="is the input"):
        plywise.explain(path, svg=path)
    trace = plywise.explain(path, svg=tmp_path / "tree.svg")
    assert (path.read_text(), (tmp_path / "tree.svg").read_text()) == ("[1, 2]", trace.svg)
