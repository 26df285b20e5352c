"""How cheap strategies fare against `skirmish`. A yardstick that one added line beats measures nothing."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import powargrid_lab as pl
from benchmarks.timing import Row
from powargrid_lab.engine.maps.map_files import SKIRMISH_MAPS
from powargrid_lab.tools.grading.supplied import lesson_cells

SEED = 2027
GAMES = 24  # for each strategy, on the bundled maps and again on generated ones
FIRST_MAP = 5000  # skirmish was not tuned on these
CHANGES: tuple[dict[str, Any], ...] = (
    {"plants_wanted": 40, "plants_per_turn": 9},
    {"max_claims": 100},
    {"enemy_cost": 200},
    {"own_cost": 1, "empty_cost": 1, "enemy_cost": 1},
)


def strategies() -> Iterator[pl.AI]:
    yield from map(pl.AI, sorted(Path(__file__).with_name("cheap").glob("*.lua")))
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "grower.lua")
        script.write_bytes(dict(lesson_cells("%%lua_ai"))["grower"])
        yield pl.AI(script)
    for change in CHANGES:
        yield pl.AI("skirmish", **change)


def run() -> Iterator[Row]:
    generated = {f"generated {seed}": pl.generate_map(seed) for seed in range(FIRST_MAP, FIRST_MAP + GAMES // 2)}
    for ai in strategies():
        cells, draws = [], 0
        for maps in (SKIRMISH_MAPS, generated):
            runs = pl.tournament({"cheap": ai, "skirmish": "skirmish"}, maps, GAMES // len(maps), SEED, progress=False)
            row = runs.standings().loc["cheap"]
            cells.append(f"{row.score:.0%} ({row.low:.0%} to {row.high:.0%})")
            draws += runs.matches.winner.isna().sum()
        yield f"`{ai.label}`", f"bundled {cells[0]}", f"generated {cells[1]}", f"{draws / (2 * GAMES):.0%} drawn"
