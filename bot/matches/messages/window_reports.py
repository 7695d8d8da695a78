"""Tells each player, in one DM, what a run of windows did."""

from collections.abc import Sequence

from bot.display.message import Message
from bot.display.text.dice import dice_lines
from bot.display.text.perils import rescued
from bot.matches.messages import briefings, prompts
from bot.matches.messages.lessons import with_tips
from bot.matches.messages.thread_posts import with_dice_of
from bot.matches.model.meeting import Seat
from bot.matches.model.views import MatchView, Outgoing, Phase, Reader
from rules.basics.windows import Moment, Opening
from rules.orders.listing import Order
from rules.views.listing import Fact
from rules.views.view import View


def deadline_notice(view: View, rescues: list[Order]) -> str:
    notice = "The deadline passed, so the orders stood as written."
    if not rescues:
        return notice
    rocks = " and asteroids" if view.field.asteroids else ""
    return f"{notice} To steer clear of the table's edge{rocks} as best it could, {rescued(view, rescues)}."


def _windows_played(*phases: Phase) -> list[Moment]:
    return [moment for phase in phases for moment in phase.played]


def _is_opening(phases: Sequence[Phase]) -> bool:
    return Opening() in phases[0].occasions


def _is_mid_deployment(match: MatchView, phases: Sequence[Phase]) -> bool:
    return match.live and match.moment.window == "deploy" and not _is_opening(phases)


def _with_dice(match: MatchView, message: Message, *phases: Phase) -> Message:
    played = _windows_played(*phases)
    if not played or not any(dice_lines(phase.view, phase.facts) for phase in phases):
        return message
    return with_dice_of(match, message, played[0], played[-1])


def _prompt_with_dice(reader: Reader, phases: Sequence[Phase], fire: Sequence[Fact]) -> Message:
    """For a reader who has no posts to find them under."""
    match, message = reader.match, prompts.prompt(reader, fire)
    played = _windows_played(*phases)
    if reader.backlog and dice_lines(reader.view, reader.news):
        return with_dice_of(match, message, reader.backlog.since, played[-1] if played else match.moment)
    return _with_dice(match, message, *phases)


def prompted(match: MatchView, phases: Sequence[Phase]) -> list[Seat]:
    """Everyone was asked to deploy as it opened, so then only whoever has yet to answer gets the new picture."""
    return [seat for seat in (match.owing if _is_mid_deployment(match, phases) else match.players) if seat.takes_dms]


def dms(out: Outgoing, reader: Reader, phases: Sequence[Phase], fire: Sequence[Fact]) -> None:
    if _is_opening(phases) and reader.is_briefed:
        out.tell(reader.seat, briefings.briefing(reader))
    out.tell(reader.seat, _own_report(reader, phases, fire))


def caught_up(out: Outgoing, reader: Reader) -> None:
    """For a player whose run is over, in a window that was open already."""
    out.tell(reader.seat, _own_report(reader, (), ()))


def _own_report(reader: Reader, phases: Sequence[Phase], fire: Sequence[Fact]) -> Message:
    return prompts.prompt(reader, fire) if reader.match.has_thread else _prompt_with_dice(reader, phases, fire)


def practice(out: Outgoing, reader: Reader, phases: Sequence[Phase], fire: Sequence[Fact]) -> None:
    """The learner's own picture, wherever the battle was begun."""
    message = with_tips(reader.match, _prompt_with_dice(reader, phases, fire))
    if reader.match.has_thread:
        out.post(message)
    else:
        out.tell(reader.seat, message)
