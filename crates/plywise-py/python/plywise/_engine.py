"""An engine that lasts from move to move."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from . import _native
from ._errors import UsageError
from ._game import Game
from ._options import Time, given
from ._position import GAME_OPTIONS, Position
from ._result import Result, result
from ._subject import AnyGame, Subject, after

Progress: TypeAlias = Callable[[Result], object]
Where: TypeAlias = str | Position | Game | None


class Engine:
    """A game, its history and a table, which each search leaves to the next.

    Its `solve` and `search` take the limits of the functions of those names. They work on
    the present position, or on another `position` of the same game. Their `progress` is called
    with a `Result` after each depth, and at least once a second.

    Args:
        game: The name of a bundled game, a `Position`, or a `Game`, of which it keeps a copy.
        position: With a name, the position. The default is the start.
        options: `threads`, `hash`, `eval`, `with_`, `without`, and the game's own, such as `size`.
            For `choose` also `level`, `seed` and `algorithm`.

    >>> engine = Engine("tictactoe", "b2")
    >>> engine.play(engine.choose(clock=60, increment=1).best_move)
    >>> engine.solve().outcome
    'draw'
    """

    def __init__(self, game: AnyGame, position: str | Position | None = None, **options: Any):
        self._subject = Subject(game, position, options, "threads", keeps_moves=True)
        self._native = _native.Engine(self._subject.native, given(self._subject.with_table()))
        self._history = [self._subject.position()]
        self._busy = threading.Lock()

    @property
    def position(self) -> Any:
        """The present `Position`, or a copy of the `Game`."""
        present = self._history[-1]
        return present.copy() if isinstance(present, Game) else present

    def play(self, move: Any) -> None:
        """Plays `move`. Raises `PositionError` if that is not legal."""
        self._history.append(after(self._history[-1], move))

    def undo(self) -> None:
        """Takes back the last `play`."""
        if len(self._history) == 1:
            raise UsageError("there is no move to take back")
        self._history.pop()

    def solve(
        self, position: Where = None, *, progress: Progress | None = None, **options: Any
    ) -> Result:
        """Finds the exact score and a line of best play."""
        return self._ask("solve", position, progress, options)

    def search(
        self, position: Where = None, *, progress: Progress | None = None, **options: Any
    ) -> Result:
        """Finds a good move and its score. With no limit it takes one second."""
        return self._ask("search", position, progress, options)

    def choose(
        self,
        position: Where = None,
        *,
        clock: Time | None = None,
        increment: Time | None = None,
        moves_to_go: int | None = None,
        progress: Progress | None = None,
        **options: Any,
    ) -> Result:
        """As `search`, but takes no more time than the move needs.

        Args:
            clock: The seconds that the player has left. The engine decides how many to use.
            increment: What is added to them after each move.
            moves_to_go: The moves, this one included, until the clock is filled again.
        """
        options |= dict(clock=clock, increment=increment, moves_to_go=moves_to_go)
        return self._ask("choose", position, progress, options)

    def cancel(self) -> None:
        """Ends the search that is under way, which returns what it has found so far.

        Call it from `progress`, or from any thread.
        """
        self._native.cancel()

    def clear(self) -> None:
        """Empties the table."""
        with self._alone():
            self._native.clear()

    def _ask(
        self, request: str, position: Where, progress: Progress | None, options: dict[str, Any]
    ) -> Result:
        def found(row: dict[str, Any]) -> Result:
            return result(self._subject.restored(row, request))

        for name in ("threads", "hash", "with_", "without", *GAME_OPTIONS):
            if name in options:
                raise UsageError(f"{name} is for the whole engine; give it to Engine(...)")
        where = self._subject.located(self._history[-1] if position is None else position)
        report = (lambda row: progress(found(row))) if progress else None
        with self._alone():
            return found(
                self._native.ask(request, where, given(options, "clock", "increment"), report)
            )

    @contextmanager
    def _alone(self) -> Iterator[None]:
        if not self._busy.acquire(blocking=False):
            raise UsageError("the engine is searching; it does one thing at a time")
        try:
            yield
        finally:
            self._busy.release()
