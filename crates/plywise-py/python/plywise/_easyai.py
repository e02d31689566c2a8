"""The games of easyAI."""

import contextlib
import copy
import io
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, NamedTuple, Self, TypeVar

from ._errors import UnsupportedGameError
from ._game import Game, Outcome

_T = TypeVar("_T")
_MOST_REMEMBERED = 100_000
_PLAYER_FIELDS = {"AI_algo", "name", "move"}


def from_easyai(
    game: Any,
    *,
    key: Callable[[Any], Hashable] | None = None,
    evaluate: Callable[[Any], float] | None = None,
    margins: bool = False,
) -> Game:
    """An easyAI `TwoPlayerGame`, as it stands now. Moves that are lists become tuples.

    Args:
        game: The game. It is not changed.
        key: Identifies a position to the table. Without it there is no table.
        evaluate: A guess at the score for the player to move, in place of the game's `scoring`.
            It scores finished games only if there is no `scoring`.
        margins: Take the score of a finished game as it is. By default only its sign counts, so
            that a win is beyond any evaluation, and the fastest is preferred.

    Raises:
        UnsupportedGameError: The game has other than two players, or no scores.
    """
    players = getattr(game, "players", None)
    if players is not None and len(players) != 2:
        raise UnsupportedGameError(f"the game has {len(players)} players, and not two")
    scoring = getattr(type(game), "scoring", evaluate)
    if scoring is None:
        raise UnsupportedGameError("the game has no `scoring`; give an `evaluate` function")
    kind = _EasyAIWithUndo if hasattr(game, "unmake_move") else _EasyAI
    callbacks = _Callbacks(key, scoring, evaluate, type(game).is_over, margins)
    _refuse_chance(kind(game, callbacks))
    return kind(game, callbacks.remembering()).copy()


class _Callbacks(NamedTuple):
    key: Callable[[Any], Hashable] | None
    scoring: Callable[[Any], float]
    evaluate: Callable[[Any], float] | None
    is_over: Callable[[Any], bool]
    has_margins: bool
    plain: "_Callbacks | None" = None
    """The same without a memory."""

    def remembering(self) -> "_Callbacks":
        if self.key is None:
            return self
        scoring, is_over = _Memory(self.scoring, self.key), _Memory(self.is_over, self.key)
        return self._replace(scoring=scoring, is_over=is_over, plain=self)


class _Memory(Generic[_T]):
    """`scoring` and `is_over` are slow in most games, and the table holds no leaves."""

    def __init__(self, ask: Callable[[Any], _T], key: Callable[[Any], Hashable]) -> None:
        self.ask, self.key = ask, key
        self.known: dict[Hashable, _T] = {}

    def __call__(self, game: Any) -> _T:
        if (identity := self.key(game)) is None:
            return self.ask(game)
        if len(self.known) >= _MOST_REMEMBERED:
            self.known.clear()
        if (identity := (game.current_player, identity)) not in self.known:
            self.known[identity] = self.ask(game)
        return self.known[identity]


def _refuse_chance(game: "_EasyAI") -> None:
    """easyAI does not declare chance, but it shows when the same moves go two ways."""
    lines = []
    for _ in range(4):
        position = game.copy()
        line: list[object] = []
        while len(line) < 8 and position.outcome() is None and (moves := list(position.moves())):
            position.play(moves[len(line) % len(moves)])
            line.append((frozenset(moves), position.evaluate()))
        lines.append(line)
    if any(line != lines[0] for line in lines):
        raise UnsupportedGameError("the game has chance: the same moves lead to other positions")


class _Listed(tuple[Any, ...]):
    """A move that the game gave as a list, and wants back as one."""


def _frozen(move: Any) -> Any:
    return _Listed(map(_frozen, move)) if isinstance(move, list) else move


def _thawed(move: Any) -> Any:
    return list(map(_thawed, move)) if isinstance(move, _Listed) else move


class _EasyAI(Game):
    def __init__(self, game: Any, callbacks: _Callbacks) -> None:
        self.game, self._callbacks = game, callbacks
        self.player = game.current_player - 1
        # As in easyAI, a leaf is only scored. `is_over` would most often repeat that work.
        self._evaluates_endings = callbacks.evaluate is None

    def _adapted(self) -> Any:
        return self.game

    def _for_checking(self) -> Self:
        # The memory trusts the key, and so would hide its faults.
        return type(self)(self.game, self._callbacks.plain or self._callbacks)

    def moves(self) -> Iterable[Hashable]:
        return map(_frozen, self.game.possible_moves())

    def play(self, move: Any) -> None:
        self.game.make_move(_thawed(move))
        self._switch_player()

    def _switch_player(self) -> None:
        self.game.switch_player()
        self.player = self.game.current_player - 1

    def outcome(self) -> Outcome | float | None:
        return self.stalemate() if self._callbacks.is_over(self.game) else None

    def stalemate(self) -> Outcome | float:
        score = self._callbacks.scoring(self.game)
        return score if self._callbacks.has_margins else Outcome(int(score > 0) - int(score < 0))

    def evaluate(self) -> float:
        return (self._callbacks.evaluate or self._callbacks.scoring)(self.game)

    def key(self) -> Hashable:
        return self._callbacks.key(self.game) if self._callbacks.key else None

    def copy(self) -> Self:
        memo: dict[int, Any] = {}
        for player in getattr(self.game, "players", None) or ():
            # A player may hold a game's pieces, but its engine may hold a whole table.
            fields = getattr(player, "__dict__", {})
            memo[id(fields.get("AI_algo"))] = fields.get("AI_algo")
            if type(player).__module__ == "easyAI.Player" and fields.keys() <= _PLAYER_FIELDS:
                # This takes a tenth of the time of a deep copy.
                memo[id(player)] = twin = object.__new__(type(player))
                vars(twin).update(fields)
        game = copy.deepcopy(self.game, memo)
        return type(self)(game, self._callbacks)

    def __str__(self) -> str:
        with contextlib.redirect_stdout(io.StringIO()) as shown:
            getattr(self.game, "show", lambda: print(self.game))()
        return shown.getvalue().strip("\n")


class _EasyAIWithUndo(_EasyAI):
    def undo(self, move: Any) -> None:
        self._switch_player()
        self.game.unmake_move(_thawed(move))
