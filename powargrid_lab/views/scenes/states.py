"""The states and branches that scripts say they are in."""

from powargrid_lab.play.timeline import PlayedTurn, Timeline
from powargrid_lab.views.scenes.records import NamedState


def states(timeline: Timeline, number: int, first_decision: int) -> list[NamedState]:
    """The states named in a turn, after the one in which each other player ended its latest turn."""
    played, seats = timeline.turns[number], len(timeline.record.setup.ais)
    latest = {earlier.player: earlier for earlier in timeline.turns[max(0, number - seats) : number]}
    latest.pop(played.player, None)
    kept = [state for earlier in latest.values() for state in _named(earlier, 0)[-1:]]
    for state in kept:
        state["step"] = state["decision"] = -1
    return kept + _named(played, first_decision)


def _named(played: PlayedTurn, first_decision: int) -> list[NamedState]:
    return [
        {"player": played.player, "name": name, "step": step, "decision": first_decision + int(values[0])}
        for step, kind, name, _, values in played.log.drawings
        if kind == "state"
    ]
