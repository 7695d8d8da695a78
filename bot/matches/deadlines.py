"""Reads a deadline as people type it, and writes it back."""

import re

from bot.display.text.words import duration
from bot.matches import time_words
from bot.matches.messages.deadline_words import notice_words
from bot.matches.model.choices import Deadline
from bot.matches.model.schedule import Schedule, time_name
from bot.matches.time_words import BUT, DAY_NAME, LENGTH, MIDNIGHT, MONTH, TIME, UNIT, WEEK, TypedTime, without
from bot.matches.time_zones import read_zone
from bot.runtime.durations import DAY, HOUR, MINUTE
from bot.runtime.refusal import Refused
from rules.files.terms_table import FileTerms

SHORTEST_DEADLINE = 2 * MINUTE
MOST_WEEKS = 4
_LONGEST_TEXT = 150
_NONE = re.compile(r"none|off|never|unlimited|no(?: deadlines?| limit| time limit)?")
_HELP = (
    "Give the deadline with its unit, such as 10 minutes, 12h or 2 weeks; "
    "as a time, such as 20:00 UTC or Mon Thu 8pm London; or none."
)
_PERIODS = {
    r"twice (?:1 day|per day|daily)": 12 * HOUR,
    r"fortnightly|(?:every|each) fortnight|(?:every (?:other|second|2nd)|alternate) weeks?\b": 2 * WEEK,
    r"(?:every (?:other|second|2nd)|alternate) (?:day|night|evening)s?\b": 2 * DAY,
    r"(?:every (?:other|second|2nd)|alternate)\b": 2 * WEEK,
    r"weekly|(?:every|each|once(?: per| 1)?) week\b(?! ?(?:day|night))": WEEK,
    r"daily|nightly|everyday|(?:every|each|once(?: per| 1)?) (?:day|night|evening|morning)\b": DAY,
    r"hourly|(?:every|each|once(?: per| 1)?) hour": HOUR,
}
_TIMES_A_WEEK = r"(?:twice|[0-9] ?(?:x|times)) (?:1 week|per week|weekly)"
_UNCLEAR = {
    r"\bbi-? ?weekly": "Biweekly can mean two things. Write fortnightly, or name the days, as in Mon Thu 8pm London.",
    _TIMES_A_WEEK: "Name the days and a time, as in Mon Thu 8pm London.",
    rf"^[0-9] (?:business|work(?:ing)?|week) ?days?|^{LENGTH},? {BUT.pattern}[a-z ]*$": (
        "A length counts every day. To skip some, name the rest and a time, as in weekdays 18:00 CET."
    ),
    rf"\b(?:today|tonight|tomorrow|next)\b|{MONTH} [0-9]|[0-9](?:st|nd|rd|th)? {MONTH}": (
        "A deadline comes round all through the battle, so it is not one date. Write it as in Mon Thu 8pm London."
    ),
    r"month": f"Months differ in length. Give it in weeks or days with its unit, up to {MOST_WEEKS} weeks.",
}
_PLAINER = {
    r" (?:to answer each time|(?:per|each|a) (?:turn|window|move|player)|deadlines?|max)$": "",
    r"^(?:within|up to) |^once (?=every|daily|weekly)": "",
    r"^(?:1|a)(?: turn| move)?(?: 1 | per | ?/ ?)(?=day|week)": "every ",
    rf"{_TIMES_A_WEEK}(?=.*\b{DAY_NAME}.*\b{DAY_NAME})": "",
    r"every third\b": "every 3rd",
    r"every ([0-9]+)(?:rd|th) day": r"every \1 days",
    r"every ([0-9]+) (night|evening|morning)s": r"every \1 days \2",
    r"\b(?:end of (?:the )?day|eod)\b": "23:59",
}
_NOTICE = re.compile(r",? (?:after|with) at least (.*?)(?: to answer)?$")
_EVENING = re.compile(r"(?<!mid)(?<!fort)night|evening|afternoon")
_NIGHT = re.compile(r"\b(?:week ?)?night")
_LAST_SMALL_HOUR = 4
_PART_OF_THE_DAY = re.compile(r"\b(?:in the )?(?:night|evening|afternoon|morning)s?\b")
_TIME = re.compile(rf"(?<![\w+.:-]){TIME}(?! ?(?:{UNIT})\b)")
_BARE_OFFSET = re.compile(r"(?<=[0-9a-z]) ?([+-][0-9]{1,2}(?::?[0-9]{2})?)$")


def write_deadline(deadline: Deadline) -> str:
    if deadline.schedule:
        return str(deadline.schedule)
    if not deadline.seconds:
        return "none"
    return f"{deadline.seconds / MINUTE:.3f} minutes" if deadline.seconds % MINUTE else duration(deadline.seconds)


def deadline_in(file: FileTerms) -> Deadline | None:
    return None if file.deadline is None else read_deadline(file.deadline)


def read_deadline(text: str) -> Deadline:
    if len(text.strip()) > _LONGEST_TEXT:
        raise Refused(_HELP)
    words = time_words.plain_words(text)
    if _NONE.fullmatch(words):
        return Deadline(None)
    words = time_words.reworded(words, _PLAINER)
    for pattern, advice in _UNCLEAR.items():
        if re.search(pattern, words):
            raise Refused(advice)
    notice = _NOTICE.search(words)
    deadline = _read(without(notice).strip() if notice else words)
    if notice and not (deadline.schedule and notice[1] == notice_words(deadline.schedule)):
        raise Refused("The least notice follows from the schedule, and cannot be chosen. Leave it out.")
    return deadline


def _read(words: str) -> Deadline:
    if re.fullmatch(LENGTH, words):
        return Deadline(_within_limits(time_words.read_length(words)))
    offset, rest = time_words.take_offset(words)
    period, rest = _take_period(rest)
    if not offset and (bare := _BARE_OFFSET.search(rest.strip())) and _TIME.search(without(bare)):
        offset, rest = bare[1], without(bare)
    days, rest = time_words.take_days(rest)
    if not _TIME.search(rest) and (days or period or offset or re.match(r"[0-9]+ ?h [a-z]", rest)):
        rest = time_words.with_full_times(rest)
    times = {time_words.read_time(found[0]) for found in _TIME.finditer(rest)}
    rest = _TIME.sub(" ", rest)
    if not period and (length := re.search(LENGTH, rest)):
        period, rest = _within_limits(time_words.read_length(length[0])), without(length)
    zone = time_words.leftover(f"{_PART_OF_THE_DAY.sub(' ', rest)} {offset}")
    # A number alone is more likely a length with no unit, or with one that is not known.
    if times and (days or re.search(r"\bat\b|@|clock", words) or not any(time.is_bare for time in times)):
        schedule = _schedule(_one_time(times, words), days, period, zone)
        return Deadline(schedule.usual_length, schedule)
    if days:
        raise Refused("Those days have no time. Add one with its zone, as in Mon Thu 8pm London.")
    if times or zone or not period:
        raise Refused(_HELP)
    return Deadline(period)


def _within_limits(seconds: int) -> int:
    if not SHORTEST_DEADLINE <= seconds <= MOST_WEEKS * WEEK:
        raise Refused(f"A deadline is from {duration(SHORTEST_DEADLINE)} to {MOST_WEEKS} weeks, or none.")
    return seconds


def _take_period(words: str) -> tuple[int | None, str]:
    for pattern, seconds in _PERIODS.items():
        if found := re.search(rf"\b(?:{pattern})", words):
            return seconds, without(found)
    return None, words


def _one_time(times: set[TypedTime], words: str) -> int:
    """In minutes since the day began, which may run past its end."""
    if len({time.minutes for time in times}) > 1:
        raise Refused("A deadline has one time of day, the same on each of its days.")
    time = min(times)
    is_either_half = not time.half and not time.is_24_hour
    if _NIGHT.search(words) and (is_either_half or time.minutes < MIDNIGHT // 2) and time.hour % 12 <= _LAST_SMALL_HOUR:
        # Friday night at 1 is on Saturday.
        return MIDNIGHT + time.minutes % (MIDNIGHT // 2)
    if is_either_half and time.hour < 12:
        if _EVENING.search(words):
            time = time._replace(half="p")
        elif time.is_bare and "morning" not in words:
            raise Refused(f"{time.hour} could be morning or evening. Write {time.hour}am or {time.hour}pm.")
    return time.minutes


def _schedule(minutes: int, days: tuple[int, ...], period: int | None, zone: str) -> Schedule:
    if not zone:
        examples = f"{time_name(minutes % MIDNIGHT)} UTC, 8pm London or 8pm ET"
        raise Refused(f"That time has no zone, and Discord does not tell me yours. Add one, as in {examples}.")
    every = _every(days, period or DAY)
    # Monday midnight is the end of Monday.
    days_on, minutes = divmod(minutes, MIDNIGHT)
    days = tuple(sorted((day + days_on) % 7 for day in days)) if len(days) < 7 else ()
    return Schedule(*divmod(minutes, 60), *read_zone(zone), days, every)


def _every(days: tuple[int, ...], period: int) -> int:
    if period % DAY:
        raise Refused("With a time of day, a deadline comes every so many whole days, as in every 2 days at 8pm ET.")
    if not days:
        return period // DAY
    if period in (DAY, WEEK):
        return 1
    if period % WEEK or len(days) > 1:
        raise Refused("Give either the days of the week or how often. Only a single day can skip weeks.")
    return period // WEEK
