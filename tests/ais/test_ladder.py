"""The bundled AIs keep their order of strength, and self-play uses the whole game."""

import pandas as pd
import pytest
from support import MAPS

import powargrid_lab as pl


def score(ai, opponent, plants=(2, 2), seeds=10):
    ai, opponent, scores = pl.AI(ai), pl.AI(opponent), []
    for name in MAPS:
        for seed in range(seeds):
            for seat, order in enumerate((1, -1)):
                result = pl.Match(name, [ai, opponent][::order], seed, plants=plants[::order]).play().result
                assert result.reason in ("plants", "round_limit")
                scores.append(0.5 if result.winner is None else result.winner == seat)
    return sum(scores) / len(scores)


def test_skirmish_beats_daft_wullie():
    assert score("skirmish", "daft_wullie") >= 0.7


def test_daft_wullie_beats_random():
    assert score("daft_wullie", "random") >= 0.95


def test_three_plants_beat_two():
    assert score("skirmish", "skirmish", plants=(3, 2)) >= 0.8


@pytest.fixture(scope="module")
def self_play():
    ai = pl.AI("skirmish")
    return {name: [pl.Match(name, [ai, ai], seed).play() for seed in range(60)] for name in MAPS}


@pytest.mark.parametrize("name", MAPS)
def test_self_play_is_decisive_and_fair(self_play, name):
    winners = [match.result.winner for match in self_play[name]]
    assert winners.count(None) < 0.1 * len(winners)
    assert max(winners.count(0), winners.count(1)) <= 0.75 * len(winners)


def test_self_play_uses_the_whole_game(self_play):
    matches = [match for some in self_play.values() for match in some[:8]]
    actions = pd.concat(match.actions for match in matches).query("ok")
    chosen = pd.concat(match.decisions for match in matches).query("chosen")
    assert set(actions.piece.dropna()) == {"line", "plant", "substation", "tower", "cannon"}
    assert {"second charge", "doomed", "to reach"} <= set(chosen.option.dropna())


@pytest.mark.parametrize("name", pl.bundled_ais())
@pytest.mark.parametrize(
    "rules", [{}, {"line_cost": 0, "tower_range": 0, "substation_storage": 0}, {"cannon_range": 9, "plant_output": 300}]
)
def test_every_ai_plays_eight_seats_in_teams_without_a_fault(write, name, rules):
    sites = [(0, 0), (6, 0), (12, 0), (12, 6), (12, 12), (6, 12), (0, 12), (0, 6)]
    seats = "".join(f"[[players]]\nplants = [{list(site)}]\nteam = {i % 3}\n" for i, site in enumerate(sites))
    board = write("eight.toml", 'grid = """\n' + ("." * 13 + "\n") * 13 + f'"""\n{seats}')
    match = pl.Match(board, [name] * 8, seed=1, rules={"round_limit": 25, **rules}).play()
    assert match.console.text.tolist() == []
    assert match.unrepeatable is None
