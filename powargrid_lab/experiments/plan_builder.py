"""Checking a tournament's arguments, and making its plan from them."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import combinations, product
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.maps.map_files import SKIRMISH_MAPS, MapLike, load_map, users_file
from powargrid_lab.engine.rules import Rules
from powargrid_lab.errors import ArgumentError
from powargrid_lab.experiments.plan import Handicap, Plan
from powargrid_lab.experiments.seating import seatings
from powargrid_lab.play.setup import MAX_SEED, checked_budget
from powargrid_lab.players.ai import AI, AILike, as_ai
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.parameters import Value
from powargrid_lab.util import bundled
from powargrid_lab.util.arguments import in_order, is_several, listed, whole_number

MAX_MATCHES = 2_000_000

AIs: TypeAlias = "AILike | Iterable[AILike] | Mapping[str, AILike]"
Maps: TypeAlias = MapLike | Iterable[MapLike] | Mapping[str, MapLike] | None
Handicaps: TypeAlias = int | Sequence[int] | Sequence[Sequence[int]] | None
Variants: TypeAlias = Rules | Mapping[str, object] | Sequence[Rules | Mapping[str, object]] | None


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
    own, field = _read(ais), [] if against is None else _read(against)
    everyone = own + field
    labels = _distinct_labels([ai.label for ai in everyone], [_folder_of_ai(ai) for ai in everyone])
    entrants = {label: AI(ai, name=label) for label, ai in zip(labels, everyone, strict=True)}
    firsts, seconds = labels[: len(own)], labels[len(own) :]
    pairings = list(combinations(firsts, 2) if against is None else product(firsts, seconds))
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
        {label: ai.starting_plants for label, ai in entrants.items() if ai.starting_plants and plants is None},
    )
    if len(plan) > MAX_MATCHES:
        raise ArgumentError(f"That makes {len(plan):,} matches; the limit for one run is {MAX_MATCHES:,}.")
    matches_for_a_seed = len(plan) // len(pairings) // (games // 2)
    for fixture in map(plan.fixture, range(matches_for_a_seed)):  # check each map and handicap, from each side
        for sides in seatings(plan.maps[fixture.map]):
            plan.setup(fixture._replace(sides=sides))
    return plan


def load_maps(maps: Maps) -> dict[str, Map]:
    """Maps by the names that the tables show: the names that they were given by."""
    given = listed(maps.values() if isinstance(maps, Mapping) else SKIRMISH_MAPS if maps is None else maps)
    if not given:
        raise ArgumentError("maps is empty.")
    boards = [load_map(each) for each in given]
    for board in boards:
        if board.fixed_seats and (teams := len({seat.team for seat in board.seats})) != 2:
            raise ArgumentError(f"{board.name} has {teams} teams in fixed seats, which two AIs cannot share fairly.")
    if isinstance(maps, Mapping):
        labels = _distinct_labels([str(name) for name in maps], [None] * len(maps))
    else:
        names = [
            Path(each).stem if isinstance(each, str | PathLike) else board.name
            for each, board in zip(given, boards, strict=True)
        ]
        labels = _distinct_labels(names, [_folder_of_map(each) for each in given])
    return dict(zip(labels, boards, strict=True))


def _read(ais: AIs) -> list[AI]:
    if isinstance(ais, Mapping):
        given = [AI(ai, name=str(name)) for name, ai in ais.items()]
    else:
        given = [as_ai(ai) for ai in listed(ais)]
    if any(ai.human for ai in given):
        raise ArgumentError("A human cannot be an entrant. To play yourself, use Match.")
    return given


def _folder_of_ai(ai: AI) -> Path | None:
    """The folder that holds a user's script, if the AI is labelled after that script."""
    source = ai.script_path
    if source is None or not (ai.label == ai.name or ai.label.startswith(f"{ai.name}(")):
        return None
    folder = (source.parent if source.name == "main.lua" else source).parent
    return None if folder == bundled.AI_SCRIPTS else folder.resolve()


def _folder_of_map(given: MapLike) -> Path | None:
    path = users_file(given)
    return path.parent.resolve() if path else None


def _distinct_labels(names: Sequence[str], folders: Sequence[Path | None]) -> list[str]:
    """Equal names from different folders get the end of their paths in front. Other equal names get a number."""
    folders_by_name: defaultdict[str, set[Path | None]] = defaultdict(set)
    for name, folder in zip(names, folders, strict=True):
        folders_by_name[name].add(folder)
    labels: dict[str, None] = {}
    for name, folder in zip(names, folders, strict=True):
        label = name
        if folder and len(folders_by_name[name]) > 1:
            label = "/".join([*_shortest_ending(folder, folders_by_name[name]), name])
        labels[unique(label, labels)] = None
    return list(labels)


def unique(name: str, taken: Container[str]) -> str:
    free, number = name, 1
    while free in taken:
        number += 1
        free = f"{name} #{number}"
    return free


def _shortest_ending(folder: Path, folders: set[Path | None]) -> tuple[str, ...]:
    others = [other.parts for other in folders if other and other != folder]
    depth = 1
    while any(other[-depth:] == folder.parts[-depth:] for other in others):
        depth += 1
    return tuple(part.rstrip("/\\") for part in folder.parts[-depth:])


def _settings(entrants: dict[str, AI]) -> dict[str, dict[str, Value]]:
    varied = sorted({name for ai in entrants.values() for name in ai.params})
    settings = {}
    for label, ai in entrants.items():
        declared = ai.parameters if varied else {}
        settings[label] = {name: declared[name].default for name in varied if name in declared} | ai.params
    return settings


def _handicaps(plants: Handicaps) -> list[Handicap]:
    if plants is None:
        return [None]
    given = listed(plants) if is_several(plants) else [plants, plants]
    is_one_pair = not given or not is_several(given[0])
    is_unordered = is_one_pair and isinstance(plants, set | frozenset | Mapping)
    handicaps: list[Handicap] = []
    for pair in map(in_order, [given] if is_one_pair else given):
        if pair is None or len(pair) != 2 or is_unordered:
            raise ArgumentError(f"plants must be two numbers, such as (2, 3), or a list of such pairs; not {plants!r}.")
        handicaps.append((whole_number("plants", pair[0], 1, 1000), whole_number("plants", pair[1], 1, 1000)))
    return list(dict.fromkeys(handicaps))


def _variants(rules: Variants) -> list[Rules]:
    given = [rules] if isinstance(rules, Mapping) else listed(rules)
    if not given:
        raise ArgumentError("rules is an empty list. For the usual rules, leave it out.")
    return [Rules().changed_by(variant) for variant in given]
