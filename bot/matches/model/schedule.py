"""Times on people's own clocks and calendars."""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta, timezone
from itertools import count, pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

import msgspec

from bot.runtime.durations import DAY, MINUTE
from rules.basics.text import listed

DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WEEKDAYS, WEEKEND = (0, 1, 2, 3, 4), (5, 6)


class Zone(NamedTuple):
    key: str = ""
    """Of the tz database; without one, `offset` holds all year."""
    offset: int = 0
    """Minutes ahead of UTC."""

    @property
    def _info(self) -> ZoneInfo | timezone:
        return ZoneInfo(self.key) if self.key else timezone(timedelta(minutes=self.offset))

    def date_at(self, moment: float) -> date:
        return datetime.fromtimestamp(moment, self._info).date()

    def moment(self, day: date, minutes: int = 0) -> float:
        """A time that daylight saving repeats counts the first time, and one that it skips comes an hour later."""
        midnight = datetime.combine(day, time(), self._info)
        return (midnight + timedelta(seconds=minutes * MINUTE)).timestamp()

    def __str__(self) -> str:
        if self.key or not self.offset:
            return self.key.replace("_", " ") or "UTC"
        hours, minutes = divmod(abs(self.offset), 60)
        return f"UTC{'+' if self.offset > 0 else '-'}{hours}:{minutes:02}".removesuffix(":00")


def time_name(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def days_name(days: Collection[int]) -> str:
    groups = {frozenset(WEEKDAYS): "weekdays", frozenset(WEEKEND): "weekends"}
    return groups.get(frozenset(days)) or listed([f"{DAY_NAMES[day]}s" for day in sorted(days)])


class Schedule(msgspec.Struct, frozen=True, omit_defaults=True):
    """A deadline that is a time of day."""

    hour: int
    minute: int = 0
    zone: str = ""
    offset: int = 0
    weekdays: tuple[int, ...] = ()
    """In order, with Monday as 0. Without any, it may fall on every day."""
    every: int = 1
    """So many days or, where it has one weekday, weeks."""

    @property
    def _gaps(self) -> list[int]:
        """The days from each time that it may fall to the next."""
        if not self.weekdays:
            return [1]
        return [later - earlier for earlier, later in pairwise((*self.weekdays, self.weekdays[0] + 7))]

    @property
    def is_daily(self) -> bool:
        return not self.weekdays and self.every == 1

    @property
    def usual_length(self) -> int:
        """Of a window, in whole days' seconds."""
        return round(self.every * sum(self._gaps) / len(self._gaps)) * DAY

    @property
    def least_notice(self) -> float:
        """Half a gap short of its period, so that an early or late start does not throw it off its beat."""
        return (self.every - 0.5) * min(self._gaps) * DAY

    def first_from(self, earliest: float) -> float:
        zone = Zone(self.zone, self.offset)
        today = zone.date_at(earliest)
        # From yesterday, whose time may have been skipped into today.
        days = (today + timedelta(ahead) for ahead in count(-1))
        allowed = (day for day in days if not self.weekdays or day.weekday() in self.weekdays)
        times = (zone.moment(day, self.hour * 60 + self.minute) for day in allowed)
        return next(one for one in times if one >= earliest)

    def __str__(self) -> str:
        at = f"{time_name(self.hour * 60 + self.minute)} {Zone(self.zone, self.offset)}"
        if self.is_daily:
            return at
        if not self.weekdays:
            return f"every {self.every} days at {at}"
        weeks = f"every {self.every} weeks on " if self.every > 1 else ""
        return f"{weeks}{days_name(self.weekdays)} at {at}"
