"""A deadline as one of the terms, and when it next falls."""

from bot.display.text.markup import day_and_time
from bot.display.text.words import duration
from bot.matches.model.choices import Deadline
from bot.matches.model.schedule import Schedule
from bot.runtime.durations import DAY


def notice_words(schedule: Schedule) -> str:
    notice = schedule.least_notice
    return f"{notice / DAY:g} days" if notice > 2 * DAY else duration(notice)


def time_allowed(deadline: Deadline) -> str:
    if schedule := deadline.schedule:
        return f"Due {'at ' if schedule.is_daily else ''}{schedule}, with at least {notice_words(schedule)} to answer"
    return f"{duration(deadline.seconds)} to answer each time" if deadline.seconds else "No deadlines"


def in_brief(deadline: Deadline) -> str:
    if schedule := deadline.schedule:
        return f"daily at {schedule}" if schedule.is_daily else str(schedule)
    return duration(deadline.seconds) if deadline.seconds else "none"


def next_due_lines(deadline: Deadline, now: float, due: float | None = None) -> list[str]:
    """From a window that is open and due then, or else from one that opens now. A day or less needs no dates."""
    if not deadline.schedule and (deadline.seconds or 0) <= DAY:
        return []
    first = due or deadline.due_from(now)
    times = f"{day_and_time(first)}, then {day_and_time(deadline.due_from(first))}"
    # It is said whether or not anyone has quiet times, which are secret.
    times += ", unless a player's `/quiet` moves that"
    return [f"Next due: {times}." if due else f"A battle begun now would be due {times}."]
