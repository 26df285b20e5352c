"""Playing a run's matches again from its plan, and checking them against what the store holds."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

import pandas as pd

from powargrid_lab.errors import AIError, ArgumentError, unknown
from powargrid_lab.experiments import provenance
from powargrid_lab.experiments.arena import Arena
from powargrid_lab.experiments.outcomes import Summary
from powargrid_lab.experiments.plan import Plan
from powargrid_lab.experiments.store import Store
from powargrid_lab.play.frames import frame
from powargrid_lab.players.ai import AI, AILike
from powargrid_lab.util.progress import bar

COLUMNS = {"match_id": "int64", "turn": "Int64", "winner": "Int64", "winner_now": "Int64", "repeatable": "bool"}


@dataclass(frozen=True, repr=False)
class Reproduction:
    """True if all the matches `played` again went as before, move for move.

    `differences` has a row for each that did not, with the first `turn` that differs. `changes` gives the
    old and the new version of any software that has changed, or is None if the store did not record it.
    """

    played: int
    differences: pd.DataFrame
    changes: dict[str, tuple[str, str]] | None

    def __bool__(self) -> bool:
        return self.differences.empty

    def __repr__(self) -> str:
        table = self.differences
        if self:
            lines = [f"The results agree: all {self.played:,} matches went as before, move for move."]
        else:
            results = (table.winner.fillna(-1) != table.winner_now.fillna(-1)).sum()
            lines = [
                f"The results do not agree: {len(table):,} of {self.played:,} matches went differently, "
                f"and {results:,} had another outcome. See .differences."
            ]
        if unrepeatable := (~table.repeatable).sum():
            lines.append(f"{unrepeatable:,} of them were marked as unrepeatable when they were first played.")
        if self.changes is None:
            lines.append("The store does not say which versions played it.")
        elif self.changes:
            changed = (f"{name} {old} → {new}" for name, (old, new) in self.changes.items())
            lines.append(f"Changed since: {', '.join(changed)}.")
        return "\n".join(lines)


def reproduce(arena: Arena, plan: Plan, ids: Sequence[int], agents: Mapping[str, AILike]) -> Reproduction:
    """The matches are played into a temporary store, so the arena's own is only read."""
    if not ids:
        raise ArgumentError("This run has no finished match to play again.")
    again = _with_agents(plan, ids, agents)
    fresh = Arena(Store(None), arena.workers, arena.progress)
    differing: dict[int, tuple[Summary, Summary]] = {}
    with bar(len(ids), "playing again", arena.progress) as advance, closing(fresh.play(again, ids)) as played:
        for match_id, now in played:
            before = arena.store.summaries[plan.key(plan.fixture(match_id))]
            if now._replace(error=None) != before._replace(error=None):  # an error may have been reworded
                differing[match_id] = before, now
            advance()

    new_codes = {match_id: moves.codes for match_id, _, moves in fresh.stored(again, differing)}
    rows = []
    for match_id, _, moves in arena.stored(plan, differing):
        turns = enumerate(zip_longest(moves.codes, new_codes[match_id]))
        turn = next((number for number, (old, new) in turns if old != new), None)
        before, now = differing[match_id]
        rows.append((match_id, turn, before.winner, now.winner, moves.log is None))
    return Reproduction(len(ids), frame(COLUMNS, sorted(rows)), _changes(arena.store.history))


def _with_agents(plan: Plan, ids: Sequence[int], agents: Mapping[str, AILike]) -> Plan:
    """The plan with the user's Python code in place, under the parameters that were stored."""
    entrants = dict(plan.entrants)
    for label, agent in agents.items():
        if label not in entrants:
            raise ArgumentError(unknown("AI", label, entrants))
        if not entrants[label].python:
            raise ArgumentError(f"{label} is a Lua script, which is played from the store. Leave it out of agents=.")
        params: dict[str, Any] = entrants[label].params
        entrants[label] = AI(agent, name=label, **params)
    needed = {label for match_id in ids for label in plan.fixture(match_id).ais} - set(agents)
    lost = [label for label, ai in entrants.items() if label in needed and ai.python and not ai.snapshot]
    if lost:
        given = ", ".join(f"{label!r}: ..." for label in lost)
        raise AIError(
            f"A store does not keep Python code, so {' and '.join(lost)} cannot play again from it. Hand the code "
            f"back, as in reproduce(agents={{{given}}}), or choose the other matches with where(ai=..., opponent=...)."
        )
    return replace(plan, entrants=entrants)


def _changes(history: Sequence[provenance.Provenance]) -> dict[str, tuple[str, str]] | None:
    if not history:
        return None
    now = provenance.versions()
    found = {name: (old, now.get(name, "none")) for name, old in history[-1].versions.items()}
    return {name: (old, new) for name, (old, new) in found.items() if old != new}
