"""`BetterMove`: another way to play a turning point, and what came of it."""

from collections.abc import Sequence

import pandas as pd

from powargrid_lab.analysis.chances.alternatives import Crossroads
from powargrid_lab.analysis.chances.model import ChanceModel
from powargrid_lab.api.match import Match
from powargrid_lab.engine.moves import Move
from powargrid_lab.errors import ArgumentError
from powargrid_lab.experiments.regret import paired_gains
from powargrid_lab.play import forking
from powargrid_lab.play.cursor import Cursor
from powargrid_lab.play.listing import printable
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.players.ai import AI, AILike, as_ai
from powargrid_lab.players.interventions import Intervention
from powargrid_lab.util.arguments import listed, whole_number
from powargrid_lab.util.copying import Independent
from powargrid_lab.util.progress import bar

PLAYED, PROPOSED = 0, 1
MAX_GAMES = 10_000


class BetterMove(Independent):
    """The turn that `ai` proposes, beside the one that was played. Get one from `Review.better_move()`.

    `moves` and `played` leave out the end of the turn. `score` and `played_score` are the means over the playouts.
    Their difference has a 95% interval from `low` to `high`, and is `confirmed` only if all of that is above 0.
    """

    def __init__(
        self,
        timeline: Timeline,
        turn: int,
        model: ChanceModel,
        advisers: "AILike | Sequence[AILike]",
        players: AILike,
        games: int,
        progress: bool,
    ) -> None:
        self.games, self.players = whole_number("games", games, 2, MAX_GAMES), _computer(players)
        self._record, self._model, crossroads = timeline.record, model, Crossroads(timeline, turn)
        proposal = crossroads.best_proposal([_computer(ai) for ai in listed(advisers)], self.players, model)
        if proposal is None:
            raise ArgumentError("No adviser would play that turn in any other way. Name others with advisers=.")
        state = crossroads.state
        self.ai, self.turn, self.round, self.player = proposal.ai, turn, state.round, state.mover
        self.moves = [state.decode(code) for code in proposal.codes[:-1]]
        self.played = [state.decode(code) for code in crossroads.played[:-1]]
        rows = []
        with bar(self.games, "playing out", progress, delay=1, unit="pairs") as advance:
            for seed in range(self.games):
                for which, codes in ((PLAYED, crossroads.played), (PROPOSED, proposal.codes)):
                    ending = crossroads.play_out(codes, self.players, seed)
                    rows.append((which, seed, timeline.record.setup.map.name, ending.score, str(ending.game)))
                advance()
        results = pd.DataFrame(rows, columns=["ai", "pair", "map", "score", "game"])
        self.played_score, self.score = results.groupby("ai").score.mean().tolist()
        _, self.low, self.high = paired_gains(results, PLAYED).loc[PROPOSED].tolist()
        self.confirmed = self.low > 0

    def fork(self) -> Match:
        """A branch of the match that stands just after the proposed turn, ready for its own AIs to play on."""
        changes = [
            Intervention(self.turn, step, self.player, move) for step, move in enumerate([*self.moves, Move("end")])
        ]
        branch = forking.branch(self._record, Moment(self.turn), changes)
        forking.play_changed_turn(branch, Moment(self.turn), changes)
        match = Match.from_cursor(Cursor(branch))
        match.chance_model = self._model
        return match

    def __repr__(self) -> str:
        verdict = "is better" if self.confirmed else "is worse" if self.high < 0 else "is not shown to be better"
        return "\n".join(
            [
                f"In round {self.round}, the turn that {printable(self.ai.label)} proposes {verdict}.",
                f"  played:   {_words(self.played)}",
                f"  proposed: {_words(self.moves)}",
                f"Played out {self.games} times each by {printable(self.players.label)}, it scores {self.score:.0%} "
                f"against {self.played_score:.0%}: a gain of {self.low:+.0%} to {self.high:+.0%}.",
            ]
        )


def _computer(given: AILike) -> AI:
    if (ai := as_ai(given)).human:
        raise ArgumentError('advisers and players must be AIs, such as "skirmish", and not humans.')
    return ai


def _words(moves: Sequence[Move]) -> str:
    named = ((move.piece or move.action, move.direction, f"({move.x}, {move.y})") for move in moves)
    return ", ".join(" ".join(filter(None, parts)) for parts in named) or "nothing"
