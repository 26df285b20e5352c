"""What a player did and thought in one turn.

A log is written as plain tuples and packed at once; most are never read. In every row, `step` is
the number of actions that the player had attempted by then in that turn.
"""

import json
import marshal
from collections.abc import Sequence
from typing import Any, NamedTuple

from powargrid_lab.engine import moves
from powargrid_lab.engine.names import DIRECTED, REFUSALS
from powargrid_lab.engine.state import State

WHAT_IF = "what-if"  # the source of an action that was forced on a player
OPENING = "opening"  # and of one that the map scripted
MAX_MESSAGES = 1000
MAX_MESSAGE_LENGTH = 2000


class Action(NamedTuple):
    action: str
    piece: str | None
    x: int | None
    y: int | None
    direction: str | None
    cost: int
    reason: str | None  # None if it was accepted
    decision: int | None  # counted within the turn
    candidate: int | None
    source: str | None

    @property
    def words(self) -> str:
        """Such as "build cannon facing east at (3, 4)"."""
        place = None if self.x is None or self.y is None else f"at ({self.x}, {self.y})"
        return " ".join(filter(None, (self.action, self.piece, self.direction and f"facing {self.direction}", place)))


class Candidate(NamedTuple):
    tile: int | None
    label: str | None
    score: float
    terms: dict[str, float]
    chosen: bool
    reason: str | None


class Decision(NamedTuple):
    step: int
    kind: str
    source: str | None
    candidates: list[Candidate]

    def ranking(self) -> list[int]:
        """The candidates' numbers, best first. Of equals, the one listed first leads."""
        return sorted(range(len(self.candidates)), key=lambda number: -self.candidates[number].score)


class LoggedSearch(NamedTuple):
    """The outcome of one path search that a player made."""

    step: int
    purpose: str
    cost: float | None  # None if it found no route, or looked for none
    expanded: int
    tiles: list[int]


class Message(NamedTuple):
    step: int
    level: str
    text: str
    source: str | None


class Drawing(NamedTuple):
    step: int
    kind: str  # mark, path or grid
    name: str
    tiles: list[int]
    values: list[float]  # for a grid, one for each tile


class TurnLog(NamedTuple):
    actions: list[Action]
    decisions: list[Decision]
    searches: list[LoggedSearch]
    console: list[Message]
    drawings: list[Drawing]


class LogWriter:
    """Tries a player's actions on its own copy of the position, and writes everything down."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.codes: list[int] = []
        self.actions: list[tuple[object, ...]] = []
        self.searches: list[tuple[object, ...]] = []
        self.console: list[tuple[object, ...]] = []
        self.drawings: list[tuple[object, ...]] = []

    def act(
        self,
        action: str,
        x: Any,
        y: Any,
        piece: Any,
        direction: Any,
        decision: int | None = None,
        candidate: int | None = None,
        source: str | None = None,
    ) -> str | None:
        """Attempt an action, and return why it was refused, if it was. A script may pass anything as an argument."""
        state = self.state
        code = moves.encode(state.width, state.height, action, x, y, piece, direction)
        if isinstance(code, str):
            cost, reason = 0, code
            x, y = (value if type(value) is int and abs(value) < 2**31 else None for value in (x, y))
            piece, direction = (value if isinstance(value, str) else None for value in (piece, direction))
        elif (cost := state.apply(code)) < 0:
            cost, reason = 0, REFUSALS[cost]
        else:
            reason = None
            self.codes.append(code)
        facing = direction if piece in DIRECTED else None
        self.actions.append((action, piece, x, y, facing, cost, reason, decision, candidate, source))
        return reason

    def open_with(self, opening: Sequence[tuple[int, moves.Move]]) -> None:
        """Make the moves that the map has scripted for this round."""
        for round, move in opening:
            if round == self.state.round:
                self.act(*move, source=OPENING)

    def say(self, level: str, text: str, source: str | None = None) -> None:
        if len(self.console) < MAX_MESSAGES:
            text = text if len(text) <= MAX_MESSAGE_LENGTH else text[:MAX_MESSAGE_LENGTH] + "…"
            self.console.append((len(self.actions), level, text, source))
        elif len(self.console) == MAX_MESSAGES:
            self.console.append((len(self.actions), "warning", "The rest of this turn's messages are left out.", None))

    def searched(self, purpose: str, cost: float | None, expanded: int, tiles: list[int]) -> None:
        self.searches.append((len(self.actions), purpose, cost, expanded, tiles))

    def draw(self, kind: str, name: str, tiles: list[int], values: list[float]) -> None:
        self.drawings.append((len(self.actions), kind, name, tiles, values))

    def finish(self, fault: str | None, explanation: str = "", source: str | None = None) -> list[int]:
        """End the turn, and return the accepted actions."""
        if fault:
            self.console.append((len(self.actions), "error", explanation, source))
            return [*self.codes, self.state.resign_action]
        self.actions.append(("end", None, None, None, None, 0, None, None, None, None))
        return [*self.codes, self.state.end_action]

    def pack(self, decisions: bytes | list[Any] = b"") -> bytes:
        """`decisions` are rows of plain data, or the text that Lua wrote."""
        return marshal.dumps((self.actions, decisions, self.searches, self.console, self.drawings))


def pack(log: TurnLog) -> bytes:
    decisions = [(*decision[:-1], [tuple(row) for row in decision.candidates]) for decision in log.decisions]
    return marshal.dumps([decisions if rows is log.decisions else [tuple(row) for row in rows] for rows in log])


def unpack(packed: bytes) -> TurnLog:
    return from_rows(*marshal.loads(packed))


def from_rows(
    actions: list[Any], decisions: list[Any] | bytes, searches: list[Any], console: list[Any], drawings: list[Any]
) -> TurnLog:
    if isinstance(decisions, bytes):
        decisions = _read_lua_decisions(decisions)
    else:
        decisions = [Decision(step, kind, at, [Candidate(*row) for row in rows]) for step, kind, at, rows in decisions]
    return TurnLog(
        [Action(*row) for row in actions],
        decisions,
        [LoggedSearch(*row) for row in searches],
        [Message(*row) for row in console],
        [Drawing(*row) for row in drawings],
    )


def _read_lua_decisions(text: bytes) -> list[Decision]:
    """Read what `lua/host/decisions.lua` wrote: JSON in which every list ends with a spare 0."""
    decisions = []
    for step, kind, source, rest, tried, rows in json.loads(f"[{text.decode(errors='replace')}0]")[:-1]:
        reasons = dict(zip(tried[:-1:2], tried[1::2], strict=True))
        candidates = []
        for number, row in enumerate(rows[:-1], start=1):
            terms = dict(sorted(zip(row[3:-1:2], row[4::2], strict=True)))
            reason = reasons.get(number, rest)
            candidates.append(Candidate(row[0], row[1], row[2], terms, reason is None, reason))
        decisions.append(Decision(step, kind, source, candidates))
    return decisions
