"""Turning the arguments of `Match.fork` into a branch of the game."""

from collections.abc import Mapping

from powargrid_lab.engine.moves import Move
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play import forking, locating
from powargrid_lab.play.cursor import Cursor
from powargrid_lab.play.given_rows import Row, or_row
from powargrid_lab.play.timeline import Moment
from powargrid_lab.players.ai import AILike
from powargrid_lab.players.interventions import Intervention


def fork(
    cursor: Cursor,
    at: int | tuple[int, int] | Row | None,
    *,
    move: Move | tuple[object, ...] | str | Row | None,
    decision: int | Row | None,
    candidate: int | Row | None,
    params: Mapping[str, object] | None,
    ai: "AILike | None",
    player: int | None,
    seed: int | None,
) -> Cursor:
    """A cursor at the start of a new branch. `Match.fork` describes the arguments."""
    timeline, setup = cursor.timeline, cursor.record.setup
    changes: list[Intervention] = []
    if decision is not None or candidate is not None:
        decision, candidate = or_row(decision, candidate), or_row(candidate, decision)
        if at is not None or move is not None or decision is None or candidate is None:
            raise ArgumentError("decision= and candidate= go together, and without at= or move=.")
        found = locating.find_decision(timeline, cursor.moment, decision)
        number = locating.find_candidate(found, cursor.record.start.width, candidate)
        changes.append(forking.force(found.played, found.place, number))
        at = found.moment
    moment = locating.moment_of(timeline, cursor.moment, at)
    state = timeline.position(moment)
    if state.result and any(change is not None for change in (move, params, ai, seed)):
        raise ArgumentError("The game is over by then. Say where to branch: fork(at=a row of match.actions).")
    # Changes wait until a forced decision has been scored, or its candidates might be others.
    later = Moment(moment.turn, moment.step + 1) if changes else moment
    seat = state.mover if player is None else cursor.checked_seat(player)
    if params is not None or ai is not None:
        changes.append(forking.change_ai(setup, later, seat, ai, params))
    elif player is not None and (seat != state.mover or (move is None and not changes)):
        raise ArgumentError(f"player= says whom params= or ai= is for. The mover there is player {state.mover}.")
    if seed is not None:
        changes += forking.reseed(setup, later, seed)
    if move is not None:
        changes.append(forking.make_move(timeline, moment, move))
    branch = forking.branch(cursor.record, moment, changes)
    forking.play_changed_turn(branch, moment, changes)
    return Cursor(branch, moment)
