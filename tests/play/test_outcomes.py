"""Goals, forecasts and the reasons for results, in words."""

import pytest

import powargrid_lab as pl
from powargrid_lab import Move
from powargrid_lab.play import in_words


def game(*players, ais=None, **rest):
    """A match on one row of land, with a human in seat 0 and in any seat that `ais` does not fill."""
    board = pl.Map.from_dict({"name": "Row", "grid": "." * 20, "players": list(players), **rest})
    return pl.Match(board, ais or ["human"] * len(players), seed=0)


def seat(x, *towers, **rest):
    """A plant at `x`, with charged towers."""
    return {"plants": [[x, 0]], "pieces": [{"piece": "tower", "at": [at, 0], "charges": 1} for at in towers], **rest}


def hand(match):
    return match.controller()._hand


def test_damage_between_others_is_not_yours():
    assert in_words.forecast(game(seat(0), seat(8, 9), seat(11)).state).effects == (
        "1 damage among your enemies, 35 power lost"
    )


def test_an_allys_damage_is_not_yours():
    match = game(seat(0, 1, team=0), seat(8, 9, team=1), seat(11, team=0))
    assert in_words.forecast(match.state).effects == "1 damage to allies, 35 power lost, 1 charge wasted"


WALL = {"name": "wall", "owner": 0, "hp": 1, "tiles": [[6, 0], [7, 0]]}
FRAIL = {"plant_hp": 1}


@pytest.mark.parametrize(
    ("players", "rest", "verdict", "reason"),
    [
        ([seat(0, 1), seat(3)], {"rules": FRAIL}, "wins the game", "player 1's last plant is destroyed"),
        ([seat(0), seat(3, 2)], {"rules": FRAIL}, "loses the game", "your last plant is destroyed"),
        ([seat(0), seat(3, 2), seat(19)], {"rules": FRAIL}, "puts you out", "your last plant is destroyed"),
        ([seat(0, protect="wall"), seat(9, 8)], {"structures": [WALL]}, "loses the game", "the wall is destroyed"),
        ([seat(0), seat(9, 8, destroy="wall")], {"structures": [WALL]}, "loses the game", "the wall is destroyed"),
    ],
)
def test_a_forecast_that_settles_the_game_says_so(players, rest, verdict, reason):
    match = game(*players, **rest)
    assert hand(match)["forecast"]["verdict"] == f"Ending the turn now {verdict}: {reason}."
    match.end_turn()
    assert (match.result and match.result.winner) == {"wins": 0, "loses": 1, "puts": None}[verdict.split()[0]]


@pytest.mark.parametrize(
    ("first", "rules", "expected"),
    [
        (seat(0, survive=1), {}, "loses the game: player 0 survives round 1."),
        (seat(0), {"round_limit": 1}, "draws the game: round 1 is the last."),
    ],
)
def test_the_last_turn_of_the_last_round_is_forecast(first, rules, expected):
    match = game(first, seat(19), rules=rules)
    assert in_words.forecast(match.state).fate is None
    assert in_words.forecast(match.end_turn().state).verdict.endswith(expected)


def test_a_human_who_went_out_early_is_told_why_and_has_not_drawn():
    rules = FRAIL | {"round_limit": 2, "plant_output": 1}
    match = game(seat(0), seat(9), seat(19), ais=["human", "daft_wullie", "daft_wullie"], rules=rules)
    match.act(Move("overcharge", 0, 0))
    over = hand(match.end_turn())
    assert over["verdict"] == "You are out"
    assert over["text"].startswith("You go out in round 1: your last plant is destroyed. In the end, a draw")


@pytest.mark.parametrize(
    ("name", "goal"),
    [
        (
            "isle",
            "destroy every enemy plant. You are out if you lose your last plant. "
            "After round 100, a lead of 20 in damage done wins.",
        ),
        ("dam", "survive round 12, or destroy every enemy plant. You are out if you lose the dam or your last plant."),
        ("factories", "destroy every factory, or destroy every enemy plant. You are out if you lose your last plant."),
    ],
)
def test_the_goal(name, goal):
    assert hand(pl.Match(name, ["human", None]))["goal"] == goal
