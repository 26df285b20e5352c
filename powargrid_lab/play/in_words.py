"""Sentences for players: how to win, why a player is out or a game is over, and what ending a turn would cause."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from powargrid_lab.engine import missions
from powargrid_lab.engine.state import State
from powargrid_lab.play.timeline import Event, read_events

Fate: TypeAlias = Literal["win", "loss", "draw", "out"]


class Forecast(NamedTuple):
    """What ending the turn now would cause. `fate` is set if that settles the mover's game, and `verdict` says how."""

    effects: str
    fate: Fate | None = None
    verdict: str = ""


_FATES = {"win": "wins the game", "loss": "loses the game", "draw": "draws the game", "out": "puts you out"}


def forecast(state: State) -> Forecast:
    """End the turn on a copy of the position, and tell the mover what the engine did."""
    events, after = read_events(state.events_of(state.end_action), state.width), state.copy()
    after.apply(state.end_action)
    effects = _effects(events, state.mover, state.each_player("team"))
    fate: Fate
    if after.result is None and after.each_player("alive")[state.mover]:
        return Forecast(effects)
    if after.result is None:
        fate = "out"
    elif after.result.winner is None:
        fate = "draw"
    else:
        fate = "win" if after.result.winner == state.each_player("team")[state.mover] else "loss"
    return Forecast(effects, fate, f"Ending the turn now {_FATES[fate]}: {reasons(events, after, state.mover)}.")


def _effects(events: Sequence[Event], you: int, teams: Sequence[int]) -> str:
    damage: Counter[str] = Counter()
    for hit in (event for event in events if event.event == "hit"):
        if hit.by == you:
            damage["dealt"] += hit.amount
        elif hit.player == you:
            damage["taken"] += hit.amount
        else:
            damage["to allies" if teams[hit.player] == teams[you] else "among your enemies"] += hit.amount
    yours = [event for event in events if event.player == you]
    lost = Counter(event.piece for event in yours if event.cause == "damage" and event.piece != "structure")
    power = sum(event.amount for event in yours if event.event == "discarded_power")
    charges = sum(event.event == "wasted_charge" for event in yours)

    parts = [f"{total} damage {how}" for how, total in damage.items() if total]
    parts += [f"{_counted(count, str(piece))} lost" for piece, count in lost.items()]
    if power:
        parts.append(f"{power} power lost")
    if charges:
        parts.append(f"{_counted(charges, 'charge')} wasted")
    return ", ".join(parts)


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def reasons(events: Sequence[Event], after: State, you: int | None = None) -> str:
    """Why the end of a turn put players out or ended the game, given its events and the position that it led to.

    It is empty if neither happened. The seat `you` is spoken to.
    """
    alive = after.each_player("alive")
    out = sorted({event.player for event in events if not alive[event.player]})
    found = [_why_out(player, events, after, you) for player in out]
    if after.result and after.result.reason == "round_limit":
        found.append(f"round {after.round} is the last")
        if after.result.winner is not None:
            found.append("the damage done was " + " to ".join(map(str, after.each_player("damage_done"))))
    if after.result and after.result.reason == "objective":
        found += _achievements(after, you)
    return "; ".join(dict.fromkeys(found))


def _why_out(player: int, events: Sequence[Event], after: State, you: int | None) -> str:
    whose = "your" if player == you else f"player {player}'s"
    own = [event for event in events if event.player == player]
    if fault := next((event.cause for event in own if event.event == "fault"), None):
        return f"{whose} AI fails ({fault.replace('_', ' ')})"
    # A player's structures go with it, so only plants that were still standing show that a structure was the cause.
    if not any(event.piece == "plant" and event.cause == "owner_out" for event in own):
        return f"{whose} last plant is destroyed"
    structures, protected = missions.structures_of(after), missions.objectives_of(after)[player].protect
    gone = [each for each in structures if each.name in protected and not each.hp]
    shot = {(event.x, event.y) for event in events if event.cause == "damage"}
    name = next((each.name for each in gone if shot.intersection(each.tiles)), gone[0].name)
    return f"{_named(name, after, 'one')} is destroyed"


def _achievements(after: State, you: int | None) -> Iterator[str]:
    structures, teams = missions.structures_of(after), after.each_player("team")
    standing = {each.name for each in structures if each.hp}
    objectives = missions.objectives_of(after)
    left = [player for player, alive in enumerate(after.each_player("alive")) if alive]
    destroyers = [p for p in left if objectives[p].destroy and standing.isdisjoint(objectives[p].destroy)]
    for player in destroyers:
        yield from (f"{_named(name, after)} is destroyed" for name in objectives[player].destroy)
    if not destroyers and len({teams[player] for player in left}) > 1:
        for player in left:
            if objectives[player].survive == after.round:
                yield f"{'you survive' if player == you else f'player {player} survives'} round {after.round}"


def _named(name: str, state: State, of_several: str = "every") -> str:
    several = sum(each.name == name for each in missions.structures_of(state)) > 1
    return f"{of_several} {name}" if several else f"the {name}"


def goal(start: State, player: int) -> str:
    """Each way in which a player can win, and each way in which it can be put out."""
    objectives, teams = missions.objectives_of(start), start.each_player("team")
    ways = []
    for seat, (destroy, _, survive) in enumerate(objectives):
        if teams[seat] == teams[player] and destroy:
            ways.append("destroy " + " and ".join(_named(name, start) for name in destroy))
        if teams[seat] == teams[player] and survive:
            ways.append(f"survive round {survive}" if seat == player else f"keep player {seat} in for round {survive}")
    wins = ", or ".join(dict.fromkeys([*ways, "destroy every enemy plant"]))
    needs = [_named(name, start, "any") for name in objectives[player].protect]
    text = f"{wins}. You are out if you lose {' or '.join([*needs, 'your last plant'])}."
    limit = start.rules["round_limit"]
    if any(each.survive and each.survive <= limit for each in objectives):
        return text
    lead = start.rules["winning_lead"]
    if lead and not any(any(each) for each in objectives):
        return f"{text} After round {limit}, a lead of {lead} in damage done wins."
    return f"{text} After round {limit} it is a draw."
