"""The rows of a match's tables, as plain tuples in the order of `COLUMNS`."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Any, TypeAlias

from powargrid_lab.engine import names as n
from powargrid_lab.play.timeline import Moment, Timeline

Rows: TypeAlias = Iterator[tuple[Any, ...]]
# A column's type is a pandas dtype, or the tuple of its categories.
Columns: TypeAlias = dict[str, Any]

_WHEN: Columns = {"turn": "int64", "round": "int64", "player": "int64"}
_WHERE: Columns = {"x": "Int64", "y": "Int64"}

COLUMNS: dict[str, Columns] = {
    "actions": _WHEN
    | {"action": ("build", "charge", "overcharge", "end"), "piece": "category"}
    | _WHERE
    | {"direction": "category", "cost": "int64", "ok": "bool", "reason": "category"}
    | {"decision": "Int64", "candidate": "Int64", "source": "category"},
    "events": _WHEN
    | {"event": (*n.EVENTS, "fault")}
    | _WHERE
    | {"amount": "int64", "piece": n.KINDS, "phase": n.PHASES, "cause": "category"}
    | {"by": "Int64", "from_x": "Int64", "from_y": "Int64"},
    "decisions": _WHEN
    | {"ai": "category", "decision": "int64", "kind": "category", "candidate": "int64"}
    | _WHERE
    | {"option": "category", "score": "float64", "rank": "int64", "chosen": "bool", "reason": "category"}
    | {"source": "category"},
    "terms": {"decision": "int64", "candidate": "int64", "term": "category", "value": "float64"},
    "searches": _WHEN | {"purpose": "category", "cost": "float64", "length": "Int64", "expanded": "int64"},
    "turns": _WHEN | dict.fromkeys(("income", "spent", "plants", "tiles", "damage", "instructions"), "int64"),
    "pieces": {"x": "int64", "y": "int64", "player": "int64", "piece": n.KINDS, "hp": "int64", "charges": "int64"}
    | {"direction": n.DIRECTIONS, "overcharged": "bool", "distance": "Int64"},
    "console": _WHEN | {"level": ("info", "warning", "error"), "text": "string", "source": "category"},
    "drawings": _WHEN | {"kind": ("mark", "path", "grid"), "name": "category"} | _WHERE | {"value": "float64"},
}


def actions(timeline: Timeline, until: Moment) -> Rows:
    first_decision = 0
    for played, steps in timeline.until(until):
        when = (played.number, played.round, played.player)
        for step, (*what, reason, decision, candidate, source) in enumerate(played.log.actions):
            if step < steps:
                number = None if decision is None else first_decision + decision
                yield *when, *what, reason is None, reason, number, candidate, source
        first_decision += len(played.log.decisions)


def events(timeline: Timeline, until: Moment) -> Rows:
    for played in timeline.turns[: until.turn]:
        for event in played.events:
            yield played.number, played.round, *event


def decisions(timeline: Timeline, until: Moment) -> Rows:
    width, setup = timeline.record.start.width, timeline.record.setup
    for number, played, decision in timeline.decisions(until):
        ai = setup.ai_at(played.player, played.number, decision.step)
        head = (played.number, played.round, played.player, ai.label, number, decision.kind)
        ranks = {candidate: rank for rank, candidate in enumerate(decision.ranking(), start=1)}
        for candidate, (tile, label, score, _, chosen, reason) in enumerate(decision.candidates):
            y, x = (None, None) if tile is None else divmod(tile, width)
            yield *head, candidate, x, y, label, score, ranks[candidate], chosen, reason, decision.source


def terms(timeline: Timeline, until: Moment) -> Rows:
    for number, _, decision in timeline.decisions(until):
        for candidate, row in enumerate(decision.candidates):
            for term, value in row.terms.items():
                yield number, candidate, term, value


def searches(timeline: Timeline, until: Moment) -> Rows:
    for played, steps in timeline.until(until):
        for step, purpose, cost, expanded, tiles in played.log.searches:
            if step < steps:
                length = len(tiles) - 1 if tiles else None
                yield played.number, played.round, played.player, purpose, cost, length, expanded


def turns(timeline: Timeline, until: Moment) -> Rows:
    """A second charge fires during an enemy's turn; its damage counts for the turn that paid for it."""
    done, latest = timeline.turns[: until.turn], {}
    damage = [0] * len(done)
    for played in done:
        latest[played.player] = played.number
        for event in played.events:
            if event.by in latest:
                damage[latest[event.by]] += event.amount
    for t, dealt in zip(done, damage, strict=True):
        yield t.number, t.round, t.player, t.income, t.spent, t.plants, t.tiles, dealt, t.turn.instructions


def pieces(timeline: Timeline, until: Moment) -> Rows:
    yield from timeline.position(until).pieces()


def console(timeline: Timeline, until: Moment) -> Rows:
    for played, steps in timeline.until(until):
        for step, *message in played.log.console:
            if step < steps:
                yield played.number, played.round, played.player, *message


def drawings(timeline: Timeline, until: Moment) -> Rows:
    width = timeline.record.start.width
    for played, steps in timeline.until(until):
        for step, kind, name, tiles, values in played.log.drawings:
            for tile, value in zip_longest(tiles if step < steps else (), values if step < steps else ()):
                yield played.number, played.round, played.player, kind, name, tile % width, tile // width, value


ROWS: dict[str, Callable[[Timeline, Moment], Rows]] = {
    table.__name__: table for table in (actions, events, decisions, terms, searches, turns, pieces, console, drawings)
}
