import json
import pickle

import numpy as np
import pytest

import powargrid_lab as pl
from powargrid_lab.analysis.chances import fitting, network
from powargrid_lab.analysis.chances.features import FEATURES, PLANTS, Meter
from powargrid_lab.analysis.chances.model import bundled_model
from powargrid_lab.engine.state import Piece, State


@pytest.fixture(scope="module")
def played():
    return pl.Match("marsh", ["skirmish", "skirmish"], seed=1).play()


def position(pieces, mover=0):
    state = State.new(["." * 15] * 11, [0, 1], pieces, pl.Rules(first_turn_percent=100))
    if mover:
        state.apply("end")
    return state


def test_the_bundled_model_was_fitted_to_the_default_rules():
    defaults = json.loads(json.dumps(pl.Rules().to_dict()))
    del defaults["first_turn_percent"]
    assert bundled_model().scope.rules == defaults, "run: python -m benchmarks.train_chances"


def test_the_table_has_each_teams_chance_after_every_turn(played):
    chances = played.chances
    assert list(chances) == ["turn", "round", "team", "chance"]
    assert (
        chances.query("team == 1")[["turn", "round"]].values.tolist() == played.turns[["turn", "round"]].values.tolist()
    )
    assert np.allclose(chances.groupby("turn").chance.sum(), 1)
    winner = chances[chances.team == played.result.winner].chance.tolist()
    assert 0.3 < winner[0] < 0.7
    assert winner[-1] == 1


def test_chances_do_not_look_ahead(played):
    early = pl.Match("marsh", ["skirmish", "skirmish"], seed=1)
    assert early.chances.dtypes.equals(played.chances.dtypes)
    early.step_turn().step_turn().step_turn().step()
    assert np.allclose(early.chances, played.chances[:6])
    chance = early.chance_model.evaluator(early.cursor.record.start)
    assert np.allclose(chance(played.fork(at=(3, 0)).state), early.chances.chance[-2:])


def test_features_are_those_of_a_board_worked_out_by_hand():
    ours = [Piece(1, 5, 0, "plant"), Piece(2, 5, 0, "line"), Piece(3, 5, 0, "cannon", charges=1, direction="east")]
    theirs = [Piece(7, 5, 1, "plant", hp=3), Piece(13, 5, 1, "plant"), Piece(10, 0, 1, "line")]
    state = position([*ours, *theirs])
    first, second = (dict(zip(FEATURES, row, strict=True)) for row in Meter(state).position(state))
    expected = {"plants": 1, "lines": 1, "cannons": 1, "charges": 1, "to_move": 1, "gap": 4, "fire_on_plants": 2 / 3}
    assert {name: first[name] for name in expected} == pytest.approx(expected)
    expected = {"plants": 2, "plant_hp": 7, "cut_off": 1, "power": 100, "to_move": 0, "gap": 6, "fire_on_plants": 0}
    assert {name: second[name] for name in expected} == expected
    assert second["territory"] > first["territory"] > 0


def test_the_sides_are_treated_alike_and_plants_count():
    pieces = [(1, 2, 0, "plant"), (1, 7, 0, "plant"), (2, 7, 0, "tower"), (4, 4, 0, "plant"), (12, 5, 1, "plant")]
    one = position([Piece(*piece) for piece in pieces])
    other = position([Piece(14 - x, 10 - y, 1 - player, kind) for x, y, player, kind in pieces], mover=1)
    chance = bundled_model().evaluator(one)
    assert chance(one) == pytest.approx(chance(other)[::-1])
    assert chance(one)[0] > 0.7


@pytest.mark.parametrize(
    ("board", "rules", "reason"),
    [
        ("isle", {"tower_range": 3}, "tower_range is 3, not 2"),
        ("isle", {"round_limit": 20}, "round_limit is 20"),
        ("crossroads", None, "4 players, not 2"),
        ("temple", None, "objectives"),
        (pl.generate_map(1, 40, 40), None, "1,600 tiles"),
    ],
)
def test_it_says_where_it_does_not_apply(board, rules, reason):
    match = pl.Match(board, rules=rules)
    with pytest.raises(pl.ArgumentError, match=f"do not apply.*{reason}.*fit_chances"):
        _ = match.chances
    assert "No turning points were looked for" in repr(match.review(0))
    with pytest.raises(pl.ArgumentError, match=reason):
        match.review(0).better_move()


def test_the_network_learns_a_known_law_for_three_sides():
    random = np.random.default_rng(0)
    features = random.integers(0, 6, (6000, 3, len(FEATURES))).astype(float)
    features[:, 0, PLANTS] += 1
    odds = np.exp(2 * np.sqrt(features[..., PLANTS])) * (features[..., PLANTS] > 0)
    truth = odds / odds.sum(axis=1, keepdims=True)
    scores = np.array([random.multinomial(1, row) for row in truth], float)
    found = network.fit(features, scores, decay=0.02).chances(features)
    assert np.abs(found - truth).mean() < 0.04
    assert not found[features[..., PLANTS] == 0].any()


def test_calibration_error_is_the_gap_between_chances_and_scores():
    scores = np.array([[1.0, 0], [1, 0], [1, 0], [0, 1]])
    errors = [fitting.Forecasts(np.tile([p, 1 - p], (4, 1)), scores, scores).calibration_error for p in (0.75, 0.95)]
    assert errors == pytest.approx([0, 0.2])


def test_a_saved_model_opens_and_a_damaged_one_is_refused(played, tmp_path):
    path, match = tmp_path / "chances.json", pickle.loads(pickle.dumps(played))
    bundled_model().save(path)
    match.chance_model = path
    assert match.chances.equals(played.chances)
    assert match.fork().chance_model is match.chance_model
    whole = path.read_text()
    for damaged in (whole[:200], "[]", whole.replace('"bias": [', '"bias": [1, '), whole.replace('"gap"', '"gasp"')):
        path.write_text(damaged)
        with pytest.raises(pl.FileError, match="not a model of win chances"):
            match.chance_model = path
    with pytest.raises(pl.ArgumentError, match="chance_model must be"):
        match.chance_model = 3


@pytest.fixture
def _hasty(monkeypatch):
    monkeypatch.setattr(network, "STEPS", 150)


@pytest.mark.usefixtures("_hasty")
def test_a_run_refits_the_chances_for_its_own_rules():
    runs = pl.tournament(["random"] * 2, "isle", games=240, rules={"plant_hp": 2}, workers=1, progress=False)
    with pytest.raises(pl.ArgumentError, match="plant_hp is 2"):
        _ = runs.match(0).chances
    with pytest.raises(pl.ArgumentError, match="at least 100 different games"):
        runs.where(match_id=0).fit_chances()
    model = runs.fit_chances()
    assert model.held_out["log_loss"] < np.log(2)
    assert model.influence["burning"] > 0  # this AI loses by overcharging
    assert len(runs.where(match_id=0).match(0).chances) > 0
    assert "plant_hp is 4, not 2" in model.why_not(pl.Match("isle").state)


@pytest.mark.usefixtures("_hasty")
def test_games_that_teach_nothing_or_differ_in_their_rules_give_no_model(played):
    record = played.cursor.record
    game = fitting.Game.of(record.start, [turn.codes for turn in record.turns])
    game = game._replace(features=game.features[:2])
    with pytest.raises(pl.ArgumentError, match="cannot be learnt"):
        fitting.fit_and_test([game._replace(scores=np.eye(2)[number % 2]) for number in range(100)])
    other = game._replace(start=pl.Match("marsh", rules={"line_cost": 5}).state)
    with pytest.raises(pl.ArgumentError, match=r"line_cost is 5, not 10.*runs\.where"):
        fitting.fit([game, other])
