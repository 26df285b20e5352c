"""The record of a match, and the turn loop that extends it."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, replace

from powargrid_lab.engine.state import Result
from powargrid_lab.play.setup import Setup
from powargrid_lab.players.ai import AI
from powargrid_lab.players.interventions import Intervention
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
        self._players: dict[int, tuple[int, Player]] = {}  # by seat: the turn that it came in at, and the player

    def play_turn(self) -> None:
        """Have the mover decide its whole turn, and apply it."""
        self.append(self._player(self.state.mover).turn(self.turns, self.state))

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
            self.close()

    @property
    def unrepeatable(self) -> str | None:
        """Why the same seed might give another game, if it might."""
        return next((turn.unrepeatable for turn in self.turns if turn.unrepeatable), None)

    def describe_result(self) -> str:
        """How the game ended, in a few words."""
        assert self.result
        winner, reason, rounds = astuple(self.result)
        seats = [seat for seat, team in enumerate(self.start.each_player("team")) if team == winner]
        names = " and ".join(f"{self.setup.ai_at(seat, len(self.turns)).label} (player {seat})" for seat in seats)
        outcome = "a draw" if winner is None else f"{names} {'wins' if len(seats) == 1 else 'win'}"
        return f"{outcome} in round {rounds}" + ("" if reason == "plants" else f" ({reason.replace('_', ' ')})")

    def seat(self, player: int, turn: int) -> LuaSeat:
        """A new player for a seat, as it is at the start of a turn."""
        setup, since = self.setup, self.setup.script_since(player, turn)
        ai, seed = setup.ai_at(player, since), setup.seed_at(player, since)
        mine = [change for change in setup.interventions if change.player == player]
        arrival = max(
            (i for i, change in enumerate(mine) if change.kind == "script" and change.turn == since), default=0
        )
        return self.new_player(ai, player, seed, mine[arrival:], since)

    def new_player(self, ai: AI, player: int, seed: int, changes: Sequence[Intervention], since: int = 0) -> LuaSeat:
        return LuaSeat(ai, self.start, player, seed, self.setup.budget, changes, since)

    def branch(self, turn: int, interventions: Iterable[Intervention]) -> "Record":
        """A record that shares the turns before `turn`, and goes on under other interventions."""
        ordered = sorted(interventions, key=lambda change: change[:2])
        branch = Record(replace(self.setup, interventions=tuple(ordered)))
        for earlier in self.turns[:turn]:
            branch.append(earlier)
        return branch

    def close(self) -> None:
        """Let go of the players' processes."""
        while self._players:
            self._players.popitem()[1][1].close()

    def _player(self, seat: int) -> Player:
        since = self.setup.script_since(seat, len(self.turns)) if self.setup.interventions else 0
        if not self._players:
            POOL.warm(len(self.setup.ais))
        if seat not in self._players or self._players[seat][0] != since:
            self._players[seat] = since, self.seat(seat, len(self.turns))
        return self._players[seat][1]
