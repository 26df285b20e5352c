"""Showing a decision's scores, and working them out again with other weights on their terms.

`views/web/common/numbers.js` and `views/web/viewer/weighting.js` do the same in the browser.
"""

import math
from collections.abc import Iterable, Mapping
from decimal import Decimal

from powargrid_lab.errors import ArgumentError
from powargrid_lab.players.log import Candidate, Decision
from powargrid_lab.util.arguments import is_number

MAX_WEIGHT = 1e9
TRUSTED_DIGITS = 13  # after the first of a sum's largest part


def checked_weights(weights: object) -> dict[str, float]:
    if weights is None:
        return {}
    if not isinstance(weights, Mapping):
        raise ArgumentError(f'weights must be a dict, such as {{"danger": 2}}, not {weights!r}.')
    for term, weight in weights.items():
        if not is_number(weight) or not abs(weight) <= MAX_WEIGHT:
            raise ArgumentError(f"The weight of {term!r} must be a number within ±{MAX_WEIGHT:,.0f}, not {weight!r}.")
    return {term: float(weight) for term, weight in weights.items()}


def reweighted(decision: Decision, weights: Mapping[str, float]) -> Decision:
    def weigh(candidate: Candidate) -> Candidate:
        terms = {term: value * weights.get(term, 1) for term, value in candidate.terms.items()}
        if terms == candidate.terms:
            return candidate  # its ties stay as the script saw them
        return candidate._replace(score=settled(sum(terms.values()), terms.values()), terms=terms)

    return decision._replace(candidates=[weigh(candidate) for candidate in decision.candidates])


def settled(total: float, parts: Iterable[float]) -> float:
    """A sum of `parts`, less the error that adding fractions leaves: 0.1 + 0.2 - 0.3 is 0."""
    if total % 1 == 0:
        return total
    largest = max(abs(part) for part in (total, *parts))
    decimals = TRUSTED_DIGITS - int(f"{largest:e}".partition("e")[2])
    scale = float(10 ** min(max(decimals, 0), 300))
    return math.floor(total * scale + 0.5) / scale


def score_of(candidate: Candidate) -> float:
    """A candidate's score as it is shown."""
    return settled(candidate.score, candidate.terms.values())


def lead_over(candidate: Candidate, rival: Candidate) -> float:
    """How far one candidate's score is above another's."""
    return settled(candidate.score - rival.score, [*candidate.terms.values(), *rival.terms.values()])


def format_score(value: float, digits: int = 6) -> str:
    """A score to so many significant digits, or more if its whole part has more."""
    if abs(value) >= 10**digits:
        return format(Decimal(str(round(value, 0))).normalize(), "f" if abs(value) < 1e21 else "e")
    rounded = Decimal(f"{value + 0.0:.{digits}g}")
    return format(rounded, "e" if 0 < abs(float(rounded)) < 1e-6 else "f")


def candidate_name(place: tuple[int, int] | None, option: str | None) -> str:
    """Such as "tower at (3, 4)"."""
    tile = place and f"({place[0]}, {place[1]})"
    return " at ".join(filter(None, (option, tile))) or "a candidate with no tile"
