"""Where the instructions of one turn went."""

from dataclasses import dataclass

import pandas as pd

from powargrid_lab.errors import ArgumentError
from powargrid_lab.play.columns import Columns
from powargrid_lab.play.frames import frame
from powargrid_lab.play.listing import clipped, excerpt
from powargrid_lab.play.timeline import Moment, PlayedTurn, Timeline
from powargrid_lab.players.lua import debugging
from powargrid_lab.util.arguments import whole_number
from powargrid_lab.util.copying import Independent

_PLACE: Columns = {"function": "string", "file": "string", "line": "int64"}
_COUNT: Columns = {"instructions": "int64", "share": "float64", "of_budget": "float64"}
FUNCTIONS = _PLACE | _COUNT
LINES = _PLACE | _COUNT | {"code": "string"}

SHOWN, BAR = 8, 10


@dataclass(frozen=True, repr=False, eq=False)
class Profile(Independent):
    """One turn's `instructions`, and the `budget` for them. `functions` and `lines` are tables, costliest first.

    A row counts its own instructions and the host's work that it asks for, but not the Lua functions
    that it calls. `share` is its part of the turn, and `of_budget` its part of the budget.
    """

    ai: str
    player: int
    turn: int
    round: int
    instructions: int
    budget: int
    functions: pd.DataFrame
    lines: pd.DataFrame

    def __repr__(self) -> str:
        used = self.instructions / self.budget
        text = [
            f"{clipped(self.ai, 60)} (player {self.player}), turn {self.turn}, round {self.round}",
            f"{self.instructions:,} instructions: {used:.{2 if used < 0.1 else 0}%} of the budget of {self.budget:,}",
        ]
        for name, table, column in (("functions", self.functions, "function"), ("lines", self.lines, "code")):
            top = table.head(SHOWN)
            places = [clipped(f"{row.file}:{row.line}", 40) for row in top.itertuples()]
            text += ["", f".{name}: the dearest {len(top)} of {len(table)}"]
            for place, count, share, what in zip(places, top.instructions, top.share, top[column], strict=True):
                bar, width = "█" * round(share * BAR) or "▏", max(map(len, places))
                text.append(f"{count:11,} {share:4.0%} {bar:{BAR}} {place:{width}}  {clipped(what, 56)}")
        return "\n".join(text)


def profile(timeline: Timeline, until: Moment, player: int, turn: int | None) -> Profile:
    record, played = timeline.record, _turn(timeline, until, player, turn)
    ai, budget = record.setup.ai_at(player, played.number), record.setup.budget.instructions
    seat, history = record.lua_seat(player, played.number), record.turns[: played.number]
    rows = sorted(debugging.profile(seat, history, played.turn.instructions), key=lambda row: (-row[4], row))
    total = sum(row[4] for row in rows)

    # Lua knows a function only by what its caller calls it, so the name in its dearest line stands for it.
    names = {(file, defined): name for file, _, name, defined, _ in reversed(rows) if name}
    by_function: dict[tuple[str, str, int], int] = {}
    by_line: dict[tuple[str, int], tuple[str, int]] = {}
    for file, line, _, defined, count in rows:
        name = names.get((file, defined), "(anonymous)")
        by_function[name, file, defined] = by_function.get((name, file, defined), 0) + count
        name, before = by_line.get((file, line), (name, 0))
        by_line[file, line] = name, before + count

    def table(columns: Columns, found: list[tuple[object, ...]]) -> pd.DataFrame:
        return frame(columns, found).sort_values("instructions", ascending=False, kind="stable", ignore_index=True)

    functions = table(FUNCTIONS, [(*where, n, n / total, n / budget) for where, n in by_function.items()])
    lines = table(
        LINES,
        [
            (name, file, line, n, n / total, n / budget, source.code if source else "")
            for (file, line), (name, n) in by_line.items()
            for source in [excerpt(ai.script, f"{file}:{line}")]
        ],
    )
    return Profile(ai.label, player, played.number, played.round, played.turn.instructions, budget, functions, lines)


def _turn(timeline: Timeline, until: Moment, player: int, turn: int | None) -> PlayedTurn:
    mine = {played.number: played for played, _ in timeline.until(until) if played.player == player}
    if not mine:
        raise ArgumentError(f"Player {player} has not had a turn yet. Step or play the match first.")
    if turn is None:
        return max(mine.values(), key=lambda played: played.turn.instructions)
    number = whole_number("turn", turn, 0, 2**31)
    if number not in mine:
        nearest = min(mine, key=lambda other: abs(other - number))
        raise ArgumentError(f"Player {player} has not played turn {number}. Its nearest is turn {nearest}.")
    return mine[number]
