"""Finding the search that a lab opens on, by having its AI play that turn again."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play import freezing, locating, rows
from powargrid_lab.play.cursor import Cursor
from powargrid_lab.play.given_rows import LABEL, Row, agrees, fields_of
from powargrid_lab.play.record import Record
from powargrid_lab.play.timeline import Moment
from powargrid_lab.players.ai import AI
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.lua.seat import LuaSeat
from powargrid_lab.players.protocol import Place
from powargrid_lab.players.python.seat import PythonSeat
from powargrid_lab.players.searches import AskedSearch
from powargrid_lab.util.arguments import in_order, whole_number

MAIN_PURPOSE = "advance"  # of a turn's searches, the lab prefers one with this purpose
_HOW = "The lab shows the searches in match.searches: those of paths.find, paths.reach and game.find_path."


@dataclass(frozen=True, eq=False)
class Origin:
    """A search, and the AI that asked for it. `earlier` counts those like it that it had made since it last acted."""

    ai: AI
    search: AskedSearch
    budget: Budget
    earlier: int = 0

    @classmethod
    def among(cls, ai: AI, searches: Sequence[AskedSearch], index: int, budget: Budget) -> "Origin":
        search = searches[index]
        earlier = sum((each.purpose, each.step) == (search.purpose, search.step) for each in searches[:index])
        return cls(ai, search, budget, earlier)

    def asked_again(self, state: State) -> AskedSearch | None:
        """The search that the AI makes in this one's place if it is put into a position, before it acts."""
        searches = _as_a_newcomer(self.ai, state, self.search.seed, self.budget)
        alike = [each for each in searches if (each.purpose, each.step) == (self.search.purpose, 0)]
        return alike[self.earlier] if self.earlier < len(alike) else None

    @cached_property
    def can_be_asked_again(self) -> bool:
        """Whether the position alone leads the AI to this search, without its memory or its earlier moves."""
        again = self.asked_again(State(self.search.memory))
        return again is not None and again._replace(step=self.search.step, memory=self.search.memory) == self.search


def numbered(cursor: Cursor, given: int | Sequence[int] | Row) -> Origin:
    """A logged search: by its number or its row in `match.searches`, or by its turn and its number in that turn."""
    timeline, fields = cursor.timeline, fields_of(given)
    if fields is None and (pair := in_order(given)) and len(pair) == 2:
        turn = whole_number("The turn", pair[0], 0, len(timeline.turns) - 1)
        count = len(timeline.turns[turn].log.searches)
        return _replayed(cursor.record, turn, whole_number(f"The search of turn {turn}", pair[1], 0, count - 1))
    table = list(rows.searches(timeline, cursor.moment))
    if not table:
        raise ArgumentError(f"No AI has made a search yet. {_HOW}")
    if fields is None:
        number = whole_number("search", given, 0, len(table) - 1)
    else:
        alike = [number for number, row in enumerate(table) if agrees(fields, **row._asdict())]
        if not alike or "purpose" not in fields:
            raise ArgumentError("This row is not one of this match's searches.")
        number = int(fields[LABEL]) if fields.get(LABEL) in alike else alike[0]
    turn = table[number].turn
    return _replayed(cursor.record, turn, sum(row.turn == turn for row in table[:number]))


def at_moment(cursor: Cursor, at: int | Sequence[int] | Row | None, player: int | None) -> Origin:
    """A player's main search at a moment. With no moment, it is the one that is due now or else the latest."""
    timeline = cursor.timeline
    moment = locating.moment_of(timeline, cursor.moment, at)
    if timeline.position(moment).result:  # nobody plans once the game is over
        moment = Moment(moment.turn - 1)
    state = timeline.position(moment)
    seat = checked_seat(state, player)
    ai = cursor.record.setup.ai_at(seat, *moment)
    if ai.human:
        origin = None
    elif seat == state.mover and not moment.step:
        origin = _main_of_turn(cursor.record, moment.turn)
    else:
        origin = in_position(
            ai.frozen(), state, seat, cursor.record.setup.seed_at(seat, *moment), cursor.record.setup.budget
        )
    if origin is None and at is None:
        for played in reversed(timeline.turns[: moment.turn + bool(moment.step)]):
            if played.log.searches and player in (None, played.player):
                return _main_of_turn(cursor.record, played.number) or _no_search(ai, seat, moment)
    return origin or _no_search(ai, seat, moment)


def in_position(ai: AI, state: State, seat: int, seed: int, budget: Budget) -> Origin | None:
    """The main search of an AI that is put into a position, with the move."""
    state = state.copy()
    state.games["mover"] = seat
    searches = _as_a_newcomer(ai, state, seed, budget)
    return Origin.among(ai, searches, _main(searches), budget) if searches else None


def checked_seat(state: State, player: int | None) -> int:
    alive = state.each_player("alive")
    seat = state.mover if player is None else whole_number("player", player, 0, len(alive) - 1)
    if not alive[seat]:
        raise ArgumentError(f"Player {seat} is out of the game by then.")
    return seat


def _no_search(ai: AI, seat: int, moment: Moment) -> Origin:
    raise ArgumentError(f"{ai.label} (player {seat}) makes no search in turn {moment.turn}. {_HOW}")


def _main(searches: Sequence[AskedSearch]) -> int:
    return min(range(len(searches)), key=lambda i: (searches[i].purpose != MAIN_PURPOSE, searches[i].flood))


def _main_of_turn(record: Record, turn: int) -> Origin | None:
    branch, searches, repeated = _play_again(record, turn)
    if not searches and not (turn < len(record.turns) and record.turns[turn].log().searches):
        return None
    return _checked(branch, searches, _main(searches) if searches else 0, repeated)


def _replayed(record: Record, turn: int, index: int) -> Origin:
    branch, searches, repeated = _play_again(record, turn)
    return _checked(branch, searches, index, repeated)


def _play_again(record: Record, turn: int) -> tuple[Record, list[AskedSearch], int]:
    """The record before a turn, the searches of that turn, and how many of them went as its log says."""
    branch = record.branch(turn, record.setup.interventions)
    branch.setup = freezing.as_at_first(branch.setup, freezing.freeze(branch.setup))
    _check_code(branch.setup.ai_at(branch.state.mover, turn))
    with closing(branch.seat(branch.state.mover, turn)) as seat:
        played, searches = seat.searches(branch.turns, branch.state)
    if turn == len(record.turns):
        return branch, searches, len(searches)
    again, logged = played.log(), record.turns[turn].log()
    for count, (one, other) in enumerate(zip(again.searches, logged.searches, strict=False)):
        if one != other or again.actions[: one.step] != logged.actions[: one.step]:
            return branch, searches, count
    return branch, searches, min(len(again.searches), len(logged.searches))


def _checked(branch: Record, searches: list[AskedSearch], index: int, repeated: int) -> Origin:
    turn, seat = len(branch.turns), branch.state.mover
    if index >= repeated:
        raise ArgumentError(
            f"{branch.setup.ai_at(seat, turn).label} did not search as it had when it played turn {turn} again, so "
            "the lab cannot show that search. Does it use the clock, or random numbers that the seed does not fix?"
        )
    return Origin.among(branch.setup.ai_at(seat, turn, searches[index].step), searches, index, branch.setup.budget)


def _as_a_newcomer(ai: AI, state: State, seed: int, budget: Budget) -> list[AskedSearch]:
    _check_code(ai)
    seat = LuaSeat if ai.script.files else PythonSeat
    with closing(seat(ai, Place(state, state.mover, seed, budget))) as player:
        return player.searches([], state)[1]


def _check_code(ai: AI) -> None:
    if None in ai.thawed().python.values():
        raise ArgumentError(f"The lab runs an AI again to see its search, and the Python of {ai.label} was not stored.")
