import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageColor, ImageSequence

import powargrid_lab as pl
from powargrid_lab.views.figures import gif
from powargrid_lab.views.figures.axes_board import THEME


def read(path):
    with Image.open(path) as image:
        assert image.info["loop"] == 0
        return [(np.asarray(frame.convert("RGB")), frame.info["duration"]) for frame in ImageSequence.Iterator(image)]


def colour_at(frame, x, y):
    """Of a point on a board that is as wide as its picture allows, with the largest tiles."""
    left, top = gif.MARGIN, 2 * gif.MARGIN
    return tuple(frame[int(top + (y + 0.5) * gif.LARGEST_TILE), int(left + (x + 0.5) * gif.LARGEST_TILE)])


def test_each_frame_shows_the_lines_of_its_turn_and_no_others(tmp_path):
    match = pl.Match("isle", ["skirmish", "daft_wullie"], seed=1, rules={"round_limit": 7})
    positions = [match.pieces]
    while not match.result:
        match.step_turn()
        positions.append(match.pieces)
    match.to_gif(tmp_path / "game.gif", seconds=0.25)
    frames, durations = zip(*read(tmp_path / "game.gif"), strict=True)
    assert list(durations) == [250] * len(match.turns) + [2250]
    assert (tmp_path / "game.gif").stat().st_size < 80_000

    sides = [ImageColor.getrgb(colour) for colour in THEME["sides"][:2]]
    for frame, pieces in zip(frames, positions, strict=True):
        owners = {(piece.x, piece.y): piece for piece in pieces.itertuples()}
        for x, y in np.ndindex(11, 11):
            piece = owners.get((x, y))
            if piece is None:
                assert colour_at(frame, x, y) not in sides
            elif piece.piece == "line" and pd.notna(piece.distance):
                assert colour_at(frame, x, y) == sides[piece.player]


def test_every_action_gets_a_frame_up_to_a_humans_turn_in_hand(tmp_path):
    match = pl.Match("isle", ["human", "daft_wullie"], seed=1)
    match.act(pl.Move("build", 2, 2, "line"))
    match.act(pl.Move("build", 2, 3, "line"))
    match.to_gif(tmp_path / "actions.gif", every="action")
    match.to_gif(tmp_path / "turns.gif")
    actions, turns = ([frame for frame, _ in read(tmp_path / name)] for name in ("actions.gif", "turns.gif"))
    blue = ImageColor.getrgb(THEME["sides"][0])
    built = [[colour_at(frame, 2, y) == blue for y in (2, 3)] for frame in actions]
    assert built == [[False, False], [True, False], [True, True]]
    assert np.array_equal(turns, actions[::2])


def test_the_users_matplotlib_settings_do_not_move_the_board(played, tmp_path):
    played.to_gif(tmp_path / "plain.gif")
    with mpl.rc_context({"figure.dpi": 300, "figure.autolayout": True, "figure.facecolor": "black"}):
        played.to_gif(tmp_path / "styled.gif")
    assert (tmp_path / "plain.gif").read_bytes() == (tmp_path / "styled.gif").read_bytes()


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("game.mp4", {}, "must end in .gif"),
        ("game.gif", {"every": "turns"}, "Did you mean 'turn'"),
        ("game.gif", {"seconds": 400}, "from 0.02 to 60"),
        ("game.gif", {"seconds": "1"}, "positive number"),
    ],
)
def test_a_bad_argument_is_named_and_nothing_is_written(played, tmp_path, name, arguments, message):
    with pytest.raises(pl.ArgumentError, match=message):
        played.to_gif(tmp_path / name, **arguments)
    assert list(tmp_path.iterdir()) == []


def test_an_unplayed_match_is_refused(tmp_path):
    with pytest.raises(pl.ArgumentError, match=r"Call play\(\) first"):
        pl.Match("isle", ["random", "random"], seed=1).to_gif(tmp_path / "game.gif")


def test_an_interrupt_leaves_the_old_file(played, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    (tmp_path / "game.gif").write_text("old")
    monkeypatch.setattr(gif.GifImagePlugin, "getdata", interrupt)
    with pytest.raises(KeyboardInterrupt):
        played.to_gif(tmp_path / "game.gif")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"game.gif": "old"}
