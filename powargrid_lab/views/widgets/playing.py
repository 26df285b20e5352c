"""The controller of a match with a human in it: the kernel's half of `web/play/play.js`."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

import traitlets

from powargrid_lab.analysis.advice import telling_decision
from powargrid_lab.engine import names as n
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play import in_words
from powargrid_lab.play.options import offers
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.views import assets
from powargrid_lab.views.scenes import scene
from powargrid_lab.views.scenes.scene import Data
from powargrid_lab.views.widgets.controller import Branch, Controller

STALE = "The match had moved on, so that did nothing."


class PlayController(Controller):
    """A controller that also takes a human's moves. A match has one, however many views show it."""

    _esm = assets.module("play/play.js")
    _css = assets.read("viewer/viewer.css", "viewer/questions.css", "play/play.css")

    _hand = traitlets.Dict().tag(sync=True)
    _advisers: "traitlets.List[str]" = traitlets.List().tag(sync=True)

    def __init__(
        self,
        branch: Branch,
        commands: Mapping[str, Callable[..., Any]],
        advisers: Sequence[str],
        lock: AbstractContextManager[Any],
    ) -> None:
        """`commands` also has `act`, `undo`, `end`, `play` and `hint`. Nothing moves the match while `lock` is held."""
        self._lock, self._offered = lock, None
        super().__init__([branch], commands)
        self._advisers = list(advisers)

    def refresh(self) -> None:
        with self.hold_sync():
            if self._offered != (standing := self._standing()):
                self._offered, self._edition = standing, self._edition + 1
                version = self._hand.get("version", 0) + 1
                self._hand = {"version": version} | hand(self._branches[0].timeline, self._reached())
            super().refresh()

    def _standing(self) -> Any:
        """What fixes the position. A human's moves are part of the set-up."""
        record = self._branches[0].timeline.record
        return record, record.setup, self._reached()

    def _serve(self, request: Data) -> object:
        if request["type"] != "hand":
            return super()._serve(request)
        with self._lock:
            # A request names the version that its view was showing, and each version is acted on once at most.
            if request["version"] != self._hand["version"] or self._offered != self._standing():
                return {"refusal": STALE}
            name = request["name"]
            if name == "act":
                return {"refusal": self._commands["act"](request["move"]).reason}
            if name == "hint":
                return self._hint(request["ai"])
            self._commands[name]()
            return {}

    def _hint(self, name: str) -> Data:
        if name not in self._advisers:
            raise ArgumentError(f"There is no bundled AI called {name!r}.")
        advice = self._commands["hint"](name)
        played = advice.turns[0]
        accepted = [action for action in played.log.actions[:-1] if not action.reason]
        moves = [
            {"code": code, "words": action.words, "tile": (action.x, action.y)}
            for code, action in zip(played.turn.codes[:-1], accepted, strict=True)
        ]
        return {"turn": scene.turn(advice, 0), "decision": telling_decision(advice), "moves": moves}


def hand(timeline: Timeline, reached: Moment) -> Data:
    """What the player can do at the latest moment. `web/play/hand.js` lists the fields."""
    state, setup = timeline.position(reached), timeline.record.setup
    humans = [seat for seat in range(len(setup.ais)) if setup.ai_at(seat, *reached).human]
    you = state.mover if state.mover in humans else next(iter(humans), None)
    always = {"reached": reached, "goal": "" if you is None else in_words.goal(timeline.record.start, you)}
    if scene.result(timeline, reached):
        return always | {"stage": "over"} | _ending(timeline, state, humans)
    if reached != timeline.in_hand:
        return always | {"stage": "paused"}
    available, rules = list(offers(state)), state.rules
    return always | {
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


def _ending(timeline: Timeline, end: State, humans: Sequence[int]) -> Data:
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


def _ranges(state: State, sites: Sequence[tuple[str, int, int]]) -> Data:
    """By "x,y" for a weapon that stands there, and by "x,y,tower" or "x,y,east" for one that could be built."""
    found = {}
    for piece in state.pieces():
        if piece.piece in n.WEAPONS:
            found[f"{piece.x},{piece.y}"] = state.covered(piece.player, piece.piece, piece.x, piece.y, piece.direction)
    for tool, x, y in sites:
        if tool in n.WEAPONS:
            for direction in n.DIRECTIONS if tool in n.DIRECTED else [None]:
                found[f"{x},{y},{direction or tool}"] = state.covered(state.mover, tool, x, y, direction)
    return found
