"""Where two AIs, put in the same recorded positions, choose differently, and what is responsible."""

from collections.abc import Generator
from contextlib import closing
from itertools import zip_longest
from typing import NamedTuple

from powargrid_lab.play.columns import Columns
from powargrid_lab.play.record import Record
from powargrid_lab.play.rows import Rows
from powargrid_lab.play.setup import derive_seed
from powargrid_lab.players.ai import AI
from powargrid_lab.players.interventions import Intervention, NewSeed
from powargrid_lab.players.log import Action, Candidate, Decision, TurnLog
from powargrid_lab.players.protocol import Turn

COLUMNS: Columns = dict.fromkeys(("match_id", "turn", "round", "player"), "int64") | {
    "first": "string",
    "second": "string",
    "cause": ("term", "candidates", "passed_over", "route", "fault", "other"),
    "kind": "category",
    "term": "category",
    "effect": "float64",
    "detail": "string",
}


class _Cause(NamedTuple):
    """Why two AIs acted differently. The fields are the last five columns."""

    cause: str
    kind: str | None = None
    term: str | None = None
    effect: float | None = None
    detail: str | None = None


class _Difference(NamedTuple):
    """The first accepted actions in which two turns differ, and their steps. A turn that had faulted has None."""

    steps: tuple[int, int]
    actions: tuple[Action | None, Action | None]


def rows(first: AI, second: AI, match_id: int, record: Record, turns: int, player: int) -> Rows:
    """A row for each of a player's first `turns` turns in which the two differ, about their first difference."""
    history, state = record.turns[:turns], record.start.copy()
    # Both get the same random numbers in each turn, or noise alone would set them apart.
    seeds = [
        Intervention(number, 0, player, NewSeed(derive_seed(record.setup.seed, number)))
        for number, turn in enumerate(history)
        if turn.player == player
    ]
    one, other = (_thoughts(record, ai, history, player, seeds) for ai in (first, second))
    with closing(one), closing(other):
        for number, turn in enumerate(history):
            if turn.player == player:
                a, b = next(one), next(other)
                if a.codes != b.codes:
                    logs = a.log(), b.log()
                    difference = _first_difference(logs)
                    words = map(_describe, difference.actions)
                    yield match_id, number, state.round, player, *words, *_explain(logs, difference)
                if a.fault or b.fault:
                    return
            state.apply_all(turn.codes)


def _thoughts(
    record: Record, ai: AI, history: list[Turn], player: int, seeds: list[Intervention]
) -> Generator[Turn, None, None]:
    """What an AI would do at each of a seat's turns. It keeps its memory, but the recorded moves are the ones made."""
    state = record.start.copy()
    with closing(record.new_player(ai, player, 0, seeds)) as seat:
        for number, turn in enumerate(history):
            if turn.player == player:
                yield seat.turn(history[:number], state)
            state.apply_all(turn.codes)


def _first_difference(logs: tuple[TurnLog, TurnLog]) -> _Difference:
    first, second = ([(step, action) for step, action in enumerate(log.actions) if not action.reason] for log in logs)
    return next(
        _Difference((step, other_step), (action, other))
        for (step, action), (other_step, other) in zip_longest(first, second, fillvalue=(0, None))
        if (action and action[:5]) != (other and other[:5])
    )


def _explain(logs: tuple[TurnLog, TurnLog], difference: _Difference) -> _Cause:
    if None in difference.actions:
        faulted = logs[difference.actions.index(None)]
        return _Cause("fault", detail=faulted.console[-1].text.splitlines()[0])

    actions = [action for action in difference.actions if action]
    picks = [_pick(log, action) for log, action in zip(logs, actions, strict=True)]
    for side in (0, 1):
        if pick := picks[side]:
            decision, mine = pick
            twin = _twin(logs[side], decision, logs[1 - side])
            rival = picks[1 - side]
            if twin and (found := _compare(decision, mine, twin, rival[1] if rival and rival[0] is twin else None)):
                return found
    routes = [
        {search.purpose: search.tiles for search in log.searches if search.step <= step}
        for log, step in zip(logs, difference.steps, strict=True)
    ]
    for purpose in routes[0]:
        if routes[1].get(purpose, routes[0][purpose]) != routes[0][purpose]:
            return _Cause("route", purpose, detail="their searches found different routes")
    kind = next((pick[0].kind for pick in picks if pick), None)
    return _Cause("other", kind, detail=" against ".join(str(action.source or "the end") for action in actions))


def _pick(log: TurnLog, action: Action) -> tuple[Decision, Candidate] | None:
    if action.decision is None or action.candidate is None:
        return None
    return log.decisions[action.decision], log.decisions[action.decision].candidates[action.candidate]


def _twin(log: TurnLog, decision: Decision, other: TurnLog) -> Decision | None:
    """The other AI's decision of the same kind, made after the same accepted actions."""

    def alike(within: TurnLog) -> list[Decision]:
        return [
            each
            for each in within.decisions
            if each.kind == decision.kind and _accepted(within, each.step) == _accepted(log, decision.step)
        ]

    return next((twin for mine, twin in zip(alike(log), alike(other), strict=False) if mine is decision), None)


def _accepted(log: TurnLog, step: int) -> int:
    return sum(not action.reason for action in log.actions[:step])


def _compare(decision: Decision, mine: Candidate, twin: Decision, theirs: Candidate | None) -> _Cause | None:
    """Why one AI took `mine`, while the other took `theirs` or nothing."""
    mine_there, theirs_here = _same(mine, twin), theirs and _same(theirs, decision)
    if mine_there is None or (theirs and theirs_here is None):
        return _Cause("candidates", decision.kind, detail="one of them did not list the other's choice")
    # How much more each term favours `mine` over `theirs` in this version than in the other.
    signed = [(1, mine), (-1, mine_there), *([(-1, theirs_here), (1, theirs)] if theirs and theirs_here else [])]
    names = sorted({name for _, candidate in signed for name in candidate.terms})
    effects = {name: sum(sign * candidate.terms.get(name, 0) for sign, candidate in signed) for name in names}
    term = max(effects, key=lambda name: abs(effects[name]) if theirs is None else effects[name], default=None)
    if term is not None and abs(effects[term]) > 1e-9:
        return _Cause("term", decision.kind, term, abs(effects[term]))
    return _Cause("passed_over", decision.kind, detail=mine_there.reason) if mine_there.reason else None


def _same(candidate: Candidate, decision: Decision) -> Candidate | None:
    return next((other for other in decision.candidates if other[:2] == candidate[:2]), None)


def _describe(action: Action | None) -> str:
    return "fault" if action is None else action.words
