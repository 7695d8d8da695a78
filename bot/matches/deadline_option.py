"""Reads a deadline as people type it: a length of time, or a time of day with its zone."""

import re
from typing import NamedTuple

from bot.display.text.words import duration
from bot.matches.model.clock import TimeOfDay
from bot.matches.time_zones import read_zone
from bot.runtime.durations import DAY, HOUR, MINUTE
from bot.runtime.refusal import Refused
from rules.basics.text import fold

SHORTEST_DEADLINE = 2 * MINUTE
MOST_WEEKS = 4
_LONGEST_TEXT = 100
_LENGTHS = {"w": 7 * DAY, "d": DAY, "h": HOUR, "m": MINUTE}
_DURATION = re.compile(
    r"([0-9]{1,5}(?:\.[0-9]+)?) ?(w|wks?|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?)(?![a-z]),? ?"
)
_DAILY = re.compile(r"\b(?:daily|every day|each day|at|in)\b|[(),]")
_TIME = re.compile(
    r"(?:(?:12 ?)?(?P<word>noon|midday|midnight)"
    r"|(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-9]{2}))?(?![0-9:.])(?: ?(?P<half>[ap])\.?m\b\.?)?) ?(?P<zone>.*)"
)
_HOW = "Give the deadline with its unit, such as 10 minutes, 12h or 2 weeks; as a time, such as 20:00 UTC; or none."


class Deadline(NamedTuple):
    seconds: int | None
    """A day, where there is a time of day."""
    daily: TimeOfDay | None = None


def read_deadline(text: str) -> Deadline:
    words = fold(text)
    if words in ("none", "off", "no", "never"):
        return Deadline(None)
    if not words or len(words) > _LONGEST_TEXT:
        raise Refused(_HOW)
    if _DURATION.sub("", words):
        return Deadline(DAY, _read_time(words))
    seconds = round(sum(float(number) * _LENGTHS[unit[0]] for number, unit in _DURATION.findall(words)))
    if not SHORTEST_DEADLINE <= seconds <= MOST_WEEKS * _LENGTHS["w"]:
        raise Refused(f"A deadline is from {duration(SHORTEST_DEADLINE)} to {MOST_WEEKS} weeks, or none.")
    return Deadline(seconds)


def _read_time(words: str) -> TimeOfDay:
    found = _TIME.fullmatch(fold(_DAILY.sub(" ", words)))
    # A bare number is more likely a length with no unit, or with one that is not known.
    if not found or not (found["word"] or found["minute"] or found["half"]) or _DURATION.match(words):
        raise Refused(_HOW)
    hour, minute = int(found["hour"] or (0 if found["word"] == "midnight" else 12)), int(found["minute"] or 0)
    if minute > 59 or hour not in (range(1, 13) if found["half"] else range(24)):
        raise Refused("That is not a time of day. Write it as 20:00 or 8pm, with its zone.")
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    if not found["zone"]:
        raise Refused(
            f"That time has no zone, and Discord does not tell me yours. Add one, as in {TimeOfDay(hour, minute)}, "
            "8pm London or 8pm ET."
        )
    return TimeOfDay(hour, minute, *read_zone(found["zone"]))
