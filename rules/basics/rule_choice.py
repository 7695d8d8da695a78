"""R1 and R2: each house rule is on or off, which makes four choices."""

import re
from collections.abc import Collection
from enum import Enum, auto

from rules.basics.errors import InputError, demand
from rules.basics.reasons import Why
from rules.basics.rule_set import HIGH_RESOLUTION, STANDARD, RuleSet
from rules.basics.text import fold

RULE_OPTIONS = ("no_sensors", "standard")
"""Each turns a house rule off. They are what a set-up stores."""


class RuleChoice(Enum):
    """The values are what people type."""

    HIGH_RES_SENSORS = "high-res+sensors"
    HIGH_RES = "high-res"
    STANDARD_SENSORS = "standard+sensors"
    STANDARD = "standard"

    @property
    def rules(self) -> RuleSet:
        return STANDARD if self in (RuleChoice.STANDARD_SENSORS, RuleChoice.STANDARD) else HIGH_RESOLUTION

    @property
    def sensors(self) -> bool:
        return self in (RuleChoice.HIGH_RES_SENSORS, RuleChoice.STANDARD_SENSORS)

    @property
    def options(self) -> tuple[str, ...]:
        off = {"no_sensors": not self.sensors, "standard": self.rules is STANDARD}
        return tuple(option for option in RULE_OPTIONS if off[option])

    @classmethod
    def of(cls, options: Collection[str]) -> "RuleChoice":
        """From a battlefield's options."""
        if "standard" in options:
            return cls.STANDARD if "no_sensors" in options else cls.STANDARD_SENSORS
        return cls.HIGH_RES if "no_sensors" in options else cls.HIGH_RES_SENSORS


DEFAULT_RULES = RuleChoice.HIGH_RES_SENSORS


class RulesFault(Why):
    UNKNOWN = auto()
    WHICH_TURN = auto()
    CONFLICT = auto()


_LONGEST = 100
_HIGH_RES = r"hi(?:gh)? ?res(?:olution)?|hr(?:ft)?"
_SENSORS = r"(?:really simple |simple )?sensors?|rss?"
_MEANINGS = (
    (r"neither(?: house)?|none|(?:no|without) house", ("standard", "no_sensors")),
    (r"both(?: house)?|house", ("high-res", "sensors")),
    (rf"(?:no|without) ?(?:{_SENSORS})|(?:{_SENSORS}) off", ("no_sensors",)),
    (_SENSORS, ("sensors",)),
    (_HIGH_RES, ("high-res",)),
    (r"standard|std|vanilla|plain|classic|(?:ft|full thrust) ?2(?: 5)?", ("standard",)),
)
"""Each is taken out of the text in turn, so a negative comes before what it negates."""
_FILLER = r"\b(?:and|with|plus|but|only|on|the|turns?|rules?|set|full thrust|ft)\b"


def read_rules(text: str) -> RuleChoice:
    """Sensors are on only if they are named. Words that leave the turn in doubt are refused."""
    known = [choice.value for choice in RuleChoice]
    demand(len(text) <= _LONGEST, RulesFault.UNKNOWN, text=text, known=known)
    rest, said = " ".join(re.sub(r"[\W_]+", " ", fold(text)).split()), set[str]()
    for pattern, meaning in _MEANINGS:
        rest, found = re.subn(rf"\b(?:{pattern})\b", "", rest)
        if found:
            said.update(meaning)
    is_contradictory = {"standard", "high-res"} <= said or {"sensors", "no_sensors"} <= said
    if not said or is_contradictory or re.sub(_FILLER, "", rest).strip():
        raise InputError(RulesFault.UNKNOWN(text=text, known=known))
    sensors = "sensors" in said
    fitting = [choice.value for choice in RuleChoice if choice.sensors == sensors]
    demand(said & {"standard", "high-res"}, RulesFault.WHICH_TURN, text=text, known=fitting)
    return RuleChoice.of(said if sensors else {*said, "no_sensors"})
