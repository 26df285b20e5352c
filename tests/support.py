"""Helpers that several test modules use."""

import os
import subprocess
import sys
import textwrap

import pandas as pd

import powargrid_lab as pl
from powargrid_lab.engine import diagrams, moves
from powargrid_lab.engine.names import REFUSALS
from powargrid_lab.players.lua.seat import LuaSeat
from powargrid_lab.players.protocol import Place

TABLES = ("actions", "events", "decisions", "terms", "searches", "turns", "pieces", "console", "drawings", "states")
MAPS = ("isle", "pit", "marsh", "pass")


def position(diagram, power=None, teams=None, **rules):
    """A diagram's position, with player 0 to move on a full income, or with `power`."""
    state = diagrams.parse(diagram, teams, pl.Rules(**{"first_turn_percent": 100, **rules}))
    if power is not None:
        state.games["power"][0, 0] = power
    return state


def do(state, action, x=None, y=None, piece=None, direction=None):
    """Attempt an action. Returns its price, or the reason for refusing it."""
    code = moves.encode(state.width, state.height, action, x, y, piece, direction)
    return code if isinstance(code, str) else REFUSALS.get(cost := state.apply(code), cost)


def assert_board(state, diagram):
    assert diagrams.words(state) == [line.split() for line in diagram.strip().splitlines()], diagrams.draw(state)


def think(ai, state, seed=0):
    """One turn of an AI in a position: its log, and the position just before the turn ends."""
    ai = pl.AI(ai)
    seat = LuaSeat(ai, Place(state, state.mover, seed, pl.Budget()))
    turn = seat.turn([], state)
    seat.close()
    assert turn.fault is None, turn.log().console
    after = state.copy()
    after.apply_all(turn.codes[:-1])
    return turn.log(), after


def assert_same_tables(match, other):
    for table in TABLES:
        pd.testing.assert_frame_equal(getattr(match, table), getattr(other, table), check_exact=True, obj=table)
    assert match.result == other.result


def run_python(code, *arguments, **environment):
    """Run code in a new interpreter, and return what it prints."""
    command = [sys.executable, "-c", textwrap.dedent(code), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout
