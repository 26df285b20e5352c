"""What a mission adds to a scene: structures, forbidden tiles, the briefing and the objectives."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from powargrid_lab.engine import missions
from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.missions import Objectives, Structure
from powargrid_lab.engine.names import Tile
from powargrid_lab.engine.state import State
from powargrid_lab.views.scenes import records
from powargrid_lab.views.scenes.records import Aim, MissionGround, Orders


def ground(structures: Iterable[Structure], forbidden: Sequence[Iterable[Tile]]) -> MissionGround:
    """The extra fields of a ground, given the structures at full strength and each seat's forbidden tiles."""
    seats: dict[Tile, list[int]] = {}
    for seat, tiles in enumerate(forbidden):
        for tile in tiles:
            seats.setdefault(tile, []).append(seat)
    return {
        "structures": [_structure(each) for each in structures],
        "forbidden": [(x, y, barred) for (x, y), barred in seats.items()],
    }


def ground_of(state: State) -> MissionGround:
    full = state.games[0]["structure_hp"].tolist()
    structures = [each._replace(hp=hp) for each, hp in zip(missions.structures_of(state), full, strict=False)]
    return ground(structures, [missions.forbidden_to(state, seat) for seat in range(len(state.each_player("team")))])


def orders(map: Map) -> Orders:
    """The briefing, and the objectives of each seat that has any: in words, and as `aims` whose progress is shown."""
    counts = Counter(structure.name for structure in map.structures)
    aims = {n: list(_aims(seat.objectives, counts)) for n, seat in enumerate(map.seats) if any(seat.objectives)}
    return {
        "briefing": map.briefing,
        "objectives": [(seat, "; ".join(aim["words"] for aim in parts)) for seat, parts in aims.items()],
        "aims": list(aims.items()),
    }


def _aims(objectives: Objectives, counts: Counter[str]) -> Iterator[Aim]:
    for verb, names in (("destroy", objectives.destroy), ("protect", objectives.protect)):
        if names:
            things = (f"every {name} ({counts[name]})" if counts[name] > 1 else f"the {name}" for name in names)
            yield Aim(words=f"{verb} {' and '.join(things)}", structures=names, round=None)
    if objectives.survive:
        yield Aim(words=f"survive round {objectives.survive}", structures=(), round=objectives.survive)


def _structure(structure: Structure) -> records.Structure:
    """Each of `slabs` joins the centre of a tile to those `across` and `down` from it, which are 0 or 1.

    The `plate`, for the name and the hit points, is the `x`, `y` and width of the widest row near the middle.
    """
    tiles = set(structure.tiles)
    slabs = [
        (x, y, across, down)
        for x, y in structure.tiles
        for across, down in ((0, 0), (1, 0), (0, 1), (1, 1))
        if {(x + across, y), (x, y + down), (x + across, y + down)} <= tiles
    ]
    rows = []
    for x, y in structure.tiles:
        if (x - 1, y) not in tiles:
            width = next(steps for steps in range(len(tiles) + 1) if (x + steps, y) not in tiles)
            rows.append((x + (width - 1) / 2, y, width))
    middle = sum(y for _, y in tiles) / len(tiles)
    plate = max(rows, key=lambda row: (row[2], -abs(row[1] - middle)))
    return {"name": structure.name, "hp": structure.hp, "tiles": structure.tiles, "slabs": slabs, "plate": plate}
