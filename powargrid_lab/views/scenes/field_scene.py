"""The fields as overlays: how each looks, and its values for a figure, a widget or a page."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.engine import names as n
from powargrid_lab.engine.state import State
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.search.fields import compute
from powargrid_lab.search.fields.table import FIELDS
from powargrid_lab.views.scenes.records import FieldKey

BLANK = -999  # in place of a value, where a tile is left uncoloured
MOST_VALUES_BY_ACTION = 4_000_000  # in a page, over all its positions, fields, seats and tiles
MOST_VALUES_BY_TURN = 1_500_000


class Look(NamedTuple):
    ramp: str = "positive"  # in art.json
    span: tuple[float, float] = (0, 4)  # the scale covers at least this, so that a colour keeps its meaning
    depth: float = 1  # how far along the ramp it goes: less keeps pieces clear on a board that is all coloured
    least: float = 0.01  # a tile whose value is nearer to 0 than this is left plain


LOOKS = {
    "threat": Look("warm"),
    "threat_next": Look("warm"),
    "reach": Look("warm", least=0),
    "territory": Look(span=(-1, 1), depth=0.5, least=0),
    "cut_off": Look("warm"),
    "bottleneck": Look(span=(0, 0.5), least=0.05),
}


def key(name: str) -> FieldKey:
    """What a field means, and how it is coloured."""
    field, look = FIELDS[name], LOOKS.get(name, Look())
    words = field.description + (f" Tiles under {look.least} are left plain." if look.least > 0.01 else "")
    return {"name": name, "unit": field.unit, "words": words, "ramp": look.ramp, "depth": look.depth, "span": look.span}


def every_key() -> list[FieldKey]:
    return [key(name) for name in FIELDS]


def hundredths(state: State, name: str, player: int) -> NDArray[np.int64]:
    """A field, tile by tile, in whole hundredths. It is BLANK off land, where infinite, and where too faint."""
    values = np.round(compute.field(state, name, player).ravel() * 100)
    shown = np.isfinite(values) & (state.tiles["terrain"] == n.LAND)
    shown &= abs(values) >= round(100 * LOOKS.get(name, Look()).least)
    return np.where(shown, values, BLANK).astype(np.int64)


def by_tile(state: State, name: str, player: int) -> dict[tuple[int, int], float]:
    """The values that an overlay shows."""
    values = enumerate(hundredths(state, name, player).tolist())
    return {(at % state.width, at // state.width): value / 100 for at, value in values if value != BLANK}


def moments_for_page(timeline: Timeline, reached: Moment) -> list[Moment]:
    """Every moment if that fits, or else the starts of turns, evenly thinned to fit. The last is always there."""
    start = timeline.record.start
    each = len(FIELDS) * len(start.each_player("team")) * len(start.tiles)
    moments = [
        Moment(played.number, step)
        for played, steps in timeline.until(reached)
        for step in range(int(min(steps, played.steps)))
    ]
    if each * len(moments) > MOST_VALUES_BY_ACTION:
        starts = [moment for moment in moments if moment.step == 0]
        room = MOST_VALUES_BY_TURN // each - 1
        moments = starts[:: math.ceil(len(starts) / room)] if room > 0 else []
    return [*moments, reached]


def changes(timeline: Timeline, moments: list[Moment]) -> Iterator[tuple[str, list[list[int]]]]:
    """Each field's name, and for each seat its `hundredths` at the first moment and then how they change.

    The differences are mostly 0, so they compress well.
    """
    states = [timeline.position(moment) for moment in moments]
    seats = range(len(timeline.record.setup.ais))
    for name in FIELDS:
        grids = ([hundredths(state, name, seat) for state in states] for seat in seats)
        yield name, [np.diff(each, axis=0, prepend=0).ravel().tolist() for each in grids]
