from dataclasses import replace
from hashlib import sha256

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.ndimage import label

import powargrid_lab as pl
from powargrid_lab.engine.maps.map_generator import STYLES

sides = st.none() | st.integers(8, 128)


def check(board):
    tiles = np.array([list(row) for row in board.grid])
    height, width = tiles.shape
    assert (tiles == tiles[::-1, ::-1]).all()
    assert label(tiles == ".")[1] == 1
    first, second = (seat.plants for seat in board.seats)
    assert len(first) == 5
    assert [(width - 1 - x, height - 1 - y) for x, y in first] == list(second)
    assert pl.Map.from_dict(board.to_dict()) == board  # so the sites are distinct, and on land


@given(st.integers(0, 2**63 - 1), sides, sides, st.sampled_from([None, *STYLES]))
@example(3, 128, 128, "bottlenecks")
@example(3, 8, 128, "lakes")
def test_any_map_is_symmetric_connected_and_as_asked(seed, width, height, style):
    board = pl.generate_map(seed, width, height, style=style)
    check(board)
    assert width in (None, len(board.grid[0]))
    assert height in (None, len(board.grid))
    assert board.name.startswith(style or tuple(STYLES))


@pytest.mark.parametrize("size", [(None, None), (8, 8), (9, 8), (9, 11)])
def test_many_small_maps_are_sound_and_have_names_of_their_own(size):
    boards = [pl.generate_map(seed, *size) for seed in range(200)]
    for board in boards:
        check(board)
    assert len({board.name for board in boards}) == 200


def test_maps_vary_in_size_and_character():
    boards = [pl.generate_map(seed) for seed in range(80)]
    assert len({board.grid for board in boards}) == 80
    assert len({(len(board.grid), len(board.grid[0])) for board in boards}) > 30
    ground = {style: "".join("".join(b.grid) for b in boards if b.name.startswith(style)) for style in STYLES}
    share = {(style, symbol): text.count(symbol) / len(text) for style, text in ground.items() for symbol in ".~#"}
    assert share["open", "."] > 0.85
    assert min(share["lakes", "~"], share["rock", "#"], share["bottlenecks", "#"]) > 0.12


def test_a_seed_gives_the_same_map_for_good():
    boards = [pl.generate_map(seed).to_dict() for seed in range(20)] + [pl.generate_map(3, 40, 70).to_dict()]
    assert sha256(repr(boards).encode()).hexdigest()[:12] == "717ca6f901a1"


def test_a_name_says_how_to_make_the_map_again():
    assert pl.generate_map(5).name == "lakes-5-15x12"
    assert pl.generate_map(5, 15, 12, style="lakes") == pl.generate_map(5)


def test_self_play_is_decisive():
    results = [pl.Match(pl.generate_map(seed), ["skirmish"] * 2, seed=1).play().result for seed in range(16)]
    assert {result.reason for result in results} <= {"plants", "round_limit"}
    assert sum(result.winner is not None for result in results) >= 14


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": -1}, "seed must be a whole number"),
        ({"seed": None}, "seed must be a whole number"),
        ({"width": 7}, "width must be a whole number from 8 to 128"),
        ({"height": 129}, "height must be a whole number from 8 to 128"),
        ({"style": "lake"}, "Did you mean 'lakes'"),
        ({"style": ["lakes"]}, "Unknown style"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(pl.ArgumentError, match=message):
        pl.generate_map(**{"seed": 1, **arguments})


@pytest.mark.parametrize("name", pl.bundled_maps())
def test_a_saved_map_reads_back_equal_and_shows_its_rows(name, tmp_path):
    board = pl.load_map(name)
    board.save(tmp_path / "new" / "copy.toml")
    assert pl.load_map(tmp_path / "new" / "copy.toml") == board
    assert "\n".join(board.grid) in (tmp_path / "new" / "copy.toml").read_text(encoding="utf-8")


def test_saving_keeps_awkward_names_teams_and_rules(tmp_path):
    board = pl.generate_map(2)
    seats = tuple(replace(seat, team=team) for seat, team in zip(board.seats, (7, 3), strict=True))
    rules = pl.Rules(charge_costs=(5, 6), round_limit=100)
    board = replace(board, name='"""Ö\\ 🌊\n\t\x00\x7f', seats=seats, rules=rules)
    board.save(str(tmp_path / "odd.toml"))
    loaded = pl.load_map(tmp_path / "odd.toml")
    assert loaded == board
    assert loaded.rules.named() == rules.named()


def test_a_map_that_cannot_be_saved_says_why(write):
    with pytest.raises(pl.FileError, match="Cannot write"):
        pl.generate_map(1).save(write("file", "") / "map.toml")
    with pytest.raises(pl.ArgumentError, match="path must name a file"):
        pl.generate_map(1).save(None)
