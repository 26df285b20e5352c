"""`State`: a position, with methods to read it and to play on from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.engine import calls, moves, ranges
from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import EVENT, GAME, PER_PIECE_RULES, PER_PLAYER, PLAIN_RULES, TILE, Ints, Records
from powargrid_lab.engine.rules import RULE_NAMES, Rules
from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.util.arguments import flag, is_several, whole_number

_NO_EVENTS = np.zeros(0, EVENT)
_MAX_CODE = 2**63 - 1
_SCRATCH = ("phase", "events", "felled", "queue", "was_powered")  # fields that only say how a position was reached

Action: TypeAlias = int | np.integer | moves.Move | str


class Piece(NamedTuple):
    """A piece on the board. `distance` is None if it is cut off."""

    x: int
    y: int
    player: int
    piece: str
    hp: int | None = None  # None, when laying out a board, stands for full
    charges: int = 0
    direction: str | None = None
    overcharged: bool = False
    distance: int | None = None


@dataclass(frozen=True)
class Result:
    """How a game ended. `winner` is a team, or None for a draw; `rounds` is the round in which it ended."""

    winner: int | None
    reason: str
    rounds: int


class State:
    """A position: the board, the players' power, and whose turn it is.

    It is also the forward model for search: `copy`, `legal_actions`, `apply` and `playout`. Actions are
    integers; `decode` and `encode` turn them into moves and back, and `apply` takes either.

    States compare and hash by position. Do not change one while it is a key of a dict: store a copy.
    """

    __slots__ = ("_actions", "games", "height", "memory", "tiles", "width")

    def __init__(self, memory: bytes | bytearray) -> None:
        self.memory = bytearray(memory)
        self.games: Records = np.frombuffer(self.memory, GAME, 1)
        self.tiles: Records = np.frombuffer(self.memory, TILE, offset=GAME.itemsize)
        self.width: int = self.games["width"].item()
        self.height: int = self.games["height"].item()
        self._actions: Ints | None = None

    @classmethod
    def new(cls, grid: Sequence[str], teams: Sequence[int], pieces: Iterable[Piece], rules: Rules) -> "State":
        """The start of a game, with the first player's income already paid."""
        game = _game_record(len(grid[0]), len(grid), teams, rules)
        tiles = _empty_board(grid)
        for piece in pieces:
            at, kind = piece.y * len(grid[0]) + piece.x, n.PIECES.index(piece.piece)
            tile = tiles[at]
            tile["kind"], tile["owner"], tile["piece"] = kind, piece.player, at
            tile["hp"] = piece.hp or game["hp"][0, kind]
            tile["output"] = rules.plant_output if kind == n.PLANT else 0
            tile["charges"], tile["overcharged"] = piece.charges, piece.overcharged
            tile["direction"] = n.DIRECTIONS.index(piece.direction or "north")
        calls.begin(game, tiles)
        return cls(game.tobytes() + tiles.tobytes())

    def copy(self) -> "State":
        return State(self.memory)

    def become(self, other: "State") -> None:
        """Overwrite this position with another of the same game, without allocating memory."""
        self.memory[:] = other.memory

    def __reduce__(self) -> tuple[type["State"], tuple[bytearray]]:
        return State, (self.memory,)

    def __eq__(self, other: object) -> bool:
        return self._position() == other._position() if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._position())

    def _position(self) -> bytes:
        return (np.frombuffer(self.memory, np.uint8) & _position_mask(len(self.tiles))).tobytes()

    def apply(self, action: Action) -> int:
        """Do an action. Return its price, or a negative key of `names.REFUSALS` if nothing changed."""
        return calls.apply(self.games, self.tiles, _NO_EVENTS, self._code(action))

    def apply_all(self, actions: Iterable[Action]) -> int:
        """Do actions until one is refused. Return their total price, or that refusal."""
        codes = [self._code(action) for action in actions]
        return calls.apply_all(self.games, self.tiles, _NO_EVENTS, np.array(codes, np.int64))

    def _code(self, action: Action) -> int:
        # Searches come this way for every action, so the two usual types are let through first.
        if type(action) is np.int64 or (type(action) is int and abs(action) <= _MAX_CODE):
            return action  # type: ignore[return-value]
        if isinstance(action, str) or is_several(action):
            return self.encode(action)
        return whole_number("An action that is not a Move", action, 0, max(self.resign_action, self.action_count - 1))

    def events_of(self, action: Action) -> Records:
        """What ending the turn with `action` would cause, as EVENT records. Nothing changes."""
        events = np.zeros(64, EVENT)
        while True:
            trial = self.copy()
            calls.apply(trial.games, trial.tiles, events, self._code(action))
            count = trial.games["events"].item()
            if count <= len(events):
                return events[:count]
            events = np.zeros(count, EVENT)

    def legal_actions(self) -> Ints:
        """Every action that the mover can take now, with `end` last; none once the game is over."""
        out = self.action_buffer()
        return out[: calls.legal_actions(self.games, self.tiles, out)].copy()

    def playout(self, seed: int, turns: int | None = None, overcharge: bool = True) -> int:
        """Play legal actions at random, for `turns` turns or to the end of the game. Return how many were played.

        Random overcharging burns out a side's plants within a few rounds, so a search may want it off.
        """
        limit = -1 if turns is None else whole_number("turns", turns, 0, 2**31)
        verbs = n.END if flag("overcharge", overcharge) else n.OVERCHARGE
        seed = whole_number("seed", seed, -(2**63), 2**64 - 1)
        return calls.playout(self.games, self.tiles, _NO_EVENTS, self.action_buffer(), seed, limit, verbs)

    def encode(self, move: object) -> int:
        """The action for a `Move`."""
        code = moves.encode(self.width, self.height, *moves.checked(move))
        if isinstance(code, str):
            raise ArgumentError(f"{move} is no action: {code}.")
        return code

    def decode(self, action: object) -> moves.Move:
        """The `Move` for an action."""
        last = self.action_count - 1
        if isinstance(action, (int, np.int64)) and type(action) is not bool and 0 <= action <= last:
            return moves.decode(self.width, self.height, int(action))
        return moves.decode(self.width, self.height, whole_number("An action", action, 0, last))

    def covered(self, player: int, weapon: str, x: int, y: int, direction: str | None = None) -> list[ranges.Covered]:
        """The tiles that a weapon of `player` at `(x, y)` would cover, whether or not one stands there."""
        if weapon not in n.WEAPONS:
            raise ArgumentError(unknown("weapon", weapon, n.WEAPONS))
        if weapon in n.DIRECTED and direction not in n.DIRECTIONS:
            raise ArgumentError(f"A {weapon} needs a direction: {', '.join(n.DIRECTIONS)}.")
        player = whole_number("player", player, 0, self.games["players"].item() - 1)
        x, y = whole_number("x", x, 0, self.width - 1), whole_number("y", y, 0, self.height - 1)
        return ranges.covered(self.games, self.tiles, player, weapon, x, y, direction if weapon in n.DIRECTED else None)

    def action_buffer(self) -> Ints:
        """Scratch space in which compiled code can list this state's legal actions."""
        if self._actions is None:
            self._actions = np.empty(self.action_count, np.int64)
        return self._actions

    @property
    def action_count(self) -> int:
        """The size of the action space: every move's code is below this."""
        return moves.code_count(len(self.tiles))

    @property
    def end_action(self) -> int:
        return n.END * len(self.tiles)

    @property
    def resign_action(self) -> int:
        return n.RESIGN * len(self.tiles)

    @property
    def mover(self) -> int:
        return int(self.games["mover"].item())

    @property
    def round(self) -> int:
        return int(self.games["round"].item())

    def each_player(self, field: str) -> list[int]:
        """Each seat's `team`, `power`, latest `income`, or whether it is `alive`."""
        if field not in PER_PLAYER:
            raise ArgumentError(unknown("field", field, PER_PLAYER))
        values: list[int] = self.games[field][0, : self.games["players"].item()].tolist()
        return values

    def next_income(self, player: int) -> int:
        """What a player's plants will yield when its next turn starts."""
        seat = whole_number("player", player, 0, self.games["players"].item() - 1)
        return calls.next_income(self.games, self.tiles, seat)

    @property
    def result(self) -> Result | None:
        reason = n.ENDINGS[self.games["ending"].item()]
        if reason is None:
            return None
        winner = self.games["winner"].item()
        return Result(None if winner == n.NOBODY else winner, reason, self.round)

    def ban(self, player: int, piece: str) -> None:
        """From now on, refuse to let a player build a kind of piece."""
        self.games["banned"][0, player] |= 1 << n.PIECES.index(piece)

    @property
    def rules(self) -> dict[str, Any]:
        """Every field of `Rules`, as it holds in this game."""
        values = {name: self.games[name][0].tolist() for name in (*PLAIN_RULES, *PER_PIECE_RULES, "charge_costs")}
        for name in PER_PIECE_RULES:
            values |= {f"{piece}_{name}": value for piece, value in zip(n.PIECES, values[name], strict=True)}
        return {name: values[name] for name in RULE_NAMES}

    @property
    def grid(self) -> tuple[str, ...]:
        """The terrain, as the rows of a map."""
        symbols = np.array(list(n.TERRAIN_SYMBOLS))[self.tiles["terrain"]].reshape(self.height, self.width)
        return tuple("".join(row) for row in symbols)

    def pieces(self, among: Ints | None = None) -> list[Piece]:
        """The pieces on the board, or on the tiles numbered in `among`, row by row."""
        tiles = self.tiles if among is None else self.tiles[among]
        fields = ["x", "y", "owner", "kind", "hp", "charges", "direction", "overcharged", "distance"]
        return [
            Piece(
                x,
                y,
                owner,
                n.KINDS[kind],
                hp,
                charges,
                n.DIRECTIONS[direction] if n.KINDS[kind] in n.DIRECTED else None,
                bool(overcharged),
                None if distance == n.CUT_OFF else distance,
            )
            for x, y, owner, kind, hp, charges, direction, overcharged, distance in (
                tiles[tiles["kind"] != n.EMPTY][fields].tolist()
            )
        ]


@lru_cache(maxsize=64)
def _position_mask(tiles: int) -> NDArray[np.uint8]:
    """255 for each byte of a state's memory that belongs to the position, and 0 for scratch space and padding."""
    game, tile = np.zeros(GAME.itemsize, np.uint8), np.zeros(TILE.itemsize, np.uint8)
    for mask, record in ((game, GAME), (tile, TILE)):
        for name, (kind, offset, *_) in (record.fields or {}).items():
            if name not in _SCRATCH:
                mask[offset : offset + kind.itemsize] = 255
    return np.concatenate([game, np.tile(tile, tiles)])


def _game_record(width: int, height: int, teams: Sequence[int], rules: Rules) -> Records:
    game = np.zeros(1, GAME)
    game["width"], game["height"], game["players"] = width, height, len(teams)
    game["round"], game["winner"] = 1, n.NOBODY
    game["team"][0, : len(teams)] = teams
    game["alive"][0, : len(teams)] = 1
    for name in (*PLAIN_RULES, "charge_costs"):
        game[name] = getattr(rules, name)
    for name in PER_PIECE_RULES:
        game[name] = [getattr(rules, f"{piece}_{name}", 0) for piece in n.PIECES]
    return game


def _empty_board(grid: Sequence[str]) -> Records:
    tiles = np.zeros(len(grid) * len(grid[0]), TILE)
    tiles["y"], tiles["x"] = np.divmod(np.arange(len(tiles)), len(grid[0]))
    tiles["terrain"] = [n.TERRAIN_SYMBOLS.index(symbol) for symbol in "".join(grid)]
    tiles["kind"], tiles["owner"], tiles["piece"] = n.EMPTY, n.NOBODY, n.NOWHERE
    return tiles
