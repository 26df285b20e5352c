"""A match with nothing in it but its moves, for showing to people who may not see its AIs' code."""

from dataclasses import replace

from powargrid_lab.play.record import Record
from powargrid_lab.players.ai import AI
from powargrid_lab.players.brain import Brain
from powargrid_lab.players.log import LogWriter
from powargrid_lab.players.protocol import Turn
from powargrid_lab.players.scripts import NO_SCRIPT


def moves_only(record: Record) -> Record:
    """A new record, made from the labels and the accepted actions of a match with no interventions.

    Nothing is filtered out of the old log, which is never read. So no script, parameter, line number,
    decision, message or error can come through.
    """
    # An AI with no code at all would be taken for a human.
    ais = tuple(AI.of(Brain(NO_SCRIPT, python={"turn": None}), ai.label) for ai in record.setup.ais)
    public = Record(replace(record.setup, ais=ais), record.start)
    for turn in record.turns:
        writer = LogWriter(public.state.copy())
        for code in turn.codes[:-1]:
            writer.act(*public.state.decode(code))
        codes = writer.finish(turn.fault, "The details are not shown.")
        public.append(Turn(turn.player, codes, writer.pack(), fault=turn.fault))
    return public
