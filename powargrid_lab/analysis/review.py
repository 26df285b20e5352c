"""What went wrong for one player, found from its actions and their consequences. It needs no scored decisions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from powargrid_lab.analysis.chances.model import ChanceModel
from powargrid_lab.analysis.symptoms import Watcher
from powargrid_lab.engine import moves
from powargrid_lab.engine import names as n
from powargrid_lab.engine.state import Piece, State
from powargrid_lab.play.listing import line_with
from powargrid_lab.play.timeline import Event, Moment, PlayedTurn, Timeline

KINDS = (
    *("fault", "refused", "no_route", "idle_weapon", "wasted_charge", "wasted_power", "overkill"),
    *("spared_plant", "aimless_weapon", "burnt_plant", "exposed_plant", "crowded_plants", "unanswered_fire"),
    *("cut_off", "turning_point", "unaffordable"),
)
TURNING_POINTS = 3
LEAST_FALL = 0.05  # in win chance, for a turning point


class Origin(NamedTuple):
    """A line of Lua, how it bears on a finding, and the moment just before it acted."""

    source: str | None
    role: str
    moment: Moment


class Finding(NamedTuple):
    """A likely mistake or a setback. Repeats from one line of Lua are one finding, at the moment of the first."""

    kind: str
    text: str
    origin: Origin
    round: int
    moment: Moment
    x: int | None = None
    y: int | None = None
    times: int = 1
    amount: int = 1


class _Loss(NamedTuple):
    """A piece that the player lost, in words, with the line that answers for it."""

    words: str
    origin: Origin
    event: Event


def findings(timeline: Timeline, until: Moment, player: int, model: ChanceModel | None = None) -> list[Finding]:
    """In the order of `KINDS`, surest signs of a bug first. Within a kind, the most frequent lead.

    Turning points need a `model` that applies to the game. They come worst first.
    """
    reader, groups = _Reader(timeline, player), defaultdict(list)
    for played in timeline.turns[: until.turn]:
        for case in reader.read(played):
            version = timeline.record.setup.script_since(player, case.origin.moment.turn)
            line = None if case.kind == "wasted_power" else case.origin.source  # no one line throws power away
            groups[case.kind, case.text, line, version].append(case)
    found = sorted(map(_merged, groups.values()), key=lambda finding: (-finding.times, finding.moment))
    if model and not model.why_not(timeline.record.start):
        found += _turning_points(timeline, until, player, model, reader)
    return sorted(found, key=lambda finding: KINDS.index(finding.kind))


def _turning_points(
    timeline: Timeline, until: Moment, player: int, model: ChanceModel, reader: "_Reader"
) -> Iterator[Finding]:
    """The player's turns that cost most. Each is judged with the replies to it, which are what expose a blunder."""
    start, turns = timeline.record.start, timeline.turns[: until.turn]
    course, teams = model.course(start, [played.turn.codes for played in turns]), start.each_player("team")
    column = sorted(set(teams)).index(teams[player])
    chances = model.of_course(course)[:, column]
    spans = pairwise([*(played.number for played in turns if played.player == player), len(turns)])
    falls = [
        (chances[first] - chances[after], first, after)
        for first, after in spans
        if not any(played.turn.fault for played in turns[first:after])
    ]
    for fall, first, after in sorted(falls, reverse=True)[:TURNING_POINTS]:
        if fall < LEAST_FALL:
            return
        text = f"this side's win chance fell from {chances[first]:.0%} to {chances[after]:.0%}"
        origin, x, y = reader.last_lines[first], None, None
        if losses := [reader.losses[number] for number in range(first, after) if number in reader.losses]:
            loss = min(losses, key=lambda loss: loss.event.piece != "plant")
            text, origin, x, y = f"{loss.words}; {text}", loss.origin, loss.event.x, loss.event.y
        if after < len(turns) or not course.final.result:
            causes = model.moved_by(course.features[first], course.features[after], column)
            text += f" (chief feature: {min(causes, key=causes.__getitem__)})"
        played = turns[first]
        yield Finding("turning_point", text, origin, played.round, _last_step(played), x, y, amount=round(100 * fall))


def cases(timeline: Timeline, player: int) -> Iterator[tuple[int, Finding]]:
    """Every finding but the turning points, with repeats kept apart, each with the number of its turn."""
    reader = _Reader(timeline, player)
    for played in timeline.turns:
        yield from ((played.number, case) for case in reader.read(played))


def headline(case: Finding) -> str:
    """The words for one of `cases`, without a number."""
    return f"pieces were {case.text}" if case.kind == "cut_off" else case.text


def _merged(cases: list[Finding]) -> Finding:
    first, total = cases[0], sum(case.amount for case in cases)
    text = first.text
    if first.kind == "wasted_power":
        text = f"{total} {text}"
    elif first.kind == "cut_off":
        text = f"{total} {'piece was' if total == 1 else 'pieces were'} {text}"
    if len(cases) > 1:
        last = cases[-1].round
        text += f" ({len(cases)} times{'' if last == first.round else f', rounds {first.round} to {last}'})"
    return first._replace(text=text, times=len(cases), amount=total)


class _Reader:
    """Goes through the turns in order, and remembers which line built and charged each piece."""

    def __init__(self, timeline: Timeline, player: int) -> None:
        self._player, self._state = player, timeline.record.start.copy()
        self._setup, self._watcher = timeline.record.setup, Watcher(player)
        self._origins: dict[tuple[str, int | None, int | None], Origin] = {}
        self._last = Origin(None, "", Moment(0))
        self.last_lines: dict[int, Origin] = {}  # by turn: the player's latest line once it is over
        self.losses: dict[int, _Loss] = {}  # by turn: the worst

    def read(self, played: PlayedTurn) -> Iterator[Finding]:
        events = [event for event in played.events if event.player == self._player]
        self._state.apply_all(played.turn.codes[:-1])
        if played.player == self._player:
            yield from self._refusals(played)
            yield from self._failed_searches(played)
            discarded = sum(event.amount for event in events if event.event == "discarded_power")
            yield from self._idle_weapons(played, discarded)
        yield from self._consequences(played, events)
        for kind, text, action, x, y in self._watcher.see(played, self._state):
            yield Finding(kind, text, self._maker(action, x, y), played.round, _last_step(played), x, y)
        self._state.apply(played.turn.codes[-1])
        self.last_lines[played.number] = self._last
        if lost := [event for event in events if event.event == "destroyed" and event.cause == "damage"]:
            self.losses[played.number] = self._loss(min(lost, key=lambda event: event.piece != "plant"), events)

    def _refusals(self, played: PlayedTurn) -> Iterator[Finding]:
        for step, action in enumerate(played.log.actions):
            before, after = Moment(played.number, step), Moment(played.number, step + 1)
            if action.source:
                self._last = Origin(action.source, "last acted", before)
            if action.reason:
                # Building until the power runs out is a common habit, and seldom a bug.
                kind = "unaffordable" if action.reason == n.REFUSALS[n.TOO_DEAR] else "refused"
                reason = action.reason.replace(f"({action.x}, {action.y})", "that")  # so that repeats are alike
                text = f"{' '.join(filter(None, (action.action, action.piece)))} was refused: {reason}"
                origin = Origin(action.source, "asked for", before)
                yield Finding(kind, text, origin, played.round, after, action.x, action.y)
            else:
                role = "built" if action.action == "build" else f"{action.action}d"
                self._origins[action.action, action.x, action.y] = Origin(action.source, role, before)

    def _failed_searches(self, played: PlayedTurn) -> Iterator[Finding]:
        """The log has no line for a search, so this takes the first that gives its purpose."""
        for search in played.log.searches:
            if search.failed:
                moment = Moment(played.number, search.step)
                script = self._setup.ai_at(self._player, *moment).script
                source = line_with(script, rf"""purpose\s*=\s*["']{re.escape(search.purpose)}["']""")
                text = f'the search "{search.purpose}" found no route'
                yield Finding("no_route", text, Origin(source, "searched for", moment), played.round, moment)

    def _idle_weapons(self, played: PlayedTurn, spare: int) -> Iterator[Finding]:
        """Weapons that could have hit something, with power that was thrown away instead."""
        state = self._state
        for piece in state.pieces() if spare else ():
            armed = piece.player == self._player and piece.piece in n.WEAPONS
            if armed and not piece.charges and _would_hit(state, piece, spare):
                text = f"a {piece.piece} with a target was left uncharged, with power to spare"
                origin = self._maker("build", piece.x, piece.y)
                for decision in played.log.decisions:
                    for candidate in decision.candidates:
                        if candidate.tile == piece.y * state.width + piece.x and candidate.reason:
                            origin = Origin(decision.source, "scored", Moment(played.number, decision.step))
                            text = f"{text.partition(';')[0]}; it was passed over: {candidate.reason}"
                yield Finding("idle_weapon", text, origin, played.round, _last_step(played), piece.x, piece.y)

    def _consequences(self, played: PlayedTurn, events: list[Event]) -> Iterator[Finding]:
        when = played.round, _last_step(played)
        for event in events:
            if event.event == "fault":
                message = played.log.console[-1]
                text = message.text.partition("\n")[0].removeprefix(f"{message.source}: ") or str(event.cause)
                yield Finding("fault", text, Origin(message.source, "failed", when[1]), *when)
            elif event.event == "wasted_charge":
                text = f"a charged {event.piece} {'was cut off' if event.cause == 'cut_off' else 'had nothing to hit'}"
                yield Finding("wasted_charge", text, self._maker("charge", event.x, event.y), *when, event.x, event.y)
            elif event.event == "discarded_power" and event.amount >= played.income / 4:  # small change is unavoidable
                text = "power was thrown away" + ("" if played.spent else " in turns that bought nothing")
                yield Finding("wasted_power", text, self._last, *when, amount=event.amount)
        if cut := [event for event in events if event.event == "cut_off"]:
            lost = [event for event in events if event.event == "destroyed"] or cut
            breach = min(lost, key=lambda event: min(_apart(event, other) for other in cut))
            text, origin = f"cut off by the loss of a {breach.piece}", self._maker("build", breach.x, breach.y)
            after = Moment(played.number + 1)
            yield Finding("cut_off", text, origin, played.round, after, breach.x, breach.y, amount=len(cut))

    def _loss(self, lost: Event, events: list[Event]) -> _Loss:
        if any(event.cause == "overcharge" and (event.x, event.y) == (lost.x, lost.y) for event in events):
            return _Loss("it lost a plant to its own overcharge", self._maker("overcharge", lost.x, lost.y), lost)
        return _Loss(f"it lost a {lost.piece}", self._maker("build", lost.x, lost.y), lost)

    def _maker(self, action: str, x: int | None, y: int | None) -> Origin:
        """The line that last did this to a tile. For a piece that was there at the start, the player's latest line."""
        return self._origins.get((action, x, y), self._last)


def _would_hit(state: State, weapon: Piece, spare: int) -> bool:
    trial, charge = state.copy(), moves.encode(state.width, state.height, "charge", weapon.x, weapon.y, None, None)
    if isinstance(charge, str) or not 0 <= trial.apply(charge) <= spare:
        return False
    events = trial.events_of(trial.end_action)
    return bool(((events["event"] == n.HIT) & (events["source"] == weapon.y * state.width + weapon.x)).any())


def _last_step(played: PlayedTurn) -> Moment:
    """The moment just before a turn ends."""
    return Moment(played.number, played.steps - 1)


def _apart(one: Event, other: Event) -> int:
    return abs((one.x or 0) - (other.x or 0)) + abs((one.y or 0) - (other.y or 0))
