"""What each choice of rules is called, and the words in which its battles are told."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.basics.rule_choice import RuleChoice
from rules.basics.rule_set import RuleSet
from rules.basics.windows import Pace, Window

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
    RuleChoice.STANDARD: "no house rules; ships move and fire once a turn, in plain view",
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
    phase: str
    """A move, and the fire that follows it."""
    move: str
    how_often: str
    """That ships move and fire."""
    first_stop: str
    """Follows what is said of a plot's forecast, where that is not for the whole turn."""
    titles: Mapping[Window, str]
    """Of a report that ends with that window: a template with a turn."""
    paces: Mapping[Pace, str]


_EVERY_WINDOW = "orders before each move, and again before firing"
_TWO_MOVES = TurnWords(
    phase="half-turn",
    move="half-move",
    how_often="twice a turn",
    first_stop=" by mid-turn",
    titles={
        "plot": "Turn {turn}, first half-move",
        "fire1": "Turn {turn}, first half",
        "adjust": "Turn {turn}, second half-move",
        "fire2": "Turn {turn}, second half",
        "repair": "Turn {turn}, end of turn",
    },
    paces={"half": "orders twice a turn", "turn": "orders once a turn", "full": _EVERY_WINDOW},
)
_ONE_MOVE = TurnWords(
    phase="turn",
    move="move",
    how_often="once a turn",
    first_stop="",
    titles={"plot": "Turn {turn}, after the moves", "fire": "Turn {turn}", "repair": "Turn {turn}, damage control"},
    paces={
        "half": "orders once a turn; guns fire by themselves unless ordered",
        "turn": "orders once a turn",
        "full": _EVERY_WINDOW,
    },
)


def turn_words(rules: RuleSet) -> TurnWords:
    return _TWO_MOVES if rules.has_mid_turn else _ONE_MOVE


def pace_words(pace: Pace, rules: RuleSet) -> str:
    return turn_words(rules).paces[pace]
