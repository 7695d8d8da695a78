from datetime import datetime, time, timedelta, timezone, tzinfo
from itertools import count
from zoneinfo import ZoneInfo

import msgspec

from bot.runtime.durations import DAY, HOUR

IDLE_LOBBY = 7 * DAY
ABANDONED_AFTER = 14 * DAY
MISSES_BEFORE_CAPTAIN = 3
EXTENSIONS = 2
PAUSES = 1
OWN_PAUSE = 3 * DAY
AGREED_PAUSE = 14 * DAY
FAULT_RETRY = HOUR
LEAST_NOTICE = 12 * HOUR
"""Before a deadline that is a time of day."""


class Clock(msgspec.Struct, omit_defaults=True):
    opened_at: float = 0
    due: float | None = None
    remind_at: float | None = None
    reminded: bool = False
    paused_at: float | None = None
    paused_until: float | None = None
    paused_by: str | None = None
    faulted: bool = False
    credited_to: float = 0
    """The end of the last outage whose time was given back."""
    extensions: dict[str, int] = {}
    pauses: dict[str, int] = {}
    paused_by_organiser: bool = False

    def put_off(self, seconds: float) -> None:
        self.due = self.due and self.due + seconds
        self.remind_at = self.remind_at and self.remind_at + seconds

    def pause(self, now: float, length: float, by: str | None = None) -> None:
        self.paused_at = self.paused_at or now
        self.paused_until = now + length
        self.paused_by, self.paused_by_organiser = by, False


class TimeOfDay(msgspec.Struct, frozen=True, omit_defaults=True):
    hour: int
    minute: int = 0
    zone: str = ""
    """A key of the tz database; without one, `offset` holds all year."""
    offset: int = 0
    """Minutes ahead of UTC."""

    def first_from(self, earliest: float) -> float:
        """A time that daylight saving repeats counts the first time, and one that it skips comes an hour later."""
        zone: tzinfo = ZoneInfo(self.zone) if self.zone else timezone(timedelta(minutes=self.offset))
        today, wall = datetime.fromtimestamp(earliest, zone).date(), time(self.hour, self.minute)
        # From yesterday, whose time may have been skipped into today.
        times = (datetime.combine(today + timedelta(days), wall, zone).timestamp() for days in count(-1))
        return next(one for one in times if one >= earliest)

    def __str__(self) -> str:
        zone = self.zone.replace("_", " ") or "UTC"
        if self.offset and not self.zone:
            hours, minutes = divmod(abs(self.offset), 60)
            zone += f"{'+' if self.offset > 0 else '-'}{hours}:{minutes:02}".removesuffix(":00")
        return f"{self.hour:02}:{self.minute:02} {zone}"
