"""A match as an animated GIF."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from PIL import GifImagePlugin, Image, ImageColor

from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.util import progress
from powargrid_lab.util.arguments import positive_number
from powargrid_lab.util.files import replacing
from powargrid_lab.views.art import ART, mix
from powargrid_lab.views.figures.axes_board import THEME, AxesBoard, Style
from powargrid_lab.views.figures.board_layout import side_label, standings
from powargrid_lab.views.figures.picture import PLAIN_TEXT, SCREEN_DPI, sheet
from powargrid_lab.views.scenes import scene

UNITS = ("turn", "action")
SHORTEST, LONGEST = 0.02, 60  # seconds to a frame; browsers slow down anything shorter
FINAL_PAUSE = 2  # seconds

LARGEST_TILE, LARGEST_BOARD, NARROWEST = 40, 768, 460  # in pixels, like the next
MARGIN, LINE = 32, 20
TEXT_SIZE = 9.5  # points
UNCHANGED = 255  # the palette's transparent entry


def save(path: str | PathLike[str], timeline: Timeline, reached: Moment, every: str, seconds: float) -> None:
    """Write a frame for the start, and one for every turn or action up to `reached`."""
    if Path(path).suffix.lower() not in ("", ".gif"):
        raise ArgumentError(f"to_gif writes only GIFs, so the file's name must end in .gif, not {Path(path).suffix}.")
    if not isinstance(every, str) or every not in UNITS:
        raise ArgumentError(unknown("value of every=", every, UNITS))
    seconds = positive_number("seconds", seconds)
    if not SHORTEST <= seconds <= LONGEST:
        raise ArgumentError(f"seconds is the time of one frame, from {SHORTEST} to {LONGEST}, not {seconds:g}.")
    if reached == Moment(0):
        raise ArgumentError("Nothing has been played yet, so there is nothing to animate. Call play() first.")

    moments = _moments(timeline, reached, every)
    durations = [seconds] * (len(moments) - 1) + [seconds + FINAL_PAUSE]
    with replacing(path) as file, progress.bar(len(moments), "Drawing", True, delay=3, unit="frames") as advance:
        camera = _Camera(timeline)

        def frame(moment: Moment) -> Image.Image:
            advance()
            return camera.frame(moment)

        _write(file, map(frame, moments), durations)


def _moments(timeline: Timeline, reached: Moment, every: str) -> list[Moment]:
    """A refused action changes nothing, and gets no frame."""
    moments = [Moment(0), reached]
    for played, _ in timeline.until(reached):
        moments.append(Moment(played.number))
        actions = played.log.actions[: played.steps - 1] if every == "action" else []
        moments += [Moment(played.number, done) for done, action in enumerate(actions, start=1) if not action.reason]
    return sorted({moment for moment in moments if moment <= reached})


class _Camera:
    """Draws the ground once, and each moment's pieces and words over a copy of it."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._setting = timeline, scene.setting(timeline)
        start, seats = timeline.record.start, len(self._setting["labels"])
        tile = min(LARGEST_TILE, LARGEST_BOARD // max(start.width, start.height))
        board_width, board_height, key_height = tile * start.width, tile * start.height, LINE * (seats + 1)
        width, height = max(board_width + 2 * MARGIN, NARROWEST), board_height + 2 * MARGIN + key_height
        figure = sheet((width + 0.5) / SCREEN_DPI, (height + 0.5) / SCREEN_DPI)
        self._canvas = FigureCanvasAgg(figure)
        left = (width - board_width) // 2
        ax = figure.add_axes((left / width, key_height / height, board_width / width, board_height / height))
        self._board = AxesBoard(ax, self._setting["ground"])

        style: Style = {"color": THEME["ink"], "size": TEXT_SIZE, "va": "center", "transform": None}
        style.update(PLAIN_TEXT)
        self._status = figure.text(MARGIN, height - LINE, "", weight="bold", **style)
        self._standings = []
        for seat in range(seats):
            y = key_height - LINE * (seat + 1)
            swatch: Style = style | {"color": THEME["sides"][seat], "family": "DejaVu Sans"}
            figure.text(MARGIN, y, "■", **swatch)
            self._standings.append(figure.text(MARGIN + LINE, y, "", **style))
        self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(figure.bbox)
        self._palette = _palette(seats)

    def frame(self, moment: Moment) -> Image.Image:
        position, ax = scene.position(self._timeline.position(moment)), self._board.ax
        self._canvas.restore_region(self._background)
        ground = set(ax.get_children())
        self._board.draw(position["pieces"])
        pieces = [artist for artist in ax.get_children() if artist not in ground]
        for artist in sorted(pieces, key=lambda artist: artist.zorder):
            ax.draw_artist(artist)
            artist.remove()

        self._say(self._status, scene.result(self._timeline, moment) or f"round {position['round']}")
        for seat, standing in enumerate(standings(position)):
            self._say(self._standings[seat], side_label(self._setting, seat, standing))
        picture = Image.fromarray(np.asarray(self._canvas.buffer_rgba())).convert("RGB")
        return picture.quantize(palette=self._palette, dither=Image.Dither.NONE)

    def _say(self, line: Text, words: str) -> None:
        """Draw a line of text, smaller if it would not fit."""
        line.set(text=words, size=TEXT_SIZE)
        room = self._canvas.get_width_height()[0] - 2 * MARGIN
        line.set_fontsize(TEXT_SIZE * min(1, room / line.get_window_extent().width))
        self._canvas.figure.draw_artist(line)


def _palette(seats: int) -> Image.Image:
    """The board's own colours, with a few blends of them for smooth edges. Few colours make a small file."""
    inks = [colour for colour in THEME.values() if isinstance(colour, str)] + THEME["sides"][:seats]
    colours = [mix(ink, THEME["land"], fade) for ink in inks for fade in (0, ART["cutOffFade"], ART["forbiddenFade"])]
    colours += [mix(ink, THEME["outline"], 0.5) for ink in inks]
    colours += [mix(THEME["ink"], "#ffffff", part / 6) for part in range(7)]
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for colour in dict.fromkeys(colours) for level in ImageColor.getrgb(colour)])
    return palette


def _write(file: BinaryIO, frames: Iterable[Image.Image], durations: Sequence[float]) -> None:
    """Each frame holds only the pixels that changed. Pillow's `save` would keep all the frames in memory."""
    shown = None
    for frame, seconds in zip(frames, durations, strict=True):
        pixels = np.asarray(frame)
        if shown is None:
            frame.putpalette(bytes(frame.getpalette() or []).ljust(3 * 256, b"\0"))
            file.writelines(GifImagePlugin.getheader(frame, info={"loop": 0})[0])
        else:
            frame.frombytes(np.where(pixels == shown, UNCHANGED, pixels).astype(np.uint8).tobytes())
        milliseconds = 10 * round(100 * seconds)
        file.writelines(GifImagePlugin.getdata(frame, duration=milliseconds, transparency=UNCHANGED, disposal=1))
        shown = pixels
    file.write(b";")
