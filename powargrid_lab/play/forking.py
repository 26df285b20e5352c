"""Branching a match: making a new record that shares its past and adds the changes that a user asks for."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from powargrid_lab.engine import moves
from powargrid_lab.engine.names import REFUSALS
from powargrid_lab.errors import AIError, ArgumentError
from powargrid_lab.play.given_rows import fields_of
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import MAX_SEED, Setup, derive_seed
from powargrid_lab.play.timeline import Moment, PlayedTurn, Timeline
from powargrid_lab.players.ai import AI, AILike, as_ai
from powargrid_lab.players.interventions import ForcedChoice, Intervention, NewParams, NewScript, NewSeed
from powargrid_lab.players.log import OPENING
from powargrid_lab.players.lua import probes
from powargrid_lab.util.arguments import is_number, whole_number


def force(played: PlayedTurn, place: int, candidate: int) -> Intervention:
    return Intervention(played.number, played.log.decisions[place].step, played.player, ForcedChoice(place, candidate))


def refusal(branch: Record, place: int, candidate: int) -> str | None:
    """Why a candidate was not taken in a branch's latest turn, though it was tried first."""
    decisions = branch.turns[-1].log().decisions
    if place >= len(decisions) or candidate >= len(decisions[place].candidates):
        return "the script did not make this decision again"
    return decisions[place].candidates[candidate].reason


def play_changed_turn(branch: Record, moment: Moment, changes: Sequence[Intervention]) -> None:
    """Play the turn in which a branch begins, if it is under way or forced. Raises if the forcing failed."""
    forced = next((change for change in changes if isinstance(change.effect, ForcedChoice | moves.Move)), None)
    if branch.waiting or not (moment.step or forced):
        return
    branch.play_turn()
    if forced and (problem := _why_not_obeyed(branch, forced)):
        branch.close()
        raise ArgumentError(problem)


def _why_not_obeyed(branch: Record, forced: Intervention) -> str | None:
    """Why a forced choice or move did not happen, if it did not."""
    if isinstance(forced.effect, ForcedChoice):
        candidate = forced.effect.candidate
        reason = refusal(branch, forced.effect.decision, candidate)
        return reason and f"Player {forced.player} refused candidate {candidate} even when it came first: {reason}."
    move, turn = forced.effect, branch.turns[-1]
    for action in turn.log().actions[forced.step : forced.step + 1]:
        if action.source == OPENING:
            return f"{move} cannot replace a move of the map's opening. Branch after the opening."
        if (action.action, action.x, action.y, action.piece, action.direction) == move and not action.reason:
            return None
    reason = turn.error().text if turn.fault else "the AI did not play the turn as it did before"
    return f"Player {forced.player} did not get as far as {move}: {reason}"


def reseed(setup: Setup, moment: Moment, seed: object) -> list[Intervention]:
    number = whole_number("seed", seed, 0, MAX_SEED)
    return [Intervention(*moment, seat, NewSeed(derive_seed(number, seat, "fork"))) for seat in range(len(setup.ais))]


def as_move(given: object) -> moves.Move:
    """A `Move`, from one, from its fields, from "end", or from a row of the actions table."""
    if is_number(given):
        raise ArgumentError(f"move must be like Move(...). For one of legal_actions(), give state.decode({given}).")
    fields = None if isinstance(given, moves.Move) else fields_of(given)
    if fields is not None and "action" in fields:
        return moves.checked([fields.get(name) for name in moves.Move._fields])
    return moves.checked(given)


def make_move(timeline: Timeline, moment: Moment, given: object) -> Intervention:
    move, state = as_move(given), timeline.position(moment)
    mover, code = state.mover, moves.encode(state.width, state.height, *move)
    if isinstance(code, str) or (cost := state.apply(code)) < 0:
        raise ArgumentError(
            f"Player {mover} cannot make {move} there: {code if isinstance(code, str) else REFUSALS[cost]}."
        )
    return Intervention(*moment, mover, moves.decode(state.width, state.height, code))


def change_ai(
    setup: Setup, moment: Moment, player: int, ai: "AILike | None", params: Mapping[str, Any] | None
) -> Intervention:
    """New parameters hold at once. A new script starts at the next turn that has not begun."""
    if not isinstance(params, Mapping | None):
        raise ArgumentError(f'params must be a dict, such as {{"enemy_cost": 8}}, not {params!r}.')
    old = setup.ai_at(player, *moment) if ai is None else as_ai(ai)
    if ai is not None and old.banned != setup.ais[player].banned:
        raise ArgumentError("A fork cannot change which pieces a seat may build. Start a new Match with that AI.")
    # Checked first, since AI(...) would take `name` or `version` for arguments of its own.
    values: dict[str, Any] = {str(name): value for name, value in (params or {}).items()}
    if values:
        old.checked(values)
    if ai is None:
        return Intervention(*moment, player, NewParams(AI(old, **values)))
    return Intervention(moment.turn + (moment.step > 0), 0, player, NewScript(AI(old, **values)))


def branch(record: Record, moment: Moment, changes: Sequence[Intervention]) -> Record:
    """With any change, the parent's later interventions are dropped: they belong to positions that will not recur."""
    forced = next((change.effect.decision for change in changes if isinstance(change.effect, ForcedChoice)), None)

    def still_holds(old: Intervention) -> bool:
        if old.moment != moment or not isinstance(old.effect, ForcedChoice | moves.Move):
            return old.moment <= moment
        return isinstance(old.effect, ForcedChoice) and forced is not None and old.effect.decision < forced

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
        return Intervention(turn, 0, player, NewScript(new))
    declared = probes.load(new, record.branch(turn, ()).state, player, record.setup.budget)
    if source is None:  # keep the values that the new version still takes
        kept: dict[str, Any] = {name: value for name, value in old.params.items() if name in declared}
        new.params = new.checked(kept)
        if lost := sorted(old.params.keys() - kept.keys()):
            warnings.warn(f"{old.label} no longer declares {', '.join(lost)}, so it plays on without.", stacklevel=2)
            if old.label.startswith(f"{old.name}("):  # the label lists the values
                new.label = AI(AI.of(new, new.name), **kept).label
    return Intervention(turn, 0, player, NewScript(new))
