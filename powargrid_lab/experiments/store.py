"""The store: a folder in which every finished match is kept, under a key for all that fixed it."""

import json
import shutil
import tempfile
import time
import warnings
import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from powargrid_lab.errors import FileError
from powargrid_lab.experiments.outcomes import Moves, Summary
from powargrid_lab.files import replacing
from powargrid_lab.play.saving import check_version, reading

FORMAT, VERSION = "powargrid store", 1
HEAD, GAMES, LOCK = "run.json", "games", ".lock"
FLUSH_SECONDS = 1, 30  # at first, and at most: a long run writes fewer, larger files
FLUSH_MATCHES = 500

_TEXT = pa.string()
SCHEMA = pa.schema(
    {"key": _TEXT, "winner": pa.int8(), "reason": _TEXT, "rounds": pa.int32(), "game": _TEXT}
    | {"fault_0": _TEXT, "fault_1": _TEXT, "error": _TEXT, "codes": pa.list_(pa.list_(pa.int32()))}
    | {"instructions": pa.list_(pa.int64()), "faults": pa.list_(_TEXT), "log": pa.large_binary()}
)


class Store:
    """With no path, the folder is temporary and lasts as long as this object."""

    def __init__(self, path: str | PathLike[str] | None) -> None:
        self.temporary = path is None
        if path is None:
            path = tempfile.mkdtemp(prefix="powargrid-")
            weakref.finalize(self, shutil.rmtree, path, ignore_errors=True)
        self.path = Path(path).expanduser().absolute()
        self.summaries: dict[str, Summary] = {}
        self._part_of: dict[str, Path] = {}
        self._unwritten: dict[str, Moves] = {}
        self._began = self._flushed = time.monotonic()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keep other runs out. The system lets go of the lock if this process is killed."""
        with reading(self.path, "store"):
            if (self.path / HEAD).exists():
                self.read_head()
            elif self.path.exists() and not (self.path / GAMES).is_dir() and any(self.path.glob("[!.]*")):
                raise FileError(f"{self.path} has other files in it. Give a new or empty folder as the store.")
            (self.path / GAMES).mkdir(parents=True, exist_ok=True)
            lock = FileLock(self.path / LOCK, timeout=0)
            try:
                lock.acquire()
            except Timeout:
                raise FileError(f"Another run is using the store {self.path}. Wait, or use another.") from None
        try:
            for leftover in self.path.glob("**/.*.partial"):
                if leftover.parent in (self.path, self.path / GAMES):
                    leftover.unlink()
            self.scan(set_aside=True)
            yield
        finally:
            lock.release()

    def scan(self, set_aside: bool = False) -> None:
        """Read the summaries of the matches on disk. A file is named after its hash, which shows up damage."""
        for part in sorted(set((self.path / GAMES).glob("*.parquet")) - set(self._part_of.values())):
            with reading(part, "part of a store"):
                data = part.read_bytes()
                if _name(data) == part.name:
                    table = pq.ParquetFile(pa.BufferReader(data)).read(["key", *Summary._fields])
                    for key, *summary in zip(*table.to_pydict().values(), strict=True):
                        if key not in self.summaries:
                            self.summaries[key], self._part_of[key] = Summary(*summary), part
                elif set_aside:
                    part.rename(part.with_name(f"_{part.name}.damaged"))
                    warnings.warn(
                        f"{part} is damaged. It is set aside, and its matches are played again.", stacklevel=2
                    )
                else:
                    raise FileError(f"{part} is damaged or cut short. Run the tournament again to replay its matches.")

    def add(self, key: str, summary: Summary, moves: Moves) -> None:
        self._unwritten[key] = moves
        self.summaries[key] = summary

    def flush_if_due(self) -> None:
        now, (least, most) = time.monotonic(), FLUSH_SECONDS
        if len(self._unwritten) >= FLUSH_MATCHES or now - self._flushed > min(most, least + (now - self._began) / 100):
            self.flush()

    def flush(self) -> None:
        """Write what has been added. If that fails, it can still be read from this object."""
        rows = [(key, *self.summaries[key], *moves) for key, moves in self._unwritten.items() if key in self.summaries]
        if rows:
            sink = pa.BufferOutputStream()
            pq.write_table(pa.table(list(zip(*rows, strict=True)), schema=SCHEMA), sink, compression="zstd")
            data = sink.getvalue().to_pybytes()
            part = self.path / GAMES / _name(data)
            with replacing(part) as file:
                file.write(data)
            self._part_of.update((row[0], part) for row in rows)
            self._unwritten = {}
        self._flushed = time.monotonic()

    def moves(self, keys: Iterable[str]) -> Iterator[tuple[str, Moves]]:
        """The moves of some matches, in no set order. Only the files that hold them are read, one at a time."""
        wanted = defaultdict(set)
        for key in keys:
            if key in self._unwritten:
                yield key, self._unwritten[key]
            else:
                wanted[self._part_of[key]].add(key)
        for part, some in wanted.items():
            with reading(part, "part of a store"), pq.ParquetFile(part) as file:
                table = file.read(["key", *Moves._fields])
            table = table.filter([key in some for key in table["key"].to_pylist()])
            for key, *moves in zip(*table.to_pydict().values(), strict=True):
                yield key, Moves(*moves)

    def read_head(self) -> dict[str, Any]:
        with reading(self.path / HEAD, "store's description"):
            head: dict[str, Any] = json.loads((self.path / HEAD).read_bytes())
            check_version(self.path, head, FORMAT, VERSION)
            return head

    def publish(self, head: Mapping[str, Any], tables: Mapping[str, pd.DataFrame]) -> None:
        """Describe the latest run, and write its tables for other programs to read."""
        if self.temporary:
            return
        for name, table in tables.items():
            with replacing(self.path / f"{name}.parquet") as file:
                table.to_parquet(file, index=False)
        with replacing(self.path / HEAD) as file:
            file.write(json.dumps({"format": FORMAT, "version": VERSION, **head}).encode())


def _name(data: bytes) -> str:
    return f"{sha256(data).hexdigest()[:24]}.parquet"
