"""A decision's options: narrowing to one, and which leads on each tile. `web/viewer/options.js` is its twin."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from powargrid_lab.players.log import Candidate, Decision
from powargrid_lab.views.art import ART
from powargrid_lab.views.scenes.records import Tile

OTHER = "other"


class Leaders(NamedTuple):
    """The colour of each tile's corner, and the option for which each colour stands."""

    corners: list[tuple[int, int, str]]
    key: list[tuple[str, str]]  # a name, and its colour


def first_word(label: str) -> str:
    return re.split("[ ,:]", label)[0] or label


def names_of(decision: Decision) -> set[str]:
    """What a decision can be narrowed to: each option, and its first word."""
    labels = {candidate.label for candidate in decision.candidates if candidate.label}
    return labels | {first_word(label) for label in labels}


def is_of(candidate: Candidate, option: str | None) -> bool:
    """Whether a candidate is left after narrowing to an option. "cannon" takes in "cannon east"."""
    return option is None or bool(candidate.label and option in (candidate.label, first_word(candidate.label)))


def families(labels: Collection[str]) -> dict[str, str]:
    """A name for each of some distinct options. Those with the same first word go by it, unless all have it."""
    counts = Counter(first_word(label) for label in labels)
    return {label: first_word(label) if 1 < counts[first_word(label)] < len(labels) else label for label in labels}


def leaders(best: Mapping[Tile, str | None], labels: Iterable[str | None]) -> Leaders:
    """`best` has the option that leads on each tile, among the `labels` of all candidates that have a tile."""
    distinct = set(labels)
    if len(distinct) < 2:
        return Leaders([], [])
    family = families([label for label in distinct if label])
    leading = {tile: family[label] if label else OTHER for tile, label in best.items()}
    names = [name for name, _ in Counter(leading.values()).most_common() if name != OTHER]
    spare = iter(ART["options"]["spare"])
    colours = {name: ART["options"]["pieces"].get(name) or next(spare, None) for name in names}
    key = [(name, colour) for name, colour in colours.items() if colour]
    if len(key) < len(set(leading.values())):
        key.append((OTHER, ART["options"]["other"]))
    return Leaders([(*tile, colours.get(name) or ART["options"]["other"]) for tile, name in leading.items()], key)
