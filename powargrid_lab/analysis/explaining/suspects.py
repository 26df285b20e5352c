"""The parameter that a habit points at, and the values that would test it. It is a guess, which the test settles."""

import re
from typing import NamedTuple

from powargrid_lab.analysis.explaining.habits import Habit
from powargrid_lab.play import listing
from powargrid_lab.players.ai import AI
from powargrid_lab.players.parameters import Parameter, Value, plain

# For each topic, the beginnings of words that a parameter for it might have in its name or description.
WORDS = {
    "no_route": "route forbid avoid",
    "idle_weapon": "charge",
    "wasted_charge": "charge",
    "wasted_power": "substation reserve keep",
    "overkill": "charge kill",
    "spared_plant": "charge hit",
    "aimless_weapon": "weapon tower cannon",
    "burnt_plant": "overcharg",
    "exposed_plant": "safe caution fear danger",
    "crowded_plants": "crowd apart",
    "unanswered_fire": "threat defen",
    "lines": "line route advance",
    "plants": "plant grow",
    "substations": "substation",
    "towers": "tower weapon",
    "cannons": "cannon weapon",
    "charges": "charge",
}
NEARBY = 8  # lines of Lua, on each side of the habit's


class Suspect(NamedTuple):
    parameter: str
    value: Value  # the one that was played
    others: list[Value]

    def __str__(self) -> str:
        return f"{self.parameter}={' and '.join(map(repr, self.others))} against {self.value!r}"


def suspect(habit: Habit, ai: AI, parameters: dict[str, Parameter]) -> Suspect | None:
    """A parameter needs two of three signs: it speaks of the topic, it is used near the line, and it has been set."""
    code = str(listing.excerpt(ai.script, habit.source, NEARBY) or "")
    words = tuple(WORDS.get(habit.topic, "").split())

    def signs(parameter: Parameter) -> tuple[int, bool]:
        said = re.findall(r"[a-z]+", f"{parameter.name} {parameter.description}".lower())
        is_set = ai.params.get(parameter.name, parameter.default) != parameter.default
        is_near = bool(re.search(rf"\.{re.escape(parameter.name)}\b", code))
        return any(word.startswith(words) for word in said) + is_near + is_set, is_set

    for parameter in sorted(parameters.values(), key=signs, reverse=True):
        value = ai.params.get(parameter.name, parameter.default)
        if signs(parameter)[0] >= 2 and (others := _other_values(parameter, value)):
            return Suspect(parameter.name, value, others)
    return None


def _other_values(parameter: Parameter, value: Value) -> list[Value]:
    """The default, if it was changed; or else the other choices, or a lower and a higher number."""
    if value != parameter.default:
        return [parameter.default]
    if parameter.choices:
        return [choice for choice in parameter.choices if choice != value]
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, str):
        return []
    low = -float("inf") if parameter.min is None else parameter.min
    high = float("inf") if parameter.max is None else parameter.max
    step = abs(value) or (1 if high == float("inf") else high / 4)
    tried = (min(high, max(low, other)) for other in (value - step / 2, value + step))
    others = dict.fromkeys(plain(parameter.name, other // 1 if parameter.whole else other) for other in tried)
    return [other for other in others if other != value and low <= float(other)]
