"""Finding the turn that `Match.debug` replays, from a turn number, a round and player, or the latest fault."""

from powargrid_lab.errors import ArgumentError
from powargrid_lab.play.record import Record
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.util.arguments import whole_number


def find_turn(
    timeline: Timeline, reached: Moment, turn: int | None, round: int | None, player: int | None
) -> tuple[Record, int]:
    """A record that has got as far as the turn, and the turn's number. The match's own record is never played on."""
    record = timeline.record
    if turn is not None and (round is not None or player is not None):
        raise ArgumentError("Give either turn=, or round= and player=.")
    turn = None if turn is None else whole_number("turn", turn, 0, 2**31)
    round = None if round is None else whole_number("round", round, 1, 2**31)
    player = None if player is None else whole_number("player", player, 0, len(record.setup.ais) - 1)

    def fits(*facts: int) -> bool:
        return all(wanted in (None, fact) for wanted, fact in zip((turn, round, player), facts, strict=True))

    played = [each for each in timeline.turns if fits(each.number, each.round, each.player)]
    faulted = [each for each in played if each.turn.fault and each.number < reached.turn]
    coming = [each for each in played if each.number >= reached.turn]
    if likeliest := faulted[-1:] or (coming if turn is None and round is None else played):
        return record, likeliest[0].number

    ahead = record.branch(len(record.turns), record.setup.interventions)
    try:
        while ahead.result is None and (player is None or ahead.state.each_player("alive")[player]):
            if fits(len(ahead.turns), ahead.state.round, ahead.state.mover):
                return ahead, len(ahead.turns)
            if ahead.waiting and played:
                break
            ahead.play_turn()
    finally:
        ahead.close()
    if played:
        return record, played[-1].number
    ending = f"The game ends with turn {len(ahead.turns) - 1}, in round {ahead.result.rounds}." if ahead.result else ""
    raise ArgumentError(f"There is no such turn. {ending or f'Player {player} is out by then.'}")
