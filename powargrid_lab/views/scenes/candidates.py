"""A decision's candidates as columns, which are small and compress well. `web/board/candidates.js` reads them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.players.log import Candidate
from powargrid_lab.views.scenes.records import CandidateGroup, Candidates

NO_TILE = -1
LARGEST_WHOLE = 2**53  # that JavaScript holds exactly


def as_columns(candidates: Sequence[Candidate]) -> Candidates:
    """The candidates, grouped by their option and the names of their terms. Nothing is rounded."""
    alike: dict[tuple[str | None, tuple[str, ...]], list[int]] = defaultdict(list)
    for number, candidate in enumerate(candidates):
        alike[candidate.label, tuple(candidate.terms)].append(number)
    verdicts = [(candidate.chosen, candidate.reason) for candidate in candidates]
    usual = Counter(verdicts).most_common(1)[0][0] if verdicts else (False, None)
    return {
        "groups": [_group(numbers, [candidates[number] for number in numbers]) for numbers in alike.values()],
        "verdict": usual,
        "exceptions": [(number, verdict) for number, verdict in enumerate(verdicts) if verdict != usual],
    }


def _group(numbers: Sequence[int], members: Sequence[Candidate]) -> CandidateGroup:
    names = list(members[0].terms)
    columns = np.array([list(member.terms.values()) for member in members], float).T
    scores = [member.score for member in members]
    sums = sum(columns, np.zeros(len(members)))
    return {
        "option": members[0].label,
        "numbers": _differences(numbers),
        "tiles": _differences([NO_TILE if member.tile is None else member.tile for member in members]),
        "terms": [(name, _plain(column)) for name, column in zip(names, columns, strict=True)],
        "scores": None if sums.tolist() == scores else scores,
    }


def _differences(numbers: Sequence[int]) -> list[int]:
    return [number - before for number, before in zip(numbers, [0, *numbers], strict=False)]


def _plain(column: NDArray[np.float64]) -> list[float]:
    """Whole numbers are written without their ".0"."""
    values: list[float] = column.tolist()
    if all(map(float.is_integer, values)) and max(map(abs, values)) < LARGEST_WHOLE:
        return list(map(int, values))
    return values
