"""A decision's candidates as columns, which are small and compress well. `web/board/candidates.js` reads them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.players.columns import Option
from powargrid_lab.players.log import Candidate, GridCandidates
from powargrid_lab.views.scenes.records import CandidateGroup, Candidates, Verdict

NO_TILE = -1
LARGEST_WHOLE = 2**53  # that JavaScript holds exactly


def as_columns(candidates: Sequence[Candidate]) -> Candidates:
    """The candidates, grouped by their option and the names of their terms. Nothing is rounded."""
    listed = candidates.listed if isinstance(candidates, GridCandidates) else candidates
    alike: dict[tuple[str | None, tuple[str, ...]], list[int]] = defaultdict(list)
    for number, candidate in enumerate(listed):
        alike[candidate.label, tuple(candidate.terms)].append(number)
    groups = [_group_of_listed(numbers, [listed[number] for number in numbers]) for numbers in alike.values()]
    verdicts = {number: (candidate.chosen, candidate.reason) for number, candidate in enumerate(listed)}
    usual: Verdict = Counter(verdicts.values()).most_common(1)[0][0] if listed else (False, None)
    if isinstance(candidates, GridCandidates):  # these are columns already, and too many to make one by one
        usual, first = (False, candidates.rest), len(listed)
        verdicts |= {number: (reason is None, reason) for number, reason in candidates.tried.items()}
        for option in (option for option in candidates.options if len(option.tiles)):
            groups.append(_group(range(first, first + len(option.tiles)), option))
            first += len(option.tiles)
    exceptions = [(number, verdict) for number, verdict in verdicts.items() if verdict != usual]
    return {"groups": groups, "verdict": usual, "exceptions": exceptions}


def _group_of_listed(numbers: Sequence[int], members: Sequence[Candidate]) -> CandidateGroup:
    tiles = np.array([NO_TILE if member.tile is None else member.tile for member in members])
    columns = np.array([list(member.terms.values()) for member in members], float).T
    option = Option(members[0].label, tiles, dict(zip(members[0].terms, columns, strict=True)))
    scores = [member.score for member in members]
    return _group(numbers, option, None if option.scores().tolist() == scores else scores)


def _group(numbers: Sequence[int], option: Option, scores: list[float] | None = None) -> CandidateGroup:
    return {
        "option": option.label,
        "numbers": _differences(numbers),
        "tiles": _differences(option.tiles.tolist()),
        "terms": [(name, _plain(column)) for name, column in option.terms.items()],
        "scores": scores,
    }


def _differences(numbers: Sequence[int]) -> list[int]:
    return [number - before for number, before in zip(numbers, [0, *numbers], strict=False)]


def _plain(column: NDArray[np.float64]) -> list[float]:
    """Whole numbers are written without their ".0"."""
    values: list[float] = column.tolist()
    if all(map(float.is_integer, values)) and max(map(abs, values)) < LARGEST_WHOLE:
        return list(map(int, values))
    return values
