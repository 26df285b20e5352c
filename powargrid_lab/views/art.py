"""The colours and shapes of `web/common/art.json`, which matplotlib and the canvas share.

Lengths there are in tiles. A shape's points are in hundredths of a tile from its centre, facing north.
"""

import json
from typing import NotRequired, TypedDict

from powargrid_lab.views.assets import read


class Theme(TypedDict):
    land: str
    grid: str
    water: str
    wave: str
    rock: str
    peak: str
    facet: str
    ink: str
    muted: str
    paper: str
    outline: str
    detail: str
    spark: str
    health: str
    blast: str
    chalk: str
    sides: list[str]


class ShapePart(TypedDict):
    fill: str  # a role in the palette, such as "side"
    edge: NotRequired[bool]
    points: NotRequired[list[int]]
    circle: NotRequired[list[int]]  # x, y, radius


class OptionArt(TypedDict):
    """The colours that mark which option leads on a tile, and the corner that they fill."""

    pieces: dict[str, str]
    spare: list[str]
    other: str
    corner: list[float]


class Art(TypedDict):
    themes: dict[str, Theme]
    heat: dict[str, list[str]]
    options: OptionArt
    dashes: list[list[float]]
    cutOffFade: float
    wire: dict[str, float]
    outline: float
    healthBar: dict[str, float]
    chargeSpots: list[list[float]]
    structure: dict[str, float]
    forbiddenFade: float
    underScore: dict[str, float]
    shapes: dict[str, list[ShapePart]]


ART: Art = json.loads(read("common/art.json"))


def mix(first: str, second: str, share: float) -> str:
    """The `#rrggbb` colour that is `share` of the way from `first` to `second`."""
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()
