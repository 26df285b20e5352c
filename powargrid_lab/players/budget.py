"""What a script may use."""

from dataclasses import dataclass

from powargrid_lab.errors import ArgumentError
from powargrid_lab.util.arguments import positive_number, whole_number

DEFAULT_INSTRUCTIONS = 20_000_000
DEFAULT_SECONDS = 3
MAX_SECONDS = 1_000_000


@dataclass(frozen=True)
class Budget:
    """What each script may use: `Match(..., budget=Budget(instructions=100_000_000))`.

    `instructions` is for one turn. `megabytes` is the script's memory, and `log_megabytes` what it
    may log in a whole match. `seconds` of processor time for one turn is the last resort against
    work that runs no instructions; by default it is 3 for every 20 million instructions.
    """

    instructions: int = DEFAULT_INSTRUCTIONS
    megabytes: int = 64
    log_megabytes: int = 32
    seconds: float | None = None

    def __post_init__(self) -> None:
        for name, high in (("instructions", 10**12), ("megabytes", 16_384), ("log_megabytes", 1024)):
            object.__setattr__(self, name, whole_number(name, getattr(self, name), 1, high))
        if self.seconds is not None:
            object.__setattr__(self, "seconds", positive_number("seconds", self.seconds))
            if self.seconds >= MAX_SECONDS:
                raise ArgumentError(f"seconds must be a positive number below {MAX_SECONDS:,}, not {self.seconds!r}.")

    @property
    def cpu_seconds(self) -> float:
        return self.seconds or DEFAULT_SECONDS * max(1, self.instructions / DEFAULT_INSTRUCTIONS)
