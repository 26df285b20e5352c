"""What a human player can do next, as data for `web/play/hand.js`."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from powargrid_lab.engine import names as n
from powargrid_lab.engine.state import State
from powargrid_lab.play import in_words
from powargrid_lab.play.options import Offer, offers
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.views.scenes import scene

Range = Sequence[tuple[int, int, bool]]  # x, y, whether the weapon would hit there


class Ending(TypedDict, total=False):
    verdict: str
    text: str


class Options(Ending, total=False):
    """`reached`, `goal` and `stage` are always there. The ending comes with "over", and the rest with "move"."""

    reached: Moment
    goal: str
    stage: Literal["move", "paused", "over"]
    player: int
    power: int
    offers: list[Offer]
    bases: dict[str, int]  # the price of each tool next to a plant
    ranges: dict[str, Range]
    undoable: bool
    made: list[int]  # the codes of the moves made in this turn
    forecast: dict[str, str | None]


def options(timeline: Timeline, reached: Moment) -> Options:
    """What the player can do at the latest moment."""
    state, setup = timeline.position(reached), timeline.record.setup
    humans = [seat for seat in range(len(setup.ais)) if setup.ai_at(seat, *reached).human]
    you = state.mover if state.mover in humans else next(iter(humans), None)
    always: Options = {"reached": reached, "goal": "" if you is None else in_words.goal(timeline.record.start, you)}
    if scene.result(timeline, reached):
        return {**always, "stage": "over", **_ending(timeline, state, humans)}
    if reached != timeline.pending_turn:
        return {**always, "stage": "paused"}
    available, rules = list(offers(state)), state.rules
    return {
        **always,
        "stage": "move",
        "player": state.mover,
        "power": state.each_player("power")[state.mover],
        "offers": available,
        "bases": {piece: rules[f"{piece}_cost"] for piece in n.PIECES}
        | {"charge": rules["charge_costs"][0], "overcharge": -rules["overcharge_power"]},
        "ranges": _ranges(state, [offer[:3] for offer in available]),
        "undoable": timeline.record.can_undo,
        "made": list(timeline.turns[reached.turn].turn.codes[:-1]) if reached.step else [],
        "forecast": in_words.forecast(state)._asdict(),
    }


def _ending(timeline: Timeline, end: State, humans: Sequence[int]) -> Ending:
    """The `verdict` for the humans, and a `text` with the result and its reason."""
    assert end.result
    teams, last = end.each_player("team"), timeline.turns[-1]
    you = humans[0] if len(humans) == 1 else None
    text = f"{timeline.record.describe_result()}: {in_words.reasons(last.events, end, you)}."
    ours = {teams[seat] for seat in humans}
    if end.result.winner is None:
        verdict = "A draw"
    elif len(ours) != 1:
        verdict = "Game over"
    else:
        verdict = "You win" if end.result.winner in ours else "You lose"
    if you is not None and not end.each_player("alive")[you]:
        fatal = next(turn for turn in reversed(timeline.turns) if any(event.player == you for event in turn.events))
        if fatal is not last:
            why = in_words.reasons(fatal.events, timeline.position(Moment(fatal.number + 1)), you)
            text = f"You go out in round {fatal.round}: {why}. In the end, {text}"
            team_is_in = any(
                alive and team in ours for team, alive in zip(teams, end.each_player("alive"), strict=True)
            )
            if end.result.winner is None and not team_is_in:
                verdict = "You are out"
    return {"verdict": verdict, "text": text}


def _ranges(state: State, sites: Sequence[tuple[str, int, int]]) -> dict[str, Range]:
    """By "x,y" for a weapon that stands there, and by "x,y,tower" or "x,y,east" for one that could be built."""
    found: dict[str, Range] = {}
    for piece in state.pieces():
        if piece.piece in n.WEAPONS:
            found[f"{piece.x},{piece.y}"] = state.covered(piece.player, piece.piece, piece.x, piece.y, piece.direction)
    for tool, x, y in sites:
        if tool in n.WEAPONS:
            for direction in n.DIRECTIONS if tool in n.DIRECTED else [None]:
                found[f"{x},{y},{direction or tool}"] = state.covered(state.mover, tool, x, y, direction)
    return found
