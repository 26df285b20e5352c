"""What the sandbox's Lua may ask of Python. Only numbers, byte strings and booleans cross."""

from collections.abc import Callable
from typing import Any

import numpy as np

from powargrid_lab.engine import calls
from powargrid_lab.engine.layout import Ints
from powargrid_lab.engine.rules import Rules
from powargrid_lab.engine.state import Piece, State
from powargrid_lab.players.log import LogWriter
from powargrid_lab.players.lua import emptiness, hints, outline, snapshot
from powargrid_lab.players.lua.compiler import compile_lua
from powargrid_lab.players.scripts import Script
from powargrid_lab.players.searches import AskedSearch
from powargrid_lab.search import board_costs
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.searcher import Searcher

Ask = Callable[[object], Any]  # puts a question to the caller in the middle of a turn, and waits

NAMES = ("act", "changes", "prices", "damage_done", "say", "search", "draw", "module", "advise", "report")
_NO_TILES = np.empty(0, np.int64)


def text(value: Any) -> Any:
    return value.decode(errors="replace") if type(value) is bytes else value


class Services:
    """One seat's services. `writer` holds the position that the script is acting on."""

    def __init__(self, script: Script, state: State, player: int, seed: int, ask: Ask) -> None:
        self.script, self.player, self.seed, self._ask = script, player, seed, ask
        self.writer = LogWriter(state)
        self.reported: list[tuple[Any, ...]] = []  # the rows that Lua has sent: parameters, a profile or a stack
        self.purposes_to_send: list[str] | None = []  # of the searches that the caller may change; None for all
        self.keep_file_locals = False  # for the debugger
        size = len(state.tiles)
        self._seen = np.zeros(size, np.int64)
        self._out = np.empty(snapshot.HEADER + snapshot.FIELDS * size, np.int64)
        self._cost = np.empty(size)
        self._searcher = Searcher(state.width, state.height)

    def changes(self) -> tuple[int, ...]:
        state, out = self.writer.state, self._out
        return tuple(out[: snapshot.changes(state.games, state.tiles, self.player, self._seen, out)].tolist())

    def act(
        self,
        action: bytes,
        x: object,
        y: object,
        piece: object,
        direction: object,
        decision: int | None,
        candidate: int | None,
        source: bytes | None,
    ) -> tuple[bytes | int, ...]:
        """Answer with the reason for a refusal, or with what has changed."""
        reason = self.writer.act(
            action.decode(), text(x), text(y), text(piece), text(direction), decision, candidate, text(source)
        )
        return (reason.encode(),) if reason else self.changes()

    def prices(self, base: int, distance: int) -> tuple[int, ...]:
        """The price at a distance, and at the next few."""
        games = self.writer.state.games
        return tuple([calls.surcharged(games, base, each) for each in range(distance, distance + 6)])

    def damage_done(self, player: int) -> int:
        return self.writer.state.each_player("damage_done")[int(player)]

    def say(self, level: bytes, message: bytes, source: bytes | None) -> None:
        self.writer.say(text(level), text(message), text(source))

    def draw(self, kind: bytes, name: bytes, tiles: bytes, values: bytes | None) -> None:
        self.writer.draw(text(kind), text(name), _tiles(tiles).tolist(), [*map(float, (values or b"").split())])

    def search(
        self,
        purpose: bytes,
        player: int,
        starts: bytes | None,
        goals: bytes,
        avoid: bytes,
        flood: bool,
        limit: float,
        weight: float,
        jitter: float,
        heuristic: bytes | None,
        own: Any,
        empty: float | None,
        enemy: float,
    ) -> tuple[bytes | float, ...]:
        """Answer with the tiles expanded, then a route's cost and tiles or, for a flood, each goal's cost."""
        state, searcher, cost, wanted = self.writer.state, self._searcher, self._cost, _tiles(goals)
        if b"python" in (own, heuristic):  # stored scripts may ask for this
            return (b"this AI has no Python %s function" % (b"heuristic" if heuristic == b"python" else b"cost"),)
        h = _values(heuristic) if heuristic else None
        if empty is None:
            cost[:] = _values(own)
        else:
            board_costs.by_owner(state.tiles, player, float(own), float(empty), float(enemy), cost)
        if starts is None:
            sources = self._out[: board_costs.powered_tiles(state.tiles, player, self._out)]
        else:
            sources = _tiles(starts)
        if self.purposes_to_send is None or text(purpose) in self.purposes_to_send:
            asked = AskedSearch(
                purpose=text(purpose),
                player=player,
                step=len(self.writer.actions),
                memory=bytes(state.memory),
                seed=self.seed,
                cost=cost.tobytes(),
                owner_costs=None if empty is None else [float(own), float(empty), float(enemy)],
                starts=sources.tobytes(),
                goals=goals,
                avoid=avoid,
                flood=flood,
                jitter=float(jitter),
                weight=float(weight),
                limit=float(limit),
                heuristic=None if h is None else h.tobytes(),
            )
            changed = self._ask(asked)
            if isinstance(changed, str):
                return (changed.encode(errors="replace"),)
            request = changed.request()
            cost, weight, h = request.cost, changed.weight, request.options["h"]
        else:
            board_costs.finish(state.games, state.tiles, player, float(jitter), self.seed, _tiles(avoid), cost)
        targets = _NO_TILES if flood else wanted
        path = searcher.run(cost, sources, targets, weight=weight, limit=limit, h=h).tolist()
        total, expanded = searcher.cost if path else None, searcher.expanded
        self.writer.searched(text(purpose), total, expanded, path, failed=not (path or flood or limit < np.inf))
        return (expanded, *searcher.g[wanted].tolist()) if flood else (expanded, total or 0, *path)

    def module(self, name: bytes | None) -> tuple[bytes | None, bytes | None]:
        """The bytecode and file of a module, or of the main file; or else a complaint."""
        file = self.script.main if name is None else self.script.file_of(text(name))
        if file is None or file not in self.script.files:
            return None, b"module '%s' not found in the AI's own folder or among the shared modules" % name
        source = self.script.files[file]
        if self.script.edition >= 2:
            source = emptiness.mark_tests(source)
        bytecode, complaint = compile_lua(source, b"@" + file.encode(errors="replace"))
        if bytecode and self.keep_file_locals:
            bytecode = outline.keeping_file_locals(bytecode)
        return bytecode, complaint or file.encode(errors="replace")

    def advise(self, explanation: bytes, host_names: bytes) -> bytes:
        return hints.for_fault(text(explanation), self.script, text(host_names)).encode()

    def report(self, *fields: object) -> None:
        self.reported.append(tuple(map(text, fields)))


def _values(written: bytes) -> Floats:
    """The value of each tile, as `host/search.lua` writes them."""
    return np.array(written.split(), float)


def _tiles(packed: bytes) -> Ints:
    """Tile numbers, as `host/board.lua` packs them."""
    return np.frombuffer(bytearray(packed), np.int64) if packed else _NO_TILES


def warm_up() -> None:
    """Load all the compiled code that a turn uses, so that no script's clock pays for it."""
    state = State.new(["..."], [0, 1], [Piece(0, 0, 0, "plant"), Piece(2, 0, 1, "plant")], Rules())
    services = Services(Script("", {}), state, 0, 0, print)
    services.act(b"build", 1, 0, b"line", None, None, None, None)
    services.prices(10, 1)
    state.apply_all([])
    services.search(b"", 0, None, bytes(8), b"", False, np.inf, 1, 0, None, 1, 1, 1)
