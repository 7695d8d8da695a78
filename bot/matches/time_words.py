"""The parts that deadlines and quiet times are both typed in: lengths, times of day and days of the week."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bot.matches.model.schedule import DAY_NAMES, WEEKDAYS, WEEKEND
from bot.runtime.durations import DAY, HOUR, MINUTE
from bot.runtime.refusal import Refused
from rules.basics.text import fold

WEEK = 7 * DAY
MIDNIGHT = 24 * 60

_ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_OF = {word: number for number, word in enumerate(_ONES.split(), 1)}
_NUMBER_OF |= {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}
_NUMBER_WORDS = re.compile(rf"(?<![\w/-])(?:(?:{_TENS.replace(' ', '|')})[ -])?(?:{'|'.join(_NUMBER_OF)})\b")
UNIT = r"fortnights?|w|wks?|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds"
_SECONDS = {"f": 2 * WEEK, "w": WEEK, "d": DAY, "h": HOUR, "m": MINUTE, "s": 1}
_LENGTH_PART = rf"([0-9]{{1,5}}(?:\.[0-9]+)?) ?({UNIT})(?![a-z])"
LENGTH = rf"(?<![0-9:.]){_LENGTH_PART}(?:,? ?(?:and )?{_LENGTH_PART})*"

DAY_NAME = r"(?:mon|tue?s?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?s?\b\.?"
THROUGH = r" ?- ?| (?:to|through|thru|till?|until) "
_DAYS = re.compile(
    rf"\b(?:(?P<working>week ?(?:day|night)s?|work(?:ing)? ?days?|business days?)\b|(?P<weekend>week-?ends?)\b"
    rf"|(?P<first>{DAY_NAME})(?:(?:{THROUGH})(?P<last>{DAY_NAME}))?)"
)
BUT = re.compile(r"\b(?:except|but not|but|not|no|excluding|skip(?:ping)?)\b")
# One alone could be anything, such as the FR of Paris, FR.
_SHORT_DAYS = re.compile(r"(?<![\w.])(?:mo?|tu|we?|th|fr?|sa|su)(?:[ ,/&-]+(?:mo?|tu|we?|th|fr?|sa|su)\b)+")
_CHAIN_OF_DAYS = re.compile(rf"\b{DAY_NAME}(?: ?- ?{DAY_NAME}){{2,}}")
MONTH = (
    r"\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)

_HALF = r"[ap]\.?m\b\.?|[ap]\b"
TIME = (
    r"(?:(?:12 ?)?(?:noon|midday|midnight)"
    rf"|[0-9]{{1,2}}(?:[:.h]?[0-9]{{2}}(?::00)?(?: ?h(?:rs)?\b)?)?(?![0-9:]|\.[0-9])(?: ?o'?clock)?(?: ?(?:{_HALF}))?)"
)
_TIME_PARTS = re.compile(r"(?P<hour>[0-9]{1,2})(?:[:.h]?(?P<minute>[0-9]{2})(?::00)?)?(?![0-9])[^ap]*(?P<half>[ap])?.*")
_OFFSET = re.compile(r"(?:\b(?:utc|gmt) ?[+-] ?|\+)[0-9]{1,2}(?::?[0-9]{2})?")
_FILLERS = re.compile(r"at|in|on|the|every|each|and|or|by|before|due|from|between|for|only|[&+/@-]")
_PLAINER = {
    r",? \b(?:please|pls|sharp)\b": "",
    r" ?(?:-+>|→|~) ?": "-",
    r"(?<=day)'s": "s",
    r"\bmwf\b": "mon wed fri",
    r"\btu?th\b": "tue thu",
    r"(?<=[0-9][ap]m)(?=[a-z])": " ",
    r"\b(?:a )?couple(?: of)?": "2",
    r"\bhalf an? (?=week|day|hour)": "0.5 ",
    r"\ban? (?=fortnight|week\b|day|hour|minute)": "1 ",
    rf"([0-9]) and a half ({UNIT})\b": r"\1.5 \2",
    rf"([0-9]) ({UNIT}) and a half": r"\1.5 \2",
    rf"([0-9]),(?=[0-9] ?(?:{UNIT})\b)": r"\1.",
}


class TypedTime(NamedTuple):
    hour: int
    minute: int
    half: str
    """`a`, `p` or nothing."""
    is_bare: bool = False
    """It is only a number."""
    is_24_hour: bool = False
    """By its figures."""

    @property
    def minutes(self) -> int:
        """Since the day began. `midnight` and `24:00` are its end."""
        hours = range(1, 13) if self.half else range(24 if self.minute else 25)
        if self.minute > 59 or self.hour not in hours:
            raise Refused("That is not a time of day. Write it as 20:00 or 8pm, with its zone.")
        hour = self.hour % 12 + (12 if self.half == "p" else 0) if self.half else self.hour
        return hour * 60 + self.minute


def plain_words(text: str) -> str:
    """Folded, with numbers as figures."""
    words = _NUMBER_WORDS.sub(_in_figures, fold(text).strip("\"'*. !"))
    words = _SHORT_DAYS.sub(_in_full, reworded(words, _PLAINER))
    # Mon-Wed is a range, but Mon-Wed-Fri is a list.
    return _CHAIN_OF_DAYS.sub(lambda found: found[0].replace("-", " "), words)


def _in_figures(number: re.Match[str]) -> str:
    return str(sum(_NUMBER_OF[word] for word in re.split("[ -]", number[0])))


def _in_full(days: re.Match[str]) -> str:
    return re.sub("[a-z]+", lambda day: DAY_NAMES[day_number(day[0])].lower(), days[0])


def reworded(words: str, plainer: Mapping[str, str]) -> str:
    """By each pattern in turn."""
    for pattern, replacement in plainer.items():
        words = re.sub(pattern, replacement, words)
    return words


def with_full_times(words: str) -> str:
    """Where `20h` cannot be a length."""
    return re.sub(r"(?<![0-9:.])([0-9]{1,2}) ?h\b", r"\1:00", words)


def without(found: re.Match[str]) -> str:
    """The text that it was found in."""
    return f"{found.string[: found.start()]} {found.string[found.end() :]}"


def read_length(words: str) -> int:
    """Of text that matches `LENGTH`."""
    return round(sum(float(number) * _SECONDS[unit[0]] for number, unit in re.findall(_LENGTH_PART, words)))


def read_time(words: str) -> TypedTime:
    """Of text that matches `TIME`."""
    if "night" in words:
        return TypedTime(24, 0, "")
    found = _TIME_PARTS.fullmatch(words)
    if not found or words.endswith(("noon", "midday")):
        return TypedTime(12, 0, "p")
    hour, half = int(found["hour"]), found["half"] or ""
    is_24_hour = not half and (words.startswith("0") or hour > 12)
    return TypedTime(hour, int(found["minute"] or 0), half, not found["minute"] and not half, is_24_hour)


def day_number(word: str) -> int:
    return next(number for number, name in enumerate(DAY_NAMES) if name.lower().startswith(word[:2]))


def _days_in(words: str) -> set[int]:
    days: set[int] = set()
    for found in _DAYS.finditer(words):
        if found["first"]:
            first, last = day_number(found["first"]), day_number(found["last"] or found["first"])
            days |= {(first + step) % 7 for step in range((last - first) % 7 + 1)}
        else:
            days |= set(WEEKDAYS if found["working"] else WEEKEND)
    return days


def take_days(words: str) -> tuple[tuple[int, ...], str]:
    """The days of the week that are named, and the rest of the text."""
    wanted, *unwanted = BUT.split(words, maxsplit=1)
    if left_out := _days_in("".join(unwanted)):
        days = (_days_in(wanted) or set(range(7))) - left_out
        if not days:
            raise Refused("That leaves no day of the week.")
        words = " ".join([wanted, *unwanted])
    else:
        days = _days_in(words)
    return tuple(sorted(days)), _DAYS.sub(" ", words)


def take_offset(words: str) -> tuple[str, str]:
    """One such as UTC+5:30, which would otherwise pass for a time, and the rest of the text."""
    found = _OFFSET.search(words)
    return (found[0], without(found)) if found else ("", words)


def leftover(words: str) -> str:
    """What can only be a zone, once all else has been taken. Small words inside a name are part of it."""
    kept = re.sub(r"[(),;]", " ", words).split()
    while kept and _FILLERS.fullmatch(kept[0]):
        del kept[0]
    # America/Knox IN is a zone.
    while kept and _FILLERS.fullmatch(kept[-1]) and kept[-1] != "in":
        del kept[-1]
    return " ".join(kept)
