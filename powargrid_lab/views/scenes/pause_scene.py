"""The debugger's scene of a paused turn: as data for `web/debugger/debugger.js`, and as text."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TypedDict

from powargrid_lab.play import listing
from powargrid_lab.play.listing import Excerpt, clipped
from powargrid_lab.players.ai import AI
from powargrid_lab.players.lua.debugging import Pause
from powargrid_lab.players.lua.messages import Frame
from powargrid_lab.views.scenes import records, scene
from powargrid_lab.views.scenes.records import ActionCaption, Message, Path, Position

REASONS = {
    "start": "Paused at the start",
    "step": "Paused",
    "breakpoint": "Paused at a breakpoint",
    "fault": "Stopped by a fault",
    "finished": "The turn is finished",
}
MOST_NOTES, LATEST_MESSAGES = 12, 200


class SourceFile(TypedDict):
    """One of a script's files, with the names of all of them."""

    files: list[str]
    file: str
    lines: list[str]
    breakpoints: list[int]


class PauseData(TypedDict):
    """The `Pause` of `web/debugger/debugger.js`."""

    round: int
    player: int
    turn: int
    reason: str
    status: str
    level: int
    stack: list[tuple[str, int, str]]  # file, line, function
    locals: list[tuple[str, str]]
    upvalues: list[tuple[str, str]]
    watches: list[tuple[str, str]]
    position: Position
    action: ActionCaption | None
    paths: list[Path]
    drawings: list[records.Drawing]
    console: list[Message]


@dataclass(frozen=True)
class PauseScene:
    """`level` is the place in the stack of the call that is being looked at."""

    ai: AI
    turn: int
    round: int
    pause: Pause
    level: int
    watches: Mapping[str, str]

    @property
    def frame(self) -> Frame | None:
        return self.pause.stack[self.level] if self.pause.stack else None

    @property
    def title(self) -> str:
        return f"{clipped(self.ai.label, 60)} (player {self.pause.turn.player}), turn {self.turn}, round {self.round}"

    @property
    def status(self) -> str:
        turn = self.pause.turn
        why = ": " + clipped(turn.error().text.partition("\n")[0], 300) if turn.fault else ""
        return REASONS[self.pause.reason] + why

    def source(self, file: str, breakpoints: Collection[tuple[str, int]]) -> SourceFile:
        script = self.ai.script
        files = sorted(script.files, key=lambda name: (name != script.main, name.startswith("shared/"), name))
        marked = sorted(line for name, line in breakpoints if name == file)
        return {"files": files, "file": file, "lines": listing.lines(script.files[file]), "breakpoints": marked}

    def data(self) -> PauseData:
        state, log = self.pause.state, self.pause.turn.log()
        player, done = self.pause.turn.player, len(log.actions)
        return {
            "round": self.round,
            "player": player,
            "turn": self.turn,
            "reason": self.pause.reason,
            "status": self.status,
            "level": self.level,
            "stack": [(frame.file, frame.line, frame.function) for frame in self.pause.stack],
            "locals": list(self.frame.locals.items()) if self.frame else [],
            "upvalues": list(self.frame.upvalues.items()) if self.frame else [],
            "watches": list(self.watches.items()),
            "position": scene.position(state),
            "action": scene.caption(log.actions[-1]) if done else None,
            "paths": scene.paths(log, done, state.width),
            "drawings": scene.drawings(log, done, state.width),
            "console": scene.messages(log, self.round, player, -LATEST_MESSAGES),
        }

    def text(self) -> str:
        code, notes = self.code(2), (clipped(note, 110) for note in self.notes())
        return "\n".join([f"{self.title}. {self.status}.", *([self.place(), str(code)] if code else []), *notes])

    def place(self) -> str:
        """The file and line of the call on show, and the calls that led to it."""
        if not self.frame:
            return ""
        calls = " ← ".join(frame.function for frame in self.pause.stack[self.level :])
        return clipped(f"{self.frame.file}:{self.frame.line}, in {calls}", 110)

    def code(self, context: int) -> Excerpt | None:
        return self.frame and listing.excerpt(self.ai.script, f"{self.frame.file}:{self.frame.line}", context)

    def notes(self) -> list[str]:
        """The watches and the local variables, a line for each."""
        groups = {"watch": self.watches} | ({"local": self.frame.locals} if self.frame else {})
        notes = [f"{kind} {name} = {value}" for kind, values in groups.items() for name, value in values.items()]
        return notes if len(notes) <= MOST_NOTES else [*notes[:MOST_NOTES], f"and {len(notes) - MOST_NOTES} more"]
