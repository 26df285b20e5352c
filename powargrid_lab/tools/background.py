"""Games that a widget plays in the background, and that can be cancelled."""

import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from powargrid_lab.experiments.workers import INTERRUPT
from powargrid_lab.util.copying import Live

REPORT_SECONDS = 0.1

Result = TypeVar("Result")


class Background(Live, Generic[Result]):
    """`wait()` returns the result, and `cancel()` ends the work early. `report` is called as things change."""

    def __init__(self, report: Callable[[], None]) -> None:
        self.running = True
        self.result: Result | None = None
        self._report = report
        self._last_report_time = 0.0
        self._error: BaseException | None = None
        self._finished, self._cancelled = threading.Event(), threading.Event()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def start(self) -> None:
        threading.Thread(target=self.run, name="powargrid games", daemon=True).start()

    def run(self) -> None:
        usual = INTERRUPT.set(self._cancelled)
        try:
            self._report()
            self.result = self._work()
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

    def wait(self) -> Result:
        while not self._finished.wait(0.2):  # on Windows, a wait with no end cannot be interrupted
            pass
        if self._error:
            raise self._error
        assert self.result is not None
        return self.result

    def _work(self) -> Result:
        raise NotImplementedError

    def _report_if_due(self) -> None:
        if time.monotonic() - self._last_report_time > REPORT_SECONDS:
            self._last_report_time = time.monotonic()
            self._report()
