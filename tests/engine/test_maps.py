import pickle

import pytest
from support import MAPS

import powargrid_lab as pl

GOOD = '''name = "Café"
grid = """
....
.~#.
....
"""

[[players]]
plants = [[0, 0], [1, 0], [2, 0]]

[[players]]
plants = [[3, 2], [2, 2]]

[rules]
line_cost = 5
tower_cost = 25
'''


@pytest.mark.parametrize("name", MAPS)
def test_bundled_maps_are_the_same_from_both_seats(name):
    board = pl.load_map(name)
    width, height = len(board.grid[0]), len(board.grid)
    assert board.grid == tuple(row[::-1] for row in board.grid[::-1])
    assert [(width - 1 - x, height - 1 - y) for x, y in board.seats[0].plants] == list(board.seats[1].plants)
    assert len(board.seats[0].plants) == 5


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + GOOD,
        GOOD.replace("\n", "\r\n"),
        GOOD.replace("\n", "  \n"),
        GOOD.replace("\n", "\n\n"),
        GOOD.replace("\n", "\n\t"),
    ],
    ids=["byte order mark", "CRLF", "trailing spaces", "blank lines", "indented"],
)
def test_a_map_as_people_save_it(write, saved):
    assert pl.load_map(write("my maps/é.toml", saved.encode())) == pl.load_map(str(write("clean.toml", GOOD)))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (".~#.", ".~#", "row y=1 has 3 tiles, but row y=0 has 4"),
        (".~#.", ".~x.", r"'x' at \(2, 1\)"),
        ("[2, 2]", "[1, 1]", r"Player 1's plant site \[1, 1\] is on water"),
        ("[2, 2]", "[4, 2]", "off the 4×3 board"),
        ("[2, 2]", "[0, 0]", "used twice"),
        ("[2, 2]", "[2.5, 2]", "two whole numbers"),
        ("[2, 2]]", "[2, 2]]\nteam = 0", "two teams"),
        ("[[players]]\nplants = [[3, 2], [2, 2]]", "", "2 to 8"),
        ("plants = [[3", "plant = [[3", "Did you mean 'plants'"),
        ("line_cost", "line_cots", "Did you mean 'line_cost'"),
        ("= 5", "= -5", "line_cost must be a whole number from 0"),
        ("= 5", "= five", "line 15"),
        ("grid", "gird", "Did you mean 'grid'"),
        ("....\n.~#.\n....", "." * 129, "limit is 128×128"),
        ('"Café"', "\u201cCafé\u201d", "line 1.*curly quotes"),
        ("line_cost = 5", "line_cost =\xa05", "non-breaking spaces"),
        ("[rules]", 'opening = [{piece = "line", at = [1, 1]}]\n[rules]', "opening move 1 is on water"),
    ],
)
def test_a_malformed_map_names_the_cause_and_the_file(write, old, new, message):
    with pytest.raises(pl.MapError, match=f"bad.toml: .*{message}"):
        pl.load_map(write("bad.toml", GOOD.replace(old, new)))


def test_an_unknown_map_suggests_the_nearest():
    with pytest.raises(pl.MapError, match="Did you mean 'marsh'"):
        pl.load_map("mars")


def test_a_matchs_rules_change_only_the_fields_named_even_to_their_defaults(write):
    match = pl.Match(write("m.toml", GOOD), ["random"] * 2, rules=pl.Rules(line_cost=10, cannon_hp=9))
    assert (match.rules.line_cost, match.rules.tower_cost, match.rules.cannon_hp) == (10, 25, 9)
    assert pl.Rules(**match.state.rules) == match.rules
    assert pickle.loads(pickle.dumps(match.rules)).named() == match.rules.named()


def test_the_handicap_takes_the_first_sites(write):
    board = pl.load_map(write("m.toml", GOOD))
    assert [(p.x, p.y) for p in board.start(plants=(3, 1)).pieces()] == [(0, 0), (1, 0), (2, 0), (3, 2)]
    with pytest.raises(pl.ArgumentError, match="player 1 on Café must be a whole number from 1 to 2"):
        board.start(plants=(3, 3))


@pytest.mark.parametrize("rules", [{"line_hp": 0}, {"line_cost": 1.5}, {"charge_costs": 20}, {"round_limit": True}])
def test_bad_rules_are_refused(rules):
    with pytest.raises(pl.ArgumentError, match=next(iter(rules))):
        pl.Rules(**rules)
