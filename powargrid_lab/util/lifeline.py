"""Tying a child process to the one that started it."""

import os
import signal
import threading
import time

import psutil


def serve_only(parent: int) -> None:
    """Leave interrupts to the parent, and end this process when the parent ends, whatever it is doing."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    try:
        caller = psutil.Process(parent)
        while caller.is_running() and caller.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    finally:
        os._exit(0)
