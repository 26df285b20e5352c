"""Asking an AI what it would do with the rest of a human's turn."""

from contextlib import closing
from dataclasses import replace

from powargrid_lab.errors import ArgumentError, ScriptError
from powargrid_lab.play.cursor import STEPPING, Cursor
from powargrid_lab.play.human_seat import HumanSeat
from powargrid_lab.play.record import Record
from powargrid_lab.play.timeline import Timeline
from powargrid_lab.players.ai import AI, AILike, as_ai
from powargrid_lab.players.lua.seat import LuaSeat
from powargrid_lab.players.protocol import Place
from powargrid_lab.players.python.seat import PythonSeat


def advise_human(cursor: Cursor, ai: AILike) -> Timeline:
    """What an AI would do with the rest of the turn of the human who is to move at a cursor."""
    with STEPPING:
        HumanSeat(cursor).require_waiting("A hint is for a human's turn")
        return advise(cursor.record, as_ai(ai))


def advise(record: Record, ai: AI) -> Timeline:
    """A match of one turn, which starts at the human's current position. The AI has no memory of earlier turns."""
    if ai.human:
        raise ArgumentError('A hint comes from an AI, such as "skirmish", not from a human.')
    setup, state, turn = record.setup, record.draft().state, len(record.turns)
    place = Place(state, state.mover, setup.seed_at(state.mover, turn), setup.budget)
    with closing(LuaSeat(ai, place) if ai.script.files else PythonSeat(ai, place)) as seat:
        advice = seat.turn([], state.copy())
    if advice.fault:
        raise ScriptError(f"{ai.label} failed to give a hint: {advice.error().text}")
    ais = tuple(ai if seat == state.mover else setup.ai_at(seat, turn) for seat in range(len(setup.ais)))
    imagined = Record(replace(setup, ais=ais, interventions=()), state)
    imagined.append(advice)
    return Timeline(imagined)


def telling_decision(advice: Timeline) -> int | None:
    """The decision to show first: the earliest with tiles to compare, if possible one that led to an action."""
    merits = {
        number: (len({candidate.score for candidate in placed}) > 1, any(candidate.chosen for candidate in placed))
        for number, decision in enumerate(advice.turns[0].log.decisions)
        if (placed := [candidate for candidate in decision.candidates if candidate.tile is not None])
    }
    return max(merits, key=merits.__getitem__, default=None)
