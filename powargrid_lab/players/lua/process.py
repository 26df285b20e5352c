"""Sandbox processes: starting them, lending them out, and stopping those that take too long."""

import atexit
import os
import subprocess
import sys
import threading
import time
import weakref
from contextlib import suppress
from dataclasses import dataclass

import psutil

from powargrid_lab.engine.names import MAX_PLAYERS
from powargrid_lab.players.lua import wire
from powargrid_lab.util.bundled import PACKAGE

MAX_PROCESSES = MAX_PLAYERS + 2
IDLE_SECONDS = 300
TICK_SECONDS = 0.2
PATIENCE = 20  # a process that uses no processor time is given up after this many times its allowance
ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # Without its lists of freed blocks, glibc lays out Lua's tables side by side, and they are quicker to read.
    "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0",
}


class SandboxLostError(Exception):
    """The process was stopped, or died, before it answered."""


@dataclass
class _Allowance:
    """The processor time that one request may take."""

    seconds: float
    used_before: float | None = None  # the process's total at the first check
    waited: float = 0


class Sandbox:
    """One process, which hosts one seat's Lua at a time."""

    def __init__(self) -> None:
        paths = [str(PACKAGE.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", str(__package__), str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **ENVIRONMENT, "PYTHONPATH": os.pathsep.join(paths)},
            start_new_session=True,  # an interrupt is for the caller alone
        )
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self.pid: int | None = None  # known once it is ready; on Windows a launcher stands in between
        self.scripts: set[str] = set()
        self.holder: weakref.ref[object] | None = None
        self.in_use = False
        self.thread = 0
        self.last_used = time.monotonic()
        self.timed_out = False
        self._allowance: _Allowance | None = None

    def ask(self, request: object, cpu_seconds: float) -> object:
        """Send a request and wait for the reply. After any error or interrupt the process is gone."""
        try:
            if self.pid is None:
                self.pid = wire.receive(self._replies)
            self._allowance = _Allowance(cpu_seconds)
            wire.send(self._requests, request)
            return wire.receive(self._replies)
        except BaseException as error:
            self.stop()
            if not isinstance(error, EOFError | OSError | ValueError):
                raise
            if self.pid is None:
                raise RuntimeError("The Lua sandbox could not start; its error is printed above.") from None
            raise SandboxLostError from None
        finally:
            self._allowance = None

    def check_clock(self) -> None:
        """Kill the process if the current request has used up its time, counted from the first check."""
        allowance = self._allowance
        if allowance is None:
            return
        with suppress(psutil.Error):
            used = sum(psutil.Process(self.pid).cpu_times()[:2])
            if allowance.used_before is None:
                allowance.used_before = used
            is_spent = used - allowance.used_before > allowance.seconds
            is_stuck = allowance.waited > PATIENCE * allowance.seconds
            allowance.waited += TICK_SECONDS  # not the clock, which runs on while a laptop sleeps
            if (is_spent or is_stuck) and allowance is self._allowance:
                self.timed_out = True
                self._process.kill()

    @property
    def stopped(self) -> bool:
        return self._process.returncode is not None

    def is_running(self) -> bool:
        if self._process.poll() is not None:
            self.stop()
        return not self.stopped

    def is_held_by(self, holder: object) -> bool:
        return self.holder is not None and self.holder() is holder

    @property
    def is_free(self) -> bool:
        return self.holder is None or self.holder() is None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()


class Pool:
    """Lends processes to seats. When too many matches are open, the stalest seat loses its process."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._sandboxes: list[Sandbox] = []
        self._watching = False

    def warm(self, count: int) -> None:
        """Start processes side by side until `count` are free, without waiting for them."""
        with self._lock:
            missing = count - sum(box.is_free and not box.stopped for box in self._sandboxes)
            for _ in range(min(missing, MAX_PROCESSES - len(self._sandboxes))):
                self._start()

    def borrow(self, holder: object, usual: Sandbox | None) -> tuple[Sandbox, bool]:
        """A process for `holder`, and whether it is `usual`, as `holder` left it. Set `in_use` to False after."""
        with self._lock:
            kept = usual is not None and usual.is_held_by(holder) and not usual.stopped
            box = usual if usual and kept else self._choose()
            if not kept:
                box.holder = weakref.ref(holder)
            box.in_use, box.last_used, box.thread = True, time.monotonic(), threading.get_ident()
            return box, kept

    def release(self, holder: object, box: Sandbox) -> None:
        with self._lock:
            if box.is_held_by(holder):
                box.holder = None

    def stop_all(self) -> None:
        with self._lock:
            while self._sandboxes:
                self._sandboxes.pop().stop()

    def _choose(self) -> Sandbox:
        self._sandboxes = [box for box in self._sandboxes if box.is_running()]
        resting = [box for box in self._sandboxes if not box.in_use]
        if free := [box for box in resting if box.is_free]:
            return free[0]
        ours = [box for box in resting if box.thread == threading.get_ident()]  # another's is in mid-match
        if len(ours) >= MAX_PROCESSES:
            return min(ours, key=lambda box: box.last_used)
        return self._start()

    def _start(self) -> Sandbox:
        self._sandboxes.append(Sandbox())
        if not self._watching:
            self._watching = True
            threading.Thread(target=self._watch, name="powargrid sandbox clock", daemon=True).start()
        return self._sandboxes[-1]

    def _watch(self) -> None:
        while True:
            time.sleep(TICK_SECONDS)
            with self._lock:
                for box in self._sandboxes:
                    if box.in_use:
                        box.check_clock()
                    elif not box.stopped and time.monotonic() - box.last_used > IDLE_SECONDS:
                        box.stop()


POOL = Pool()
atexit.register(POOL.stop_all)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: Pool.__init__(POOL))  # a forked copy must not share our pipes
