"""Playing the lab's AI against its unchanged self: on which maps, and what the games leave out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.maps.map_files import SKIRMISH_MAPS, load_map
from powargrid_lab.players.ai import AI, AILike
from powargrid_lab.tools.pathlab.board import Board
from powargrid_lab.tools.pathlab.experiment import Experiment
from powargrid_lab.tools.pathlab.game_board import GameBoard
from powargrid_lab.tools.pathlab.trial import Trial, TuningTrial

if TYPE_CHECKING:
    from powargrid_lab.api.study_results import Comparison, Tuning

TUNING_GAMES = 10  # on each map, for each trial


@dataclass(frozen=True)
class Contest:
    """`first_board` is the board before any painting, and `options` are the user's for the experiment."""

    experiment: Experiment
    board: GameBoard
    first_board: Board
    opponent: "AILike | None"
    options: dict[str, Any]

    def trial(self, report: Callable[[], None]) -> Trial:
        ai = self.board.ai(self.experiment.settings).frozen()

        def play(trial: Trial) -> "Comparison":
            from powargrid_lab.api.studies import compare

            return compare(ai, self._rival, watch=trial.watch, **self._usual | self.options)

        return Trial(ai.label, self._caveat, play, report)

    def tuning(self, sliders: Sequence[str] | None, trials: int, report: Callable[[], None]) -> TuningTrial:
        from powargrid_lab.api.studies import run_tuning
        from powargrid_lab.tools.pathlab import tuning

        tunable = tuning.sliders_of(self.experiment, self.board, sliders)
        options: dict[str, Any] = self._usual | {"games": TUNING_GAMES, "seed": 0} | self.options

        def play(trial: TuningTrial) -> "Tuning":
            if "fresh_maps" not in options and not self.board.forbidden:
                options["fresh_maps"] = tuning.fresh_maps(options["seed"])
            trial.trials, trial.fresh = trials, "seeds and maps" if options.get("fresh_maps") else "seeds"
            return trial.conclude(run_tuning(tunable, self._rival, trials=trials, watch=trial.watch, **options))

        return TuningTrial(tunable.base.label, self._caveat, play, report)

    @property
    def _rival(self) -> "AILike":
        return AI(self.board.origin.ai, name="the unchanged AI") if self.opponent is None else self.opponent

    @property
    def _usual(self) -> dict[str, Any]:
        setup = self.board.setup
        return {"maps": self._maps, "rules": setup.rules, "budget": setup.budget, "progress": False}

    @property
    def _maps(self) -> dict[str, Map]:
        """A cost that suits one map may well lose on another. But forbidden tiles mean nothing elsewhere."""
        own = self.board.setup.map
        maps = {own.name.lower(): own}  # the name sets the seeds, so a bundled map keeps its usual one
        if self.board.forbidden:
            return maps
        others = {name: load_map(name) for name in SKIRMISH_MAPS}
        return others | maps if len({seat.team for seat in own.seats}) == 2 else others

    @property
    def _caveat(self) -> str | None:
        board, left_out, notes = self.board, [], []
        if board.pieces != self.first_board.pieces or board.ground != self.first_board.ground:
            left_out.append("the terrain and pieces that you changed")
        if board.starts is not None or board.goals is not None:
            left_out.append("the starts and goals that you placed")
        if left_out:
            notes.append(f"The games begin on each map as it is, without {' or '.join(left_out)}.")
        if board.forbidden and "maps" not in self.options:
            notes.append("Forbidden tiles belong to one map, so all the games are on this one.")
        return " ".join(notes) or None
