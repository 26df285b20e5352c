"""The requests that the browser sends to widgets, through `web/common/kernel.js`."""

from typing import Literal, NotRequired, TypeAlias, TypedDict


class Request(TypedDict, total=False):
    """What any request may carry: which view sent it, and how many requests that view has sent."""

    id: object  # goes back with the answer
    view: str
    serial: int


class TurnRequest(Request):
    """Asks for the scene of one turn."""

    type: Literal["turn"]
    branch: int
    number: int


class FieldRequest(Request):
    """Asks for a field's values, for one seat at one moment."""

    type: Literal["field"]
    branch: int
    name: str
    seat: int
    moment: list[int]


class CommandRequest(Request):
    """Asks for the match to be played on, reloaded or retried."""

    type: Literal["command"]
    name: str


class ViewRequest(Request):
    """Says which moment a view has gone to."""

    type: Literal["view"]
    moment: list[int]


class LabRequest(Request):
    """Asks for the A* lab on a search, given as its turn and its number in that turn. With None, closes the lab."""

    type: Literal["lab"]
    search: list[int] | None


class HandRequest(Request):
    """A human's command. `act` comes with a `move`, and `hint` with an `ai`."""

    type: Literal["hand"]
    version: int
    name: str
    move: NotRequired[object]
    ai: NotRequired[str]


ControllerRequest: TypeAlias = TurnRequest | FieldRequest | CommandRequest | ViewRequest | LabRequest | HandRequest


class ActionRequest(Request):
    """A call, by name, from the map editor or the A* lab."""

    action: str
    arguments: dict[str, object]


class DebuggerRequest(Request):
    """One of the debugger's commands, with its arguments."""

    name: str
    details: list[object]
