"""Reads one stretch of days away: dates, a day to be back, or a length."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta

from bot.display.text.words import duration
from bot.matches import time_words
from bot.matches.model.quiet import LONGEST_HOLIDAY, Holiday
from bot.matches.model.schedule import Zone
from bot.matches.time_words import DAY_NAME, LENGTH, MONTH, THROUGH, UNIT, without
from bot.runtime.durations import DAY
from bot.runtime.refusal import Refused

FindZone = Callable[[str], Zone]
"""From the rest of the text, which may be empty."""

HELP = "Give days away such as weekends, every Friday, 10-17 Jan, until Monday or 3 days; or none."
_ONE_STRETCH = "Give one stretch, by its first and last days, as in 10-17 Jan."
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NUMBER = r"(?:the )?[0-9]{1,2}(?![0-9])"
_YEAR = r"(?:,? 20[0-9]{2})?"
_ISO = r"20[0-9]{2}-[0-9]{2}-[0-9]{2}"
_DATE = rf"(?:{DAY_NAME},? )?(?:{_ISO}|{_NUMBER} (?:of )?{MONTH}{_YEAR}|{MONTH} {_NUMBER}{_YEAR})"
_NO_MONTH = rf"(?:{DAY_NAME},? )?{_NUMBER}{_YEAR}"
_DAY = rf"(?:{_DATE}|{DAY_NAME} {_NUMBER}|today|tonight|tomorrow|(?:this |next )?{DAY_NAME}|the [0-9]{{1,2}})"
_RANGE = re.compile(
    rf"(?:from |between |leaving )?(?P<first>{_DAY}|{_NUMBER}|now)"
    rf"(?:{THROUGH}|(?P<both> and | & )|(?P<back>,? back (?:on )?))(?P<last>{_DAY}|{_NO_MONTH})"
)
_WHOLE_MONTH = re.compile(
    rf"(?:(?P<from_now>(?:until|till?|to|through) (?:the )?end of|(?:the )?rest of) |all (?:of )?|in )?"
    rf"(?P<month>{MONTH}|(?:this|next|the) month)(?! (?:the )?[0-9])"
)
_UNTIL = re.compile(rf"(?:(?P<back>until|'?till?|to|back(?: on)?)|through|thru) (?P<last>{_DAY}|next week\b)")
_WEEK = re.compile(r"(?:for )?(?P<which>this|next|the) (?P<what>weekend|week)\b")
_ONE_DAY = re.compile(rf"(?:on |(?P<open>from |starting ))?(?P<first>{_DAY})")
_PLAINER = {
    r"(?:the )?([0-9]+)(?:st|nd|rd|th)\b": r"the \1",
    r"(?<=[0-9])(?=[a-z]{3})": " ",
    r"\b(?:a|1) month\b": "30 days",
    r"\b2 months\b": "60 days",
    r"(?<=[0-9] )nights?\b": "days",
    r"^(?:the )?week of ": "1 week from ",
    r"^back in | inclusive": "",
    r"\b(20[0-9]{2})/([0-9]{2})/([0-9]{2})": r"\1-\2-\3",
    r"\b(?:the )?rest of (?:the|this) week\b": "this week",
}
_MORE_DAYS = re.compile(rf"\b(?:{_DAY}|week\b|{MONTH})")
_IN_FIGURES = re.compile(rf"(?<![0-9/])([0-9][0-9]?)[/.]([0-9][0-9]?)\b(?:[/.](20[0-9][0-9])|\.)?(?! ?(?:{UNIT})\b)")
_FURTHEST = 366 * DAY


def read_holiday(words: str, find_zone: FindZone, now: float) -> Holiday:
    words = _with_months_named(time_words.reworded(words, _PLAINER))
    holiday = _read(words, find_zone, now)
    if holiday.end <= max(now, holiday.start):
        raise Refused("Those days are over, or end before they begin.")
    if holiday.end - max(now, holiday.start) > LONGEST_HOLIDAY:
        raise Refused(f"You can be away for up to {duration(LONGEST_HOLIDAY)} at a time.")
    if holiday.start > now + _FURTHEST:
        raise Refused("Days away can be set up to a year ahead.")
    return holiday


def _with_months_named(words: str) -> str:
    """Dates in figures, where only one of the two numbers can be the month."""
    dates = list(_IN_FIGURES.finditer(words))
    places = [place for place in (1, 2) if all(1 <= int(one[place]) <= 12 for one in dates)]
    if dates and not places:
        raise Refused("There is no such date.")
    if dates and len(places) > 1:
        raise Refused("That date can be read two ways. Name the month, as in 10-17 Jan.")
    month, day = places[0], 3 - places[0]
    return _IN_FIGURES.sub(lambda one: f"{one[day]} {_MONTHS[int(one[month]) - 1]} {one[3] or ''}".strip(), words)


def _for_a_length(length: re.Match[str], find_zone: FindZone, now: float) -> Holiday:
    if length.string.startswith("in "):
        raise Refused("That could be when you leave or come back. Give the dates, or how long, as in 3 days.")
    rest = re.sub(r"^ *(?:for )? *(?:(?:the )?next  |from now|from |starting )?", "", without(length)).strip()
    if _ONE_DAY.match(rest):
        start = _read(rest, find_zone, now).start
    else:
        start = now
        if rest:
            find_zone(rest)
    return Holiday(start, start + time_words.read_length(length[0]))


def _read(words: str, find_zone: FindZone, now: float) -> Holiday:
    if length := re.search(LENGTH, words):
        return _for_a_length(length, find_zone, now)
    found = next(filter(None, (form.match(words) for form in (_RANGE, _WHOLE_MONTH, _UNTIL, _WEEK, _ONE_DAY))), None)
    if not found:
        raise Refused(HELP)
    if _MORE_DAYS.search(without(found)) or (found.re is _ONE_DAY and found["open"]):
        raise Refused(_ONE_STRETCH)
    zone = find_zone(without(found))
    first, back = _first_day_and_day_back(found, zone.date_at(now))
    return Holiday(zone.moment(first), zone.moment(back), zone)


def _first_day_and_day_back(found: re.Match[str], today: date) -> tuple[date, date]:
    a_day = timedelta(1)
    if found.re is _WEEK:
        monday = today - timedelta(today.weekday() - 7 * (found["which"] == "next"))
        return monday + timedelta(5 if found["what"] == "weekend" else 0), monday + timedelta(7)
    if found.re is _UNTIL:
        last = _day(found["last"].replace("next week", "monday"), today, today + a_day)
        return today, last if found["back"] else last + a_day
    if found.re is _ONE_DAY:
        first = _day(found["first"], today, today)
        return first, first + a_day
    if found.re is _WHOLE_MONTH:
        first = _first_of(found["month"], today)
        return today if found["from_now"] else first, _first_of("next month", first)
    first, last = _range(found["first"], found["last"], today)
    if found["both"] and last - first > a_day and not found[0].startswith("between"):
        raise Refused(_ONE_STRETCH)
    return first, last if found["back"] else last + a_day


def _first_of(month: str, today: date) -> date:
    first = today.replace(day=1)
    if month == "next month":
        return (first + timedelta(31)).replace(day=1)
    return first if month.endswith("month") else _date(f"1 {month}", first)


def _range(first: str, last: str, today: date) -> tuple[date, date]:
    """One end may leave the month to the other."""
    month = re.search(MONTH, f"{first} {last}")
    if not month and re.fullmatch(_NUMBER, first):
        raise Refused("Name the month, as in 10-17 Jan.")
    if month:
        first, last = (f"{one} {month[0]}" if re.fullmatch(_NO_MONTH, one) else one for one in (first, last))
    if not re.search(MONTH, first):
        start = _day(first, today, today)
        return start, _day(last, today, start)
    # It may have begun already, and even last year.
    end = _day(last, today, today)
    start = _day(first, today, end - timedelta(364))
    if (end - start).days > 300:
        raise Refused("Those days end before they begin. Name both months, as in 28 Jan to 3 Feb.")
    return start, end


def _day(words: str, today: date, earliest: date) -> date:
    """The first that fits from `earliest` on."""
    if words in ("now", "today", "tonight", "tomorrow"):
        return today + timedelta(words == "tomorrow")
    weekday = re.search(DAY_NAME, words)
    if weekday and not re.search("[0-9]", words):
        earliest = max(earliest, today + timedelta(words.startswith("next")))
        return earliest + timedelta((time_words.day_number(weekday[0]) - earliest.weekday()) % 7)
    day = _date(words, earliest)
    if weekday and time_words.day_number(weekday[0]) != day.weekday():
        raise Refused(f"{day.day} {day:%B %Y} is a {day:%A}. Which did you mean?")
    return day


def _date(words: str, earliest: date) -> date:
    with suppress(ValueError, StopIteration):
        if iso := re.search(_ISO, words):
            return date.fromisoformat(iso[0])
        named = re.search(MONTH, words)
        month = named and _MONTHS.index(named[0][:3]) + 1
        number, *year = sorted(map(int, re.findall("[0-9]+", words)))
        if year and month:
            return date(year[0], month, number)
        days = (earliest + timedelta(ahead) for ahead in range(366))
        return next(day for day in days if day.day == number and month in (None, day.month))
    raise Refused("There is no such date.")
