"""Fields and options in figures, and how much of the fields a page holds."""

import numpy as np
import pytest

import powargrid_lab as pl
from powargrid_lab.play.timeline import Moment
from powargrid_lab.search.fields.table import FIELDS
from powargrid_lab.views.art import ART
from powargrid_lab.views.scenes import field_scene, options
from powargrid_lab.views.scenes.heat import heat

SHOPPER = """
function turn()
  local choice = require("scoring").decision("buy")
  choice:add({ x = 1, y = 1 }, { worth = 50 }, "plant")
  choice:add({ x = 2, y = 1 }, { worth = 10 }, "plant")
  choice:add({ x = 2, y = 1 }, { worth = 20 }, "cannon east")
  choice:add({ x = 3, y = 1 }, { worth = 30 }, "cannon west")
  choice:takeBest()
end
"""


def labels(figure):
    texts = [text for text in figure.axes[0].texts if text.get_gid() == "score"]
    return {tuple(map(round, text.get_position())): float(text.get_text().replace("−", "-")) for text in texts}


def key_of(figure):
    return [text.get_text() for text in figure.axes[0].get_legend().get_texts()][2:]


@pytest.fixture
def shopped(write):
    return pl.Match("isle", [write("shopper.lua", SHOPPER), "random"], seed=1).step_turn()


@pytest.mark.parametrize("name", FIELDS)
def test_a_field_is_drawn_as_the_players_turn_in_that_round_began(played, name):
    turn = played.turns.query("round == 4 and player == 1").turn.item()
    position = pl.Position(played.fork((turn, 0)).state)
    truth, figure = position.field(name, 1), played.heatmap(field=name, round=4, player=1)
    shown = labels(figure)
    assert shown == {(x, y): pytest.approx(truth[y, x], abs=0.0051) for x, y in shown}
    plain_to_see = np.isfinite(truth) & (abs(truth) >= 0.05) & (position.terrain == "land")
    assert {(x, y) for y, x in np.argwhere(plain_to_see)} <= set(shown)
    assert FIELDS[name].description in " ".join(figure.axes[0].texts[-1].get_text().split())


def test_by_default_a_field_is_for_the_mover_now():
    match = pl.Match("isle", ["random", "human"], seed=1).play()
    assert match.heatmap(field="reach").axes[0].get_title("left") == "reach for human (player 1)"
    assert labels(match.heatmap(field="reach")) == labels(match.heatmap(field="reach", round=1, player=1))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"field": "thraet"}, "'threat'"),
        ({"field": "threat", "round": 2}, "round must be"),
        ({"field": "threat", "player": 2}, "player must be"),
        ({"field": "threat", "option": "plant"}, "field= goes only with"),
        ({"option": "plnat"}, "'plant'"),
    ],
)
def test_a_wrong_argument_is_named(shopped, arguments, complaint):
    with pytest.raises(pl.ArgumentError, match=complaint):
        shopped.heatmap(**arguments)


def test_a_heatmap_shows_which_option_leads_and_narrows_to_one(shopped):
    whole, plants, cannons = (shopped.heatmap(0, option=option) for option in (None, "plant", "cannon"))
    assert labels(whole) == {(1, 1): 50, (2, 1): 20, (3, 1): 30}
    assert key_of(whole) == ["chosen", "best: cannon", "best: plant"]
    assert (labels(plants), key_of(plants)) == ({(1, 1): 50, (2, 1): 10}, ["chosen"])
    assert labels(cannons) == {(2, 1): 20, (3, 1): 30}
    assert key_of(cannons) == ["chosen: plant at (1, 1), score 50", "best: cannon west", "best: cannon east"]


def test_of_a_turns_decisions_the_widest_is_shown(write):
    narrowing = """function turn()
      local x = require("fields").get("x")
      for _, first in ipairs { 6, 2, 9 } do
        local choice = require("scoring").decision("buy")
        choice:addGrid(x:atLeast(first), { east = x })
        choice:takeBest()
      end
    end"""
    match = pl.Match("isle", [write("narrowing.lua", narrowing), "daft_wullie"], seed=1).step_turn()
    assert min(x for x, _ in labels(match.heatmap())) == 2


def test_the_best_of_a_crowd_of_scores_stand_out_from_hopeless_ones():
    overlay = heat({(x, 0): score for x, score in enumerate([40, 0.01, *range(-900, 0, 30)])}, scores=True)
    assert not overlay["legend"]["log"]
    assert [(colour, label) for _, _, colour, dark, label in overlay["cells"] if dark] == [
        (ART["heat"]["positive"][-1], "40")
    ]


def test_options_past_the_last_colour_share_one():
    found = options.leaders({(x, 0): name for x, name in enumerate("abcdefg")}, "abcdefg")
    assert [name for name, _ in found.key] == [*"abcd", "other"]
    assert len({colour for _, colour in found.key}) == 5


def test_a_page_holds_fewer_moments_as_the_game_or_the_board_grows(played, monkeypatch):
    def held():
        return field_scene.moments_for_page(played.cursor.timeline, played.cursor.moment)

    each, end = len(FIELDS) * 2 * len(played.state.tiles), played.cursor.moment
    monkeypatch.setattr(field_scene, "MOST_VALUES_BY_ACTION", each * len(played.actions))
    assert len(held()) == len(played.actions) + 1
    monkeypatch.setattr(field_scene, "MOST_VALUES_BY_ACTION", 0)
    assert held() == [Moment(turn) for turn in range(end.turn + 1)]
    for room in (0, 1, 2, 5):
        monkeypatch.setattr(field_scene, "MOST_VALUES_BY_TURN", each * room)
        assert held()[-1] == end
        assert len(held()) <= max(room, 1)
