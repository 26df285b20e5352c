"""What a player did and thought in one turn.

A log is written as plain tuples and packed at once; most are never read. In every row, `step` is
the number of actions that the player had attempted by then in that turn.
"""

import json
import marshal
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, overload

from powargrid_lab.engine import moves
from powargrid_lab.engine.names import DIRECTED, REFUSALS
from powargrid_lab.engine.state import State
from powargrid_lab.players.columns import Columns, Option, find_option

WHAT_IF = "what-if"  # the source of an action that was forced on a player
OPENING = "opening"  # and of one that the map scripted
MAX_MESSAGES = 1000
MAX_MESSAGE_LENGTH = 2000

LuaDecisions = tuple[bytes, dict[int, tuple[Any, ...]]]  # their text, and the fields of Columns for those with grids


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


class GridCandidates(Sequence[Candidate]):
    """The candidates of a decision that took some from grids. Those follow the `listed` ones, and are made on demand.

    `tried` has the reason for each that was tried, by its number, and `rest` the reason for all the others.
    """

    def __init__(self, listed: list[Candidate], columns: Columns, tried: Mapping[int, str | None], rest: str) -> None:
        self.listed, self.columns, self.tried, self.rest = listed, columns, tried, rest

    @cached_property
    def options(self) -> list[Option]:
        return list(self.columns.options())

    def scores(self) -> list[float]:
        from_grids = [score for option in self.options for score in option.scores().tolist()]
        return [candidate.score for candidate in self.listed] + from_grids

    def _candidates(self, option: Option, first: int) -> Iterator[Candidate]:
        for number, (tile, score, terms) in enumerate(option.rows(), start=first):
            reason = self.tried.get(number, self.rest)
            yield Candidate(tile, option.label, score, terms, reason is None, reason)

    def __len__(self) -> int:
        return len(self.listed) + sum(self.columns.counts)

    def __iter__(self) -> Iterator[Candidate]:
        yield from self.listed
        first = len(self.listed)
        for option in self.columns.options():
            yield from self._candidates(option, first)
            first += len(option.tiles)

    @overload
    def __getitem__(self, index: int) -> Candidate: ...
    @overload
    def __getitem__(self, index: slice) -> list[Candidate]: ...
    def __getitem__(self, index: int | slice) -> Candidate | list[Candidate]:
        if isinstance(index, slice):
            return list(self)[index]
        number = range(len(self))[index]
        if number < len(self.listed):
            return self.listed[number]
        option, place = find_option(self.columns.counts, number - len(self.listed))
        return next(self._candidates(self.options[option].only(place), number))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]


class Decision(NamedTuple):
    step: int
    kind: str
    source: str | None
    candidates: Sequence[Candidate]

    def ranking(self) -> list[int]:
        """The candidates' numbers, best first. Of equals, the one listed first leads."""
        listed = self.candidates
        scores = listed.scores() if isinstance(listed, GridCandidates) else [candidate.score for candidate in listed]
        return sorted(range(len(scores)), key=scores.__getitem__, reverse=True)


class LoggedSearch(NamedTuple):
    """The outcome of one path search that a player made."""

    step: int
    purpose: str
    cost: float | None  # None if it found no route, or looked for none
    expanded: int
    tiles: list[int]
    failed: bool = False  # it looked for a route, with no limit on the cost, and there was none


class Message(NamedTuple):
    step: int
    level: str
    text: str
    source: str | None


class Drawing(NamedTuple):
    step: int
    kind: str  # mark, path or grid; or state, which has no tiles
    name: str
    tiles: list[int]
    values: list[float]  # for a grid, one for each tile; for a state, how many of the turn's decisions came before it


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

    def searched(self, purpose: str, cost: float | None, expanded: int, tiles: list[int], failed: bool = False) -> None:
        self.searches.append((len(self.actions), purpose, cost, expanded, tiles, failed))

    def draw(self, kind: str, name: str, tiles: list[int], values: list[float]) -> None:
        self.drawings.append((len(self.actions), kind, name, tiles, values))

    def finish(self, fault: str | None, explanation: str = "", source: str | None = None) -> list[int]:
        """End the turn, and return the accepted actions."""
        if fault:
            self.console.append((len(self.actions), "error", explanation, source))
            return [*self.codes, self.state.resign_action]
        self.actions.append(("end", None, None, None, None, 0, None, None, None, None))
        return [*self.codes, self.state.end_action]

    def pack(self, decisions: LuaDecisions | list[Any] | None = None) -> bytes:
        """`decisions` are what Lua wrote, or a list of the rows that `decision_row` makes."""
        return marshal.dumps((self.actions, decisions or [], self.searches, self.console, self.drawings))


def decision_row(decision: Decision, for_json: bool = False) -> tuple[Any, ...]:
    """A decision as plain data. If it took candidates from grids, there is a fifth item for those."""
    head, candidates = decision[:-1], decision.candidates
    if not isinstance(candidates, GridCandidates):
        return *head, [tuple(row) for row in candidates]
    columns = [option.to_json() for option in candidates.columns.options()] if for_json else tuple(candidates.columns)
    grids = {"options": columns, "tried": list(candidates.tried.items()), "rest": candidates.rest}
    return *head, [tuple(row) for row in candidates.listed], grids


def _decision(step: int, kind: str, source: str | None, rows: list[Any], grids: Any = None) -> Decision:
    listed = [Candidate(*row) for row in rows]
    if grids is None:
        return Decision(step, kind, source, listed)
    given = grids["options"]
    columns = Columns(*given) if isinstance(given, tuple) else Columns.of([Option.checked(*each) for each in given])
    return Decision(step, kind, source, GridCandidates(listed, columns, dict(grids["tried"]), grids["rest"]))


def pack(log: TurnLog) -> bytes:
    decisions = [decision_row(decision) for decision in log.decisions]
    return marshal.dumps([decisions if rows is log.decisions else [tuple(row) for row in rows] for rows in log])


def unpack(packed: bytes) -> TurnLog:
    return from_rows(*marshal.loads(packed))


def from_rows(
    actions: list[Any],
    decisions: list[Any] | LuaDecisions,
    searches: list[Any],
    console: list[Any],
    drawings: list[Any],
) -> TurnLog:
    return TurnLog(
        [Action(*row) for row in actions],
        _read_lua_decisions(*decisions) if isinstance(decisions, tuple) else [_decision(*row) for row in decisions],
        [LoggedSearch(*row) for row in searches],
        [Message(*row) for row in console],
        [Drawing(*row) for row in drawings],
    )


def _read_lua_decisions(text: bytes, columns: Mapping[int, tuple[Any, ...]]) -> list[Decision]:
    """Read what `lua/host/decisions.lua` wrote: JSON in which every list ends with a spare 0."""
    decisions: list[Decision] = []
    for step, kind, source, rest, tried, rows in json.loads(f"[{text.decode(errors='replace')}0]")[:-1]:
        reasons = {number - 1: reason for number, reason in zip(tried[:-1:2], tried[1::2], strict=True)}
        candidates = []
        for number, row in enumerate(rows[:-1]):
            terms = dict(sorted(zip(row[3:-1:2], row[4::2], strict=True)))
            reason = reasons.get(number, rest)
            candidates.append(Candidate(row[0], row[1], row[2], terms, reason is None, reason))
        fields = columns.get(len(decisions))
        with_grids = GridCandidates(candidates, Columns(*fields), reasons, rest) if fields else candidates
        decisions.append(Decision(step, kind, source, with_grids))
    return decisions
