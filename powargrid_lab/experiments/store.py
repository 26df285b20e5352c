"""The store: a folder in which every finished match is kept, under a key for all that fixed it."""

import json
import os
import shutil
import stat
import tempfile
import time
import warnings
import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from powargrid_lab.errors import FileError
from powargrid_lab.experiments import provenance
from powargrid_lab.experiments.outcomes import Moves, Summary
from powargrid_lab.experiments.provenance import Provenance
from powargrid_lab.play.saving import check_version, reading
from powargrid_lab.util.files import PARTIAL, replace_all, replacing, writing_to

FORMAT, VERSION = "powargrid store", 2
HEAD, GAMES, LOCK = "run.json", "games", ".lock"
TABLES = "matches.parquet", "results.parquet"
PART = "[0-9a-f]" * 24 + ".parquet"  # a glob for the files of matches; any other file in `games` is left alone
FLUSH_SECONDS = 1, 30  # at first, and at most: a long run writes fewer, larger files
FLUSH_MATCHES = 500

_TEXT = pa.string()
SCHEMA = pa.schema(
    {"key": _TEXT, "winner": pa.int8(), "reason": _TEXT, "rounds": pa.int32(), "game": _TEXT}
    | {"fault_0": _TEXT, "fault_1": _TEXT, "error": _TEXT, "codes": pa.list_(pa.list_(pa.int32()))}
    | {"instructions": pa.list_(pa.int64()), "faults": pa.list_(_TEXT), "log": pa.large_binary()}
)


class Store:
    """A folder of finished matches. If the disk is full, new matches are kept in memory.

    With no path, the folder is temporary and lasts as long as this object.
    """

    def __init__(self, path: str | PathLike[str] | None) -> None:
        self.temporary = path is None
        self._in_memory = False
        if path is None:
            try:
                path = tempfile.mkdtemp(prefix="powargrid-")
                weakref.finalize(self, shutil.rmtree, path, ignore_errors=True)
            except OSError:
                path, self._in_memory = os.devnull, True
        self.path = Path(path).expanduser().absolute()
        self.summaries: dict[str, Summary] = {}
        self.history: list[Provenance] = []  # the runs that were made here, oldest first
        self._this_run: Provenance | None = None  # until it has joined the history
        self._part_of: dict[str, Path] = {}
        self._unwritten: dict[str, Moves] = {}
        self._began = self._flushed = time.monotonic()

    def __getstate__(self) -> dict[str, object]:
        """A copy of a temporary store takes the matches along, since the folder goes when the original does."""
        if not self.temporary:
            return vars(self)
        return vars(self) | {"_in_memory": True, "_part_of": {}, "_unwritten": dict(self.moves(self.summaries))}

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keep other runs out. The system lets go of the lock if this process is killed."""
        if self.temporary:
            self.history.append(provenance.now())
            yield
            return
        with reading(self.path, "store"):
            if (self.path / HEAD).exists():
                self.read_head()
            else:
                _check_free(self.path)
        with writing_to(self.path):
            (self.path / GAMES).mkdir(parents=True, exist_ok=True)
            (self.path / LOCK).touch()  # so that the umask decides its mode, as it does for the other files
            lock = FileLock(self.path / LOCK, timeout=0, mode=stat.S_IMODE((self.path / LOCK).stat().st_mode))
            try:
                lock.acquire()
            except Timeout:
                raise FileError(f"Another run is using the store {self.path}. Wait, or use another.") from None
        try:
            with writing_to(self.path):
                for leftover in (*self.path.glob(PARTIAL), *(self.path / GAMES).glob(PARTIAL)):
                    leftover.unlink()
            self.scan(set_aside=True)
            self._this_run = provenance.now()
            if not self.history or self.history[-1].call != self._this_run.call:
                self._record_this_run()
            yield
        finally:
            lock.release()

    def _record_this_run(self) -> None:
        """A repeated call is recorded only once it plays a match, so the date stays that of the results."""
        if self._this_run:
            self.history.append(self._this_run)
            self._this_run = None

    def scan(self, set_aside: bool = False) -> None:
        """Read the summaries of the matches on disk. A file is named after its hash, which shows up damage."""
        for part in sorted(set((self.path / GAMES).glob(PART)) - set(self._part_of.values())):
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
        self._record_this_run()
        self._unwritten[key] = moves
        self.summaries[key] = summary

    def flush_if_due(self) -> None:
        now, (least, most) = time.monotonic(), FLUSH_SECONDS
        if len(self._unwritten) >= FLUSH_MATCHES or now - self._flushed > min(most, least + (now - self._began) / 100):
            self.flush()

    def flush(self) -> None:
        """Write what has been added. If that fails, it can still be read from this object."""
        if not self._in_memory:
            try:
                self._write_part()
            except FileError:
                if not self.temporary:
                    raise
                self._in_memory = True
        self._flushed = time.monotonic()

    def _write_part(self) -> None:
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
        """Read `run.json`, and take the store's `history` from it."""
        with reading(self.path / HEAD, "store's description"):
            head: dict[str, Any] = json.loads((self.path / HEAD).read_bytes())
            check_version(self.path, head, FORMAT, VERSION)
            self.history = [Provenance(**made) for made in head.get("history", [])]
            return head

    def publish(self, head: Mapping[str, object], tables: Mapping[str, pd.DataFrame]) -> None:
        """Describe the latest run, and write its tables for other programs to read."""
        if self.temporary:
            return
        history = [asdict(made) for made in self.history]
        contents = {HEAD: json.dumps({"format": FORMAT, "version": VERSION, "history": history, **head}).encode()}
        contents |= {f"{name}.parquet": table.to_parquet(index=False) for name, table in tables.items()}
        replace_all({self.path / name: data for name, data in contents.items()})


def _check_free(folder: Path) -> None:
    """Refuse a folder with no `run.json`, unless it is empty or a run was stopped there before it wrote one."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise FileError(f"{folder} is a file. Give a new or empty folder as the store.")
    games, lock = folder / GAMES, folder / LOCK
    # A run begins with `games`, an empty lock and empty tables. Any others of those names are somebody else's.
    others = [folder / name for name in TABLES if os.path.lexists(folder / name) and not _is_blank(folder / name)]
    if lock.exists() and lock.stat().st_size:
        others.append(lock)
    if not any(games.glob(PART)):
        usual = (GAMES, *TABLES) if games.is_dir() else ()
        others += [path for path in folder.glob("[!.]*") if path.name not in usual]
        others += games.glob("[!._]*")
    if others:
        example = min(others).relative_to(folder)
        raise FileError(f"{folder} has other files in it, such as {example}. Give a new or empty folder as the store.")


def _is_blank(table: Path) -> bool:
    """Whether this is one of our tables as a run first writes it, with no rows."""
    try:
        with pq.ParquetFile(table) as file:
            return file.metadata.num_rows == 0 and "match_id" in file.schema_arrow.names
    except (OSError, pa.ArrowException):
        return False


def _name(data: bytes) -> str:
    return f"{sha256(data).hexdigest()[:24]}.parquet"
