"""The output folder: a manifest, a file for each finished shard, and then the results."""

import json
import os
import re
import uuid
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import fsspec
from fsspec import AbstractFileSystem
from fsspec.implementations.local import LocalFileSystem

from .. import _native
from .._errors import UsageError

_MANIFEST = "manifest.json"
_RESULTS = "results.jsonl"
_UNFINISHED = ".part"


class Folder:
    def __init__(self, url: str, storage_options: Mapping[str, Any]) -> None:
        self.url = url.rstrip("/")
        self._files, self._root = fsspec.url_to_fs(self.url, **storage_options)

    @property
    def results_url(self) -> str:
        return f"{self.url}/{_RESULTS}"

    def claim(self, fingerprint: int, shard_size: int) -> int:
        """Takes a new folder, or one of the same job, and gives the size of its shards."""
        self._files.makedirs(self._root, exist_ok=True)
        # An object store has no empty folders.
        paths = self._files.ls(self._root, detail=False) if self._files.exists(self._root) else []
        leftovers = [path for path in paths if _is_leftover(path.rsplit("/", 1)[-1])]
        wanted = {"format": _native.FORMAT, "job": f"{fingerprint:016x}", "shard_size": shard_size}
        if self._has(_MANIFEST):
            shard_size = self._shard_size_if(wanted)
        elif len(paths) > len(leftovers):
            raise UsageError(f"{self.url} holds other files; name a new or an empty folder")
        else:
            self._write(_MANIFEST, [json.dumps(wanted).encode() + b"\n"])
        for path in leftovers:
            self._files.rm_file(path)
        return shard_size

    def _shard_size_if(self, wanted: Mapping[str, Any]) -> int:
        try:
            found = json.loads(self._files.cat_file(self._path(_MANIFEST)))
            version, job, size = found["format"], found["job"], int(found["shard_size"])
        except (ValueError, KeyError, TypeError):
            raise UsageError(f"{self.url} has a {_MANIFEST} that is not of this program") from None
        if version != wanted["format"]:
            raise UsageError(f"{self.url} has format {version}, which needs a later plywise")
        if job != wanted["job"]:
            raise UsageError(
                f"{self.url} was made from other input or options; it is left as it is"
            )
        return size

    def read_shard(self, index: int) -> list[str]:
        """The rows that it has, each with its newline unless a bad copy has cut it short."""
        name = _shard_name(index)
        rows = self._files.cat_file(self._path(name)) if self._has(name) else b""
        return [row.decode(errors="replace") for row in rows.splitlines(keepends=True)]

    def set_aside(self, index: int, rows: Iterable[str], engine: str) -> None:
        """Keeps a shard as it was before `engine` redid some of its rows."""
        name = f"{_shard_name(index)}.before-{engine}"
        if not self._has(name):
            self._write(name, map(str.encode, rows))

    def write_shard(self, index: int, rows: str) -> None:
        self._write(_shard_name(index), [rows.encode()])

    def read_shards(self, count: int) -> Iterator[bytes]:
        return (self._files.cat_file(self._path(_shard_name(index))) for index in range(count))

    def write_results(self, shards: Iterable[bytes]) -> None:
        self._write(_RESULTS, shards)

    def _write(self, name: str, chunks: Iterable[bytes]) -> None:
        """A file gets its name only when it is whole."""
        unfinished = self._path(f".{uuid.uuid4().hex}{_UNFINISHED}")
        with self._files.open(unfinished, "wb") as file:
            for chunk in chunks:
                file.write(chunk)
            # Without this, a power cut can leave a renamed file empty.
            if isinstance(self._files, LocalFileSystem):
                file.flush()
                os.fsync(file.fileno())
        # fsspec's own `mv` takes a name with [ or * for a pattern.
        if type(self._files).mv is AbstractFileSystem.mv:
            self._files.cp_file(unfinished, self._path(name))
            self._files.rm_file(unfinished)
        else:
            self._files.mv(unfinished, self._path(name))

    def _has(self, name: str) -> bool:
        return bool(self._files.exists(self._path(name)))

    def _path(self, name: str) -> str:
        return f"{self._root}/{name}"


def _shard_name(index: int) -> str:
    return f"shard-{index:08}.jsonl"


def _is_leftover(name: str) -> bool:
    return re.fullmatch(rf"\.[0-9a-f]{{32}}\{_UNFINISHED}", name) is not None
