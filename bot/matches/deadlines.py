"""Reads a deadline as people type it, and writes it back."""

import re
from functools import cache
from importlib.resources import files

from bot.display.text.words import duration
from bot.matches.model.choices import Deadline
from bot.matches.model.clock import TimeOfDay
from bot.runtime.durations import DAY, HOUR, MINUTE
from bot.runtime.refusal import Refused
from rules.basics.text import fold, listed
from rules.files.terms_table import FileTerms

SHORTEST_DEADLINE = 2 * MINUTE
MOST_WEEKS = 4
_LONGEST_DEADLINE_TEXT = 100
_LENGTHS = {"w": 7 * DAY, "d": DAY, "h": HOUR, "m": MINUTE}
_DURATION = re.compile(
    r"([0-9]{1,5}(?:\.[0-9]+)?) ?(w|wks?|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?)(?![a-z]),? ?"
)
_DAILY = re.compile(r"\b(?:daily|every day|each day|at|in)\b|[(),]")
_TIME = re.compile(
    r"(?:(?:12 ?)?(?P<word>noon|midday|midnight)"
    r"|(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-9]{2}))?(?![0-9:.])(?: ?(?P<half>[ap])\.?m\b\.?)?) ?(?P<zone>.*)"
)
_DEADLINE_HELP = (
    "Give the deadline with its unit, such as 10 minutes, 12h or 2 weeks; as a time, such as 20:00 UTC; or none."
)
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?::?([0-5][0-9]))?")
_FURTHEST_WEST, _FURTHEST_EAST = -12 * 60, 14 * 60
_REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")

# People write EST or CET all year, and mean whatever their clocks show.
_SHORT_NAMES = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cdt central",
    "America/Denver": "mt mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Anchorage": "akst akdt",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst",
    "Europe/London": "uk",
    "Europe/Lisbon": "wet west",
    "Europe/Paris": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast",
    "Asia/Kolkata": "india",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Tokyo": "jst japan",
    "Asia/Seoul": "kst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acdt",
    "Australia/Sydney": "aet aedt",
    "Pacific/Auckland": "nzt nzst nzdt",
}
_AMBIGUOUS = {
    "acst": ("Adelaide", "Darwin"),
    "aest": ("Sydney", "Brisbane"),
    "amt": ("Manaus", "Yerevan"),
    "ast": ("Halifax", "Puerto Rico", "Riyadh"),
    "bst": ("London", "Dhaka"),
    "cst": ("Chicago", "Shanghai", "Havana"),
    "gst": ("Dubai", "South Georgia"),
    "ist": ("Kolkata", "Dublin", "Jerusalem"),
    "mst": ("Denver", "Phoenix"),
    "sst": ("Singapore", "Pago Pago"),
}


def write_deadline(deadline: Deadline) -> str:
    if deadline.daily:
        return str(deadline.daily)
    if not deadline.seconds:
        return "none"
    return f"{deadline.seconds / MINUTE:.3f} minutes" if deadline.seconds % MINUTE else duration(deadline.seconds)


def deadline_in(file: FileTerms) -> Deadline | None:
    return None if file.deadline is None else read_deadline(file.deadline)


def read_deadline(text: str) -> Deadline:
    words = fold(text)
    if words in ("none", "off", "no", "never"):
        return Deadline(None)
    if not words or len(words) > _LONGEST_DEADLINE_TEXT:
        raise Refused(_DEADLINE_HELP)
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
        raise Refused(_DEADLINE_HELP)
    hour, minute = int(found["hour"] or (0 if found["word"] == "midnight" else 12)), int(found["minute"] or 0)
    if minute > 59 or hour not in (range(1, 13) if found["half"] else range(24)):
        raise Refused("That is not a time of day. Write it as 20:00 or 8pm, with its zone.")
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    if not found["zone"]:
        examples = f"{TimeOfDay(hour, minute)}, 8pm London or 8pm ET"
        raise Refused(f"That time has no zone, and Discord does not tell me yours. Add one, as in {examples}.")
    return TimeOfDay(hour, minute, *_read_zone(found["zone"]))


@cache
def _keys_by_name() -> dict[str, str]:
    # Etc/GMT+2 is left out: it is two hours behind UTC, which nobody who types it means.
    keys = [key for key in files("tzdata").joinpath("zones").read_text().split() if "/" in key and key[:4] != "Etc/"]
    cities = {key.rpartition("/")[2]: key for key in sorted(keys) if key.startswith(_REGIONS)}
    short = {name: key for key, names in _SHORT_NAMES.items() for name in names.split()}
    return {name.lower().replace("_", " "): key for name, key in (cities | {key: key for key in keys} | short).items()}


def _read_zone(words: str) -> tuple[str, int]:
    """From an offset, abbreviation, city or tz key, to a key; or else no key and the minutes ahead of UTC."""
    name = words.removesuffix(" time").replace("_", " ")
    if name in ("utc", "gmt", "z", "etc/utc"):
        return "", 0
    if found := _OFFSET.fullmatch(name):
        offset = (int(found[2]) * 60 + int(found[3] or 0)) * (1 if found[1] == "+" else -1)
        if not _FURTHEST_WEST <= offset <= _FURTHEST_EAST:
            raise Refused("An offset is from UTC-12 to UTC+14.")
        return "", offset
    if cities := _AMBIGUOUS.get(name):
        raise Refused(f"{name.upper()} means more than one time zone. Name a city, such as {listed(cities, 'or')}.")
    if name not in _keys_by_name():
        advice = "Try Europe/London, a large city such as Tokyo, or UTC+2."
        raise Refused(f'I know no time zone called "{words[:40]}". {advice}')
    return _keys_by_name()[name], 0
