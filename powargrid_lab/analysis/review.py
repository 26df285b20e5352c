"""What went wrong for one player, found from its actions and their consequences. It needs no scored decisions."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from powargrid_lab.engine import moves
from powargrid_lab.engine import names as n
from powargrid_lab.engine.state import Piece, State
from powargrid_lab.play.timeline import Event, Moment, PlayedTurn, Timeline

KINDS = ("fault", "refused", "idle_weapon", "wasted_charge", "wasted_power", "cut_off", "turning_point", "unaffordable")
TURNING_POINTS = 3
LEAST_SWING = 0.05
PLANT_WEIGHT = 4  # a plant decides the game, so it counts for more than its price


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


def findings(timeline: Timeline, until: Moment, player: int) -> list[Finding]:
    """In the order of `KINDS`, surest signs of a bug first. Within a kind, the most frequent lead."""
    reader, groups = _Reader(timeline, player), defaultdict(list)
    for played in timeline.turns[: until.turn]:
        for case in reader.read(played):
            version = timeline.record.setup.script_since(player, case.origin.moment.turn)
            line = None if case.kind == "wasted_power" else case.origin.source  # no one line throws power away
            groups[case.kind, case.text, line, version].append(case)
    worst = sorted(reader.swings, key=lambda swing: swing[0])[:TURNING_POINTS]
    found = [_merged(cases) for cases in groups.values()] + [finding for _, finding in worst]
    return sorted(found, key=lambda finding: (KINDS.index(finding.kind), -finding.times, finding.moment))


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
        self._origins: dict[tuple[str, int | None, int | None], Origin] = {}
        self._last = Origin(None, "", Moment(0))
        self._shares = [self._share()] * len(timeline.record.setup.ais)  # after each seat's latest turn
        self.swings: list[tuple[float, Finding]] = []  # falls in the player's share of the board

    def read(self, played: PlayedTurn) -> Iterator[Finding]:
        events, share = [event for event in played.events if event.player == self._player], self._share()
        self._state.apply_all(played.turn.codes[:-1])
        if played.player == self._player:
            yield from self._refusals(played)
            discarded = sum(event.amount for event in events if event.event == "discarded_power")
            yield from self._idle_weapons(played, discarded)
        yield from self._consequences(played, events)
        self._state.apply(played.turn.codes[-1])
        now = self._share()
        if not any(event.event == "destroyed" for event in events):
            share = min(share, self._shares[played.player])  # taking turns to build is no swing
        self._shares[played.player] = now
        if share - now >= LEAST_SWING and not played.turn.fault:
            self.swings.append((now - share, self._turning_point(played, events, share)))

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

    def _turning_point(self, played: PlayedTurn, events: list[Event], before: float) -> Finding:
        lost = [event for event in events if event.event == "destroyed" and event.cause == "damage"]
        worst = min(lost, key=lambda event: event.piece != "plant", default=None)
        x, y = (worst.x, worst.y) if worst else (None, None)
        what, origin = f"player {played.player} built up", self._last
        if worst:
            burnt = any(event.cause == "overcharge" and (event.x, event.y) == (x, y) for event in events)
            what = f"it lost a {worst.piece}{' to its own overcharge' * burnt}"
            origin = self._maker("overcharge" if burnt else "build", x, y)
        text = f"{what}; this side's share of the board's worth fell from {before:.0%} to {self._share():.0%}"
        return Finding("turning_point", text, origin, played.round, _last_step(played), x, y)

    def _maker(self, action: str, x: int | None, y: int | None) -> Origin:
        """The line that last did this to a tile. For a piece that was there at the start, the player's latest line."""
        return self._origins.get((action, x, y), self._last)

    def _share(self) -> float:
        """The share of the player's team in the price of all powered pieces."""
        state = self._state
        tiles, teams = state.tiles[state.tiles["distance"] != n.CUT_OFF], state.each_player("team")
        worth = (state.games["cost"][0][tiles["kind"]] + 1) * (1 + (PLANT_WEIGHT - 1) * (tiles["kind"] == n.PLANT))
        ours = state.games["team"][0][tiles["owner"]] == teams[self._player]
        return float(worth[ours].sum() / max(1, worth.sum()))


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
