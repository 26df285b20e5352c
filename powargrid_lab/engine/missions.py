"""Structures, objectives and forbidden tiles: how they are put into a state, and read out of it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import NAME_BYTES
from powargrid_lab.engine.names import Tile
from powargrid_lab.engine.state import State


class Structure(NamedTuple):
    """Several tiles with one pool of hit points. Several structures may share a name."""

    name: str
    owner: int
    hp: int
    tiles: tuple[Tile, ...]


class Objectives(NamedTuple):
    """A player's team wins when all that it must `destroy` is gone, or when it is still in after round `survive`.

    The player is out as soon as anything that it must `protect` is gone. Structures go by their names.
    """

    destroy: tuple[str, ...] = ()
    protect: tuple[str, ...] = ()
    survive: int | None = None


def place(state: State, structures: Sequence[Structure]) -> None:
    game = state.games[0]
    game["structures"] = len(structures)
    for number, (name, owner, hp, tiles) in enumerate(structures):
        covered = [y * state.width + x for x, y in tiles]
        game["structure_name"][number] = list(name.encode().ljust(NAME_BYTES, b"\0"))
        game["structure_hp"][number] = hp
        game["standing"] |= 1 << number
        for field, value in {"kind": n.STRUCTURE, "owner": owner, "hp": hp, "piece": covered[0]}.items():
            state.tiles[field][covered] = value
        state.tiles["structure"][covered] = number + 1


def assign(state: State, player: int, objectives: Objectives, forbidden: Iterable[Tile]) -> None:
    game, names = state.games[0], [structure.name for structure in structures_of(state)]
    for goal in ("destroy", "protect"):
        game[goal][player] = sum(1 << number for number, name in enumerate(names) if name in getattr(objectives, goal))
    game["survive"][player] = objectives.survive or 0
    state.tiles["forbidden"][[y * state.width + x for x, y in forbidden]] |= 1 << player


def structures_of(state: State) -> list[Structure]:
    """The map's structures as they are now. One that has been destroyed has no hit points, and no owner (−1)."""
    game, found = state.games[0], []
    for number in range(game["structures"]):
        tiles = state.tiles[state.tiles["structure"] == number + 1]
        owner, hp = tiles[["owner", "hp"]][0].item() if game["standing"] >> number & 1 else (n.NOBODY, 0)
        name = game["structure_name"][number].tobytes().rstrip(b"\0").decode()
        found.append(Structure(name, owner, hp, tuple(Tile(*xy) for xy in tiles[["x", "y"]].tolist())))
    return found


def structures_at_first(state: State) -> list[Structure]:
    """The map's structures with all their hit points. A state forgets who owned one that is gone, so that is 0."""
    full = state.games["structure_hp"][0].tolist()
    return [
        each._replace(owner=max(each.owner, 0), hp=full[number]) for number, each in enumerate(structures_of(state))
    ]


def objectives_of(state: State) -> list[Objectives]:
    """Each seat's objectives."""
    names = [structure.name for structure in structures_of(state)]

    def named(mask: int) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for number, name in enumerate(names) if mask >> number & 1))

    goals = zip(*(state.each_player(goal) for goal in Objectives._fields), strict=True)
    return [Objectives(named(destroy), named(protect), survive or None) for destroy, protect, survive in goals]


def forbidden_to(state: State, player: int) -> list[Tile]:
    return [
        Tile(*divmod(at, state.width)[::-1]) for at in np.flatnonzero(state.tiles["forbidden"] >> player & 1).tolist()
    ]
