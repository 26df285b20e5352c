"""What a user's cost function and heuristic print while the lab runs them."""

import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from typing import TextIO, cast

from powargrid_lab.errors import ScriptError
from powargrid_lab.players.log import MAX_MESSAGE_LENGTH, MAX_MESSAGES, Message

LINES_WITH_AN_ERROR = 5


@dataclass
class Console:
    """The output of one search's functions: the first warning, and all the other lines."""

    lines: list[str] = field(default_factory=list)
    warning: str | None = None

    def add(self, messages: Sequence[Message]) -> None:
        """Take in a script's messages."""
        for message in messages:
            if message.level == "warning" and message.source is not None and self.warning is None:
                self.warning = message.text
            else:
                self.lines.append(message.text)

    @contextmanager
    def capturing_prints(self) -> Iterator[None]:
        """Keep a copy of what this thread prints. During a widget's request, no cell would show it."""
        tee = _Tee()
        try:
            with redirect_stdout(cast(TextIO, tee)):
                yield
        finally:
            self.lines += [line[:MAX_MESSAGE_LENGTH] for line in "".join(tee.parts).splitlines()[:MAX_MESSAGES]]

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        """Add the latest lines to a function's error, since they were probably printed to find it."""
        try:
            yield
        except ScriptError as error:
            if not self.lines:
                raise
            lines = [str(error), "Printed before the error:", *self.lines[-LINES_WITH_AN_ERROR:]]
            raise ScriptError("\n".join(lines)) from None


class _Tee:
    """Stands in for `sys.stdout`, and passes everything on to it."""

    def __init__(self) -> None:
        self._stream, self._thread = sys.stdout, threading.current_thread()
        self.parts: list[str] = []

    def write(self, text: str) -> int:
        if threading.current_thread() is self._thread:
            self.parts.append(text)
        return self._stream.write(text)

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)
