"""A finished match as lines of text, for a terminal."""

from collections.abc import Iterator
from itertools import groupby

from powargrid_lab.engine import diagrams
from powargrid_lab.play.timeline import PlayedTurn, Timeline


def narrate(timeline: Timeline) -> Iterator[str]:
    record, setup = timeline.record, timeline.record.setup
    seats = ", ".join(f"player {seat} is {ai.label}" for seat, ai in enumerate(setup.ais))
    yield _printable(f"{setup.map.name}, seed {setup.seed}: {seats}")
    for played in timeline.turns:
        yield f"Round {played.round}, player {played.player}: {_summary(played)}"
        for message in played.log.console:
            yield from (f"    {message.level}: {_printable(line)}" for line in message.text.splitlines())
    yield f"\n{diagrams.draw(record.state)}\n"
    yield _printable(f"Result: {record.describe_result()}")


def _summary(played: PlayedTurn) -> str:
    done = [action for action in played.log.actions if not action.reason and action.action != "end"]
    parts = [
        f"{what} " + " ".join(f"({action.x},{action.y})" for action in actions)
        for what, actions in groupby(done, key=lambda action: action.piece or action.action)
    ]
    for event in played.events:
        if event.event == "fault":
            parts.append(f"out, by {event.cause}")
        elif event.event == "destroyed" and event.cause == "damage":
            parts.append(f"player {event.player} loses {event.piece} ({event.x},{event.y})")
    return "; ".join(parts) or "waits"


def _printable(text: str) -> str:
    """Make text from a script safe to print, so that it cannot send control codes to the terminal."""
    return "".join(character if character.isprintable() or character == "\t" else "?" for character in text)
