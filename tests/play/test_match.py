import pytest
from support import TABLES, run_python

import powargrid_lab as pl


@pytest.fixture(scope="module")
def match():
    return pl.Match("pit", ["skirmish", "skirmish"], seed=1).play()


def test_a_long_match_shows_its_progress_and_is_the_same_match(match, monkeypatch, capsys):
    monkeypatch.setattr("powargrid_lab.play.cursor.QUIET_SECONDS", 0)
    quiet = pl.Match("pit", ["skirmish", "skirmish"], seed=1).play(progress=False)
    assert not capsys.readouterr().err
    shown = pl.Match("pit", ["skirmish", "skirmish"], seed=1).play()
    assert f"playing: {len(match.turns)} turns" in capsys.readouterr().err
    assert shown.actions.equals(match.actions)
    assert quiet.actions.equals(match.actions)


def test_a_step_is_one_action_and_a_turn_ends_with_end():
    match = pl.Match("isle", ["skirmish", "daft_wullie"], seed=1)
    assert (len(match.step().actions), len(match.pieces), len(match.turns), match.result) == (1, 5, 0, None)
    assert match.step_turn().actions.action.iloc[-1] == "end"
    assert (len(match.turns), match.state.mover) == (1, 1)
    done = len(match.play().actions)
    assert len(match.step().step_turn().play().actions) == done


@pytest.mark.parametrize("table", TABLES)
def test_empty_tables_have_the_dtypes_of_full_ones(match, table):
    empty = getattr(pl.Match("isle", ["random", "random"]), table)
    assert empty.dtypes.astype(str).to_dict() == getattr(match, table).dtypes.astype(str).to_dict()
    assert "object" not in set(empty.dtypes.astype(str))


def test_terms_sum_to_scores(match):
    sums = match.terms.groupby(["decision", "candidate"]).value.sum()
    scores = match.decisions.set_index(["decision", "candidate"]).score
    assert (sums.reindex(scores.index, fill_value=0) - scores).abs().max() < 1e-9


def test_every_candidate_was_chosen_or_has_a_reason(match):
    assert (match.decisions.chosen == match.decisions.reason.isna()).all()


def test_linked_actions_belong_to_candidates_of_their_turn(match):
    linked = match.actions.dropna(subset="decision").merge(match.decisions, on=["decision", "candidate"])
    assert len(linked) == match.actions.decision.count() > 0
    assert (linked.turn_x == linked.turn_y).all()


def test_the_tables_agree_with_each_other(match):
    turns, actions, events = match.turns, match.actions, match.events
    assert turns.spent.tolist() == actions.groupby("turn").cost.sum().tolist()
    assert (actions.action == "end").sum() == len(turns)
    assert turns.damage.sum() == events.query("event == 'hit' and cause != 'overcharge'").amount.sum()
    last = turns.iloc[-1]
    assert last.tiles == (match.pieces.player == last.player).sum()
    assert last["round"] == match.result.rounds
    assert {"hit", "destroyed", "cut_off", "discarded_power"} <= set(events.event)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("isle", ["random"]), {}, "Isle is for 2 players, but 1 were given"),
        (("isle", "random"), {}, "must be a list"),
        (("isle", ["random", 5]), {}, "not 5"),
        (("isle", ["random"] * 2, "x"), {}, "seed must be a whole number"),
        (("isle", ["random"] * 2), {"plants": (2, 6)}, "from 1 to 5"),
        (("isle", ["random"] * 2), {"plants": (2,)}, "one number for each"),
        (("isle", ["random"] * 2), {"rules": {"canon_cost": 1}}, "Did you mean 'cannon_cost'"),
    ],
)
def test_bad_arguments_are_named(arguments, options, message):
    with pytest.raises(pl.PowargridError, match=message):
        pl.Match(*arguments, **options)


def test_playing_loads_neither_lua_nor_tables_into_the_caller():
    code = """
        import sys, powargrid_lab as pl
        print("numpy" in sys.modules)
        pl.Match("isle", ["random", "random"]).play()
        print([name for name in ("lupa", "pandas", "pyarrow", "matplotlib", "ipywidgets") if name in sys.modules])
    """
    assert run_python(code).split() == ["False", "[]"]
