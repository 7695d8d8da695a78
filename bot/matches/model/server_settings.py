"""What a server's managers have set."""

import msgspec

from bot.matches.model.time_of_day import TimeOfDay
from bot.runtime.durations import DAY
from rules.basics.pace import Pace


class ServerSettings(msgspec.Struct):
    channels: list[int] = []
    """Where battles may start; anywhere, if none is listed."""
    deadline: int | None = DAY
    channel_reports: bool = False
    daily: TimeOfDay | None = None
    pace: Pace = "half"
