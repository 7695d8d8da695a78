import msgspec

from bot.display.message import Layer
from rules.basics.windows import Moment


class LessonPage(msgspec.Struct, frozen=True, omit_defaults=True):
    """One screen of a tutorial. A window has one or more, and the last asks for its orders."""

    news: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    taps: tuple[str, ...] = ()
    without: tuple[Layer, ...] = ()
    teaches: tuple[str, ...] = ()
    """Its step, and the words and signs that it explains."""
    rolled_in: tuple[Moment, Moment] | None = None
    """The first and last windows of the news, if it has dice to show."""
