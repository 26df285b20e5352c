"""Grading a made-up class of 100, beside a plain tournament of the same games."""

import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

import powargrid_lab as pl
from benchmarks.timing import Row
from powargrid_lab.players.ladder import LADDER

BROKEN = {
    "syntax.lua": b"function turn( end",
    "no_turn.lua": b"x = 1",
    "empty.lua": b"",
    "raises.lua": b"function turn() error('oops') end",
    "hog.lua": b"function turn() local s = 'x' while true do s = s .. s end end",
    "stuck_loading.lua": b"while true do end",
    "no_module.lua": b"require 'missing'",
    "torn.zip": b"PK",
    "other.rar": b"Rar!",
}


def make_class(folder: Path) -> None:
    example = pl.AI("daft_wullie").script.files["daft_wullie.lua"]
    for number in range(90):
        source = example.replace(b"default = 20", b"default = %d" % (number + 2))
        if number % 3:
            (folder / f"student {number}.lua").write_bytes(source)
        else:
            with zipfile.ZipFile(folder / f"student {number}.zip", "w") as archive:
                archive.writestr("work/main.lua", source)
    for name, data in BROKEN.items():
        (folder / name).write_bytes(data)
    with zipfile.ZipFile(folder / "escapes.zip", "w") as archive:
        archive.writestr("../main.lua", example)


def run() -> Iterator[Row]:
    pl.tournament(["random", "daft_wullie"], games=20, progress=False)  # starts the workers
    with tempfile.TemporaryDirectory() as home:
        (folder := Path(home, "class")).mkdir()
        make_class(folder)
        seconds = []
        for _ in range(2):
            start = time.perf_counter()
            book = pl.grade(folder, progress=False)
            seconds.append(time.perf_counter() - start)
        entrants = list(pl.load(book.folder / "ladder").plan.entrants.values())
        start = time.perf_counter()
        runs = pl.tournament(entrants[: -len(LADDER)], games=2, against=entrants[-len(LADDER) :], progress=False)
        plain = time.perf_counter() - start
    what = f"grading {len(book.table)} submissions, {book.table.problem.count()} of them broken"
    yield what, f"{seconds[0]:.1f} s", f"its {len(runs):,} games alone, {plain:.1f} s", f"{seconds[0] / plain:.2f}×"
    yield "the same again, with nothing changed", f"{seconds[1]:.1f} s", "", f"{seconds[1] / plain:.2f}×"
