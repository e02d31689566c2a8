from collections.abc import Callable, Sequence
from typing import Any, Self, TypeAlias, final

__all__ = [
    "FORMAT",
    "LIMIT",
    "VERSION",
    "Analysis",
    "Item",
    "Items",
    "Pool",
    "Rules",
    "Ticket",
    "games",
    "main",
    "rule_options",
    "run",
]

FORMAT: int
LIMIT: float
VERSION: str

_Place: TypeAlias = tuple[int, str, str | None]
_Source: TypeAlias = Callable[[], bytes]
_Sink: TypeAlias = Callable[[bytes], object]

def games() -> list[str]: ...
def rule_options() -> list[str]: ...
def main(args: Sequence[str]) -> int: ...
def run(
    args: Sequence[str],
    rules: Rules | None,
    streams: tuple[_Source, _Sink, _Sink],
    is_interactive: bool,
) -> int: ...

@final
class Analysis:
    def __new__(cls, args: Sequence[str]) -> Self: ...
    @property
    def threads(self) -> int: ...
    def look(self, text: str, then: str | None) -> str: ...
    def answer(self, text: str) -> str: ...
    def pool(self, engines: int) -> Pool: ...
    def items(self, more: _Source) -> Items: ...
    def fingerprint(self, more: _Source) -> int: ...
    def saved_rows(self, fingerprint: int, items: Sequence[_Place]) -> str: ...

@final
class Item:
    @property
    def place(self) -> _Place: ...
    @property
    def notice(self) -> str | None: ...

@final
class Items:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Item: ...

@final
class Pool:
    def submit(self, text: str) -> Ticket: ...
    def stop(self) -> None: ...

@final
class Ticket:
    def wait(self) -> str: ...

@final
class Rules:
    def __new__(
        cls, start: object, variants: Sequence[object], names_are_indexes: bool
    ) -> Self: ...
    @property
    def moves(self) -> list[Any]: ...
    def answer(self, args: Sequence[str]) -> str: ...
    def check(self, games: int, nodes: int, seed: int) -> tuple[str, str, list[str]] | None: ...
