"""From what a user typed to a checked plan."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, product
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from powargrid_lab.engine.map_files import SKIRMISH_MAPS, MapLike, load_map
from powargrid_lab.engine.maps import Map
from powargrid_lab.engine.rules import Rules
from powargrid_lab.errors import ArgumentError, whole_number
from powargrid_lab.experiments.plan import Handicap, Plan
from powargrid_lab.play.setup import MAX_SEED, checked_budget
from powargrid_lab.players.ai import AI, AILike, as_ai
from powargrid_lab.players.budget import Budget

MAX_MATCHES = 2_000_000

AIs: TypeAlias = "AILike | Iterable[AILike] | Mapping[str, AILike]"
Maps: TypeAlias = MapLike | Iterable[MapLike] | Mapping[str, MapLike] | None
Handicaps: TypeAlias = int | Sequence[int] | Sequence[Sequence[int]] | None
Variants: TypeAlias = Rules | Mapping[str, Any] | Sequence[Rules | Mapping[str, Any]] | None


def make_plan(
    ais: AIs,
    against: "AIs | None",
    maps: Maps,
    games: int,
    seed: int,
    plants: Handicaps = None,
    rules: Variants = None,
    budget: Budget | None = None,
) -> Plan:
    """A round robin of `ais` or, with `against`, each of `ais` against each of that field."""
    entrants: dict[str, AI] = {}
    firsts = _enter(entrants, ais)
    pairings = list(combinations(firsts, 2) if against is None else product(firsts, _enter(entrants, against)))
    if not pairings:
        raise ArgumentError("A tournament needs at least two AIs.")
    games = whole_number("games", games, 2, MAX_MATCHES)
    if games % 2:
        raise ArgumentError(f"games must be even, since each seed is played from both seats; not {games}.")
    plan = Plan(
        entrants,
        _settings(entrants),
        pairings,
        load_maps(maps),
        _handicaps(plants),
        _variants(rules),
        games,
        whole_number("seed", seed, 0, MAX_SEED),
        checked_budget(budget),
    )
    if len(plan) > MAX_MATCHES:
        raise ArgumentError(f"That makes {len(plan):,} matches; the limit for one run is {MAX_MATCHES:,}.")
    for match_id in range(len(plan) // len(pairings) // (games // 2)):  # each map and handicap, from each side
        plan.setup(plan.fixture(match_id))
    return plan


def listed(things: Any) -> list[Any]:
    """A list of things, from several or from one."""
    return [things] if isinstance(things, str | PathLike) or not isinstance(things, Iterable) else list(things)


def load_maps(maps: Maps) -> dict[str, Map]:
    """Maps by the names that the tables show: the names that they were given by."""
    boards: dict[str, Map] = {}
    names = list(maps) if isinstance(maps, Mapping) else None
    for given in listed(maps.values() if isinstance(maps, Mapping) else SKIRMISH_MAPS if maps is None else maps):
        board = load_map(given)
        if (teams := len({seat.team for seat in board.seats})) != 2:
            raise ArgumentError(f"A tournament sets two sides against each other, but {board.name} has {teams} teams.")
        name = str(names.pop(0)) if names else given.name if isinstance(given, Map) else Path(given).stem
        boards[unique(name, boards)] = board
    if not boards:
        raise ArgumentError("maps is empty.")
    return boards


def _enter(entrants: dict[str, AI], ais: AIs) -> list[str]:
    """Add AIs under labels that no other entrant has, and return those."""
    given = [AI(ai, name=name) for name, ai in ais.items()] if isinstance(ais, Mapping) else map(as_ai, listed(ais))
    labels = []
    for ai in given:
        if ai.human:
            raise ArgumentError("A human cannot be an entrant. To play yourself, use Match.")
        labels.append(unique(ai.label, entrants))
        entrants[labels[-1]] = AI(ai, name=labels[-1])
    return labels


def unique(name: str, taken: Mapping[str, object]) -> str:
    free, number = name, 1
    while free in taken:
        number += 1
        free = f"{name} #{number}"
    return free


def _settings(entrants: dict[str, AI]) -> dict[str, dict[str, Any]]:
    varied = sorted({name for ai in entrants.values() for name in ai.params})
    settings = {}
    for label, ai in entrants.items():
        declared = ai.parameters if varied else {}
        settings[label] = {name: declared[name].default for name in varied if name in declared} | ai.params
    return settings


def _handicaps(plants: Handicaps) -> list[Handicap]:
    if plants is None:
        return [None]
    given = listed(plants) if isinstance(plants, Iterable) else [plants, plants]
    handicaps: list[Handicap] = []
    for pair in map(listed, given if given and isinstance(given[0], Iterable) else [given]):
        if len(pair) != 2:
            raise ArgumentError(f"plants must be two numbers, such as (2, 3), or a list of such pairs; not {plants!r}.")
        handicaps.append((whole_number("plants", pair[0], 1, 1000), whole_number("plants", pair[1], 1, 1000)))
    return list(dict.fromkeys(handicaps))


def _variants(rules: Variants) -> list[Rules]:
    several = isinstance(rules, Sequence) and not isinstance(rules, str) and len(rules) > 0
    given: list[Any] = listed(rules) if several else [rules]
    return [Rules().changed_by(variant) for variant in given]
