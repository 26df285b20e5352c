"""A decision as it would be scored if its terms counted for more or less. `views/web/weights.js` does the same."""

from collections.abc import Mapping

from powargrid_lab.errors import ArgumentError, is_number
from powargrid_lab.players.log import Candidate, Decision

MAX_WEIGHT = 1e9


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
        # Adding only the change keeps ties as the script saw them.
        change = sum(terms[term] - value for term, value in candidate.terms.items())
        return candidate._replace(score=candidate.score + change, terms=terms)

    return decision._replace(candidates=[weigh(candidate) for candidate in decision.candidates])


def candidate_name(place: tuple[int, int] | None, option: str | None) -> str:
    """Such as "tower at (3, 4)"."""
    tile = place and f"({place[0]}, {place[1]})"
    return " at ".join(filter(None, (option, tile))) or "a candidate with no tile"
