"""States as keys, and as the start of a match."""

import numpy as np
import pytest

import powargrid_lab as pl

AIS = ["daft_wullie", "random"]


@pytest.fixture
def state():
    """The second seat, in the middle of its turn in round 3."""
    state = pl.load_map("isle").start(rules=pl.Rules(round_limit=8))
    state.playout(seed=1, turns=5, overcharge=False)
    assert state.apply(state.legal_actions()[0]) >= 0
    return state


def test_the_order_of_actions_does_not_count():
    start = pl.load_map("isle").start()
    lines = [action for action in start.legal_actions() if start.decode(action).piece == "line"]
    one, other = start.copy(), start.copy()
    one.apply_all([lines[0], lines[-1]])
    other.apply_all([lines[-1], lines[0]])
    assert one.memory != other.memory
    assert {one: "seen"}[other] == "seen"
    other.apply("end")
    richer = start.copy()
    richer.games["power"][0, 0] += 1
    assert len({start, one, other, richer, pl.load_map("pit").start(), start.copy()}) == 5
    assert start != "isle"


@pytest.mark.parametrize("name", pl.bundled_maps())
def test_every_position_survives_as_a_map(name):
    state, random = pl.load_map(name).start(), np.random.default_rng(0)
    state.ban(0, "substation")
    while not state.result:
        assert pl.Map.from_dict(pl.load_map(state).to_dict()).start() == state
        state.playout(seed=random.integers(99), turns=7, overcharge=state.round > 20)


def test_a_fallen_structure_stays_fallen():
    data = pl.load_map("isle").to_dict()
    land = np.argwhere(pl.Position(pl.load_map("isle").start()).empty.T).tolist()
    data["structures"] = [{"name": "hut", "owner": 1, "hp": 3, "tiles": [land[0]]}]
    state = pl.Map.from_dict(data).start()
    state.tiles["hp"][state.tiles["structure"] == 1] = 0
    state.apply_all([next(a for a in state.legal_actions() if state.decode(a).action == "overcharge"), "end"])
    assert state.games["standing"] == 0
    assert pl.Map.from_dict(pl.load_map(state).to_dict()).start() == state


def test_a_match_from_a_state_saves_forks_and_explains(state, tmp_path):
    match = pl.Match(state, AIS, seed=1)
    assert match.state == state
    match.play()
    assert match.turns[["turn", "round", "player"]].iloc[0].tolist() == [0, 3, 1]
    assert "fault" not in set(match.events.event)
    match.save(tmp_path / "game.pgr")
    loaded = pl.load(tmp_path / "game.pgr")
    assert loaded.state == match.state
    assert loaded.fork(at=0).state == state
    assert loaded.fork(at=3).play().state == match.state
    assert match.review(0) is not None
    assert "position in round 3" in match.to_html()
    match.map.save(tmp_path / "position.toml")
    assert pl.load_map(tmp_path / "position.toml").start() == state


def test_a_tournament_from_a_state_is_stored(state, tmp_path):
    pl.tournament(AIS, [state], games=2, workers=1, store=tmp_path / "store", progress=False)
    assert pl.load(tmp_path / "store").match(0).fork(at=0).state == state


def test_an_ai_gives_the_turn_that_it_would_play(state):
    before = state.copy()
    moves = pl.hint(state, "daft_wullie", seed=4).moves
    assert state == before
    assert moves
    state.apply_all([*moves, "end"])
    assert state == pl.Match(before, ["daft_wullie"] * 2, seed=4).step_turn().state


def test_what_cannot_start_is_refused(state):
    with pytest.raises(pl.ArgumentError, match="starts from a position"):
        pl.Match(state, AIS, plants=2)
    with pytest.raises(pl.ArgumentError, match="already in round 3"):
        pl.Match(state, AIS, rules={"round_limit": 2})
    with pytest.raises(pl.ArgumentError, match="from 3 to 3"):
        pl.Match(state, AIS).heatmap(field="threat", round=1)
    with pytest.raises(pl.PowargridError, match="position"):
        pl.MapEditor(state)
    data = pl.load_map(state).to_dict()
    for damage in ({"mover": 2}, {"power": [1]}, {"pieces": [[999] * 9]}, {"pieces": data["position"]["pieces"] * 2}):
        with pytest.raises(pl.PowargridError, match="position"):
            pl.Map.from_dict(data | {"position": data["position"] | damage}).start()
    state.playout(seed=0)
    with pytest.raises(pl.MapError, match="game is over"):
        pl.Match(state, AIS)
