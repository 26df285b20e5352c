"""`ChanceModel`: each side's expected score in a position, between equal and competent players."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from os import PathLike
from pathlib import Path

import numpy as np

from powargrid_lab.analysis.chances.features import FEATURES, Course, Meter
from powargrid_lab.analysis.chances.network import Network
from powargrid_lab.analysis.chances.scope import Scope
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play.saving import check_version, reading
from powargrid_lab.search.astar import Floats
from powargrid_lab.util.arguments import file_path
from powargrid_lab.util.files import replacing

BUNDLED = Path(__file__).with_name("model.json")
FORMAT, VERSION = "powargrid win chances", 1


@dataclass(frozen=True, eq=False, repr=False)
class ChanceModel:
    """A fitted model of win chances. Its arrays have a column for each team, in the order of the teams' numbers.

    `influence` says how far each feature moves it: the mean change in a chance, over the positions that it was fitted
    to, when that feature is made equal for all sides. `held_out` has the figures of its test, if it came from a run.
    """

    scope: Scope
    network: Network
    games: int
    influence: dict[str, float]
    held_out: dict[str, float] = field(default_factory=dict)

    def why_not(self, start: State) -> str | None:
        """A sentence that says why the model does not apply to the game that began with `start`. None if it does."""
        reason = self.scope.excludes(start)
        return reason and f"Win chances do not apply to this game, which is unlike those they were fitted to: {reason}."

    def of_turns(self, start: State, turns: Sequence[Sequence[int]]) -> Floats:
        """The chances at the start and after each turn, as `[position, team]`, given each turn's action codes."""
        return self.of_course(self.course(start, turns))

    def course(self, start: State, turns: Sequence[Sequence[int]]) -> Course:
        """The features behind `of_turns`."""
        return self._meter(start).course(start, turns)

    def of_course(self, course: Course) -> Floats:
        chances = self.network.chances(course.features)
        if course.final.result:
            chances[-1] = final_scores(course.final)
        return chances

    def evaluator(self, start: State) -> Callable[[State], Floats]:
        """A quick function from a position of this game, at the start of a turn, to each team's chance."""
        meter = self._meter(start)
        return lambda state: final_scores(state) if state.result else self.network.chances(meter.position(state))

    def moved_by(self, before: Floats, after: Floats, column: int) -> dict[str, float]:
        """Between two positions' features: the change in a team's chance if only one feature had changed, by name."""
        mixed = np.where(np.eye(len(FEATURES), dtype=bool)[:, None, :], after, before)
        changes = self.network.chances(mixed)[:, column] - self.network.chances(before)[column]
        return dict(zip(FEATURES, changes.tolist(), strict=True))

    def _meter(self, start: State) -> Meter:
        if reason := self.why_not(start):
            raise ArgumentError(f"{reason} For games like this one, fit a model with runs.fit_chances().")
        return Meter(start)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model as JSON. `Match.chance_model` can be set to the path."""
        parts = {
            "format": FORMAT,
            "version": VERSION,
            "games": self.games,
            "scope": asdict(self.scope),
            "features": list(FEATURES),
            "influence": self.influence,
            "held_out": self.held_out,
            "network": {name: part.tolist() for name, part in self.network._asdict().items()},
        }
        lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(part)}" for name, part in parts.items())
        with replacing(file_path(path, "chances.json")) as file:
            file.write(f"{{\n{lines}\n}}\n".encode())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "ChanceModel":
        with reading(path, "model of win chances"):
            parts = json.loads(Path(path).expanduser().read_bytes())
            check_version(path, parts, FORMAT, VERSION)
            if parts["features"] != list(FEATURES):
                raise ValueError("it was fitted to other features")
            network = Network(**{name: np.array(part, float) for name, part in parts["network"].items()})
            if not np.isfinite(network.chances(np.ones((2, len(FEATURES))))).all():
                raise ValueError("its weights are not all numbers")
            scope = Scope(**parts["scope"])
            return cls(scope, network, int(parts["games"]), dict(parts["influence"]), dict(parts["held_out"]))

    def __repr__(self) -> str:
        strongest = ", ".join(list(self.influence)[:4])
        test = "".join(f"; {name} {value:.3f}" for name, value in self.held_out.items())
        return f"<ChanceModel fitted to {self.games:,} games; moved most by {strongest}{test}>"


@cache
def bundled_model() -> ChanceModel:
    """The model for two players under the default rules."""
    return ChanceModel.load(BUNDLED)


def checked_model(given: object) -> ChanceModel:
    """A model, from one or from the path of one that was saved."""
    if isinstance(given, str | PathLike):
        return ChanceModel.load(given)
    if not isinstance(given, ChanceModel):
        raise ArgumentError(f"chance_model must be a model from runs.fit_chances(), or its file, not {given!r}.")
    return given


def final_scores(state: State) -> Floats:
    """Each team's score in a finished game. A draw is shared by the teams that are left, or by all if none is."""
    assert state.result
    seats = state.each_player("team")
    left = {team for team, alive in zip(seats, state.each_player("alive"), strict=True) if alive} or set(seats)
    sharing = left if state.result.winner is None else {state.result.winner}
    return np.array([(team in sharing) / len(sharing) for team in sorted(set(seats))])
