"""The candidates that a decision took from grids. They are logged as columns of bytes, since they are many."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from powargrid_lab.search.astar import Floats
from powargrid_lab.search.fields.gathering import LARGEST_SHORT

TILE, SHORT, LONG = "<u2", "<i2", "<f8"


class Option(NamedTuple):
    """The candidates of one option: their tiles, and a column of values for each term."""

    label: str | None
    tiles: NDArray[np.integer[Any]]
    terms: dict[str, Floats]

    @classmethod
    def checked(cls, label: str | None, tiles: ArrayLike, terms: Mapping[str, ArrayLike]) -> "Option":
        """From lists or arrays. Raises ValueError if they do not fit together."""
        option = cls(label, np.array(tiles, TILE), {name: np.array(terms[name], float) for name in terms})
        if option.tiles.ndim != 1 or any(column.shape != option.tiles.shape for column in option.terms.values()):
            raise ValueError("a decision's columns differ in length")
        return option

    def scores(self) -> Floats:
        """Sums of fractions depend on their order, and this is the order that the player used."""
        return sum(self.terms.values(), np.zeros(len(self.tiles)))

    def only(self, place: int) -> "Option":
        one = slice(place, place + 1)
        return Option(self.label, self.tiles[one], {name: column[one] for name, column in self.terms.items()})

    def rows(self) -> Iterator[tuple[int, float, dict[str, float]]]:
        """Each candidate's tile, score and terms."""
        columns = [column.tolist() for column in self.terms.values()]
        for tile, score, *values in zip(self.tiles.tolist(), self.scores().tolist(), *columns, strict=True):
            yield tile, score, dict(zip(self.terms, values, strict=True))

    def to_json(self) -> list[Any]:
        terms = {name: column.astype(_narrowest(column)).tolist() for name, column in self.terms.items()}
        return [self.label, self.tiles.tolist(), terms]


class Columns(NamedTuple):
    """`headings` has each option's label and the names of its terms, and `counts` its number of candidates."""

    headings: Sequence[tuple[str | None, Sequence[str]]]
    counts: Sequence[int]
    tiles: bytes
    terms: bytes  # option by option, and within each term by term
    term_type: str

    @classmethod
    def of(cls, options: Sequence[Option]) -> "Columns":
        terms = np.concatenate([np.empty(0), *(column for option in options for column in option.terms.values())])
        term_type = _narrowest(terms)
        return cls(
            [(option.label, list(option.terms)) for option in options],
            [len(option.tiles) for option in options],
            b"".join(option.tiles.astype(TILE).tobytes() for option in options),
            terms.astype(term_type).tobytes(),
            term_type,
        )

    def options(self) -> Iterator[Option]:
        tiles, values = np.frombuffer(self.tiles, TILE), np.frombuffer(self.terms, self.term_type).astype(float)
        for (label, names), count in zip(self.headings, self.counts, strict=True):
            columns = values[: count * len(names)].reshape(len(names), count)
            yield Option(label, tiles[:count], dict(zip(names, columns, strict=True)))
            tiles, values = tiles[count:], values[columns.size :]


def find_option(counts: Sequence[int], index: int) -> tuple[int, int]:
    """Which option a candidate belongs to, and its place among that option's."""
    option = 0
    while index >= counts[option]:
        option, index = option + 1, index - counts[option]
    return option, index


def _narrowest(values: Floats) -> str:
    return SHORT if ((values == np.floor(values)) & (abs(values) <= LARGEST_SHORT)).all() else LONG
