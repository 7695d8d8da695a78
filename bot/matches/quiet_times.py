"""Reads a player's quiet hours and days away, as people type them."""

import re
from functools import partial

from msgspec.structs import replace

from bot.display.text.words import duration
from bot.matches import holidays, time_words
from bot.matches.model.quiet import LONGEST_HOURS, MOST_DAYS_OFF, Kind, QuietTimes, Weekly
from bot.matches.model.schedule import WEEKEND, Zone
from bot.matches.time_words import DAY_NAME, MIDNIGHT, MONTH, THROUGH, TIME, TypedTime, without
from bot.matches.time_zones import OWN_ZONE, read_zone
from bot.runtime.durations import MINUTE
from bot.runtime.refusal import Refused

_LONGEST_TEXT = 100
_LONGEST_LIKELY = 16 * 60
_NONE = ("none", "off", "no", "never", "clear", "cancel", "reset", "remove", "delete", "no quiet hours")
_BACK = ("back", "i am back", "i'm back", "im back")
_HOURS_HELP = "Give quiet hours with their zone, such as 23:00-08:00 London or 11pm to 7am ET; or none."
_HOURS = re.compile(rf"(?<![\w:.-])({TIME})(?:{THROUGH}| and )({TIME})")
_A_TIME = re.compile(r"[0-9] ?[ap]\.?m\b|[0-9]:[0-9]|noon|midnight")
_PLAINER_HOURS = {
    r"(?<=[0-9]) (?:at night|in the (?:evening|afternoon))": "pm",
    r"(?<=[0-9]) in the morning": "am",
    r"\b(?:daily|nightly|overnight|(?:every|each) (?:day|night)|(?<!week )nights?)\b ?": "",
    r"\b(?:(?:i )?a?sleep(?:ing)?|after|before)\b ?": "",
    # The zone may follow the first time, or both.
    rf"^({TIME}) ([a-z]+)(?:{THROUGH})({TIME})(?: \2)?$": r"\1-\3 \2",
}
_LEAD = re.compile(r"^(?:(?:i am|i'?m|i'?ll be|i will be) )?(?:away|(?:on )?(?:holiday|vacation)|gone|out|off)\b ?")
_ONCE = re.compile(
    rf"[0-9]|\b(?:this|next|the|from|until|till?|back|today|tomorrow)\b|^(?:{DAY_NAME} )?(?:to|through|thru) "
)
_EACH_WEEK = re.compile(r"\b(?:every|each)\b|[a-z]days\b|ends\b")


def with_typed(times: QuietTimes, hours: str | None, away: str | None, now: float) -> QuietTimes:
    """Either may take its zone from the other, or from what is already set."""
    if hours:
        try:
            times = _with_hours(times, _words(hours))
        except _NoZone:
            if not away:
                raise
            return _with_hours(_with_away(times, _words(away), now), _words(hours))
    return _with_away(times, _words(away), now) if away else times


def cleared(times: QuietTimes, kind: Kind) -> QuietTimes:
    return replace(times, **{kind: None})


class _NoZone(Refused):
    pass


def _words(text: str) -> str:
    if len(text.strip()) > _LONGEST_TEXT:
        raise Refused(f"That is over {_LONGEST_TEXT} characters.")
    return time_words.plain_words(text)


def _zone(times: QuietTimes, offset: str, rest: str) -> Zone:
    name = time_words.leftover(f"{rest} {offset}")
    if name and not OWN_ZONE.fullmatch(name):
        return read_zone(name)
    if known := times.zone:
        return known
    raise _NoZone("That needs a zone, and Discord does not tell me yours. Add one at the end, such as London or ET.")


def _with_hours(times: QuietTimes, words: str) -> QuietTimes:
    if words in _NONE:
        return cleared(times, "hours")
    words = time_words.reworded(time_words.with_full_times(words), _PLAINER_HOURS)
    offset, rest = time_words.take_offset(words)
    found = _HOURS.search(rest)
    if not found or re.search(MONTH, rest):
        raise Refused(f'{_HOURS_HELP} Whole days go under "away".')
    days, rest = time_words.take_days(without(found))
    if _HOURS.search(rest):
        raise Refused("Quiet hours are one stretch a day.")
    start, length = _stretch(time_words.read_time(found[1]), time_words.read_time(found[2]))
    zone = _zone(times, offset, rest)
    return replace(times, hours=Weekly(zone, days if len(days) < 7 else (), start, start + length))


def _stretch(first: TypedTime, last: TypedTime) -> tuple[int, int]:
    """Its start and its length. An hour with no am or pm is whichever fits."""
    has_figures_only = not (first.half or last.half or first.is_bare or last.is_bare)
    is_24_hour = first.is_24_hour or last.is_24_hour or (has_figures_only and first.minutes < last.minutes)
    readings = [
        (start % MIDNIGHT, (end - start) % MIDNIGHT)
        for start in _readings(first, is_24_hour)
        for end in _readings(last, is_24_hour)
    ]
    likely = [one for one in readings if 0 < one[1] <= _LONGEST_LIKELY]
    if len(likely) > 1:
        raise Refused("Those hours could be day or night. Add am and pm, as in 11pm-7am.")
    if not likely or likely[0][1] * MINUTE > LONGEST_HOURS:
        raise Refused(f"Quiet hours last up to {duration(LONGEST_HOURS)} a day. Give when they begin, and then end.")
    return likely[0]


def _readings(time: TypedTime, is_24_hour: bool) -> list[int]:
    if time.half or time.minutes == MIDNIGHT or is_24_hour:
        return [time.minutes]
    return [time.minutes, time.minutes + MIDNIGHT // 2]


def _with_away(times: QuietTimes, words: str, now: float) -> QuietTimes:
    if words in _NONE:
        return cleared(cleared(times, "days"), "holiday")
    if words in _BACK:
        return cleared(times, "holiday")
    offset, words = time_words.take_offset(_LEAD.sub("", words))
    if _A_TIME.search(words):
        raise Refused(f'Days away are whole days, and times go under "hours". {holidays.HELP}')
    days, rest = time_words.take_days(words)
    if re.search(r"\b(?:other|second|alternate)\b", words):
        raise Refused("Days of the week are away every week. For one stretch, give its dates, as in 10-17 Jan.")
    if _EACH_WEEK.search(words) and days and re.search(MONTH, words):
        raise Refused("Set days of the week and dates one at a time. Both are kept.")
    is_weekly = _EACH_WEEK.search(words) or (len(days) > 1 and not _ONCE.search(words))
    if not days or not is_weekly or re.search("[0-9]", words):
        holiday = holidays.read_holiday(words.strip(), partial(_zone, times, offset), now)
        return replace(times, holiday=holiday)
    if len(days) > MOST_DAYS_OFF:
        raise Refused(f"You can be away up to {MOST_DAYS_OFF} days each week.")
    if not _EACH_WEEK.search(words) and days != WEEKEND:
        raise Refused("That could be once or each week. Begin it with this or every, as in every Mon-Wed.")
    return replace(times, days=Weekly(_zone(times, offset, re.sub(r"\bweek(?:ly)?\b", " ", rest)), days))
