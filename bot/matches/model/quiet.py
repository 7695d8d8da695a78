"""When one player is not to be troubled. It is a secret from every other."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Literal, NamedTuple

import msgspec

from bot.matches.model.schedule import Zone
from bot.runtime.durations import DAY, HOUR

LONGEST_HOURS = 12 * HOUR
MOST_DAYS_OFF = 5
LONGEST_HOLIDAY = 60 * DAY

Kind = Literal["holiday", "days", "hours"]


class Span(NamedTuple):
    kind: Kind
    start: float
    end: float


class Weekly(msgspec.Struct, frozen=True, omit_defaults=True):
    """A stretch of each of some days, in minutes since the day began. It may run on into the next."""

    zone: Zone
    weekdays: tuple[int, ...] = ()
    """Without any, every day."""
    start: int = 0
    end: int = 24 * 60

    def spans_near(self, kind: Kind, moment: float) -> Iterator[Span]:
        today = self.zone.date_at(moment)
        for day in (today - timedelta(1), today):
            if not self.weekdays or day.weekday() in self.weekdays:
                yield Span(kind, self.zone.moment(day, self.start), self.zone.moment(day, self.end))


class Holiday(msgspec.Struct, frozen=True):
    start: float
    end: float
    zone: Zone | None = None


class QuietTimes(msgspec.Struct, frozen=True, omit_defaults=True):
    hours: Weekly | None = None
    days: Weekly | None = None
    holiday: Holiday | None = None
    """It is kept when it is over, since it still excuses the silence."""

    @property
    def zone(self) -> Zone | None:
        """For whatever they next type without one."""
        return next((one.zone for one in (self.hours, self.days, self.holiday) if one), None)

    def spans_near(self, moment: float) -> Iterator[Span]:
        """Any that hold it or have lately ended are among them. The longest kinds come first."""
        if self.holiday:
            yield Span("holiday", self.holiday.start, self.holiday.end)
        if self.days:
            yield from self.days.spans_near("days", moment)
        if self.hours:
            yield from self.hours.spans_near("hours", moment)

    def span_at(self, moment: float) -> Span | None:
        return next((span for span in self.spans_near(moment) if span.start <= moment < span.end), None)

    def covers(self, due: float) -> bool:
        """A deadline at the moment that they go quiet is still theirs to meet."""
        return self.span_at(due - 1) is not None

    def free_from(self, moment: float, morning: float = 0) -> float:
        """The first time that is not quiet. Days away end at midnight, and `morning` is added to that."""
        while span := self.span_at(moment):
            is_last_day = span.kind != "hours" and not self._is_away(span.end)
            moment = span.end + (morning if is_last_day else 0)
        return moment

    def free_before(self, moment: float, margin: float) -> float:
        while span := self.span_at(moment):
            moment = span.start - margin
        return moment

    def _is_away(self, moment: float) -> bool:
        span = self.span_at(moment)
        return span is not None and span.kind != "hours"

    def silences(self, now: float, due: float | None) -> bool:
        """Whether a message can wait to be seen, with no deadline passing meanwhile."""
        free = self.free_from(now)
        return free > now and (due is None or free < due)


NO_QUIET_TIMES = QuietTimes()
QuietByUser = Mapping[int, QuietTimes]
"""Only those who have set any."""
