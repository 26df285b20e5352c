"""Branching a match: from what a user asks for to a record with interventions."""

from collections.abc import Mapping, Sequence
from typing import Any

from powargrid_lab.engine import moves
from powargrid_lab.engine.names import REFUSALS
from powargrid_lab.errors import AIError, ArgumentError, whole_number
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import MAX_SEED, Setup, derive_seed
from powargrid_lab.play.timeline import Moment, PlayedTurn, Timeline
from powargrid_lab.players.ai import AI, AILike, as_ai
from powargrid_lab.players.interventions import Intervention
from powargrid_lab.players.log import Decision
from powargrid_lab.players.lua import probes


def moment_of(timeline: Timeline, reached: Moment, at: int | Sequence[int] | None) -> Moment:
    """`at` is a row of the actions table, which stands for the moment before it, or a turn and a step."""
    if at is None:
        return reached
    if isinstance(at, Sequence) and len(at) == 2:
        turn = whole_number("The turn", at[0], 0, reached.turn)
        last = reached.step if turn == reached.turn else timeline.turns[turn].steps - 1
        return Moment(turn, whole_number(f"The step of turn {turn}", at[1], 0, last))
    before = [
        Moment(played.number, step)
        for played, steps in timeline.until(reached)
        for step in range(int(min(steps, len(played.log.actions))))
    ]
    return [*before, reached][whole_number("at, a row of match.actions,", at, 0, len(before))]


def find_decision(timeline: Timeline, reached: Moment, number: object) -> tuple[PlayedTurn, int, Decision]:
    """A decision of the match by its number: its turn, its place in that turn, and itself."""
    found = list(timeline.decisions(reached))
    if not found:
        raise ArgumentError("No AI has scored a decision yet. Step or play the match first.")
    if hasattr(number, "decision"):
        raise ArgumentError("A decision is given by its number. For a row of match.decisions, that is row.decision.")
    _, played, decision = found[whole_number("decision", number, 0, len(found) - 1)]
    return played, next(i for i, each in enumerate(played.log.decisions) if each is decision), decision


def force(played: PlayedTurn, place: int, candidate: object) -> Intervention:
    decision = played.log.decisions[place]
    number = whole_number("candidate", candidate, 0, len(decision.candidates) - 1)
    return Intervention(played.number, decision.step, played.player, "force", (place, number))


def reseed(setup: Setup, moment: Moment, seed: object) -> list[Intervention]:
    number = whole_number("seed", seed, 0, MAX_SEED)
    return [Intervention(*moment, seat, "seed", derive_seed(number, seat, "fork")) for seat in range(len(setup.ais))]


def as_move(given: Any) -> moves.Move:
    try:
        move = moves.Move(given) if isinstance(given, str) else moves.Move(*given)
        hash(move)  # a list in place of a word or a number
    except TypeError:
        raise ArgumentError(f'move must be like Move("build", 3, 4, "tower"), not {given!r}.') from None
    return move


def make_move(timeline: Timeline, moment: Moment, move: Any) -> Intervention:
    move, state = as_move(move), timeline.position(moment)
    mover, code = state.mover, moves.encode(state.width, state.height, *move)
    if isinstance(code, str) or (cost := state.apply(code)) < 0:
        raise ArgumentError(
            f"Player {mover} cannot make {move} there: {code if isinstance(code, str) else REFUSALS[cost]}."
        )
    return Intervention(*moment, mover, "move", tuple(moves.decode(state.width, state.height, code)))


def change_ai(
    setup: Setup, moment: Moment, player: int, ai: "AILike | None", params: Mapping[str, Any] | None
) -> Intervention:
    """New parameters hold at once. A new script starts at the next turn that has not begun."""
    if not isinstance(params, Mapping | None):
        raise ArgumentError(f'params must be a dict, such as {{"enemy_cost": 8}}, not {params!r}.')
    if ai is None:
        return Intervention(*moment, player, "params", AI(setup.ai_at(player, *moment), **params or {}))
    return Intervention(moment.turn + (moment.step > 0), 0, player, "script", AI(as_ai(ai), **params or {}))


def branch(record: Record, moment: Moment, changes: Sequence[Intervention]) -> Record:
    """With any change, the parent's later interventions are dropped: they belong to positions that will not recur."""
    forced = next((change.value[0] for change in changes if change.kind == "force"), None)

    def still_holds(old: Intervention) -> bool:
        if old[:2] != moment or old.kind not in ("force", "move"):
            return old[:2] <= moment
        return old.kind == "force" and forced is not None and old.value[0] < forced

    kept = [old for old in record.setup.interventions if not changes or still_holds(old)]
    return record.branch(moment.turn, [*kept, *changes])


def reloaded(record: Record, turn: int, player: int, source: "AILike | None") -> Intervention:
    """A seat's script read again, or another in its place. Raises ScriptError if it does not load."""
    old = record.setup.ai_at(player, turn)
    if source is not None:
        new = as_ai(source)
    elif old.reread is None:
        raise AIError(f"{old.label} cannot be read again from a Lua file or cell here. Say what to load, with ai=.")
    else:
        new = AI(old)
        new.script = old.reread()
    if not new.script.files:
        return Intervention(turn, 0, player, "script", new)
    declared = probes.load(new, record.branch(turn, ()).state, player, record.setup.budget)
    if source is None:  # keep the values that the new version still takes
        new.params = new.checked({name: value for name, value in old.params.items() if name in declared})
    return Intervention(turn, 0, player, "script", new)
