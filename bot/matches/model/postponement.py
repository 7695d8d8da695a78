"""Moving a deadline out of players' quiet times, within a cap. Nothing here knows who has answered."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import msgspec

from bot.matches.model.quiet import Kind, QuietTimes, Span
from bot.matches.model.schedule import Schedule
from bot.runtime.durations import DAY, HOUR, MINUTE

FREE_DELAY = 12 * HOUR
"""Of one deadline, for all sides together. Any more comes out of a side's allowance."""
ALLOWANCE, LEAGUE_ALLOWANCE, REFIT_ALLOWANCE = 14 * DAY, 7 * DAY, 3 * DAY
MOST_MOVES = 3
"""How often one side's changes can move one window's deadline, since everyone is told each time."""

Cap = Literal["short", "spent", "moves", "other"]
"""Why a deadline stays in a player's quiet time."""

_TIME_TO_ANSWER: Mapping[Kind, float] = {"holiday": 12 * HOUR, "days": 12 * HOUR, "hours": 2 * HOUR}
_WHAT_TO_AVOID: tuple[Mapping[Kind, float], ...] = (
    _TIME_TO_ANSWER,
    {**_TIME_TO_ANSWER, "hours": 15 * MINUTE},
    {"holiday": 12 * HOUR, "days": 12 * HOUR},
    {"holiday": 12 * HOUR},
)
"""With the time that is left to answer after each. Where no time suits everyone, the next is tried."""
_GOES_ROUND: Mapping[Kind, float] = {"days": 7 * DAY, "hours": DAY}


class Delay(msgspec.Struct, frozen=True):
    side: str
    start: float
    end: float
    is_free: bool = False


class Party(NamedTuple):
    """Players who share an allowance."""

    times: Sequence[QuietTimes]
    left: float


class Postponement(msgspec.Struct, omit_defaults=True):
    """What quiet times have done to one battle."""

    delays: list[Delay] = []
    """Of the open window's deadline."""
    moves: dict[str, int] = {}
    spent: dict[str, float] = {}
    overran_until: float = 0
    """When a window that was kept open by a delay last closed."""
    reminders: dict[int, float | None] = {}
    """For those who are not reminded with everyone else; None once they have been."""
    warned: list[int] = []
    """Those who were told that the last deadline fell in their quiet time."""

    def left(self, side: str, allowance: float) -> float:
        return max(0.0, allowance - self.used(side, by=math.inf))

    def used(self, side: str, by: float) -> float:
        """Of its allowance, if the open window lasts until then."""
        own = (one for one in self.delays if one.side == side and not one.is_free and one.start < by)
        return self.spent.get(side, 0) + sum(min(by, one.end) - one.start for one in own)

    def free_left(self, due: float) -> float:
        """It builds up again only as fast as the clock runs, or short deadlines could each be put off by a night."""
        earned = (self.delays[0].start if self.delays else due) - self.overran_until
        return max(0.0, min(FREE_DELAY, earned) - sum(one.end - one.start for one in self.delays if one.is_free))

    def close_window(self, now: float) -> None:
        """Only the time that the battle really waited is spent."""
        for delay in self.delays:
            if delay.start < now:
                self.overran_until = min(now, delay.end)
                if not delay.is_free:
                    self.spent[delay.side] = self.spent.get(delay.side, 0) + self.overran_until - delay.start
        self.delays, self.moves, self.reminders = [], {}, {}


class Usage(NamedTuple):
    """Of a side's allowance."""

    so_far: float
    by_the_deadline: float


def delays_for(
    due: float, opened_at: float, parties: Mapping[str, Party], free: float = 0, schedule: Schedule | None = None
) -> list[Delay]:
    """One after another, so the last ends at the new deadline. That is one of the schedule's times if it can be."""
    if schedule and (delays := _Search(due, opened_at, parties, free, _TIME_TO_ANSWER).run_along(schedule)):
        return delays
    attempts = (_Search(due, opened_at, parties, free, to_avoid).run() for to_avoid in _WHAT_TO_AVOID)
    return next(delays for delays in attempts if delays is not None)


class _Search:
    def __init__(
        self, due: float, opened_at: float, parties: Mapping[str, Party], free: float, to_avoid: Mapping[Kind, float]
    ) -> None:
        self._due, self._opened_at, self._free, self._to_avoid = due, opened_at, free, to_avoid
        self._times = {side: party.times for side, party in parties.items()}
        self._left = {side: party.left for side, party in parties.items()}
        self._delays: list[Delay] = []
        self._since = dict.fromkeys(_GOES_ROUND, due)

    def run(self) -> list[Delay] | None:
        """None if the players' recurring times cover the clock between them."""
        while step := self._next_step():
            self._take(*step)
            if any(self._due - self._since[one] > round_trip for one, round_trip in _GOES_ROUND.items()):
                return None
        return self._delays

    def run_along(self, schedule: Schedule) -> list[Delay] | None:
        """None if its next free time is past the cap, or the same recurring times keep covering it."""
        while step := self._next_step():
            side, kind, earliest = step
            until = schedule.first_from(earliest)
            has_gone_round = kind in _GOES_ROUND and self._due - self._since[kind] >= _GOES_ROUND[kind]
            if has_gone_round or until > self._reach(side):
                return None
            self._take(side, kind, until)
        return self._delays

    def _next_step(self) -> tuple[str, Kind, float] | None:
        return min(self._steps(), default=None, key=lambda one: tuple(_TIME_TO_ANSWER).index(one[1]))

    def _take(self, side: str, kind: Kind, until: float) -> None:
        self._put_off(side, until)
        if kind == "holiday":
            self._since["days"] = until
        if kind != "hours":
            self._since["hours"] = until

    def _reach(self, side: str) -> float:
        return self._due + self._free + self._left[side]

    def _steps(self) -> Iterator[tuple[str, Kind, float]]:
        """Each way in which a side can have the deadline put off, and until when."""
        for side, players in self._times.items():
            reach = self._reach(side)
            for span in (span for times in players for span in times.spans_near(self._due)):
                # Part of a night is no use, but part of a holiday means fewer deadlines missed.
                is_of_use = reach > span.end or (span.kind == "holiday" and self._left[side] >= MINUTE)
                if self._is_in_the_way(span) and is_of_use and reach - self._due >= MINUTE:
                    yield side, span.kind, min(reach, span.end + self._to_avoid[span.kind])

    def _is_in_the_way(self, span: Span) -> bool:
        if span.kind not in self._to_avoid:
            return False
        # Whoever was quiet when the window opened has had no time yet.
        opened_in_it = span.start <= self._opened_at < span.end
        is_too_soon = opened_in_it and self._due < span.end + self._to_avoid[span.kind]
        return is_too_soon or span.start < self._due <= span.end

    def _put_off(self, side: str, until: float) -> None:
        free_until = min(until, self._due + self._free)
        if free_until > self._due:
            self._delays.append(Delay(side, self._due, free_until, is_free=True))
        if until > free_until:
            self._delays.append(Delay(side, free_until, until))
        self._free -= free_until - self._due
        self._left[side] -= until - free_until
        self._due = until
