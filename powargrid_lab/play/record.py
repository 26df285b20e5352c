"""The record of a match, and the turn loop that extends it."""

from dataclasses import astuple, replace

from powargrid_lab.engine.state import Result
from powargrid_lab.play.setup import Setup, derive_seed
from powargrid_lab.players.lua.process import POOL
from powargrid_lab.players.lua.seat import LuaSeat
from powargrid_lab.players.protocol import Player, Turn


class Record:
    """A match as plain data, a set-up and the turns played so far, and the means to play on."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.start = setup.start()
        self.turns: list[Turn] = []
        self.state, self._spare = self.start.copy(), self.start.copy()
        self.result: Result | None = None
        self._players: list[Player] = []

    def play_turn(self) -> None:
        """Have the mover decide its whole turn, and apply it."""
        self._players = self._players or self._seat_players()
        self.append(self._players[self.state.mover].turn(self.turns, self.state))

    def play(self) -> "Record":
        while self.result is None:
            self.play_turn()
        return self

    def append(self, turn: Turn) -> None:
        """Add a turn. An interrupt leaves it either whole or absent."""
        state = self._spare
        state.become(self.state)
        if state.apply_all(turn.codes) < 0:
            raise ValueError(f"turn {len(self.turns)} has an action that the rules refuse")
        result = state.result
        if result and turn.fault and result.reason != "round_limit":
            result = replace(result, reason=turn.fault)
        self.state, self._spare, self.result = state, self.state, result
        self.turns.append(turn)
        if result:
            for player in self._players:
                player.close()

    @property
    def unrepeatable(self) -> str | None:
        """Why the same seed might give another game, if it might."""
        return next((turn.unrepeatable for turn in self.turns if turn.unrepeatable), None)

    def describe_result(self) -> str:
        """How the game ended, in a few words."""
        assert self.result
        winner, reason, rounds = astuple(self.result)
        seats = [seat for seat, team in enumerate(self.start.each_player("team")) if team == winner]
        names = " and ".join(f"{self.setup.ais[seat].label} (player {seat})" for seat in seats)
        outcome = "a draw" if winner is None else f"{names} {'wins' if len(seats) == 1 else 'win'}"
        return f"{outcome} in round {rounds}" + ("" if reason == "plants" else f" ({reason.replace('_', ' ')})")

    def _seat_players(self) -> list[Player]:
        setup = self.setup
        POOL.warm(len(setup.ais))
        return [
            LuaSeat(ai.script, ai.params, self.start, seat, derive_seed(setup.seed, seat), setup.budget)
            for seat, ai in enumerate(setup.ais)
        ]
