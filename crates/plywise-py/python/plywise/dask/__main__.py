"""`python -m plywise.dask`."""

import argparse
import sys
import warnings
from typing import Any

from . import solve_file

_EPILOG = """Other flags are those of `plywise solve`, such as --wld, --check or --size 6x5.
Run the same command again to finish a job that was stopped."""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m plywise.dask",
        description="Solve a file of positions on a Dask cluster.",
        epilog=_EPILOG,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("game")
    add("--file", required=True, help="the positions: a path or an fsspec URL")
    add("--output", required=True, metavar="FOLDER", help="for the shards and results.jsonl")
    add("--scheduler", dest="client", metavar="ADDRESS", help="default: a new local cluster")
    add("--workers", type=int, metavar="N", help="its processes; default: one for each core")
    add("--shard-size", type=int, default=1000, metavar="N", help="default: 1000 positions")
    add("--search", action="store_true", help="search, within --depth, --time or --nodes")
    return parser


def _options(parser: argparse.ArgumentParser, words: list[str]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    waiting = None
    for word in words:
        if word.startswith("--"):
            name, equals, value = word[2:].partition("=")
            options[name], waiting = (value, None) if equals else (True, name)
        elif waiting:
            options[waiting], waiting = word, None
        else:
            parser.error(f"unexpected argument {word}")
    return options


def main() -> int:
    parser = _parser()
    args, others = parser.parse_known_args()
    warnings.formatwarning = lambda message, *_, **__: f"{message}\n"
    try:
        summary = solve_file(**vars(args), **_options(parser, others))
    except Exception as error:  # noqa: BLE001 (Python would exit with 1, which means a difference)
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("interrupted; the same command goes on from here", file=sys.stderr)
        return 130
    print(f"{summary.positions} positions and {summary.bad_lines} bad lines: {summary.results}")
    return 2 if summary.bad_lines else 1 if summary.differences else 0


if __name__ == "__main__":
    sys.exit(main())
