"""Numbers on tiles, as colours with a legend."""

import math
from collections.abc import Collection, Mapping
from itertools import pairwise

from powargrid_lab.analysis.weighting import format_score
from powargrid_lab.views.art import ART, mix
from powargrid_lab.views.scenes.records import FieldKey, Heat, Legend

LOG_FROM_RATIO = 20  # of the largest magnitude to the smallest
MAX_DECADES = 4
LEGEND_COLOURS = 48
MIN_TICK_GAP = 0.14  # of the legend's length
SHADES = 16  # between one colour of a ramp and the next
DARK_FROM = 0.62  # how far along a ramp a label turns white
CROWDED_FROM = 21  # distinct scores
CROWDED_PURPLE = 0.5  # how far along their ramp a crowd's negative scores go

_RAMPS = {
    sign: [mix(a, b, shade / SHADES) for a, b in pairwise(stops) for shade in range(SHADES)] + stops[-1:]
    for sign, stops in ART["heat"].items()
}


def short(value: float) -> str:
    """A number in few enough characters to fit on a tile."""
    size = abs(value)
    if 1e4 <= size < 999_500:
        text = f"{value / 1000:.3g}k"
    elif 100 <= size < 1e4:
        text = f"{value:.0f}"
    elif 0.01 <= size < 100 or not size:
        text = f"{value + 0.0:.{3 if size >= 1 else 2}g}"
    else:
        mantissa, exponent = f"{value:.1e}".split("e")
        text = f"{mantissa.removesuffix('.0')}e{int(exponent)}"
    return text.replace("-", "−")


class Scale:
    """Greens from zero up and purples below it; logarithmic where magnitudes differ widely.

    A field's scale is linear, and follows its key. Among a crowd of `scores` the good ones should stand out: the
    greens use their whole ramp, the purples stay pale, and the quarter nearest to 0 cannot make the scale logarithmic.
    """

    def __init__(self, values: Collection[float], field: FieldKey | None = None, scores: bool = False) -> None:
        ends = [*values, *(field["span"] if field else ())]
        self.low, self.high = min(ends), max(ends)
        self._crowded = scores and len(values) >= CROWDED_FROM
        sizes = sorted(abs(value) for value in values if value) or [1]
        least = sizes[len(sizes) // 4 if self._crowded else 0]
        self.log = not field and sizes[-1] > LOG_FROM_RATIO * least
        self._ramp, self._depth = (field["ramp"], field["depth"]) if field else ("positive", 1.0)
        self._unit = max(least, sizes[-1] / 10**MAX_DECADES)
        self._start, self._end = self._stretch(self.low), self._stretch(self.high)

    def _stretch(self, value: float) -> float:
        return math.asinh(value / self._unit) if self.log else value

    def place(self, value: float) -> float:
        """Where a value lies along the legend, from 0 to 1."""
        span = self._end - self._start
        return (self._stretch(value) - self._start) / span if span else 0.5

    def paint(self, place: float) -> tuple[str, bool]:
        """The colour at a place along the legend, and whether it is dark."""
        place = place if self.low < self.high else 0.5
        stretched = self._start + place * (self._end - self._start)
        negative = stretched < -1e-9 * (self._end - self._start)
        if self.low < 0 <= self.high:
            own_end = -self._start if negative else self._end
            depth = abs(stretched) / (own_end if self._crowded and own_end else max(-self._start, self._end))
        else:
            depth = place if self.low >= 0 else 1 - place
        depth *= CROWDED_PURPLE if self._crowded and negative else self._depth
        ramp = _RAMPS["negative" if negative else self._ramp]
        return ramp[round(depth * (len(ramp) - 1))], depth > DARK_FROM

    def ticks(self) -> list[float]:
        """Both ends, and round numbers between them that leave room for their labels."""
        if self.low == self.high:
            return [self.low]
        if self.log:
            first = math.floor(math.log10(self._unit))
            rounds = [sign * 10.0**power for power in range(first, first + MAX_DECADES + 2) for sign in (1, -1)]
        else:
            rough = (self.high - self.low) / 5
            step = next(s for m in (1, 2, 5, 10) if (s := m * 10.0 ** math.floor(math.log10(rough))) >= rough)
            rounds = [step * (math.ceil(self.low / step) + i) for i in range(6)]
        ticks = [self.low, self.high]
        for value in (0, *rounds):
            roomy = all(abs(self.place(value) - self.place(tick)) >= MIN_TICK_GAP for tick in ticks)
            if self.low < value < self.high and roomy:
                ticks.append(value)
        return sorted(ticks)

    def legend(self) -> Legend:
        ticks = self.ticks()
        labels = [short(tick) for tick in ticks]
        if len(set(labels)) < len(labels):
            labels = [format_score(tick, 10).replace("-", "−") for tick in ticks]
        return {
            "colours": [self.paint(i / (LEGEND_COLOURS - 1))[0] for i in range(LEGEND_COLOURS)],
            "ticks": [(round(self.place(tick), 4), label) for tick, label in zip(ticks, labels, strict=True)],
            "log": self.log,
        }


def heat(values: Mapping[tuple[int, int], float], field: FieldKey | None = None, scores: bool = False) -> Heat | None:
    """The overlay for finite `values` by tile, or None if there are none."""
    if not values:
        return None
    distinct = set(values.values())
    scale = Scale(distinct, field, scores)
    looks = {value: (*scale.paint(scale.place(value)), short(value)) for value in distinct}
    return {"cells": [(*tile, *looks[value]) for tile, value in values.items()], "legend": scale.legend()}
