"""Turning grids of terms into columns of candidates, for a scored decision."""

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.engine.layout import Ints, Records
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.fields.program import row_of
from powargrid_lab.util.jit import compiled

LARGEST_TERM = 1e15
LARGEST_SHORT = 32767
UNSCALED = -2  # as the row of a scale: the terms are to be left as they are
SHORT, LONG, NO_ROOM, NOT_FINITE = range(4)


@compiled
def gather(
    rows: Floats,
    operands: Records,
    widths: NDArray[np.uint8],
    counts: Ints,
    tiles: NDArray[np.uint16],
    scores: Floats,
    terms: Floats,
) -> tuple[int, int, int]:
    """List each option's candidates, and return a verdict, the number of candidates and the number of terms.

    `operands` has, for each option, its mask, a scale by which its terms are multiplied and then rounded, and as
    many terms as `widths` says. `counts` gets the number of each option's candidates, and `terms` their values, a
    whole column at a time. The verdict is SHORT if all those fit in 16 bits, and otherwise LONG. After NOT_FINITE,
    the two numbers are the term at fault, counted through all the options, and its tile.
    """
    operand, listed, written, verdict = 0, 0, 0, SHORT
    for option in range(len(widths)):
        mask, first = rows[row_of(rows, operands[operand], 0)], listed
        if listed + len(mask) > len(tiles) or written + len(mask) * widths[option] > len(terms):
            return NO_ROOM, listed, written
        for at in range(len(mask)):
            tiles[listed], scores[listed] = at, 0.0
            listed += mask[at] != 0
        counts[option] = listed - first
        is_scaled = operands[operand + 1].row != UNSCALED
        scale = rows[row_of(rows, operands[operand + 1], 1) if is_scaled else 1]
        for term in range(operand + 2, operand + 2 + widths[option]):
            grid = rows[row_of(rows, operands[term], 0)]
            for candidate in range(first, listed):
                value = grid[tiles[candidate]]
                value = terms[written] = np.floor(value * scale[tiles[candidate]] + 0.5) if is_scaled else value
                if not abs(value) <= LARGEST_TERM:
                    return NOT_FINITE, term - 2 * (option + 1), int(tiles[candidate])
                if value != np.floor(value) or abs(value) > LARGEST_SHORT:
                    verdict = LONG
                scores[candidate] += value
                written += 1
        operand += 2 + widths[option]
    return verdict, listed, written
