import numpy as np
import pytest

import powargrid_lab as pl

QUIET = {"workers": 1, "progress": False}


@pytest.fixture(scope="module")
def runs():
    rules = ({"charge_costs": costs, "round_limit": limit} for costs, limit in [((20, 40), 3), ((10, 30), 5)])
    return pl.tournament({0: "random", 1: "daft_wullie"}, np.array(["isle", "pit"]), 2, rules=rules, **QUIET)


def ids(table):
    return sorted(set(table.match_id))


def test_a_mask_or_rows_choose_the_matches_of_a_table(runs):
    matches = runs.matches
    mask = matches["map"] == "pit"
    expected = ids(matches[mask])
    assert len(expected) == 4
    for given in (
        mask,
        mask.to_numpy(),
        mask.tolist(),
        mask[::-1],
        mask.astype("boolean").where(mask),
        matches.set_index("match_id")["map"] == "pit",
        matches[mask],
        matches[mask].itertuples(),
        runs.results.query("map == 'pit'"),
        np.array(expected, float),
        set(expected),
    ):
        assert ids(runs.table("turns", given)) == expected
    assert ids(runs.table("turns", matches.iloc[5])) == [5]
    assert runs.table("turns", matches.rounds > 99).empty


def test_a_mask_fits_the_run_that_it_is_given_to(runs):
    pit = runs.where(map="pit")
    mask = pit.matches.round_limit == 5
    assert ids(pit.table("turns", mask)) == ids(pit.matches[mask])
    for other in (runs.matches["map"] == "pit", [True], (runs.matches.rounds > 0)[4:]):
        with pytest.raises(pl.ArgumentError, match="A mask needs"):
            pit.table("turns", other)


def test_a_row_is_a_match(runs):
    row = runs.matches.iloc[6]
    assert {runs.match(given).seed for given in (row, 6, runs.results.query("match_id == 6").iloc[0])} == {row.seed}
    event = runs.actions.query("match_id == 6").iloc[2]
    assert len(runs.match(event).fork(event).actions) == 2


@pytest.mark.parametrize("given", [True, np.True_, -1, 0.5, "0", np.nan])
def test_what_is_no_id_is_refused(runs, given):
    for call in (runs.match, lambda given: runs.table("turns", given), lambda given: runs.table("turns", [2, given])):
        with pytest.raises(pl.ArgumentError, match="There is no match"):
            call(given)


def test_where_takes_ranges_arrays_and_missing_values(runs):
    long = ids(runs.matches.query("rounds >= 4"))
    assert 0 < len(long) < len(runs)
    for rounds in (range(4, 12), range(4, 10**12), np.arange(4, 12)):
        assert ids(runs.where(rounds=rounds).matches) == long
    assert ids(runs.where(charge_costs=(10, 30)).matches) == ids(runs.matches.query("round_limit == 5"))
    assert len(runs.where(map=(name for name in ["pit"]))) == 4
    assert len(runs.where(fault=None)) == len(runs)
    for wrong in ({"rounds": range(50, 60)}, {"round_limit": [3, 4]}, {"player": True}, {"map": None}):
        with pytest.raises(pl.ArgumentError, match="Unknown value of"):
            runs.where(**wrong)


def test_an_entrant_can_be_named_0(runs):
    assert set(runs.standings().index) == {"0", "1"}
    assert pl.AI("random", name=0).label == "0"
    assert len(runs.where(ai=0, player=0)) == 4
    assert runs.plot.seat_bias(ai=[0, 1]).axes


def test_sets_are_sorted_or_refused():
    runs = pl.tournament({"random", "daft_wullie"}, "isle", 2, rules={"round_limit": 1}, **QUIET)
    assert runs.matches.ai_0.tolist() == ["daft_wullie", "random"]
    with pytest.raises(pl.ArgumentError, match="plants must be"):
        pl.tournament(["random", "daft_wullie"], "isle", 2, plants={3, 2}, **QUIET)


def test_a_margin_may_be_a_numpy_number():
    found = pl.compare("random", "random", "isle", 2, margin=np.float32(0.25), rules={"round_limit": 1}, **QUIET)
    assert len(found.runs) == 2
