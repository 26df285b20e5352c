"""Making symmetric, connected maps from a seed."""

from collections.abc import Iterator
from random import Random

from powargrid_lab.engine.maps.map import Map, Seat
from powargrid_lab.engine.names import MAX_SIDE, Tile
from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.util.arguments import whole_number

MIN_SIDE = 8
MAX_SEED = 2**63 - 1
# Prices rise with distance, so sides that start much further apart than this seldom finish a game.
MAX_GAP = 21
MAX_SPREAD = 16  # the most rows over which a side's plants lie
RIDGE_SPACING = 9

# For each style, the percentage of the board to cover with water and with rock, before any ridges.
STYLES = {"open": (4, 2), "lakes": (22, 0), "rock": (0, 17), "bottlenecks": (4, 0)}


def generate_map(seed: int, width: int | None = None, height: int | None = None, *, style: str | None = None) -> Map:
    """A map for two players that looks the same after a half turn, with five plant sites a side.

    All its land is connected. The seed chooses whatever you leave out: a `width` from 12 to 22, a
    `height` from 10 to 16, and a `style` from `open`, `lakes`, `rock` and `bottlenecks`. Seeds in a row
    take the styles in turn. A side that you give may be from 8 to 128 tiles.
    """
    seed = whole_number("seed", seed, 0, MAX_SEED)
    dice = _Dice(seed)
    usual_width, usual_height = dice.roll(12, 22), dice.roll(10, 16)
    width = whole_number("width", usual_width if width is None else width, MIN_SIDE, MAX_SIDE)
    height = whole_number("height", usual_height if height is None else height, MIN_SIDE, MAX_SIDE)
    style = list(STYLES)[seed % len(STYLES)] if style is None else style
    if not isinstance(style, str) or style not in STYLES:
        raise ArgumentError(unknown("style", style, STYLES))

    # The sides face each other along the longer axis, so a tall map is drawn wide and then flipped.
    ground = _Ground(max(width, height), min(width, height), style, dice)
    while not ground.join_up():
        ground = _Ground(ground.width, ground.height, style, dice)
    rows, homes = ground.rows, [ground.sites, [ground.opposite(site) for site in ground.sites]]
    if height > width:
        rows = [list(column) for column in zip(*rows, strict=True)]
        homes = [[Tile(y, x) for x, y in sites] for sites in homes]
    seats = tuple(Seat(tuple(sites), team) for team, sites in enumerate(homes))
    return Map(f"{style}-{seed}-{width}x{height}", tuple(map("".join, rows)), seats)


class _Dice:
    """Random choices made from `random()` alone, since Python may change `randint` and `choice` between versions."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def roll(self, low: int, high: int) -> int:
        return low + int(self._random() * 2**53) % (high - low + 1)


class _Ground:
    """One try at a map, with the first player in the west. Every change is made to both halves."""

    def __init__(self, width: int, height: int, style: str, dice: _Dice) -> None:
        self.width, self.height, self._roll = width, height, dice.roll
        self.rows = [["."] * width for _ in range(height)]
        self.sites = self._plant_sites()
        self._homes = {tile for site in self.sites for tile in self._disc(site, 2)}
        self._homes |= set(map(self.opposite, self._homes))
        for symbol, percent in zip("~#", STYLES[style], strict=True):
            self._scatter(symbol, width * height * percent // 100)
        if style == "bottlenecks":
            first = self._roll(min(self.sites[0].x + 4, width // 2 - 1), width // 2 - 1)
            for x in range(first, 0, -RIDGE_SPACING):
                if x == first or x > 3:
                    self._ridge(x)

    def opposite(self, tile: Tile) -> Tile:
        return Tile(self.width - 1 - tile.x, self.height - 1 - tile.y)

    def join_up(self) -> bool:
        """Fill in pockets of land that cannot be reached. False if a plant site or much land is in them."""
        land = {Tile(x, y) for y, row in enumerate(self.rows) for x, symbol in enumerate(row) if symbol == "."}
        pockets, frontier = land - {self.sites[0]}, [self.sites[0]]
        while frontier:
            x, y = frontier.pop()
            found = pockets & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            pockets -= found
            frontier += map(Tile._make, found)
        if pockets & self._homes or 20 * len(pockets) > len(land):
            return False
        commoner = max("~#", key="".join(map("".join, self.rows)).count)
        for pocket in pockets:
            self._paint(pocket, commoner)
        return True

    def _plant_sites(self) -> list[Tile]:
        """Two far enough apart that no tower hits both, a spare behind each, and one between them."""
        back = max(0, (self.width - MAX_GAP) // 2 - 1)
        x = back + self._roll(1, 2 if self.width >= 14 else 1)
        rows = min(self.height, MAX_SPREAD)
        apart = self._roll(5, max(5, rows - 5))
        top = (self.height - rows) // 2 + self._roll(1, rows - 2 - apart)
        bottom = top + apart
        return [
            Tile(x, top),
            Tile(x, bottom),
            Tile(x - 1, top - 1),
            Tile(x - 1, bottom + 1),
            Tile(back, top + apart // 2),
        ]

    def _scatter(self, symbol: str, tiles: int) -> None:
        """Cover about so many tiles in patches, each a short walk of overlapping discs."""
        for _ in range(tiles):
            x, y = self._roll(0, self.width - 1), self._roll(0, self.height - 1)
            for _ in range(self._roll(2, 3 + self.height // 8)):
                tiles -= sum(self._paint(tile, symbol) for tile in self._disc(Tile(x, y), self._roll(1, 2)))
                if tiles <= 0:
                    return
                x, y = x + self._roll(-1, 1), y + self._roll(-1, 1)

    def _ridge(self, column: int) -> None:
        """A wandering wall of rock from north to south, with a narrow pass for about every eight rows."""
        central = self.width - 2 * column < 8  # it may touch its opposite, so their passes must line up
        span = (self.height + 1) // 2 if central else self.height
        stretch = span // max(1, (span + self._roll(0, 3)) // 8)
        passes = set()
        for start in range(0, span - stretch + 1, stretch):
            top = start + self._roll(0, stretch - 2)
            passes |= {top, top + 1}
        if central:
            passes |= {self.height - 1 - y for y in passes}
        x = column
        for y in range(self.height):
            x = min(max(x + self._roll(-1, 1), column - 1), column)
            if y not in passes:
                self._paint(Tile(x, y), "#")
                self._paint(Tile(x + 1, y), "#")

    def _disc(self, centre: Tile, radius_squared: int) -> Iterator[Tile]:
        for y in range(max(0, centre.y - 1), min(self.height, centre.y + 2)):
            for x in range(max(0, centre.x - 1), min(self.width, centre.x + 2)):
                if (x - centre.x) ** 2 + (y - centre.y) ** 2 <= radius_squared:
                    yield Tile(x, y)

    def _paint(self, tile: Tile, symbol: str) -> int:
        """Cover a tile and its opposite, unless they are beside a plant site. Returns the land lost."""
        if tile in self._homes:
            return 0
        lost = 2 * (self.rows[tile.y][tile.x] == ".")
        for x, y in (tile, self.opposite(tile)):
            self.rows[y][x] = symbol
        return lost
