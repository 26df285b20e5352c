"""The records that pass between the caller and a sandbox process. `wire.py` carries them."""

from typing import Literal, NamedTuple

from powargrid_lab.engine.moves import Move
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.lua.outline import Span
from powargrid_lab.players.orders import Order
from powargrid_lab.players.parameters import Parameter, Value

Watch = Literal["searches", "profile", "debug"]


class ScriptSource(NamedTuple):
    main: str
    files: dict[str, bytes]
    edition: int


class NewSeat(NamedTuple):
    """What a process needs to start a fresh interpreter for one seat of one match."""

    forget_scripts: bool  # whether to empty the process's store of scripts first
    digest: str
    source: ScriptSource | None  # None if the process has the script with this digest
    params: dict[str, Value]
    memory: bytes  # of the first position
    player: int
    seed: int
    budget: Budget
    opening: list[tuple[int, Move]]


class PlayTurn(NamedTuple):
    """Apply everyone's `new_actions` since the last request, then play a turn. The reply is a TurnReply."""

    new_actions: list[int]
    orders: list[Order]
    watch: Watch | None
    sample_every: int | None  # for a profile: how many instructions one sample stands for
    # Such a search is sent as an AskedSearch, and the answer is another or a complaint. None stands for all.
    changed_purposes: list[str] | None


class Describe(NamedTuple):
    """Load the script. The reply is a Description."""


class PrepareDebugging(NamedTuple):
    """Keep the file-level locals of whatever loads from now on. The reply is an Outline."""


Job = PlayTurn | Describe | PrepareDebugging


class FirstJob(NamedTuple):
    """A seat's first job travels with the seat, which saves a round trip."""

    seat: NewSeat
    job: Job


class ProfileRow(NamedTuple):
    file: str
    line: int
    function: str
    defined: int  # the line that defines the function
    instructions: int


class TurnReply(NamedTuple):
    """The fields of a Turn, and what was watched for."""

    codes: list[int]
    packed_log: bytes
    instructions: int
    fault: str | None
    unrepeatable: str | None = None
    profile: list[ProfileRow] | None = None


class Description(NamedTuple):
    complaint: str | None  # why the script does not load
    parameters: list[Parameter]


class Outline(NamedTuple):
    spans: dict[str, list[Span]]  # by file
    local_names: list[str]  # the names that the script has as locals and never sets as globals


class Compiling(NamedTuple):
    """Sent before and after a process loads the code for grids, so that no script's clock runs meanwhile.

    The caller compiles that code first, since a sandbox may not write to the cache. The answer is None.
    """

    finished: bool


class Frame(NamedTuple):
    """One call on a paused script's stack. The values of its variables are shown as text."""

    file: str
    line: int
    function: str
    locals: dict[str, str]
    upvalues: dict[str, str]


class Paused(NamedTuple):
    """Sent in mid-turn under the debugger. The answer is a DebugCommand."""

    reason: str
    stack: list[Frame]
    memory: bytes
    so_far: TurnReply


class DebugCommand(NamedTuple):
    """A command for `host/debugger.lua`. The reply to `evaluate` is text, and to the others a Paused."""

    name: str
    arguments: list[str | int]
