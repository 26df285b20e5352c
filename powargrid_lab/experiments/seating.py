"""How the two AIs of a match share a map's seats. Side 0 is the one that has the first seat."""

from functools import cache
from itertools import combinations
from typing import TypeAlias

from powargrid_lab.engine.maps.map import Map

Sides: TypeAlias = tuple[int, ...]  # the side of each seat


def seatings(board: Map) -> list[Sides]:
    """Every way to deal a map's teams to two sides as evenly as can be: one for two teams, and three for four."""
    return _seatings(tuple(seat.team for seat in board.seats))


@cache
def _seatings(team_of_seat: tuple[int, ...]) -> list[Sides]:
    _, *others = teams = list(dict.fromkeys(team_of_seat))
    sizes = sorted({len(teams) // 2, (len(teams) + 1) // 2})
    return [
        tuple(int(team in second_side) for team in team_of_seat)
        for size in sizes
        for second_side in combinations(others, size)
    ]


def seats_of(sides: Sides, side: int) -> str:
    """A side's seats as the tables show them, such as "0+2"."""
    return "+".join(str(seat) for seat, owner in enumerate(sides) if owner == side)
