import random

from hypothesis import given
from hypothesis import strategies as st

import powargrid_lab as pl
from powargrid_lab.engine import names as n


@st.composite
def games(draw):
    width, height = draw(st.integers(4, 7)), draw(st.integers(4, 7))
    grid = [[draw(st.sampled_from("......~#")) for _ in range(width)] for _ in range(height)]
    count = draw(st.integers(2, 8))
    sites = draw(st.permutations([[x, y] for x in range(width) for y in range(height)]))[: 2 * count]
    for x, y in sites:
        grid[y][x] = "."
    teams = [0, 1] + [draw(st.integers(0, 3)) for _ in range(count - 2)]
    players = [{"plants": sites[2 * seat : 2 * seat + 2], "team": team} for seat, team in enumerate(teams)]
    board = pl.Map.from_dict({"name": "x", "grid": "\n".join(map("".join, grid)), "players": players})
    rules = pl.Rules(surcharge_percent=draw(st.integers(0, 30)), tower_range=draw(st.integers(1, 3)), round_limit=12)
    return board.start(rules=rules), random.Random(draw(st.integers(0, 10**6)))


def positions(state, rng):
    while state.result is None:
        yield state
        legal = state.legal_actions()
        charges = legal[legal // len(state.tiles) == n.CHARGE]
        assert state.apply(rng.choice(charges if len(charges) and rng.random() < 0.6 else legal)) >= 0
    yield state


def distances_by_hand(pieces):
    owners = {(p.x, p.y): p.player for p in pieces}
    found = {(p.x, p.y): 0 for p in pieces if p.piece == "plant"}
    for x, y in (queue := list(found)):
        for beside in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if beside not in found and owners.get(beside) == owners[x, y]:
                found[beside] = found[x, y] + 1
                queue.append(beside)
    return [found.get((p.x, p.y)) for p in pieces]


@given(games())
def test_every_position_is_sound(game):
    for state in positions(*game):
        pieces, alive, rules = state.pieces(), state.each_player("alive"), state.rules
        assert [piece.distance for piece in pieces] == distances_by_hand(pieces)
        assert all(0 < piece.hp <= rules[f"{piece.piece}_hp"] and piece.charges <= 2 for piece in pieces)
        assert all(state.grid[piece.y][piece.x] == "." for piece in pieces[:3])
        assert min(state.each_player("power")) >= 0
        still_in = {seat for seat, flag in enumerate(alive) if flag}
        assert {p.player for p in pieces} == {p.player for p in pieces if p.piece == "plant"} == still_in
        teams = {state.each_player("team")[seat] for seat in still_in}
        assert (len(teams) <= 1) == (state.result is not None and state.result.reason == "plants")
        assert state.result or state.mover in still_in


@given(games())
def test_the_legal_actions_are_exactly_those_accepted(game):
    for number, state in enumerate(positions(*game)):
        if number % 25 == 0:
            accepted = []
            for action in range(-2, state.resign_action):
                trial = state.copy()
                if trial.apply(action) >= 0:
                    accepted.append(action)
                else:
                    assert trial.memory == state.memory
            assert sorted(state.legal_actions()) == accepted


@given(games())
def test_allies_never_hit_each_other(game):
    for state in positions(*game):
        teams = state.each_player("team")
        for event in [] if state.result else state.events_of(state.end_action):
            if event["event"] == n.HIT and event["by"] != n.NOBODY:
                assert teams[event["by"]] != teams[event["player"]]
