"""The rows of a match's tables, up to a moment. `columns.py` has the record for each kind of row."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple, TypeAlias, get_args

from powargrid_lab.play import columns
from powargrid_lab.play.columns import Columns
from powargrid_lab.play.timeline import Moment, Timeline

Rows: TypeAlias = Iterator[tuple[object, ...]]


def actions(timeline: Timeline, until: Moment) -> Iterator[columns.ActionRow]:
    first_decision = 0
    for played, steps in timeline.until(until):
        for step, action in enumerate(played.log.actions):
            if step < steps:
                yield columns.ActionRow(
                    turn=played.number,
                    round=played.round,
                    player=played.player,
                    action=action.action,
                    piece=action.piece,
                    x=action.x,
                    y=action.y,
                    direction=action.direction,
                    cost=action.cost,
                    ok=action.reason is None,
                    reason=action.reason,
                    decision=None if action.decision is None else first_decision + action.decision,
                    candidate=action.candidate,
                    source=action.source,
                )
        first_decision += len(played.log.decisions)


def events(timeline: Timeline, until: Moment) -> Iterator[columns.EventRow]:
    for played in timeline.turns[: until.turn]:
        for event in played.events:
            yield columns.EventRow(turn=played.number, round=played.round, **event._asdict())


def decisions(timeline: Timeline, until: Moment) -> Iterator[columns.DecisionRow]:
    width, setup = timeline.record.start.width, timeline.record.setup
    for number, played, decision in timeline.decisions(until):
        ai = setup.ai_at(played.player, played.number, decision.step)
        ranks = {candidate: rank for rank, candidate in enumerate(decision.ranking(), start=1)}
        for index, candidate in enumerate(decision.candidates):
            y, x = (None, None) if candidate.tile is None else divmod(candidate.tile, width)
            yield columns.DecisionRow(
                turn=played.number,
                round=played.round,
                player=played.player,
                ai=ai.label,
                decision=number,
                kind=decision.kind,
                candidate=index,
                x=x,
                y=y,
                option=candidate.label,
                score=candidate.score,
                rank=ranks[index],
                chosen=candidate.chosen,
                reason=candidate.reason,
                source=decision.source,
            )


def terms(timeline: Timeline, until: Moment) -> Iterator[columns.TermRow]:
    for number, _, decision in timeline.decisions(until):
        for candidate, row in enumerate(decision.candidates):
            for term, value in row.terms.items():
                yield columns.TermRow(decision=number, candidate=candidate, term=term, value=value)


def searches(timeline: Timeline, until: Moment) -> Iterator[columns.SearchRow]:
    for played, steps in timeline.until(until):
        for search in played.log.searches:
            if search.step < steps:
                yield columns.SearchRow(
                    turn=played.number,
                    round=played.round,
                    player=played.player,
                    purpose=search.purpose,
                    cost=search.cost,
                    length=len(search.tiles) - 1 if search.tiles else None,
                    expanded=search.expanded,
                )


def turns(timeline: Timeline, until: Moment) -> Iterator[columns.TurnRow]:
    """A second charge fires during an enemy's turn; its damage counts for the turn that paid for it."""
    done, latest = timeline.turns[: until.turn], {}
    damage = [0] * len(done)
    for played in done:
        latest[played.player] = played.number
        for event in played.events:
            if event.by in latest:
                damage[latest[event.by]] += event.amount
    for played in done:
        yield columns.TurnRow(
            turn=played.number,
            round=played.round,
            player=played.player,
            income=played.income,
            spent=played.spent,
            plants=played.plants,
            tiles=played.tiles,
            damage=damage[played.number],
            instructions=played.turn.instructions,
        )


def pieces(timeline: Timeline, until: Moment) -> Iterator[columns.PieceRow]:
    for piece in timeline.position(until).pieces():
        yield columns.PieceRow(**piece._asdict())


def console(timeline: Timeline, until: Moment) -> Iterator[columns.ConsoleRow]:
    for played, steps in timeline.until(until):
        for message in played.log.console:
            if message.step < steps:
                yield columns.ConsoleRow(
                    turn=played.number,
                    round=played.round,
                    player=played.player,
                    level=message.level,
                    text=message.text,
                    source=message.source,
                )


def drawings(timeline: Timeline, until: Moment) -> Iterator[columns.DrawingRow]:
    width = timeline.record.start.width
    for played, steps in timeline.until(until):
        for drawing in played.log.drawings:
            if drawing.step < steps and drawing.tiles:
                for tile, value in zip_longest(drawing.tiles, drawing.values):
                    yield columns.DrawingRow(
                        turn=played.number,
                        round=played.round,
                        player=played.player,
                        kind=drawing.kind,
                        name=drawing.name,
                        x=tile % width,
                        y=tile // width,
                        value=value,
                    )


def states(timeline: Timeline, until: Moment) -> Iterator[columns.StateRow]:
    for played, steps in timeline.until(until):
        named = [drawing for drawing in played.log.drawings if drawing.kind == "state" and drawing.step < steps]
        ends = [*(drawing.step for drawing in named), int(min(steps, played.steps))][1:]
        for drawing, end in zip(named, ends, strict=True):
            made = [each for each in played.log.actions[drawing.step : end] if not each.reason and each.action != "end"]
            yield columns.StateRow(
                turn=played.number,
                round=played.round,
                player=played.player,
                state=drawing.name,
                actions=len(made),
                spent=sum(action.cost for action in made),
            )


ROWS: dict[str, Callable[[Timeline, Moment], Iterator[NamedTuple]]] = {
    table.__name__: table
    for table in (actions, events, decisions, terms, searches, turns, pieces, console, drawings, states)
}
# A table's columns are the fields of the record that its function yields.
COLUMNS: dict[str, Columns] = {
    name: columns.columns_of(get_args(table.__annotations__["return"])[0]) for name, table in ROWS.items()
}
