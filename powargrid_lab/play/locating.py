"""Finding the moment, decision or candidate of a match that a user means, by its number or by a row of a table."""

from collections.abc import Sequence
from typing import NamedTuple

from powargrid_lab.errors import ArgumentError
from powargrid_lab.play import rows
from powargrid_lab.play.given_rows import LABEL, Fields, Row, agrees, fields_of, value_of
from powargrid_lab.play.timeline import Moment, PlayedTurn, Timeline
from powargrid_lab.players.log import Decision
from powargrid_lab.util.arguments import in_order, whole_number

_FOREIGN = "This row is not from this match, or the match has not yet been played as far as that."


class FoundDecision(NamedTuple):
    number: int
    played: PlayedTurn
    made: Decision

    @property
    def place(self) -> int:
        """Its number within its turn."""
        return next(place for place, each in enumerate(self.played.log.decisions) if each is self.made)

    @property
    def moment(self) -> Moment:
        return Moment(self.played.number, self.made.step)

    @property
    def terms(self) -> set[str]:
        return {term for candidate in self.made.candidates for term in candidate.terms}


def moment_of(timeline: Timeline, reached: Moment, at: int | Sequence[int] | Row | None) -> Moment:
    """`at` is a turn and a step, or else a row or the number of an action, which stand for the moment before them."""
    if at is None:
        return reached
    if not isinstance(at, Moment) and (fields := fields_of(at)) is not None:
        return moment_of_row(timeline, reached, fields)
    if (pair := in_order(at)) and len(pair) == 2:
        turn = whole_number("The turn", pair[0], 0, reached.turn)
        last = reached.step if turn == reached.turn else timeline.turns[turn].steps - 1
        return Moment(turn, whole_number(f"The step of turn {turn}", pair[1], 0, last))
    before = _before_each_action(timeline, reached)
    return [*before, reached][whole_number("at, if not a row of match.actions or a (turn, step),", at, 0, len(before))]


def moment_of_row(timeline: Timeline, reached: Moment, fields: Fields) -> Moment:
    """Just before an action, a decision or an event. For a fault, or any other row, the start of its turn."""
    if "action" in fields:
        return _before_each_action(timeline, reached)[_action_number(timeline, reached, fields)]
    if fields.get("decision") is not None:
        return find_decision(timeline, reached, fields).moment
    start = moment_of(timeline, reached, (value_of(fields, "turn"), fields.get("step", 0)))
    if "event" in fields and not _numbers_like(timeline, reached, "events", fields):
        raise ArgumentError(_FOREIGN)
    if fields.get("event", "fault") == "fault":
        return start
    return Moment(start.turn, timeline.turns[start.turn].steps - 1)  # events come as the turn ends


def find_decision(timeline: Timeline, reached: Moment, given: int | Row) -> FoundDecision:
    """A decision of the match, by its number or by a row that has one."""
    made = list(timeline.decisions(reached))
    if not made:
        raise ArgumentError("No AI has scored a decision yet. Step or play the match first.")
    found = FoundDecision(*made[whole_number("decision", value_of(given, "decision"), 0, len(made) - 1)])
    if not agrees(fields_of(given) or {}, turn=found.played.number, kind=found.made.kind):
        raise ArgumentError(_FOREIGN)
    return found


def find_candidate(found: FoundDecision, width: int, given: int | Row) -> int:
    """The number of one of a decision's candidates, from that number or from a row that has it."""
    fields, candidates = fields_of(given) or {}, found.made.candidates
    if not candidates:
        raise ArgumentError(f"Decision {found.number} had no candidates.")
    if not agrees(fields, decision=found.number):
        raise ArgumentError(f"This row is of decision {fields['decision']}, not of decision {found.number}.")
    number = whole_number("candidate", value_of(given, "candidate"), 0, len(candidates) - 1)
    tile = candidates[number].tile
    # An action need not be on the tile of the candidate that led to it.
    if tile is not None and "action" not in fields and not agrees(fields, x=tile % width, y=tile // width):
        raise ArgumentError(_FOREIGN)
    return number


def _before_each_action(timeline: Timeline, reached: Moment) -> list[Moment]:
    return [
        Moment(played.number, step)
        for played, steps in timeline.until(reached)
        for step in range(int(min(steps, len(played.log.actions))))
    ]


def _action_number(timeline: Timeline, reached: Moment, fields: Fields) -> int:
    """The number of the action in a row. Values are compared, since merges and tournaments relabel rows."""
    alike = _numbers_like(timeline, reached, "actions", fields)
    if not alike:
        raise ArgumentError(_FOREIGN)
    if len(alike) == 1:
        return alike[0]
    if fields.get(LABEL) in alike and "match_id" not in fields:
        return int(fields[LABEL])
    raise ArgumentError(f"Several actions are like this row. Give the number of one of them, such as {alike[0]}.")


def _numbers_like(timeline: Timeline, reached: Moment, table: str, fields: Fields) -> list[int]:
    return [number for number, row in enumerate(rows.ROWS[table](timeline, reached)) if agrees(fields, **row._asdict())]
