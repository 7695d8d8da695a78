"""A connection can be dead for a minute before anyone knows, with orders waiting at its other end."""

from bot.matches.actions.advance import advance
from bot.matches.model.change import Change


class NotYetHeard(Exception):
    """The deadline has passed, but nothing has come from Discord since."""


def advance_if_heard(change: Change, heard_at: float) -> None:
    match, due = change.match, change.match.clock.due
    if match.live and match.owing and due and heard_at < due <= change.now:
        raise NotYetHeard
    advance(change)
