"""Checking the parts of a map file. Each error names its place."""

import re
from collections.abc import Sequence
from typing import Any

from powargrid_lab.engine import moves
from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import MAX_STRUCTURES, NAME_BYTES
from powargrid_lab.engine.missions import Objectives, Structure
from powargrid_lab.engine.names import Tile
from powargrid_lab.engine.rules import MAX_ROUNDS, MAX_VALUE
from powargrid_lab.engine.state import Piece
from powargrid_lab.errors import MapError, unknown
from powargrid_lab.util.arguments import in_order, is_several, listed, whole_number

Table = dict[str, Any]  # a table of a map file, as tomllib reads it


def only_keys(table: Table, valid: Sequence[str], what: str) -> None:
    for key in table:
        if key not in valid:
            raise MapError(unknown(what, key, valid))


def tables(given: object, keys: Sequence[str], what: str, example: str) -> list[Table]:
    if not isinstance(given, list) or not all(isinstance(table, dict) for table in given):
        raise MapError(f"{what} must be a list of tables, such as {example}.")
    for table in given:
        only_keys(table, keys, f"key in {what}:")
    return given


def grid(text: object) -> tuple[str, ...]:
    rows = tuple(row.strip() for row in text.splitlines() if row.strip()) if isinstance(text, str) else ()
    if not rows:
        raise MapError('grid must be rows of ".", "~" and "#" between triple quotes.')
    if max(len(rows), len(rows[0])) > n.MAX_SIDE:
        raise MapError(f"The grid is {len(rows[0])}×{len(rows)}; the limit is {n.MAX_SIDE}×{n.MAX_SIDE}.")
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise MapError(f"Grid row y={y} has {len(row)} tiles, but row y=0 has {len(rows[0])}.")
        for x, symbol in enumerate(row):
            if symbol not in n.TERRAIN_SYMBOLS:
                raise MapError(f"The grid has {symbol!r} at ({x}, {y}); use '.' (land), '~' (water) or '#' (rock).")
    return rows


class Ground:
    """A grid, and the tiles of it that are taken so far."""

    def __init__(self, rows: Sequence[str]) -> None:
        self.rows, self.width, self.height = rows, len(rows[0]), len(rows)
        self._taken: set[Tile] = set()

    def tile(self, site: object, what: str) -> Tile:
        pair = in_order(site) or []
        if len(pair) != 2 or not all(type(value) is int for value in pair):
            raise MapError(f"{what} {site!r} must be two whole numbers, [x, y].")
        tile = Tile(*pair)
        if not (0 <= tile.x < self.width and 0 <= tile.y < self.height):
            raise MapError(f"{what} {pair} is off the {self.width}×{self.height} board, which counts from 0.")
        return tile

    def check_land(self, tile: Tile, what: str) -> None:
        if (symbol := self.rows[tile.y][tile.x]) != ".":
            raise MapError(f"{what} is on {'water' if symbol == '~' else 'rock'}, not land.")

    def take(self, site: object, what: str) -> Tile:
        tile = self.tile(site, what)
        self.check_land(tile, f"{what} {site}")
        if tile in self._taken:
            raise MapError(f"{what} {site} is used twice.")
        self._taken.add(tile)
        return tile

    def take_all(self, sites: object, what: str) -> tuple[Tile, ...]:
        if not (sites := in_order(sites)):
            raise MapError(f"{what}s are needed, as a list such as [[2, 1], [8, 1]].")
        return tuple(self.take(site, what) for site in sites)


def forbidden(given: object, ground: Ground, who: str) -> tuple[Tile, ...]:
    if not is_several(given):
        raise MapError(f"{who}'s forbidden must be a list such as [[2, 1], [8, 1]].")
    return tuple(ground.tile(site, f"{who}'s forbidden tile") for site in listed(given))


def pieces(given: object, ground: Ground, player: int) -> tuple[Piece, ...]:
    what, found = f"Player {player}'s pieces", []
    for table in tables(given, ("piece", "at", "direction", "hp", "charges"), what, '[{piece = "line", at = [3, 4]}]'):
        x, y = ground.take(table.get("at"), f"Player {player}'s piece at")
        _, _, _, piece, direction = _move(
            {"action": "build", **table}, ground, f"Player {player}'s piece at [{x}, {y}]"
        )
        hp = whole_number(f"hp at [{x}, {y}]", table["hp"], 1, MAX_VALUE) if "hp" in table else None
        most = 2 if piece in n.WEAPONS else 0
        charges = whole_number(f"charges at [{x}, {y}]", table.get("charges", 0), 0, most)
        found.append(Piece(x, y, player, str(piece), hp, charges, direction))
    return tuple(found)


def opening(given: object, ground: Ground, who: str) -> tuple[tuple[int, moves.Move], ...]:
    keys, example = ("round", "action", "piece", "at", "direction"), '[{round = 1, piece = "line", at = [3, 4]}]'
    return tuple(
        (
            whole_number(f"The round of {who}'s opening move {number}", table.get("round", 1), 1, MAX_ROUNDS),
            _move({"action": "build", **table}, ground, f"{who}'s opening move {number}"),
        )
        for number, table in enumerate(tables(given, keys, f"{who}'s opening", example), start=1)
    )


def _move(table: Table, ground: Ground, what: str) -> moves.Move:
    x, y = ground.tile(table.get("at"), f"{what}: at")
    action, piece, direction = (table.get(key) and str(table[key]) for key in ("action", "piece", "direction"))
    if action not in ("build", "charge", "overcharge"):
        raise MapError(f"{what}: {unknown('action', action, ('build', 'charge', 'overcharge'))}")
    ground.check_land(Tile(x, y), what)
    code = moves.encode(ground.width, ground.height, action, x, y, piece if action == "build" else None, direction)
    if isinstance(code, str):
        raise MapError(f"{what}: {code}.")
    return moves.decode(ground.width, ground.height, code)


def structures(given: object, ground: Ground, players: int) -> tuple[Structure, ...]:
    found = []
    for table in tables(given, Structure._fields, "structures", "[[structures]]"):
        name = table.get("name")
        if not isinstance(name, str) or not name.isprintable() or not 0 < len(name.encode()) <= NAME_BYTES:
            raise MapError(f"A structure needs a name of up to {NAME_BYTES} letters, not {name!r}.")
        owner = whole_number(f"The owner of {name}", table.get("owner"), 0, players - 1)
        hp = whole_number(f"The hp of {name}", table.get("hp"), 1, MAX_VALUE)
        found.append(Structure(name, owner, hp, ground.take_all(table.get("tiles"), f"{name}'s tile")))
    if len(found) > MAX_STRUCTURES:
        raise MapError(f"A map has at most {MAX_STRUCTURES} structures, not {len(found)}.")
    return tuple(found)


def objectives(table: Table, known: Sequence[Structure], who: str) -> Objectives:
    lists, names = [], {structure.name for structure in known}
    for goal in ("destroy", "protect"):
        given = table.get(goal, [])
        lists.append(tuple(given) if isinstance(given, list) else (given,))
        for name in lists[-1]:
            if not isinstance(name, str) or name not in names:
                raise MapError(f"{who}'s {goal}: {unknown('structure', name, names)}")
    survive = whole_number(f"{who}'s survive", table["survive"], 1, MAX_ROUNDS) if "survive" in table else None
    return Objectives(lists[0], lists[1], survive)


def ai_name(given: object, who: str) -> str | None:
    """Only a name, so that opening a map can never run a file."""
    if given is None or (isinstance(given, str) and re.fullmatch(r"\w+", given)):
        return given
    raise MapError(f"{who}'s ai must be the name of a bundled AI, not {given!r}.")
