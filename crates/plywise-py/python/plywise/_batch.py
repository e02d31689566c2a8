"""Solving and searching many positions, spread over the cores."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any, Literal, TypeAlias, cast, overload

from . import _native
from ._errors import PositionError
from ._files import Place, places
from ._options import given
from ._position import Position, conflict, named
from ._result import Result, result
from ._subject import Subject

Positions: TypeAlias = Iterable[str | Position] | str | os.PathLike[str] | IO[Any]

# How far the work may run ahead of a slow position. This bounds the memory.
_LOOKAHEAD = 1024


@overload
def solve_many(
    game: str, positions: Positions, *, return_exceptions: Literal[False] = False, **options: Any
) -> Iterator[Result]: ...
@overload
def solve_many(
    game: str, positions: Positions, *, return_exceptions: bool, **options: Any
) -> Iterator[Result | PositionError]: ...
def solve_many(
    game: str, positions: Positions, *, return_exceptions: bool = False, **options: Any
) -> Iterator[Result | PositionError]:
    """Solves positions of a bundled game on all cores, and yields the results in order.

    Args:
        game: The name of the game.
        positions: Any iterable, however long; or the path of a file, or an open file.
        return_exceptions: Yield the `PositionError` of a bad position, and go on.
        options: As for `solve`; and `jobs`, the number of positions to work on at once.
    """
    return _Batch("solve", game, options, return_exceptions).results(positions)


@overload
def search_many(
    game: str, positions: Positions, *, return_exceptions: Literal[False] = False, **options: Any
) -> Iterator[Result]: ...
@overload
def search_many(
    game: str, positions: Positions, *, return_exceptions: bool, **options: Any
) -> Iterator[Result | PositionError]: ...
def search_many(
    game: str, positions: Positions, *, return_exceptions: bool = False, **options: Any
) -> Iterator[Result | PositionError]:
    """As `solve_many`, with the options of `search`."""
    return _Batch("search", game, options, return_exceptions).results(positions)


class _Batch:
    def __init__(
        self, command: str, game: str, options: dict[str, Any], returns_exceptions: bool
    ) -> None:
        self.game, self.options, self.returns_exceptions = named(game), options, returns_exceptions
        subject = Subject(game, None, options)
        self.analysis = _native.Analysis(command, subject.native, given(subject.options))

    def results(self, positions: Positions) -> Iterator[Result | PositionError]:
        failures: list[Exception] = []
        rest = _until_failure(self.places(positions), failures)
        first = list(islice(rest, self.analysis.threads))
        pool = self.analysis.pool(len(first))
        queue: deque[tuple[int, _native.Ticket | str]] = deque()
        try:
            for line, text, error in chain(first, rest):
                queue.append((line, error or pool.submit(text)))
                if len(queue) == _LOOKAHEAD:
                    yield self.collect(*queue.popleft())
            while queue:
                yield self.collect(*queue.popleft())
        finally:
            pool.stop()
        if failures:
            raise failures[0]

    def places(self, positions: Positions) -> Iterator[Place]:
        if isinstance(positions, str | os.PathLike):
            with open(positions, "rb") as file:
                yield from places(self.analysis, file)
        elif hasattr(positions, "read"):
            yield from places(self.analysis, cast(IO[Any], positions))
        else:
            yield from (self.place(*it) for it in enumerate(positions, 1))

    def place(self, line: int, position: object) -> Place:
        if isinstance(position, str):
            return line, position, None if position.strip() else "the line is blank"
        if not isinstance(position, Position):
            return line, "", f"a position is a str or a Position, not {position!r}"
        if position.game != self.game or conflict(position, self.options, needs_all=True):
            return line, "", f"{position!r} has another game or other options than the batch"
        return line, position.text, None

    def collect(self, line: int, ticket: _native.Ticket | str) -> Result | PositionError:
        try:
            if not isinstance(ticket, str):
                return result(ticket.wait(), line)
        except PositionError as cause:
            ticket = str(cause)
        error = PositionError(f"line {line}: {ticket}")
        error.line = line
        if self.returns_exceptions:
            return error
        raise error


def _until_failure(places: Iterator[Place], failures: list[Exception]) -> Iterator[Place]:
    """The input is read ahead, so its error must wait for the results before it."""
    try:
        yield from places
    except Exception as failure:  # noqa: BLE001 (it is raised later)
        failures.append(failure)
