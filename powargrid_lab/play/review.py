"""What went wrong for one player, found from its actions and their consequences alone."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from powargrid_lab.engine import names as n
from powargrid_lab.engine.state import State
from powargrid_lab.play.timeline import Event, Moment, PlayedTurn, Timeline

KINDS = ("fault", "refused", "wasted_charge", "wasted_power", "cut_off", "turning_point")
TURNING_POINTS = 3
LEAST_SWING = 0.05
PLANT_WEIGHT = 4  # a plant decides the game, so it counts for more than its price


class Finding(NamedTuple):
    """One thing to look at. Repeats from one line are one finding, at the moment of the first."""

    kind: str
    text: str
    source: str | None
    times: int
    round: int
    turn: int
    step: int
    x: int | None
    y: int | None


class _Case(NamedTuple):
    kind: str
    what: str
    source: str | None
    amount: int
    round: int
    moment: Moment
    x: int | None = None
    y: int | None = None


def findings(timeline: Timeline, until: Moment, player: int) -> list[Finding]:
    """Faults first, then the habits by kind with the most frequent leading, then the turning points."""
    groups = defaultdict(list)
    for case in _cases(timeline, until, player):
        groups[case[:3]].append(case)
    found = [
        Finding(kind, _text(cases), source, len(cases), first.round, *first.moment, first.x, first.y)
        for (kind, _, source), cases in groups.items()
        for first in cases[:1]
    ]
    found.sort(key=lambda finding: (KINDS.index(finding.kind), -finding.times))
    return found + _turning_points(timeline, until, player)


def _cases(timeline: Timeline, until: Moment, player: int) -> Iterator[_Case]:
    sources: dict[tuple[str, int | None, int | None], str | None] = {}  # what last built or charged each tile
    for played in timeline.turns[: until.turn]:
        last = None
        for step, action in enumerate(played.log.actions if played.player == player else (), start=1):
            last = action.source or last
            if action.reason:
                what = f"{action.piece or action.action} was refused: {action.reason}"
                moment = Moment(played.number, step) if step < played.steps else Moment(played.number + 1)
                yield _Case("refused", what, action.source, 1, played.round, moment, action.x, action.y)
            else:
                sources[action.action, action.x, action.y] = action.source
        mine = [event for event in played.events if event.player == player]
        yield from _consequences(played, mine, sources, last)


def _consequences(
    played: PlayedTurn,
    events: list[Event],
    sources: dict[tuple[str, int | None, int | None], str | None],
    last: str | None,
) -> Iterator[_Case]:
    before, after = Moment(played.number, played.steps - 1), Moment(played.number + 1)
    for event in events:
        if event.event == "fault":
            message = played.log.console[-1]
            yield _Case("fault", message.text.splitlines()[0], message.source, 1, played.round, before)
        elif event.event == "wasted_charge":
            why = "was cut off" if event.cause == "cut_off" else "had nothing to hit"
            source = sources.get(("charge", event.x, event.y))
            yield _Case(
                "wasted_charge", f"a charged {event.piece} {why}", source, 1, played.round, before, event.x, event.y
            )
        elif event.event == "discarded_power" and event.amount >= played.income / 4:  # small change is unavoidable
            yield _Case("wasted_power", "power was thrown away", last, event.amount, played.round, before)
    if cut := [event for event in events if event.event == "cut_off"]:
        breach = next((event for event in events if event.event == "destroyed"), cut[0])
        source = sources.get(("build", breach.x, breach.y))
        yield _Case("cut_off", "pieces were cut off", source, len(cut), played.round, after, breach.x, breach.y)


def _text(cases: list[_Case]) -> str:
    first, total = cases[0], sum(case.amount for case in cases)
    what = f"{total} {first.what}" if first.kind in ("wasted_power", "cut_off") else first.what
    return what if len(cases) == 1 else f"{what} ({len(cases)} times, rounds {first.round} to {cases[-1].round})"


def _turning_points(timeline: Timeline, until: Moment, player: int) -> list[Finding]:
    """The turns in which the player's share of all that is built fell most."""
    state, swings, last = timeline.record.start.copy(), [], None
    share = _share(state, player)
    for played in timeline.turns[: until.turn]:
        state.apply_all(played.turn.codes)
        if played.player == player:
            last = next((action.source for action in reversed(played.log.actions) if action.source), last)
        before, share = share, _share(state, player)
        lost = [e for e in played.events if e.player == player and e.event == "destroyed" and e.cause == "damage"]
        if before - share >= LEAST_SWING and not played.turn.fault:
            worst = min(lost, key=lambda event: event.piece != "plant", default=None)
            what = f"it lost a {worst.piece}" if worst else f"player {played.player} built up"
            text = f"{what}; its share of the board's worth fell from {before:.0%} to {share:.0%}"
            place = (worst.x, worst.y) if worst else (None, None)
            moment = Moment(played.number, played.steps - 1)
            swings.append((share - before, Finding("turning_point", text, last, 1, played.round, *moment, *place)))
    worst_swings = sorted(swings, key=lambda swing: swing[0])[:TURNING_POINTS]
    return sorted((finding for _, finding in worst_swings), key=lambda finding: finding.turn)


def _share(state: State, player: int) -> float:
    """The share of a player's team in the price of all powered pieces."""
    tiles, teams = state.tiles[state.tiles["distance"] != n.CUT_OFF], state.each_player("team")
    worth = (state.games["cost"][0][tiles["kind"]] + 1) * (1 + (PLANT_WEIGHT - 1) * (tiles["kind"] == n.PLANT))
    ours = state.games["team"][0][tiles["owner"]] == teams[player]
    return float(worth[ours].sum() / max(1, worth.sum()))
