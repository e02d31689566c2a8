"""Learning an evaluation, and playing at a level."""

import pyspiel
import pytest

import plywise
from games import Nim, Noughts


class Described(Noughts):
    def features(self):
        return [cell == who for who in (self.player, 1 - self.player) for cell in self.cells]

    def symmetries(self):
        mirrored = [self.cells[at + 2 - at % 3 * 2] for at in range(9)]
        return [Described(mirrored, self.player).features()]

    def evaluate(self):
        return 0


def test_a_game_in_python_learns_to_beat_its_untrained_self(tmp_path):
    plywise.check(Described())
    heard = []
    training = plywise.train(Described(), tmp_path / "weights", games=2000, progress=heard.append)
    assert heard == training.checkpoints and heard[-1]["games"] == 2000 and training.elo > 100
    result = plywise.match(Described(), {"eval": training}, {}, depth=1, games=18, random_moves=1)
    assert result.score > 0.75  # The untrained side scores 0.5 against itself.
    assert plywise.solve(Described(), eval=training).outcome == "draw"
    with pytest.raises(plywise.UsageError, match="for Described, and not for Nim"):
        plywise.search(Nim([1]), eval=training)
    with pytest.raises(plywise.UsageError, match="exists"):
        plywise.train(Described(), training, games=1)
    resumed = plywise.train(Described(), training, games=2100, resume=True)
    assert [it["games"] for it in resumed.checkpoints[-2:]] == [2000, 2100]


def test_a_training_that_would_leave_no_weights_is_refused(tmp_path):
    with pytest.raises(plywise.UsageError, match="only one result"):
        plywise.train(Described(), tmp_path / "a", games=8, svg=tmp_path / "a")
    with pytest.raises(plywise.UsageError, match="no time"):
        plywise.train(Described(), tmp_path / "a", time=0)


def test_faulty_features_are_found(tmp_path):
    ragged = type("Ragged", (Noughts,), {"features": lambda it: [True for _ in it.moves()]})
    with pytest.raises(plywise.ConformanceError, match="groups of features"):
        plywise.check(ragged())
    numbers = type("Numbers", (Noughts,), {"features": lambda it: [3, 4]})
    with pytest.raises(ValueError, match="True or False"):
        plywise.train(numbers(), tmp_path / "a")
    with pytest.raises(plywise.UsageError, match="no `features`"):
        plywise.train(Nim([3]), tmp_path / "a")


@pytest.mark.parametrize("name", ["hex(board_size=3)", "mancala"])
def test_an_openspiel_game_is_described_by_its_tensor(name, tmp_path):
    game = plywise.from_openspiel(pyspiel.load_game(name).new_initial_state())
    plywise.check(game, games=2, nodes=50)
    training = plywise.train(game, tmp_path / "weights", games=300)
    result = plywise.match(game, {"eval": training}, {}, depth=1, games=16, random_moves=2)
    assert result.score > 0.6


def test_a_bundled_game_is_trained_and_played_at_a_level(tmp_path):
    training = plywise.train("connect4", tmp_path / "weights", games=500, size="5x4")
    engine = plywise.Engine("connect4", "112233", size="5x4", eval=training, level=9)
    assert engine.choose().best_move == "4" and training.svg.startswith("<svg")
    chosen = [plywise.Engine("chess").choose(level=1, seed=seed).best_move for seed in (1, 1, 2, 3)]
    assert chosen[0] == chosen[1] and len(set(chosen)) > 1
