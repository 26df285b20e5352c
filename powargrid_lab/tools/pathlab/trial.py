"""The comparison behind "Does it win?", which can run in the background."""

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from powargrid_lab.experiments.sequential import SequentialTest
from powargrid_lab.experiments.workers import INTERRUPT
from powargrid_lab.util.copying import Live

if TYPE_CHECKING:
    from powargrid_lab.api.study_results import Comparison

REPORT_SECONDS = 0.1

Watch = Callable[[SequentialTest], bool]


class Trial(Live):
    """A comparison under way. `score`, `interval` and `games` are as far as it has got.

    `wait()` returns the finished `Comparison`, and `cancel()` ends it with the games that are finished. It is
    `outdated` once the lab has been changed, and `caveat` says what was on show that the games leave out.
    """

    _instead = "Copy the comparison that wait() returns."

    def __init__(
        self, label: str, caveat: str | None, play: Callable[[Watch], "Comparison"], report: Callable[[], None]
    ) -> None:
        self.label = label
        self.caveat = caveat
        self.score = 0.5
        self.interval = (0.0, 1.0)
        self.games = 0
        self.running = True
        self.outdated = False
        self.result: Comparison | None = None
        self._play = play
        self._report = report
        self._last_report_time = 0.0
        self._error: BaseException | None = None
        self._finished, self._cancelled = threading.Event(), threading.Event()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def start(self) -> None:
        threading.Thread(target=self.run, name="powargrid trial", daemon=True).start()

    def run(self) -> None:
        usual = INTERRUPT.set(self._cancelled)
        try:
            self._report()
            self.result = self._play(self._watch)
        except (Exception, KeyboardInterrupt) as error:
            self._error = error
        finally:
            INTERRUPT.reset(usual)
            self.running = False
            self._finished.set()
            self._report()

    def cancel(self) -> None:
        if self.running:
            self._cancelled.set()
            self._report()

    def wait(self) -> "Comparison":
        while not self._finished.wait(0.2):  # on Windows, a wait with no end cannot be interrupted
            pass
        if self._error:
            raise self._error
        assert self.result is not None
        return self.result

    def _watch(self, test: SequentialTest) -> bool:
        self.score, self.interval, self.games = test.score, test.interval, 2 * test.pairs
        if time.monotonic() - self._last_report_time > REPORT_SECONDS:
            self._last_report_time = time.monotonic()
            self._report()
        return self.cancelled

    @property
    def text(self) -> str:
        if self._error:
            return f"{type(self._error).__name__}: {self._error}"
        if self.result is not None:
            return f"Cancelled. {self.result!r}" if self.cancelled else repr(self.result)
        if self.cancelled:
            return "Stopping…"
        so_far = "scores {:.0%} so far ({:.0%} to {:.0%})".format(self.score, *self.interval)
        return f"{self.label} {so_far} in {self.games:,} games…" if self.games else "Starting the games…"

    def scene(self) -> dict[str, object]:
        verdict = "failed" if self._error else None if self.result is None else self.result.verdict
        so_far = {"score": self.score, "interval": self.interval}
        words = {"text": self.text, "caveat": self.caveat}
        return {"running": self.running, "outdated": self.outdated, "verdict": verdict} | words | so_far

    def __repr__(self) -> str:
        return f"<Trial{' of earlier settings' if self.outdated else ''}: {self.text}>"
