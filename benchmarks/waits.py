"""What people wait for, on a usual match and on large ones."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

import powargrid_lab as pl
from benchmarks.timing import Row
from powargrid_lab.players.ai import define

TABLES = ("actions", "events", "decisions", "terms", "searches", "turns", "pieces", "console")
BOARD = "import powargrid_lab as pl; match = pl.Match('isle', ['skirmish'] * 2, 1); match._repr_mimebundle_()"
SEARCHES = """local paths, astar, ailib = require "paths", require "astar", require "ailib"
function turn()
  local me = Game.GetMe()
  local from, to = ailib.findPieces("plant", me), ailib.findEnemyPieces("plant")
  for _ = 1, 5 do %s end
end"""


def timed(work: Callable[[], object], repeats: int = 3) -> str:
    samples = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        samples.append(time.perf_counter() - start)
    median = statistics.median(samples)
    return f"{median:.1f} s" if median >= 1 else f"{median * 1000:.{1 if median < 0.01 else 0}f} ms"


def python(*arguments: str, **environment: str) -> None:
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=os.environ | environment)


def eight_players() -> pl.Map:
    corners = [(4, 4), (31, 2), (58, 4), (60, 31), (58, 59), (31, 61), (4, 59), (2, 31)]
    players = [{"plants": [[x, y], [x + 1, y]]} for x, y in corners]
    return pl.Map.from_dict({"name": "eight", "grid": "\n".join(["." * 64] * 64), "players": players})


def scrub(match: pl.Match) -> None:
    """Visit 20 turns all over the match, as dragging the slider does."""
    controller, turns = match.controller(), len(match.cursor.record.turns)
    for part in range(20):
        controller.moment = (7 * part % 20) * turns // 20
    controller.close()


def under_way(board: pl.Map, ai: str) -> pl.Match:
    """A match in which every seat has loaded its script."""
    match = pl.Match(board, [ai] * len(board.seats))
    for _ in board.seats:
        match.step_turn()
    return match


def features(board: pl.Map, folder: Path) -> dict[str, str]:
    def play() -> pl.Match:
        return pl.Match(board, ["skirmish"] * len(board.seats), seed=1).play(progress=False)

    match, path = play(), folder / "game.pgr"
    decision = match.decisions.query("kind == 'plant'").decision.iloc[0]
    return {
        "turns in the match": str(len(match.turns)),
        "play it": timed(play),
        "save it": timed(lambda: match.save(path)),
        "open it": timed(lambda: pl.load(path)),
        "open it and build all its tables": timed(lambda: [getattr(m, t) for m in [pl.load(path)] for t in TABLES]),
        "still picture": timed(match._repr_mimebundle_),
        "heatmap": timed(lambda: match.heatmap()._repr_png_()),
        "scrub to 20 turns": timed(lambda: scrub(match)),
        "export the page": timed(match.to_html),
        "fork at the last turn, and play it": timed(lambda: match.fork((len(match.cursor.record.turns) - 1, 0)).play()),
        "review": timed(lambda: match.review(0)),
        "regret map, 2 candidates × 4 games": timed(
            lambda: pl.RegretMap(match, decision, 2, 4, workers=1, progress=False), 1
        ),
        "a turn of five searches by `paths.find`": timed(under_way(board, "fast").step_turn),
        "the same by `astar.find`, in pure Lua": timed(under_way(board, "slow").step_turn),
    }


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield "first ever board, compiling", timed(lambda: python("-c", BOARD, NUMBA_CACHE_DIR=folder), 1), "", ""
        yield (
            "first ever match after that",
            timed(lambda: python("-m", "powargrid_lab", "play", NUMBA_CACHE_DIR=folder), 1),
            "",
            "",
        )
        python("-m", "powargrid_lab", "play")
        yield "new kernel to first board", timed(lambda: python("-c", BOARD)), "", ""
        yield "`powargrid play`", timed(lambda: python("-m", "powargrid_lab", "play")), "", ""
        match = pl.Match("isle", ["skirmish"] * 2, seed=1)
        yield "the first step, which starts the sandboxes", timed(lambda: match.step_turn().step(), 1), "", ""
        match.play().heatmap()._repr_png_(), match.decisions, match.controller()
        held = sum(p.memory_full_info().pss for p in (psutil.Process(), *psutil.Process().children()))
        yield "memory for one student", f"{held / 2**20:.0f} MB", "", ""

        define("fast", SEARCHES % "paths.find {from = from, to = to, costs = {own = 1, empty = 3, enemy = 3}}")
        define("slow", SEARCHES % "astar.find(from, to, function(tile) return tile.owner == me and 1 or 3 end)")
        boards = (pl.load_map("pit"), pl.generate_map(7, 64, 64), eight_players())
        columns = [features(board, Path(folder)) for board in boards]
        yield "", "**`pit`**", "**64×64**", "**64×64, eight players**"
        for name in columns[0]:
            yield name, columns[0][name], columns[1][name], columns[2][name]
