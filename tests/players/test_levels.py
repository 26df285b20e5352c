"""A level is an AI with its handicap, wherever an AI's name goes."""

import pytest

import powargrid_lab as pl
from powargrid_lab.players.ladder import LEVELS


@pytest.mark.parametrize(("level", "rung"), LEVELS.items())
def test_a_human_meets_the_rung_with_its_plants(level, rung):
    match = pl.Match("isle", ["human", level], seed=1)
    assert match.ais[1].script == pl.AI(rung.ai).script
    assert match.pieces.groupby("player").size().tolist() == [2, rung.plants]


def test_plants_that_are_named_come_first():
    assert pl.Match("isle", ["level 2", "human"], plants=(1, 4)).pieces.groupby("player").size().tolist() == [1, 4]
    runs = pl.tournament(["level 2", "level 1"], "isle", 2, plants=2, workers=1, progress=False)
    assert set(runs.results.plants) == {2}


def test_the_handicap_follows_its_level_through_a_stored_tournament(tmp_path):
    pl.tournament(["random"], "isle", 2, against=["level 1", "level 2"], store=tmp_path, workers=1, progress=False)
    runs = pl.load(tmp_path)
    assert runs.results.groupby("ai", observed=True).plants.agg(set).to_dict() == {
        "random": {2},
        "level 1": {2},
        "level 2": {3},
    }
    assert runs.match(3).turns.plants.iloc[0] == 3


def test_a_level_that_does_not_exist_names_one_that_does():
    with pytest.raises(pl.AIError, match="level 3"):
        pl.AI("level3")
