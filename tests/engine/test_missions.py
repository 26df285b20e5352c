import tomllib

import pytest
from support import assert_board, assert_same_tables, do

import powargrid_lab as pl
from powargrid_lab.engine.state import Result

MISSION = '''name = "Weir"
briefing = "Break the weir."
grid = """
......
......
"""

[[players]]
plants = [[0, 0]]
pieces = [{piece = "tower", at = [1, 0], charges = 2}, {piece = "cannon", at = [0, 1], direction = "east", hp = 1}]
forbidden = [[1, 1]]
#0

[[players]]
plants = [[5, 0]]
pieces = [{piece = "line", at = [4, 0]}, {piece = "line", at = [3, 1]}]
opening = [
    {piece = "line", at = [5, 1]},
    {action = "charge", at = [0, 0]},
    {round = 2, action = "overcharge", at = [5, 0]},
]
ai = "daft_wullie"
#1

[[structures]]
name = "weir"
owner = 1
hp = 2
tiles = [[2, 0], [3, 0], [2, 1]]
'''


def mission(first="", second=""):
    return pl.Map.from_dict(tomllib.loads(MISSION.replace("#0", first).replace("#1", second)))


def test_a_structure_is_hit_once_a_shot_shares_its_hit_points_and_carries_no_power():
    state = mission().start()
    assert [piece.distance for piece in state.pieces() if piece.player == 1] == [None, None, 1, 0, None, None]
    do(state, "end")
    assert_board(state, "P0 T0* X1:1 X1:1 L1 P1\n>0:1 . X1:1 L1 . .")
    assert do(state, "build", 3, 0, "tower") == "the tile is occupied"
    do(state, "end")
    assert_board(state, "P0 T0 . . L1 P1\n>0:1 . . L1 . .")
    assert state.result is None


def test_a_forbidden_tile_is_refused_to_that_player_alone():
    state = mission().start()
    assert do(state, "build", 1, 1, "line") == "the tile is forbidden to you"
    assert (1, 1) not in {state.decode(action)[1:3] for action in state.legal_actions()}


@pytest.mark.parametrize(
    ("first", "second", "result"),
    [
        ('destroy = "weir"', "", Result(0, "objective", 1)),
        ("", 'protect = ["weir"]', Result(0, "objective", 1)),
        ("", "survive = 3", Result(1, "objective", 3)),
        ("survive = 3", "survive = 3", Result(None, "objective", 3)),
        ("", "survive = 100", Result(1, "objective", 100)),
    ],
)
def test_objectives_end_the_game(first, second, result):
    state = mission(first, second).start()
    while state.result is None:
        do(state, "end")
    assert state.result == result


def test_opening_moves_come_first_and_scripts_see_the_mission(write, tmp_path):
    script = write(
        "s.lua",
        """function turn()
          local weir = Game.GetStructures("weir")[1]
          print(weir and weir.hp, weir and #weir.tiles, Game.GetObjectives(0).survive, Game.IsForbidden(1, 1, 0),
            Game.IsForbidden(1, 1), #Game.GetTiles("structure", 1), Game.GetPiece(5, 1))
        end""",
    )
    match = pl.Match(mission("survive = 2"), [write("idle.lua", "function turn() end"), script], seed=1).play()
    assert [text.split() for text in match.console.text] == [
        ["1", "3", "2", "true", "false", "3", "line"],
        ["nil", "nil", "2", "true", "false", "0", "line"],
    ]
    opening = match.actions.query("source == 'opening'")
    assert opening[["round", "action", "ok"]].values.tolist() == [
        [1, "build", True],
        [1, "charge", False],
        [2, "overcharge", True],
    ]
    match.save(tmp_path / "m.pgr")
    assert_same_tables(pl.load(tmp_path / "m.pgr").fork(0).play(), match)


def test_a_mission_is_saved_whole_and_names_its_own_ais(tmp_path):
    board = mission('destroy = "weir"', "survive = 9")
    board.save(tmp_path / "weir.toml")
    assert pl.load_map(tmp_path / "weir.toml") == board
    assert [ai.label for ai in pl.Match(board).ais] == ["skirmish", "daft_wullie"]
    assert [ai.label for ai in pl.Match(board, ["random", None]).ais] == ["random", "daft_wullie"]


def test_a_tournament_never_swaps_a_missions_seats():
    board = mission('destroy = "weir"')
    runs = pl.tournament(["random"], board, 6, against="daft_wullie", workers=1, progress=False)
    assert (set(runs.matches.ai_0), runs.matches.seed.nunique(), set(runs.matches.reason)) == (
        {"random"},
        6,
        {"objective"},
    )
    assert pl.compare("random", "daft_wullie", board, games=6, workers=1, progress=False).score == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("#0", 'destroy = "wier"', "Did you mean 'weir'"),
        ("at = [1, 0]", "at = [2, 0]", "used twice"),
        ('"tower"', '"towr"', r"piece at \[1, 0\]: unknown piece 'towr'"),
        (', direction = "east"', "", "needs a direction"),
        ('"charge"', '"end"', "opening move 2: Unknown action"),
        ("owner = 1", "owner = 2", "owner of weir"),
        ('"daft_wullie"', '"../evil.lua"', "name of a bundled AI"),
        ("forbidden = [[1, 1]]", "forbidden = [1, 1]", "two whole numbers"),
    ],
)
def test_a_malformed_mission_names_the_place(write, old, new, message):
    with pytest.raises(pl.MapError, match=message):
        pl.load_map(write("m.toml", MISSION.replace(old, new)))
