"""Tells everyone what a run of windows did: the thread one move and its fire at a time, and each player in one DM."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Message, Row
from bot.display.text.briefing import lull
from bot.display.text.dice import dice_lines
from bot.display.text.lines import Line, Weight, fitted
from bot.display.text.markup import mention, small
from bot.display.text.perils import rescued
from bot.display.text.rule_sets import turn_words
from bot.display.text.story import story
from bot.display.text.words import time_words
from bot.matches.messages import briefings, prompts, table
from bot.matches.messages.lessons import with_tips
from bot.matches.model.meeting import Seat
from bot.matches.model.views import MatchView, Outgoing, Phase, Reader
from rules.basics.windows import MOVING, Concession, Moment, Opening
from rules.orders.listing import Order
from rules.views.listing import Fact
from rules.views.view import View

_POST_ROOM, _CARD_ROOM = 1800, 400


def deadline_notice(view: View, rescues: list[Order]) -> str:
    notice = "The deadline passed, so the orders stood as written."
    if not rescues:
        return notice
    rocks = " and asteroids" if view.field.asteroids else ""
    return f"{notice} To steer clear of the table's edge{rocks} as best it could, {rescued(view, rescues)}."


def _windows_played(*phases: Phase) -> list[Moment]:
    return [one for phase in phases for one in phase.occasions if isinstance(one, Moment) and one.window != "deploy"]


def _title(phase: Phase) -> str:
    if played := _windows_played(phase):
        last, rules = played[-1], phase.view.field.rules
        if played[0].turn < last.turn:
            return f"Turns {played[0].turn} to {last.turn}"
        if sum(one.window in MOVING for one in played) > 1:
            return f"Turn {last.turn}"
        # A repair window is told with the fire before it.
        window = rules.fire_windows[-1] if last.window == "repair" and len(played) > 1 else last.window
        return turn_words(rules).titles[window].format(turn=last.turn)
    if phase.view.result:
        return "The end"
    if isinstance(phase.occasions[0], Concession):
        return "A side withdraws"
    return "Deployment" if phase.view.deploying else "All are placed"


def _is_opening(phases: Sequence[Phase]) -> bool:
    return Opening() in phases[0].occasions


def _is_mid_deployment(match: MatchView, phases: Sequence[Phase]) -> bool:
    return match.live and match.moment.window == "deploy" and not _is_opening(phases)


def _with_dice(match: MatchView, message: Message, *phases: Phase) -> Message:
    played = _windows_played(*phases)
    if not played or not any(dice_lines(phase.view, phase.facts) for phase in phases):
        return message
    return _with_dice_of(match, message, played[0], played[-1])


def _with_dice_of(match: MatchView, message: Message, first: Moment, last: Moment) -> Message:
    *rows, last_row = message.rows or [[]]
    return replace(message, rows=[*rows, [*last_row, routes.ShowDice(match.id, first, last).button("Dice")]])


def _prompt_with_dice(reader: Reader, phases: Sequence[Phase], fire: Sequence[Fact]) -> Message:
    """For a reader who has no posts to find them under."""
    match, message = reader.match, prompts.prompt(reader, fire)
    played = _windows_played(*phases)
    if reader.backlog and dice_lines(reader.view, reader.news):
        return _with_dice_of(match, message, reader.backlog.since, played[-1] if played else match.moment)
    return _with_dice(match, message, *phases)


def posts(out: Outgoing, phases: Sequence[Phase]) -> None:
    match = out.match
    needed_there = any(seat.dm_closed for seat in match.owing)
    if not _is_mid_deployment(match, phases) or needed_there or story(phases[-1].view, match.news):
        for phase in phases:
            _post(out, phase, last=phase is phases[-1])


def _post(out: Outgoing, phase: Phase, last: bool) -> None:
    match, view, title = out.match, phase.view, _title(phase)
    picture = prompts.map_of(match, view, title, phase.since_moving)
    if phase.is_a_run:
        picture = replace(picture, trail_from=next(iter(_windows_played(phase)), None))
    told = story(view, phase.facts)
    sides, *hidden = prompts.post_heading(match, phase.scores)
    head = "\n".join([f"**{title}** · {sides}", *hidden])
    lines = [Line(head, Weight.ALWAYS), *(told or [Line(lull(view))])]
    pinged: tuple[int, ...] = ()
    if last and match.live:
        # By the public picture, not by who is ready: that stays private until the first reminder.
        asked = (seat for seat in match.players if seat.side in match.awaited and not seat.run)
        pinged = tuple(seat.user for seat in asked if seat.dm_closed)
        whose = " This map is what everyone knows." if view.field.has_fog else ""
        now = small(f"Next: {time_words(view)}{prompts.due_words(match)}.{whose}")
        lines.append(Line(" ".join([now, *map(mention, pinged)]), Weight.ALWAYS))
    only_table: list[Row] = [[table.button(match, view.moment)]]
    rows = prompts.buttons(match, "thread") if last and match.live else only_table
    text = fitted([lines], _POST_ROOM, small("Dice has the rest."))
    out.post(_with_dice(match, Message(text, rows, picture, silent=not pinged, mentions=pinged), phase))
    if not match.venue:
        return
    summary = [
        Line(f"{prompts.name(match)} · {title.lower()}", Weight.ALWAYS),
        *told,
        Line(small(f"Follow it in <#{match.venue.thread}>"), Weight.ALWAYS),
    ]
    if match.terms.channel_reports and _windows_played(phase):
        out.post_outside(Message(fitted([summary], _POST_ROOM, ""), picture=picture, silent=True))
    # A league's standings link to its battles, and must not be pushed out of sight.
    if last and match.live and not match.league:
        out.post_outside(Message(fitted([summary], _CARD_ROOM, ""), picture=picture, silent=True), "card")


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
