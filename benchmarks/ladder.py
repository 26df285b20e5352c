"""Each step of the ladder, and the grades that no work at all earns."""

import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import powargrid_lab as pl
from benchmarks.timing import Row
from powargrid_lab.engine.maps.map_files import SKIRMISH_MAPS
from powargrid_lab.players.ladder import LEVELS
from powargrid_lab.tools.grading.supplied import lesson_cells
from powargrid_lab.util import bundled

SEED = 2027
GAMES = 24  # for each step, on the bundled maps and again on generated ones
FIRST_MAP = 5100  # the AIs were not tuned on these


def steps() -> Iterator[Row]:
    generated = {f"generated {seed}": pl.generate_map(seed) for seed in range(FIRST_MAP, FIRST_MAP + GAMES // 2)}
    for lower, upper in pairwise(LEVELS):
        cells = []
        for maps in (SKIRMISH_MAPS, generated):
            runs = pl.tournament([upper, lower], maps, GAMES // len(maps), SEED, workers=1, progress=False)
            row = runs.standings().loc[upper]
            cells.append(f"{row.score:.0%} ({row.low:.0%} to {row.high:.0%})")
        what = f"`{LEVELS[upper].name}` against `{LEVELS[lower].name}`"
        yield what, f"bundled {cells[0]}", f"generated {cells[1]}", f"{2 * GAMES} games"


def grades() -> Iterator[Row]:
    sources = {"empty": b"function turn() end", "lesson 6": dict(lesson_cells("%%lua_ai"))["grower"]}
    sources |= {name: (bundled.AI_SCRIPTS / f"{name}.lua").read_bytes() for name in ("daft_wullie", "champion")}
    with tempfile.TemporaryDirectory() as home:
        (folder := Path(home, "class")).mkdir()
        for name, source in sources.items():
            (folder / f"{name}.lua").write_bytes(source)
        for row in pl.grade(folder, workers=1, progress=False).table.itertuples():
            yield f"the grade of {row.student}", f"{row.score:.2f}", "", f"{row.games} games"


def run() -> Iterator[Row]:
    yield from steps()
    yield from grades()
