"""The record of a match, and the turn loop that extends it."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from copy import copy
from dataclasses import astuple, replace

from powargrid_lab.engine.moves import Move
from powargrid_lab.engine.state import Result, State
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play import freezing
from powargrid_lab.play.setup import Setup
from powargrid_lab.players.ai import AI
from powargrid_lab.players.interventions import Intervention, NewScript
from powargrid_lab.players.log import LogWriter, pack
from powargrid_lab.players.lua.process import POOL
from powargrid_lab.players.lua.seat import LuaSeat
from powargrid_lab.players.protocol import Place, Player, Turn
from powargrid_lab.players.python.seat import PythonSeat

_FRESH_GLOBALS = (
    "This script was loaded in mid-game, and it does not fault here if it is first run through the earlier turns. "
    "Set up what it needs whenever that is missing, not only in round 1, or start a new Match with the same seed."
)


class Record:
    """A match's set-up and the turns played so far. It also runs the players, to add more turns."""

    def __init__(self, setup: Setup, start: State | None = None) -> None:
        """`start` saves laying out the set-up's first position again."""
        self.setup = setup
        self.start = start or setup.start()
        self.turns: list[Turn] = []
        self.state, self._spare = self.start.copy(), self.start.copy()
        self.result: Result | None = None
        arrivals = (change.effect.ai for change in setup.interventions if isinstance(change.effect, NewScript))
        self.has_humans = any(ai.human for ai in (*setup.ais, *arrivals))
        self._players: dict[int, tuple[int, Player]] = {}  # by seat: the turn that it came in at, and the player
        self._frozen: list[freezing.Frozen] = []  # its Python code before it played, which branches and copies play

    def __getstate__(self) -> dict[str, object]:
        """A copy has no players. It makes its own when it plays on, and they play their earlier turns again."""
        return vars(self) | {"_players": {}, "setup": freezing.as_at_first(self.setup, self._frozen), "_frozen": []}

    def snapshot(self) -> "Record":
        """The record as it is now, unaffected by further play."""
        snapshot = copy(self)
        snapshot.turns, snapshot.state, snapshot._spare = list(self.turns), self.state.copy(), self.state.copy()
        return snapshot

    def play_turn(self) -> None:
        """Have the mover decide its whole turn, and apply it."""
        if self.waiting:
            raise ArgumentError(f"Player {self.state.mover} is a human, and has yet to end the turn.")
        turn = self._player(self.state.mover).turn(self.turns, self.state)
        self.append(self.explained(turn, len(self.turns)) if turn.fault else turn)

    def explained(self, turn: Turn, number: int) -> Turn:
        """A turn that faulted, with a word on the cause if that is the fresh globals of a reloaded script."""
        player, history = turn.player, self.turns[:number]
        since, ai = self.setup.script_since(player, number), self.setup.ai_at(player, number)
        missed_turns = any(earlier.player == player for earlier in history[:since])
        if not missed_turns or not ai.script.files or turn.fault == "timeout":
            return turn
        changes = [change for change in self.setup.interventions if change.player == player and change.turn >= since]
        with closing(self.new_player(ai, player, self.setup.seed_at(player, since), changes)) as from_the_start:
            if from_the_start.turn(history, self.branch(number, ()).state).fault:
                return turn
        log = turn.log()
        headline, *details = log.console[-1].text.split("\n")
        lines = [f"{headline} (globals start afresh after a reload)", _FRESH_GLOBALS, *details]
        log.console[-1] = log.console[-1]._replace(text="\n".join(lines))
        return replace(turn, packed_log=pack(log))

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
        if result and turn.fault and result.reason == "plants":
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

    def describe_faults(self, turns: int) -> list[str]:
        """What went wrong in the first so many turns, a line for each player that faulted."""
        errors = ((turn.player, turn.error().text) for turn in self.turns[:turns] if turn.fault)
        return [f"Player {player} faulted: " + error.partition("\n")[0] for player, error in errors]

    def seat(self, player: int, turn: int) -> Player:
        """A new player for a seat, as it is at the start of a turn."""
        setup, since = self.setup, self.setup.script_since(player, turn)
        ai, seed = setup.ai_at(player, since), setup.seed_at(player, since)
        mine = [change for change in setup.interventions if change.player == player]
        arrival = max(
            (i for i, change in enumerate(mine) if isinstance(change.effect, NewScript) and change.turn == since),
            default=0,
        )
        return self.new_player(ai, player, seed, mine[arrival:], since)

    def lua_seat(self, player: int, turn: int) -> LuaSeat:
        """`seat`, for the tools that work on Lua alone."""
        if not isinstance(seat := self.seat(player, turn), LuaSeat):
            who = "a human" if self.setup.ai_at(player, turn).human else "a Python agent"
            raise ArgumentError(f"Player {player} is {who}, and this tool needs a player that is a Lua script.")
        return seat

    def new_player(self, ai: AI, player: int, seed: int, changes: Sequence[Intervention], since: int = 0) -> Player:
        place = Place(self.start, player, seed, self.setup.budget, changes, since, self.setup.map.seats[player].opening)
        return LuaSeat(ai, place) if ai.script.files else PythonSeat(ai, place)

    @property
    def waiting(self) -> bool:
        """Whether the mover is a human who has not ended the turn."""
        if self.result or not self.has_humans or not self.setup.ai_at(self.state.mover, len(self.turns)).human:
            return False
        return not any(move.action == "end" for move in self._pending_moves())

    def draft(self) -> LogWriter:
        """A human's turn so far: the position that it has led to, and its actions."""
        writer = LogWriter(self.state.copy())
        writer.open_with(self.setup.map.seats[self.state.mover].opening)
        for move in self._pending_moves():
            writer.act(*move)
        return writer

    def add_move(self, move: Move) -> str | None:
        """Add to a human's turn, and return why the move is refused, if it is. After `end`, play the turn."""
        writer = self.draft()
        step = len(writer.actions)
        if move.action != "end" and (refusal := writer.act(*move)):
            return refusal
        change = Intervention(len(self.turns), step, self.state.mover, self.state.decode(self.state.encode(move)))
        self._intervene([*self.setup.interventions, change])
        return None

    @property
    def can_undo(self) -> bool:
        return bool(self._pending_moves())

    def undo(self) -> bool:
        """Take back the last move of a human's turn. Returns whether there was one."""
        moves = [change for change in self._pending_changes() if isinstance(change.effect, Move)]
        self._intervene([change for change in self.setup.interventions if change not in moves[-1:]])
        return bool(moves)

    def _pending_changes(self) -> list[Intervention]:
        """The interventions in the turn that has yet to be played."""
        return [change for change in self.setup.interventions if change.turn == len(self.turns)]

    def _pending_moves(self) -> list[Move]:
        return [change.effect for change in self._pending_changes() if isinstance(change.effect, Move)]

    def _intervene(self, interventions: list[Intervention]) -> None:
        """Change the mover's interventions. Its player is made anew, which costs a human nothing."""
        self.setup = replace(self.setup, interventions=tuple(sorted(interventions, key=lambda change: change.moment)))
        self._players.pop(self.state.mover, None)

    def branch(self, turn: int, interventions: Iterable[Intervention]) -> "Record":
        """A record that shares the turns before `turn`, and goes on under other interventions."""
        ordered = sorted(interventions, key=lambda change: change.moment)
        arrivals = [
            change
            for change in ordered
            if isinstance(change.effect, NewScript) and change not in self.setup.interventions
        ]
        setup = freezing.as_at_first(replace(self.setup, interventions=tuple(ordered)), self._frozen, arrivals)
        branch = Record(setup, self.start)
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
            self._frozen = self._frozen or freezing.freeze(self.setup)
            POOL.warm(sum(bool(ai.script.files) for ai in self.setup.ais))
        if seat not in self._players or self._players[seat][0] != since:
            self._players[seat] = since, self.seat(seat, len(self.turns))
        return self._players[seat][1]
