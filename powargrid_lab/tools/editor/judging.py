"""The editor's "Is it balanced?", whose verdict must never stay beside a changed map."""

import threading
from collections.abc import Callable

from powargrid_lab.engine.maps.map import Map
from powargrid_lab.errors import PowargridError
from powargrid_lab.tools.background import Background
from powargrid_lab.views.scenes.editor_records import BalanceScene


class Judge:
    """Runs `balance` in the background, on one map at a time. `show` gets each new scene, or None for nothing."""

    def __init__(self, show: Callable[[BalanceScene | None], None]) -> None:
        self._show = show
        self._job: _Judging | None = None
        self._lock = threading.RLock()  # so that news of a dropped job cannot overtake the news of its dropping

    def start(self, board: Map) -> None:
        self.drop()
        self._job = _Judging(board, self.report)
        self._job.start()

    def drop(self) -> None:
        """Stop any games, and take down the verdict."""
        with self._lock:
            job, self._job = self._job, None
            if job:
                job.cancel()
                self.report()

    def report(self) -> None:
        with self._lock:
            self._show(self._job.scene() if self._job else None)


class _Judging(Background[BalanceScene]):
    def __init__(self, board: Map, report: Callable[[], None]) -> None:
        super().__init__(report)
        self._board = board
        self._progress = "Starting the games…"

    def scene(self) -> BalanceScene:
        if self._error:
            text = str(self._error) if isinstance(self._error, PowargridError) else repr(self._error)
            return {"state": "failed", "lines": [text], "png": None}
        return self.result or {"state": "running", "lines": [self._progress], "png": None}

    def _work(self) -> BalanceScene:
        from powargrid_lab.api.balance import balance
        from powargrid_lab.views.figures.picture import bundle

        found = balance(self._board, progress=False, watch=self._watch)
        png = None if self.cancelled else bundle(found.plot())[0]["image/png"]
        return {"state": "done", "lines": found.verdict.splitlines(), "png": png}

    def _watch(self, played: int, planned: int) -> bool:
        self._progress = f"Played {played:,} of {planned:,} games…"
        self._report_if_due()
        return self.cancelled
