"""Finding where two matches on the same board first differ."""

from itertools import zip_longest

from powargrid_lab.play.timeline import Moment, Timeline


def parting(first: Timeline, second: Timeline) -> Moment | None:
    """The moment just before the first action that differs; None if the two games are the same."""
    if bytes(first.record.start.memory) != bytes(second.record.start.memory):
        return Moment(0)
    for one, other in zip(first.turns, second.turns, strict=False):
        if one.turn.codes != other.turn.codes:
            attempts = ([action[:5] for action in played.log.actions] for played in (one, other))
            return Moment(one.number, next(step for step, (a, b) in enumerate(zip_longest(*attempts)) if a != b))
    return None


def nearest(timeline: Timeline, moment: Moment) -> Moment:
    """A moment of the other match in this one, whose turn or whole game may be over by then."""
    if moment.turn >= timeline.end.turn:
        return timeline.end
    return moment if moment.step < timeline.turns[moment.turn].steps else Moment(moment.turn + 1)
