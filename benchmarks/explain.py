"""Does `runs.explain` name a flaw that was planted in a ladder AI, and stay quiet about a sound one? And its speed.

Each flawed AI plays the sound one that it was made from. What counts as naming the flaw was written with the flaw,
before any game was played.
"""

import re
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd
import psutil

import powargrid_lab as pl
from benchmarks.timing import Row
from powargrid_lab.players.ai import AI

GAMES = 10  # on each of the four maps
FIRST = 3  # findings
SOUND = ("state_machine", "behaviour_tree", "influence_map", "skirmish")


class Flaw(NamedTuple):
    """`right` becomes `wrong` in one file of an AI. A finding names it if its kind and text match `named_by`."""

    name: str
    ai: str
    file: str
    right: str
    wrong: str
    named_by: str

    def plant(self, folder: Path) -> AI:
        script = pl.AI(self.ai).script
        (edited,) = (name for name in script.files if name.endswith(self.file))
        for name in {script.main, edited}:
            text = script.files[name].decode()
            if name == edited:
                if text.count(self.right) != 1:
                    raise ValueError(f"{name} must have {self.right!r} exactly once")
                text = text.replace(self.right, self.wrong)
            path = folder / self.name / ("main.lua" if name == script.main else name.removeprefix("shared/"))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return pl.AI(folder / self.name, name="flawed")

    def place_in(self, findings: pd.DataFrame) -> int | None:
        """The number of the first finding that names it."""
        named = (row.Index for row in findings.itertuples() if re.search(self.named_by, f"{row.kind}: {row.text}"))
        return next(named, None)


# These were at hand while `explain` was written.
FLAWS = [
    Flaw(
        "never grows",
        "behaviour_tree",
        "basics.lua",
        "if Game.GetMyPower() < rules.plant_cost or",
        "if Game.GetMyPower() < 3 * rules.plant_cost or",
        "^spending: .* less of its power went on plants",
    ),
    Flaw(
        "charges with x and y swapped",
        "state_machine",
        "basics.lua",
        "Game.Charge(weapon.x, weapon.y)",
        "Game.Charge(weapon.y, weapon.x)",
        "^refused: charge",
    ),
    Flaw(
        "cannot route over empty land",
        "behaviour_tree",
        "basics.lua",
        "empty = 3,",
        "empty = math.huge,",
        "^no_route",
    ),
    Flaw(
        "plants beside the enemy",
        "influence_map",
        "influence_map.lua",
        'safety = safety, danger = -P.fear * get("threat_next")',
        'safety = -safety, danger = P.fear * get("threat_next")',
        "^exposed_plant",
    ),
    Flaw(
        "overcharges for no reason",
        "skirmish",
        "skirmish.lua",
        "  skirmisher.play()",
        '  local plant = require("ailib").findPieces("plant", Game.GetMe())[3]\n'
        "  if plant and not plant.overcharged then Game.Overcharge(plant.x, plant.y) end\n"
        "  skirmisher.play()",
        "^burnt_plant",
    ),
]
# These were written once it was finished.
LATER_FLAWS = [
    Flaw(
        "faces every cannon north",
        "influence_map",
        "influence_map.lua",
        "x, y, option) and",
        'x, y, "north") and',
        "^(aimless_weapon|wasted_charge): .*cannon",
    ),
    Flaw(
        "does not spend what is left",
        "state_machine",
        "state_machine.lua",
        "while basics.grow() or basics.reinforce() do end",
        "",
        "^wasted_power",
    ),
    Flaw(
        "never defends",
        "skirmish",
        "skirmish.lua",
        "function turn()",
        "function skirmisher.defend() end\nfunction turn()",
        "^unanswered_fire",
    ),
    Flaw(
        "prefers lines to plants as targets",
        "behaviour_tree",
        "basics.lua",
        "plants = P.plant_hit, weapons = P.weapon_hit, others = P.other_hit",
        "plants = P.other_hit, weapons = P.weapon_hit, others = P.plant_hit",
        "^spared_plant",
    ),
    Flaw(
        "buys a substation every turn",
        "behaviour_tree",
        "behaviour_tree.lua",
        "  while tree() do end",
        '  local site = Game.GetSites()[1]\n  if site then Game.Build("substation", site.x, site.y) end\n'
        "  while tree() do end",
        "^spending: .* more on substations",
    ),
]


def explained(flaw: Flaw, games: int = GAMES) -> pd.DataFrame:
    with TemporaryDirectory() as folder:
        runs = pl.tournament([flaw.plant(Path(folder)), flaw.ai], games=games, workers=1, progress=False)
    return runs.explain("flawed").table.assign(score=runs.standings().score["flawed"])


def confident_findings_in_self_play(ai: str, games: int = GAMES, rerun: int = 40) -> list[str]:
    """Twins play the same game from both seats, and so could not differ. This keeps one game of each pair."""
    runs = pl.tournament({"one": ai, "other": ai}, games=2 * games, workers=1, progress=False)
    halves = [2 * pair + pair // len(runs.plan.maps) % 2 for pair in range(len(runs) // 2)]
    tables = [runs.where(match_id=halves).explain(twin, rerun=rerun).table for twin in ("one", "other")]
    return [text for table in tables for text in table.text[table.confident]]


def _cpu_seconds() -> float:
    """Of this process and its sandboxes."""
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))


def speed() -> Row:
    ais = ["daft_wullie", "skirmish"]
    pl.tournament(ais, games=2, workers=1, progress=False).explain(ais[0])
    with TemporaryDirectory() as folder:
        start = _cpu_seconds()
        pl.tournament(ais, games=250, store=folder, workers=1, progress=False)
        played = _cpu_seconds()
        pl.Runs.from_store(folder).explain(ais[0], sample=1000)
        playing, explaining = played - start, _cpu_seconds() - played
    ratio = f"{playing / explaining:.1f}×"
    return "explain, reading all of 1,000 stored matches", f"{explaining:.1f} s", f"playing: {playing:.1f} s", ratio


def run() -> Iterator[Row]:
    named = 0
    for flaw in FLAWS + LATER_FLAWS:
        findings = explained(flaw)
        place = flaw.place_in(findings)
        named += place is not None and place <= FIRST
        yield f"{flaw.ai} {flaw.name}", f"finding {place}" if place else "not named", "", ""
    yield f"flaws named in the first {FIRST} findings", f"{named} of {len(FLAWS + LATER_FLAWS)}", "", ""
    for ai in SOUND:
        yield f"{ai} against itself", f"{len(confident_findings_in_self_play(ai))} confident findings", "", ""
    yield speed()
