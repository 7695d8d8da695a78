"""What each choice of rules is called, and the words in which its battles are told."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.basics.rule_choice import RuleChoice
from rules.basics.rule_set import HIGH_RESOLUTION, RuleSet
from rules.basics.windows import Pace

_NAMES = {
    RuleChoice.HIGH_RES_SENSORS: "High Resolution with sensors",
    RuleChoice.HIGH_RES: "High Resolution",
    RuleChoice.STANDARD_SENSORS: "Standard with sensors",
    RuleChoice.STANDARD: "Standard Full Thrust",
}
_LINES = {
    RuleChoice.HIGH_RES_SENSORS: "ships are tougher and fire twice a turn; far enemies are unknown",
    RuleChoice.HIGH_RES: "ships are tougher and fire twice a turn; all are in plain view",
    RuleChoice.STANDARD_SENSORS: "ships move and fire once a turn; far enemies are unknown",
    RuleChoice.STANDARD: "ships move and fire once a turn; all are in plain view",
}
PACE_HELP = "When you are asked for orders: half, before each move; turn, once a turn; full, before firing too"


def rules_name(choice: RuleChoice) -> str:
    return _NAMES[choice]


def rules_line(choice: RuleChoice) -> str:
    """It follows the name, so it has no capital and no full stop."""
    return _LINES[choice]


def rules_label(choice: RuleChoice) -> str:
    """Short enough for a choice in Discord."""
    return f"{rules_name(choice)}: {rules_line(choice)}"


class TurnWords(NamedTuple):
    paces: Mapping[Pace, str]
    """Those that differ from one another."""


_HIGH_RESOLUTION = TurnWords(
    paces={"half": "orders twice a turn", "turn": "orders once a turn", "full": "orders in every window"},
)
_STANDARD = TurnWords(
    paces={"turn": "orders once a turn", "full": "orders in every window"},
)


def turn_words(rules: RuleSet) -> TurnWords:
    return _HIGH_RESOLUTION if rules is HIGH_RESOLUTION else _STANDARD


def paces_offered(rules: RuleSet) -> list[Pace]:
    return list(turn_words(rules).paces)


def pace_words(pace: Pace, rules: RuleSet) -> str:
    """A pace that these rules do not offer plays as `turn`."""
    paces = turn_words(rules).paces
    return paces.get(pace, paces["turn"])
