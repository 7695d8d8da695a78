"""What is said of quiet hours and days away. Only their owner hears of them; others hear the due time."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import assert_never

from bot.display import routes
from bot.display.message import Message, Row
from bot.display.text.markup import day_and_time, small
from bot.display.text.words import duration
from bot.matches.messages import prompts
from bot.matches.model.clock import SHORT_DEADLINE
from bot.matches.model.meeting import Seat
from bot.matches.model.postponement import ALLOWANCE, FREE_DELAY, LEAGUE_ALLOWANCE, MOST_MOVES, Cap, Usage
from bot.matches.model.quiet import QuietTimes, Weekly
from bot.matches.model.schedule import days_name, time_name
from bot.matches.model.views import MatchView, Outgoing
from bot.runtime.durations import DAY, HOUR
from rules.basics.text import count

HINT = small("`/quiet` keeps deadlines and reminders out of your nights and days away.")
_HOW = (
    "You have no quiet hours or days away. Set them once, for all your battles:\n"
    "`/quiet hours:11pm-7am London`\n"
    "`/quiet away:weekends`, `away:10-17 Jan`, `away:until Monday` or `away:3 days`"
)
_PROMISE = (
    "A deadline that falls in these times moves to after them. I send no reminders then, and my DMs arrive silently. "
    "Opponents see only the due time."
)
_CAP = (
    f"In each battle, your side can hold up play for {duration(ALLOWANCE)} in all, or {duration(LEAGUE_ALLOWANCE)} in "
    "a league. After that, deadlines can fall in your quiet times. "
    f"The first {duration(FREE_DELAY)} of a delay do not count, so a night's sleep is usually free. "
    f"Deadlines under {duration(SHORT_DEADLINE)} never move."
)
_LONG_HOLIDAY = (
    "{} waits for you for only {}, so you may miss deadlines. After three, the computer stands in until you are "
    "back, but a league's battle is forfeited. `/battle pause` gives more time."
)


def hours_name(hours: Weekly) -> str:
    days = f"{days_name(hours.weekdays)} " if hours.weekdays else ""
    return f"{days}{time_name(hours.start)}-{time_name(hours.end % (24 * 60))} {hours.zone}"


def days_off_name(days: Weekly) -> str:
    return f"{days_name(days.weekdays)} {days.zone}"


def as_data(times: QuietTimes) -> dict[str, str]:
    """For their own file."""
    data = {"hours": hours_name(times.hours)} if times.hours else {}
    if times.days:
        data["away_each_week"] = days_off_name(times.days)
    if holiday := times.holiday:
        data["away_from"] = datetime.fromtimestamp(holiday.start, UTC).isoformat(timespec="minutes")
        data["back"] = datetime.fromtimestamp(holiday.end, UTC).isoformat(timespec="minutes")
    return data | ({"zone": str(times.zone)} if times.zone else {})


def replaced_lines(before: QuietTimes, after: QuietTimes, now: float) -> list[str]:
    old, new = before.holiday, after.holiday
    if not (old and new) or old.end <= now or (new.start < old.end and old.start < new.end):
        return []
    dates = f"from {day_and_time(old.start)} to {day_and_time(old.end)}"
    return [f"I keep one holiday at a time, so you are **no longer away** {dates}."]


def summary(times: QuietTimes, now: float, news: Sequence[str] = ()) -> Message:
    lines: list[str] = []
    buttons: Row = []
    if times.hours:
        lines.append(f"**Quiet hours:** {hours_name(times.hours)}")
        buttons.append(routes.ClearQuiet("hours").button("Clear hours"))
    if times.days:
        lines.append(f"**Away each week:** {days_off_name(times.days)}")
        buttons.append(routes.ClearQuiet("days").button("Clear days"))
    if (holiday := times.holiday) and holiday.end > now:
        has_begun = holiday.start <= now
        start = "now" if has_begun else day_and_time(holiday.start)
        lines.append(f"**Away:** from {start}, back {day_and_time(holiday.end)}")
        buttons.append(routes.ClearQuiet("holiday").button("I am back" if has_begun else "Clear dates"))
        length = holiday.end - max(now, holiday.start)
        if length > LEAGUE_ALLOWANCE + 2 * FREE_DELAY:
            which, most = ("A battle", ALLOWANCE) if length > ALLOWANCE else ("A league's battle", LEAGUE_ALLOWANCE)
            lines.append(_LONG_HOLIDAY.format(which, duration(most)))
    if not lines:
        return Message("\n".join([_HOW, _PROMISE, *news, small(_CAP)]))
    return Message("\n".join([*lines, *news, _PROMISE, small(_CAP)]), [buttons])


def _allowance(match: MatchView) -> str:
    return duration(LEAGUE_ALLOWANCE if match.league else ALLOWANCE)


def _why(match: MatchView, cap: Cap) -> str:
    match cap:
        case "short":
            return f"deadlines under {duration(SHORT_DEADLINE)} never move"
        case "spent":
            return f"your side has used its {_allowance(match)} in this battle"
        case "moves":
            return f"your side has already moved it {MOST_MOVES} times"
        case "other":
            return "it cannot move far enough to suit everyone"
        case _:
            assert_never(cap)


def _in_quiet_time(match: MatchView, cap: Cap) -> str:
    due = f"{prompts.name(match)} is due {day_and_time(match.clock.due or 0)}"
    return f"{due}, **in your quiet time**: {_why(match, cap)}. Answer before then, or try `/battle extend`."


def capped(out: Outgoing, seat: Seat, cap: Cap) -> None:
    out.tell(seat, Message(_in_quiet_time(out.match, cap), silent=True))


def moved(out: Outgoing) -> None:
    prompts.announce(out, f"the deadline has moved{prompts.due_words(out.match)}.", silent=True)


def _days_and_hours(seconds: float) -> str:
    days, hours = divmod(round(seconds / HOUR), round(DAY / HOUR))
    return " ".join(count(number, unit) for number, unit in ((days, "day"), (hours, "hour")) if number) or "none"


def _usage_words(match: MatchView, usage: Usage) -> str:
    so_far, by_then = map(_days_and_hours, usage)
    used = f"Your side has used {so_far} of its {_allowance(match)}."
    return used if so_far == by_then else f"{used} Waiting until then would make it {by_then}."


def as_it_stands(out: Outgoing, cap: Cap | None, usage: Usage, stays_moved: bool) -> None:
    """It `stays_moved` if their side had moved it, and this change has not."""
    match = out.match
    if cap:
        out.reply(_in_quiet_time(match, cap))
    elif match.clock.due and not match.clock.paused_at:
        parts = [f"{prompts.name(match)} is {'still ' * stays_moved}due {day_and_time(match.clock.due)}."]
        if stays_moved:
            parts.append("A due time never comes forward, but play goes on as soon as everyone has answered.")
        if stays_moved or usage.by_the_deadline:
            parts.append(_usage_words(match, usage))
        out.reply(" ".join(parts))


def foretold(out: Outgoing, due: float) -> None:
    out.reply(f"If {prompts.name(out.match)} began now, your times would move its deadline to {day_and_time(due)}.")
