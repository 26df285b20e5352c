"""A match's scene, as the records of `records.py`."""

from typing import cast

import numpy as np

from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Ints
from powargrid_lab.engine.state import State
from powargrid_lab.play import in_words
from powargrid_lab.play.reloading import unreadable
from powargrid_lab.play.timeline import Moment, PlayedTurn, Timeline
from powargrid_lab.players.log import Action, Decision, Drawing, TurnLog
from powargrid_lab.views.art import ART
from powargrid_lab.views.scenes import field_scene, mission_scene, records
from powargrid_lab.views.scenes.candidates import as_columns
from powargrid_lab.views.scenes.records import (
    ActionCaption,
    Blow,
    Caption,
    Ground,
    Message,
    Path,
    Piece,
    Position,
    Progress,
    Setting,
    Step,
    Turn,
)
from powargrid_lab.views.scenes.states import states

EARLIER_MESSAGES = 20


def ground(state: State) -> Ground:
    """The parts of a board that no move changes."""
    rules = state.rules
    full = {piece: rules[f"{piece}_hp"] for piece in n.PIECES}
    return {"grid": state.grid, "hp": full, "seats": len(state.each_player("team")), **mission_scene.ground_of(state)}


def pieces(state: State, among: Ints | None = None) -> list[Piece]:
    """Every piece on the board, or only those on the tiles numbered in `among`."""
    return [
        (x, y, player, piece, hp or 0, charges, direction, overcharged, distance is not None)
        for x, y, player, piece, hp, charges, direction, overcharged, distance in state.pieces(among)
    ]


def position(state: State) -> Position:
    """The pieces and the players' standing. `income` is what each will get at its next turn."""
    alive = state.each_player("alive")
    return {
        "round": state.round,
        "mover": None if state.result else state.mover,
        "pieces": pieces(state),
        "power": state.each_player("power"),
        "income": [state.next_income(player) for player in range(len(alive))],
        "alive": alive,
    }


def setting(timeline: Timeline) -> Setting:
    """Who plays, and where."""
    setup, start = timeline.record.setup, timeline.record.start
    return {
        "map": setup.map.name,
        "seed": str(setup.seed),  # a JavaScript number would round it
        "labels": [setup.ai_at(seat, len(timeline.record.turns)).label for seat in range(len(setup.ais))],
        "teams": start.each_player("team"),
        "ground": ground(start),
        "start": position(start),
        "fields": field_scene.every_key(),
        **mission_scene.orders(setup.map),
    }


def result(timeline: Timeline, moment: Moment) -> str | None:
    """How the game ended, if it has by `moment`."""
    record = timeline.record
    return record.describe_result() if record.result and moment == timeline.end else None


def progress(timeline: Timeline, reached: Moment) -> Progress:
    """How far the match has got: the steps done in each turn, and how many turns are finished."""
    lengths = [int(min(steps, played.steps)) for played, steps in timeline.until(reached)]
    faulted = any(turn.fault for turn in timeline.record.turns[: reached.turn])
    return {
        "lengths": lengths,
        "finished": reached.turn,
        "result": result(timeline, reached),
        "faulted": faulted,
        "unreadable": unreadable(timeline.record.setup, reached.turn),
        "waiting": reached == timeline.pending_turn,
    }


def turn(timeline: Timeline, number: int) -> Turn:
    """Everything that the viewer needs to step through one turn and inspect its decisions."""
    played, state = timeline.turns[number], timeline.position(Moment(number))
    start, codes = position(state), iter(played.turn.codes)
    steps: list[Step] = []
    for done, action in enumerate(played.log.actions[: played.steps - 1]):
        changed = [] if action.reason else _apply(state, next(codes))
        power, income = state.each_player("power")[played.player], state.next_income(played.player)
        routes = paths(played.log, done, state.width)
        steps.append({**caption(action), "changed": changed, "power": power, "income": income, "paths": routes})
    state.apply(next(codes))
    first_decision = sum(len(earlier.log.decisions) for earlier in timeline.turns[:number])
    return {
        "number": number,
        "round": played.round,
        "player": played.player,
        "start": start,
        "steps": steps,
        "ending": _ending(played, state),
        "events": [cast(Blow, event._asdict()) for event in played.events if event.event in ("hit", "destroyed")],
        "end": position(state),
        "decisions": [
            decision(played, made, count, state.width)
            for count, made in enumerate(played.log.decisions, start=first_decision)
        ],
        "grids": [grid(drawing, state.width) for drawing in played.log.drawings if drawing.kind == "grid"],
        "drawings": drawings(played.log, played.steps, state.width),
        "states": states(timeline, number, first_decision),
        "console": _console(timeline, number),
    }


def decision(played: PlayedTurn, made: Decision, number: int, width: int) -> records.Decision:
    """A decision with all its candidates."""
    return {
        "number": number,
        "step": made.step,
        "kind": made.kind,
        "source": made.source,
        "columns": as_columns(made.candidates),
        "paths": paths_of_decision(played, made, width),
    }


def grid(drawing: Drawing, width: int) -> records.Grid:
    """A script's own numbers, as rows of `x, y, value`."""
    values = [(tile % width, tile // width, value) for tile, value in zip(drawing.tiles, drawing.values, strict=True)]
    return {"step": drawing.step, "name": drawing.name, "values": values}


def drawings(log: TurnLog, step: int, width: int) -> list[records.Drawing]:
    """The marks and paths that a script had drawn after `step` actions."""
    return [
        {"step": at, "kind": kind, "name": name, "tiles": [(tile % width, tile // width) for tile in tiles]}
        for at, kind, name, tiles, _ in log.drawings
        if kind != "grid" and at <= step and tiles
    ]


def drawings_at(timeline: Timeline, moment: Moment) -> list[records.Drawing]:
    """What is drawn at a moment. A turn's drawings stay until the next turn's first step."""
    if moment == Moment(0):
        return []
    played = timeline.turns[moment.turn if moment.step else moment.turn - 1]
    return drawings(played.log, (moment.step or played.steps) - 1, timeline.record.start.width)


def paths(log: TurnLog, step: int, width: int) -> list[Path]:
    """The latest route for each purpose, of those that the player had found after `step` actions."""
    found = [(number, search) for number, search in enumerate(log.searches) if search.step <= step and search.tiles]
    latest = {search.purpose: (number, search.tiles) for number, search in found}
    return [
        {"purpose": purpose, "search": number, "tiles": [(tile % width, tile // width) for tile in tiles]}
        for purpose, (number, tiles) in sorted(latest.items())[: len(ART["dashes"])]
        if len(tiles) > 1
    ]


def paths_of_decision(played: PlayedTurn, made: Decision, width: int) -> list[Path]:
    """The routes to show with a decision. One that comes before the turn's first route is shown with that route."""
    first = next((search.step for search in played.log.searches if search.tiles), 0)
    return paths(played.log, max(made.step, first), width)


def _apply(state: State, code: int) -> list[Piece]:
    """Do an action, and return the piece that it was done to and any that it reconnected."""
    was_cut_off = state.tiles["distance"] == n.CUT_OFF
    state.apply(code)
    changed = was_cut_off != (state.tiles["distance"] == n.CUT_OFF)
    changed[code % len(changed)] = True
    return pieces(state, np.flatnonzero(changed))


def caption(action: Action) -> ActionCaption:
    """An action in words, with its tile and its line."""
    tile = None if action.x is None or action.y is None else (action.x, action.y)
    text = action.words
    if action.reason:
        text += f" refused: {action.reason}"
    elif action.cost:
        text += f" for {action.cost}"
    return {"text": text, "tile": tile, "ok": not action.reason, "source": action.source}


def _ending(played: PlayedTurn, after: State) -> Caption:
    if played.turn.fault:
        return {"text": f"out of the game: {played.turn.fault.replace('_', ' ')}", "ok": False}
    names = {"hit": "damage", "destroyed": "destroyed", "cut_off": "cut off", "discarded_power": "power discarded"}
    totals = {name: sum(e.amount for e in played.events if e.event == event) for event, name in names.items()}
    summary = ", ".join(f"{total} {name}" for name, total in totals.items() if total)
    summary = "; ".join(filter(None, (in_words.reasons(played.events, after), summary)))
    return {"text": f"end of turn: {summary}" if summary else "end of turn", "ok": True}


def _console(timeline: Timeline, number: int) -> list[Message]:
    """The messages of a turn, after the last few from before it, whose `step` is −1."""
    turns, earlier = timeline.turns, list[Message]()
    for played in reversed(turns[:number]):
        if (room := EARLIER_MESSAGES - len(earlier)) == 0:
            break
        earlier[:0] = [{**message, "step": -1} for message in messages(played.log, played.round, played.player, -room)]
    return earlier + messages(turns[number].log, turns[number].round, turns[number].player)


def messages(log: TurnLog, round: int, player: int, first: int = 0) -> list[Message]:
    """What a script printed in a turn, from the message at index `first`, which may count from the end."""
    return [
        {"step": step, "level": level, "text": text, "source": source, "round": round, "player": player}
        for step, level, text, source in log.console[first:]
    ]
