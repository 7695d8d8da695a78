"""A time on the wall clock of some zone, and when it next comes round."""

from datetime import datetime, time, timedelta, timezone, tzinfo
from itertools import count
from zoneinfo import ZoneInfo

import msgspec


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
        hours, minutes = divmod(abs(self.offset), 60)
        offset = f"{'+' if self.offset > 0 else '-'}{hours}{f':{minutes:02}' if minutes else ''}" if self.offset else ""
        return f"{self.hour:02}:{self.minute:02} {self.zone.replace('_', ' ') or 'UTC' + offset}"
