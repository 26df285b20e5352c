"""Which seats a reload or a retry gives new code to, and from which turn."""

import warnings

from powargrid_lab.errors import AIError
from powargrid_lab.play import forking
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import Setup
from powargrid_lab.players.ai import AI, AILike, as_ai
from powargrid_lab.players.interventions import Intervention


def reload_edited(record: Record, turn: int) -> list[Intervention]:
    """The changes that put every edited script into play from a turn."""
    seats = _edited_seats(record, turn)
    if not seats and (labels := unreadable(record.setup, turn)):
        problem = f"There is no Lua file or cell to read again for {', '.join(labels)}. Use reload(player, ai)."
        if not any(ai.reread for ai in _sitting(record.setup, turn)):
            raise AIError(problem)
        warnings.warn(f"Nothing was reloaded. {problem}", stacklevel=3)
    return [forking.reloaded(record, turn, seat, None) for seat in seats]


def retry(record: Record, faults: list[int], source: "AILike | None") -> list[Intervention]:
    """The changes that mend the latest of the turns in `faults`. All of them are at the turn to go back to.

    One mistake can put several seats out, so that turn is the first fault of any seat that gets new code.
    """
    latest = faults[-1]
    player = record.turns[latest].player
    faulty = record.setup.ai_at(player, latest)
    ai = None if source is None else as_ai(source)

    def mended_seats(turn: int) -> set[int]:
        if ai is None:
            return {player, *_edited_seats(record, turn)}
        return {player, *(seat for seat, other in enumerate(_sitting(record.setup, turn)) if _same(other, faulty))}

    first = next(turn for turn in faults if record.turns[turn].player in mended_seats(turn))
    return [forking.reloaded(record, first, seat, ai) for seat in sorted(mended_seats(first))]


def unreadable(setup: Setup, turn: int) -> list[str]:
    """The labels of the AIs that have no file or cell to read again: Python, and scripts from a saved match."""
    return list(dict.fromkeys(ai.label for ai in _sitting(setup, turn) if not ai.reread and not ai.human))


def _edited_seats(record: Record, turn: int) -> list[int]:
    sitting = enumerate(_sitting(record.setup, turn))
    edited = [seat for seat, ai in sitting if ai.reread and ai.reread().digest != ai.script.digest]
    # A script may well fail to load in a seat that has no plants left, and that must not hold up the others.
    alive = record.branch(turn, ()).state.each_player("alive")
    return [seat for seat in edited if alive[seat]] or edited


def _sitting(setup: Setup, turn: int) -> list[AI]:
    return [setup.ai_at(seat, turn) for seat in range(len(setup.ais))]


def _same(one: AI, other: AI) -> bool:
    if None in one.python.values() and one.label != other.label:  # Python code is not saved, but its name is
        return False
    return all(getattr(one, part) == getattr(other, part) for part in ("script", "params", "python", "changes"))
