"""Other ways to play a turn: proposing them, and playing the game out from each."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from powargrid_lab.analysis.chances.model import ChanceModel, final_scores
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ScriptError
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import derive_seed
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.players.ai import AI

TRIES = 6  # the seeds with which each adviser is asked
REPLIES = 3  # the seeds with which each proposal is answered, before the model judges it


class Proposal(NamedTuple):
    ai: AI
    codes: list[int]


class Ending(NamedTuple):
    """How a playout ended for the team in question. Playouts with the same moves have the same `game`."""

    score: float
    game: int


class Crossroads:
    """The start of one turn of a match, from which other games can be imagined. Their AIs remember no earlier turns."""

    def __init__(self, timeline: Timeline, turn: int) -> None:
        self._setup, self._start = timeline.record.setup, timeline.record.start
        self.state = timeline.position(Moment(turn))
        self.played = timeline.record.turns[turn].codes
        teams = self.state.each_player("team")
        self._column = sorted(set(teams)).index(teams[self.state.mover])

    def best_proposal(self, advisers: Sequence[AI], players: AI, model: ChanceModel) -> Proposal | None:
        """The advisers' turn with the best win chance once `players` has replied. None if none has a new one."""
        chance = model.evaluator(self._start)

        def worth(proposal: Proposal) -> float:
            after, replies = self._after(proposal.codes), len(self._setup.ais) - 1
            games = (self._play_on(after, players, ("reply", seed), replies) for seed in range(REPLIES))
            return fmean(chance(game.state)[self._column] for game in games)

        return max(self._proposals(advisers), key=worth, default=None)

    def play_out(self, codes: Sequence[int], players: AI, seed: int) -> Ending:
        """Play this turn, and then the rest of the game with `players` in every seat."""
        game = self._play_on(self._after(codes), players, ("playout", seed), None)
        return Ending(float(final_scores(game.state)[self._column]), derive_seed([turn.codes for turn in game.turns]))

    def _proposals(self, advisers: Sequence[AI]) -> Iterator[Proposal]:
        seen = {tuple(sorted(self.played))}  # the same actions in another order are no news
        for ai in advisers:
            for seed in range(TRIES):
                codes = self._play_on(self.state, ai, ("advice", seed), 1).turns[0].codes
                if (actions := tuple(sorted(codes))) not in seen:
                    seen.add(actions)
                    yield Proposal(ai, codes)

    def _after(self, codes: Sequence[int]) -> State:
        state = self.state.copy()
        state.apply_all(codes)
        return state

    def _play_on(self, state: State, ai: AI, seed: tuple[str, int], turns: int | None) -> Record:
        ais = (ai,) * len(self._setup.ais)
        setup = replace(self._setup, ais=ais, seed=derive_seed(self._setup.seed, *seed), interventions=())
        with closing(Record(setup, state)) as game:
            while not game.state.result and len(game.turns) != turns:
                game.play_turn()
                if game.turns[-1].fault:
                    raise ScriptError(f"{ai.label} failed in an imagined game: {game.turns[-1].error().text}")
        return game
