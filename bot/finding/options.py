"""Reads the options of `/battle find`, and suggests values for them."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.display.text.stock_lines import stock_line
from bot.display.text.words import duration
from bot.finding.offer import EVENING_LIFE
from bot.finding.wishes import Wishes
from bot.matches import typed_terms
from bot.matches.model.choices import Choices
from bot.matches.model.terms import ServerSettings
from bot.matches.options import Faults, usual_in
from bot.runtime.refusal import Refused
from rules.basics.text import fold, listed
from rules.basics.windows import Pace

_GIVEN_SIZES = {"small": "duel", "medium": "skirmish", "large": "carriers"}
_LIVE, _DAILY = "5 minutes", "24 hours"
_ANYTHING = ("any", "anything", "whatever")
_LONGEST_TEXT = 100
_SIZE_HELP = f"The size is {listed(list(_GIVEN_SIZES.values()), 'or')}; or the points for your own fleets, such as 600."

SIZES = {
    **{f"{key}: {stock_line(key, '')}": key for key in _GIVEN_SIZES.values()},
    **{f"{points} points: Bring your own fleets": str(points) for points in (300, 600, 1200)},
}
DEADLINES = {
    f"live: Now, with {_LIVE} for each answer": _LIVE,
    f"tonight: Live, with whoever comes in the next {duration(EVENING_LIFE)}": "tonight",
    "2 hours: Through the day": "2 hours",
    f"{_DAILY}: An answer a day": _DAILY,
    "3 days: At leisure": "3 days",
}
"""Each label, with its value."""
_THIS_EVENING = ("tonight", "live tonight", "later tonight", "evening", "this evening", "live this evening")
_SPOKEN_DEADLINES = {
    **dict.fromkeys(("live", "now", "live now", "right now", *_THIS_EVENING), _LIVE),
    **dict.fromkeys(("daily", "a day", "a turn a day", "once a day"), _DAILY),
}


class Asked(NamedTuple):
    """As it was typed."""

    size: str | None = None
    rules: str | None = None
    deadline: str | None = None
    pace: Pace | None = None

    @property
    def for_the_evening(self) -> bool:
        typed = (self.deadline or "")[:_LONGEST_TEXT]
        return fold(DEADLINES.get(typed, typed)) in _THIS_EVENING


def suggestions(choices: dict[str, str], typed: str) -> list[tuple[str, str]]:
    return [(label, value) for label, value in choices.items() if fold(typed[:_LONGEST_TEXT]) in fold(label)]


def _read_size(text: str, choices: Choices, server: ServerSettings) -> str | int:
    words = fold(SIZES.get(text, text))
    if words[:1].isdigit():
        points = typed_terms.with_option(choices, "points", words, server).points
        assert points
        return points
    key = _GIVEN_SIZES.get(words) or typed_terms.stock_key(words.removeprefix("a "))
    if key is None or key not in _GIVEN_SIZES.values():
        raise Refused(_SIZE_HELP)
    return key


def read_wishes(asked: Asked, server: ServerSettings) -> Wishes:
    """Raises with all that is wrong."""
    given = {name: text for name, text in asked._asdict().items() if text and fold(text) not in _ANYTHING}
    if deadline := given.get("deadline"):
        value = DEADLINES.get(deadline, deadline)
        given["deadline"] = _SPOKEN_DEADLINES.get(fold(value), value)
    wishes, choices, faults = Wishes(), Choices(usual_in(server)), Faults()
    for name, text in given.items():
        with faults.catching(name):
            if name == "size":
                wishes = Wishes(_read_size(text, choices, server))
            else:
                choices = typed_terms.with_option(choices, name, text, server)
    if faults.sentences:
        raise Refused(" ".join(faults.sentences))
    return replace(wishes, rules=choices.rules, limits=choices.limits, deadline=choices.deadline, pace=choices.pace)
