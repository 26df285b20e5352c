"""An argument is understood as its user meant it, or refused by name."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import powargrid_lab as pl
from powargrid_lab.cli import commands

WALLS = np.array([[False, True, False], [False, False, False]])
ENDS = [(0, 0)], [(2, 0)]


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        (WALLS, "booleans"),
        (WALLS.tolist(), "booleans"),
        (WALLS.astype(object), "booleans"),
        (pd.DataFrame(WALLS, dtype="boolean"), "booleans"),
        (np.ma.array(np.ones((2, 3)), mask=WALLS), "masked"),
        ([list("191"), list("111")], "text"),
        (np.ones((2, 3), complex), "complex"),
    ],
)
def test_a_grid_that_is_not_of_plain_numbers_is_refused_everywhere(grid, message):
    lab = pl.PathLab(np.ones((2, 3)))
    for call in (
        lambda: pl.find_path(grid, *ENDS),
        lambda: pl.find_path(np.ones((2, 3)), *ENDS, heuristic=grid),
        lambda: pl.PathLab(grid),
        lambda: lab.set(cost_function=lambda position: grid),
        lambda: lab.set(heuristic=lambda position, goals: grid),
    ):
        with pytest.raises(pl.PowargridError, match=message):
            call()


def test_an_agents_grid_of_booleans_is_a_fault_that_says_why():
    match = pl.Match("isle", [lambda game: game.find_path(game.enemy, [(5, 5)]), "random"], seed=1).step_turn()
    assert "booleans" in match.console.text[0]


@pytest.mark.parametrize("jitter", [-1, np.nan, True, "1"])
def test_an_agents_jitter_must_be_an_amount(jitter):
    def agent(game):
        game.find_path(np.ones(game.shape), [(5, 5)], jitter=jitter)

    match = pl.Match("isle", [agent, "random"], seed=1).play()
    assert match.console["text"].str.contains("jitter must be").any()


def test_numpy_serves_wherever_pythons_own_numbers_and_lists_do(tmp_path):
    cost = pd.DataFrame(np.where(WALLS, 9, 1), dtype="Int64")
    assert pl.find_path(cost, *np.array(ENDS), np.False_, weight=np.float32(1)).cost == 4
    match = pl.Match(
        np.str_("isle"),
        np.array(["random", "random"]),
        np.array(3),
        plants=np.array([1, 2]),
        rules={"charge_costs": np.array([10, 30]), "round_limit": np.float32(2)},
        budget=pl.Budget(seconds=np.float32(4)),
    )
    match.play().save(tmp_path / "m.pgr")
    plain = pl.Match("isle", ["random"] * 2, 3, plants=(1, 2), rules={"charge_costs": (10, 30), "round_limit": 2})
    assert pl.load(tmp_path / "m.pgr").actions.equals(plain.play().actions)
    assert len(match.fork(np.array([1, 0])).turns) == 1
    assert pl.AI("skirmish", enemy_cost=np.array(8)).params == {"enemy_cost": 8}
    lab = pl.PathLab(np.ones((3, 3)), starts=[pd.Series({"x": 0, "y": 1})], diagonal=np.True_, arrows=np.True_)
    assert (lab.starts, lab.diagonal is True, lab.arrows is True) == ([(0, 1)], True, True)


def test_the_editor_paints_numpy_tiles(tmp_path):
    editor = pl.MapEditor("isle")
    editor.paint("structure", np.array([[5, 5]]), hp=np.int64(7))
    editor.set_seat(1, destroy={"wall"})
    editor.save(tmp_path / "m.toml")
    assert pl.load_map(tmp_path / "m.toml").structures == (("wall", 0, 7, ((5, 5),)),)
    with pytest.raises(pl.ArgumentError, match="overwrite must be True or False"):
        editor.save(tmp_path / "m.toml", overwrite="no")


def test_a_state_applies_moves_as_it_does_their_numbers():
    moves = [pl.Move("build", np.int64(2), 2.0, "line"), pl.Move("end"), "end"]
    one, each, coded = (pl.load_map("isle").start() for _ in range(3))
    price = coded.apply_all(np.array([coded.encode(move) for move in moves], np.int32))
    assert sum(map(each.apply, moves)) == one.apply_all(moves) == price > 0
    assert one.memory == each.memory == coded.memory
    assert one.round == 2


def test_rules_are_equal_only_if_they_play_alike_on_every_map():
    unnamed, named = pl.Rules(), pl.Rules(first_turn_percent=70)
    assert pl.Match("marsh", rules=unnamed).state.rules != pl.Match("marsh", rules=named).state.rules
    assert len({unnamed, named}) == 2
    assert len({pl.Rules(line_hp=3, charge_costs=[1, 2]), pl.Rules(charge_costs=(1, 2), line_hp=3.0)}) == 1
    on_isle = pl.Match("isle").rules
    assert pl.Match("marsh", rules=on_isle).rules == on_isle != pl.Match("marsh").rules


def start():
    return pl.load_map("isle").start()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: start().apply(True), "An action"),
        (lambda: start().apply(2**70), "An action"),
        (lambda: start().apply_all([2.5]), "An action"),
        (lambda: start().apply(("build", True, 2, "line")), "must be like Move"),
        (lambda: start().apply("stop"), "unknown action"),
        (lambda: start().apply(("charge", 2, 1, "tower")), "charge takes no piece"),
        (lambda: pl.Match("isle").fork(move=start().legal_actions()[0]), r"state\.decode"),
        (lambda: pl.Match("isle").fork(params={"name": "x"}), "Unknown parameter"),
        (lambda: pl.PathLab(np.ones((3, 3))).search.after(-1), "step"),
        (lambda: pl.PathLab(np.ones((3, 3)), layer=np.array(["g", "h"])), "layer"),
        (lambda: pl.load_map(Path("isle")), "its name as text"),
        (lambda: pl.Map.from_dict([]), "must be a dict"),
        (lambda: start().decode(True), "An action"),
        (lambda: start().next_income(-1), "player"),
        (lambda: start().playout(None), "seed"),
        (lambda: start().playout(1, overcharge="no"), "overcharge"),
        (lambda: pl.Position(pl.Match("isle")), r"match\.state"),
        (lambda: pl.find_path([[1, 1, 1]], *ENDS, diagonal="no"), "diagonal"),
        (lambda: pl.find_path([[1, 1, 1]], *ENDS, weight=True), "weight"),
        (lambda: pl.find_path([[1, 1]], [(0, 0)], np.array([[True, False]])), "goals"),
        (lambda: pl.Match("isle", {"random", "skirmish"}), "must be a list"),
        (lambda: pl.Match("isle", plants={1, 2}), "order of their seats"),
        (lambda: pl.Match("isle", seed=np.True_), "seed"),
        (lambda: pl.Match("isle", seed=np.nan), "seed"),
        (lambda: pl.Match("isle", rules={1: 2}), "Unknown rule"),
        (lambda: pl.Match("isle").save(None), "must name a file"),
        (lambda: pl.load(""), "must name a file"),
        (lambda: pl.Budget(seconds=True), "seconds"),
        (lambda: pl.MapEditor("isle", width=20), "resize"),
        (lambda: start().each_player("powr"), "Did you mean 'power'"),
        (lambda: pl.AI("skirmish", shared=3), "shared must name a folder"),
        (lambda: pl.AI(pl.monte_carlo, shared="."), "no Lua script"),
        (lambda: pl.Match("isle", ["random", np.array(["a", "b"])]), "An AI is"),
        (lambda: pl.grade(".", one="no"), "one must be True or False"),
        (lambda: pl.grade(None), "must name a file"),
        (lambda: pl.diff("random", "skirmish", []), "no finished turn"),
        (lambda: pl.diff("random", "skirmish", pl.Match("isle")), "no finished turn"),
    ],
)
def test_what_would_be_misread_is_refused(call, message):
    with pytest.raises(pl.PowargridError, match=message):
        call()


def test_the_command_line_drops_no_repeated_option(tmp_path, capsys):
    play = ["play", "random", "random", "--plants", "1", "--rules", "round_limit=1", "--rules", "line_hp=5"]
    assert commands.main([*play, "--save", str(tmp_path / "m.pgr")]) == 0
    match = pl.load(tmp_path / "m.pgr")
    assert (match.rules.round_limit, match.rules.line_hp) == (1, 5)
    assert match.fork(0).pieces.player.tolist() == [0, 1]
    assert commands.main([*play, "--rules", "line_hp=6"]) == 2
    assert "line_hp is given twice" in capsys.readouterr().err
