"""Reads one stretch of days away: dates, a day to be back, or a length."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta

from bot.display.text.words import duration
from bot.matches import time_words
from bot.matches.model.quiet import LONGEST_HOLIDAY, Holiday
from bot.matches.model.schedule import Zone
from bot.matches.time_words import DAY_NAME, LENGTH, THROUGH, without
from bot.runtime.durations import DAY
from bot.runtime.refusal import Refused

FindZone = Callable[[str], Zone]
"""From the rest of the text, which may be empty."""

HELP = "Give days away such as weekends, every Friday, 10-17 Jan, until Monday or 3 days; or none."
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_NUMBER = r"(?:the )?[0-9]{1,2}(?![0-9])"
_YEAR = r"(?:,? 20[0-9]{2})?"
_ISO = r"20[0-9]{2}-[0-9]{2}-[0-9]{2}"
_DATE = rf"(?:{DAY_NAME},? )?(?:{_ISO}|{_NUMBER} (?:of )?{_MONTH}{_YEAR}|{_MONTH} {_NUMBER}{_YEAR})"
_DAY = rf"(?:{_DATE}|today|tonight|tomorrow|(?:this |next )?{DAY_NAME}|the [0-9]{{1,2}})"
_RANGE = re.compile(rf"(?:from )?(?P<first>{_DAY}|{_NUMBER}|now)(?:{THROUGH})(?P<last>{_DAY}|{_NUMBER}{_YEAR})")
_UNTIL = re.compile(rf"(?:(?P<back>until|'?till?|to|back(?: on)?)|through|thru) (?P<last>{_DAY}|next week\b)")
_WEEK = re.compile(r"(?:for )?(?P<which>this|next|the) (?P<what>weekend|week)\b")
_ONE_DAY = re.compile(rf"(?:on |from |starting )?(?P<first>{_DAY})")
_PLAINER = {
    r"(?<=[0-9])(?:st|nd|rd|th)\b": "",
    r"(?<=[0-9])(?=[a-z]{3})": " ",
    r"\b(?:a|1) month\b": "30 days",
    r"\b(?:the )?rest of (?:the|this) week\b": "this week",
}
_MORE_DAYS = re.compile(rf"\b(?:{_DAY}|week\b|{_MONTH})")
_IN_FIGURES = re.compile(r"\b[0-9]{1,2}[/.][0-9]{1,2}\b(?! ?[wdhf])")
_FURTHEST = 366 * DAY


def names_a_month(words: str) -> bool:
    return re.search(_MONTH, words) is not None


def read_holiday(words: str, find_zone: FindZone, now: float) -> Holiday:
    if _IN_FIGURES.search(words):
        raise Refused("A date in figures can be read two ways. Name the month, as in 10-17 Jan.")
    for pattern, plainer in _PLAINER.items():
        words = re.sub(pattern, plainer, words)
    holiday = _read(words, find_zone, now)
    if holiday.end <= max(now, holiday.start):
        raise Refused("Those days are over, or end before they begin.")
    if holiday.end - max(now, holiday.start) > LONGEST_HOLIDAY:
        raise Refused(f"You can be away for up to {duration(LONGEST_HOLIDAY)} at a time.")
    if holiday.start > now + _FURTHEST:
        raise Refused("Days away can be set up to a year ahead.")
    return holiday


def _read(words: str, find_zone: FindZone, now: float) -> Holiday:
    if length := re.search(LENGTH, words):
        rest = time_words.leftover(re.sub(r"\b(?:the next|next|now)\b(?! [a-z])", "", without(length)))
        start = _read(rest, find_zone, now).start if rest and _ONE_DAY.match(rest) else now
        if rest and start == now:
            find_zone(rest)
        return Holiday(start, start + time_words.read_length(length[0]))
    found = _RANGE.match(words) or _UNTIL.match(words) or _WEEK.match(words) or _ONE_DAY.match(words)
    if not found:
        raise Refused(HELP)
    if _MORE_DAYS.search(without(found)):
        raise Refused("Give one stretch, by its first and last days, as in 10-17 Jan.")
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
    first, last = _range(found["first"], found["last"], today)
    return first, last + a_day


def _range(first: str, last: str, today: date) -> tuple[date, date]:
    """One end may leave the month to the other."""
    month = re.search(_MONTH, f"{first} {last}")
    if not month and re.fullmatch(_NUMBER, first):
        raise Refused("Name the month, as in 10-17 Jan.")
    if month:
        first, last = (f"{one} {month[0]}" if re.fullmatch(_NUMBER + _YEAR, one) else one for one in (first, last))
    if not re.search(_MONTH, first):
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
        named = re.search(_MONTH, words)
        month = named and _MONTHS.index(named[0][:3]) + 1
        number, *year = sorted(map(int, re.findall("[0-9]+", words)))
        if year and month:
            return date(year[0], month, number)
        days = (earliest + timedelta(ahead) for ahead in range(366))
        return next(day for day in days if day.day == number and month in (None, day.month))
    raise Refused("There is no such date.")
