import msgspec

from bot.runtime.durations import DAY, HOUR, MINUTE

IDLE_LOBBY = 7 * DAY
ABANDONED_AFTER = 14 * DAY
MISSES_BEFORE_CAPTAIN = 3
EXTENSIONS = 2
PAUSES = 1
OWN_PAUSE = 3 * DAY
AGREED_PAUSE = 14 * DAY
FAULT_RETRY = HOUR
SHORT_DEADLINE = HOUR
"""A battle whose deadline is under this is played live."""
UNCHECKED_DEADLINE = DAY
"""It stands in for a short one during a ready check, so that nobody can stop a battle by staying away."""
LONG_BREAK = 5 * MINUTE
"""After a longer pause or outage, live players may have left."""
WRITING_TIME = 90
"""How long someone who was cut off may go on writing, where Discord does not say when they began."""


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
    cut_off_at: float | None = None
    """When a deadline last closed a window."""

    def put_off(self, seconds: float) -> None:
        self.due = self.due and self.due + seconds
        self.remind_at = self.remind_at and self.remind_at + seconds

    def pause(self, now: float, length: float, by: str | None = None) -> None:
        self.paused_at = self.paused_at or now
        self.paused_until = now + length
        self.paused_by, self.paused_by_organiser = by, False
