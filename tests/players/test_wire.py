import io

import pytest

from powargrid_lab.engine.moves import Move
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.interventions import ForcedChoice, NewSeed
from powargrid_lab.players.lua import messages, wire
from powargrid_lab.players.lua.outline import Span
from powargrid_lab.players.orders import Order, ParamValues
from powargrid_lab.players.parameters import Parameter

ORDERS = [Order(1, each) for each in (NewSeed(5), ForcedChoice(0, 2), ParamValues({"a": 1.5}), Move("charge", 1, 2))]
SOURCE = messages.ScriptSource("main.lua", {"main.lua": b"--"}, 2)
SEAT = messages.NewSeat(False, "digest", SOURCE, {"on": True}, b"", 0, 1, Budget(), [(1, Move("end"))])


@pytest.mark.parametrize(
    "message",
    [
        messages.FirstJob(SEAT, messages.PlayTurn([1, 2], ORDERS, None, None, ["advance"])),
        messages.Describe(),
        messages.Description(None, [Parameter("mood", "NewSeed", choices=("NewSeed", "calm"))]),
        messages.Outline({"main.lua": [Span(0, 3, [1, 2])]}, ["x"]),
        "text",
    ],
)
def test_a_message_arrives_with_its_types(message):
    pipe = io.BytesIO()
    wire.send(pipe, message)
    pipe.seek(0)
    assert repr(wire.receive(pipe)) == repr(message)
