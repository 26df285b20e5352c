"""The games behind "Does it win?" and "Tune", which can run in the background."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from powargrid_lab.experiments.sequential import SequentialTest
from powargrid_lab.tools.background import Background

if TYPE_CHECKING:
    from powargrid_lab.api.study_results import Comparison, Tuning
    from powargrid_lab.experiments.tuning import ParameterSearch

Result = TypeVar("Result")


class Job(Background[Result]):
    """Games under way. `wait()` returns the result, and `cancel()` ends them with those that are finished.

    It is `outdated` once the lab has been changed, and `caveat` says what was on show that the games leave out.
    """

    _instead = "Copy the result that wait() returns."

    def __init__(
        self, label: str, caveat: str | None, play: Callable[[Any], Result], report: Callable[[], None]
    ) -> None:
        super().__init__(report)
        self.label = label
        self.caveat = caveat
        self.score = 0.5
        self.interval = (0.0, 1.0)
        self.games = 0
        self.outdated = False
        self._play = play

    def _work(self) -> Result:
        return self._play(self)

    @property
    def text(self) -> str:
        if self._error:
            return f"{type(self._error).__name__}: {self._error}"
        if self.result is not None:
            return f"{'Cancelled. ' if self.cancelled else ''}{self._outcome(self.result)}"
        return "Stopping…" if self.cancelled else self._progress() or "Starting the games…"

    def scene(self) -> dict[str, object]:
        verdict = "failed" if self._error else None if self.result is None else self._verdict(self.result)
        so_far = {"score": self.score, "interval": self.interval}
        words = {"text": self.text, "caveat": self.caveat}
        return {"running": self.running, "outdated": self.outdated, "verdict": verdict, "scored": True} | words | so_far

    def __repr__(self) -> str:
        return f"<Trial{' of earlier settings' if self.outdated else ''}: {self.text}>"

    def _progress(self) -> str | None:
        raise NotImplementedError

    def _outcome(self, result: Result) -> str:
        raise NotImplementedError

    def _verdict(self, result: Result) -> str:
        raise NotImplementedError


class Trial(Job["Comparison"]):
    """A comparison under way. `score`, `interval` and `games` are as far as it has got."""

    def watch(self, test: SequentialTest) -> bool:
        self.score, self.interval, self.games = test.score, test.interval, 2 * test.pairs
        self._report_if_due()
        return self.cancelled

    def _progress(self) -> str | None:
        so_far = "scores {:.0%} so far ({:.0%} to {:.0%})".format(self.score, *self.interval)
        return f"{self.label} {so_far} in {self.games:,} games…" if self.games else None

    def _outcome(self, result: "Comparison") -> str:
        return repr(result)

    def _verdict(self, result: "Comparison") -> str:
        return result.verdict


class TuningTrial(Job["Tuning"]):
    """A tuning under way, which has `tried` so many settings. Its `score` and `interval` are the confirmation's."""

    tried = 0
    trials = 0
    fresh = "seeds"  # what is new in the confirming games
    _best_score = 0.0

    def watch(self, search: "ParameterSearch") -> None:
        self.tried, self._best_score = len(search.scores), max(search.scores)
        self._report()

    def conclude(self, result: "Tuning") -> "Tuning":
        if confirmed := result.confirmation:
            self.score, self.interval, self.games = confirmed.score, confirmed.interval, confirmed.games
        return result

    def scene(self) -> dict[str, object]:
        return super().scene() | {"scored": self.games > 0, "best": self.result.best if self.result else None}

    def _progress(self) -> str | None:
        if self.tried and self.tried == self.trials:
            return f"Tuning: the best of {self.trials} settings is playing on fresh {self.fresh}…"
        best = f"The best scores {self._best_score:.0%} so far, which flatters it"
        return f"Tuning: tried {self.tried} of {self.trials} settings. {best}…" if self.tried else None

    def _outcome(self, result: "Tuning") -> str:
        if not result.best:
            return "No settings were tried."
        sliders = ", ".join(f"{name.replace('_', ' ')} {value:g}" for name, value in result.best.items())
        best = f"The best of {self.tried} settings: {sliders}."
        if not result.confirmation:
            return f"{best}\nThis is not confirmed."
        scored = "scored {:.1%} (95% interval {:.1%} to {:.1%})".format(self.score, *self.interval)
        claim = {"better": "It wins", "worse": "It loses", "undecided": "Undecided"}[self._verdict(result)]
        return f"{best}\n{claim}: on fresh {self.fresh} it {scored} over {self.games:,} games."

    def _verdict(self, result: "Tuning") -> str:
        low, high = self.interval
        return "better" if low > 0.5 else "worse" if high < 0.5 else "undecided"
