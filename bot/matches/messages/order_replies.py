"""Says back what was understood of a player's orders."""

from typing import assert_never

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Message, Row
from bot.display.text import briefing
from bot.display.text.echo import echo_lines
from bot.display.text.lines import fitted
from bot.display.text.markup import code, escape, mention, plain, small
from bot.display.text.outlook import hazard_line, outlook
from bot.display.text.reasons import worded
from bot.display.text.words import call, chance, some_of
from bot.matches.messages import briefings, lookups, prompts
from bot.matches.messages.outgoing import Outgoing
from bot.matches.messages.running_score import side_and_players
from bot.matches.model import happenings as h
from bot.matches.model.meeting import Seat
from bot.matches.model.views import MatchView, Reader
from rules.basics.text import listed
from rules.mechanics.movement.helm import drive_risk
from rules.orders.families.moves import Move
from rules.orders.grammar import Readiness
from rules.orders.order import of_type
from rules.orders.sheet import Echo, as_text, write
from rules.views.view import View

DROPPED = "Dropped."
_FORECAST_ROOM = 400
_HOLD_REASONS: dict[h.HoldReason, str] = {
    "window closed": "That was written for a window that has closed",
    "out of order": "That reached me after a later message of yours",
    "sheet changed": "Your side's orders changed while that box was open",
}


def tell(out: Outgoing, reader: Reader, happening: h.OrderHappening) -> None:
    match, view, seat = reader.match, reader.view, happening.seat
    match happening:
        case h.OrdersRead():
            out.reply(_echo(reader, happening))
        case h.Tapped():
            out.reply(_tapped(reader, happening))
        case h.SheetChanged(_, echo):
            head = f"{prompts.name(match)} · {mention(seat.user)} changed your side's orders:"
            shared = Message("\n".join([head, *echo_lines(view, replace(echo, refused=[]))]), silent=True)
            for mate in match.team(seat.side):
                if mate.user != seat.user:
                    out.tell(mate, shared)
        case h.OrdersHeld(_, held, why):
            now = f"{prompts.name(match)} is now at: {prompts.task(view)}."
            out.reply(_offer(match, held, f"{_HOLD_REASONS[why]}, so it is **not applied**. {now}", "Use them now"))
        case h.Suggested(_, suggested, reason):
            out.reply(_suggestion(reader, suggested, escape(worded(reason))))
        case h.HandedOver(_, heir, ships):
            names = some_of([call(view, ship) for ship in ships])
            out.reply(f"{mention(heir)} now commands {names}.")
            handed = f"{prompts.name(match)} · {mention(seat.user)} has handed you {names}."
            out.tell(match.seat_of(heir), Message(handed, prompts.buttons(match)))
        case h.Signalled(_, text):
            out.post(Message(f"{side_and_players(match, seat.side)} signals: “{escape(text)}”", silent=True))
            out.reply(
                "Your signal is in the thread." if match.has_thread else "This battle has no thread to signal in."
            )
        case h.Enquired(_, about):
            answers = {"status": lookups.status, "picture": prompts.picture, "briefing": briefings.briefing}
            out.reply(answers[about](reader))
        case h.ButtonWasStale():
            stale = f"That button was for an earlier window, so it did nothing. Now: {prompts.task(view)}."
            out.reply(Message(stale, prompts.buttons(match)))
        case _:
            assert_never(happening)


def _offer(match: MatchView, held: h.HeldOrders, lead: str, label: str) -> Message:
    answers: Row = [
        routes.UseHeld(held.token, match.id, match.moment).button(label, "primary"),
        routes.DropHeld(held.token).button("Drop them"),
    ]
    return Message(f"{lead}\n{code(prompts.in_one_line(held.text), 1500)}", [answers])


def _suggestion(reader: Reader, held: h.HeldOrders | None, reason: str) -> Message:
    match, view = reader.match, reader.view
    if not held:
        return Message(f"{reason}\nThat needs no new order. Press **Ready**.", prompts.buttons(match))
    echo = write(view, reader.sheet, held.text)
    changing = of_type([line.order for line in echo.accepted], Move) if view.window == "adjust" else []
    risks = [
        f"{call(view, one.unit)} {chance(drive_risk(view.ships[one.unit]))}"
        for one in changing
        if not view.ships[one.unit].decoy
    ]
    lines = [
        reason,
        fitted([briefing.if_ready(view, echo.sheet, lead="With these orders")], _FORECAST_ROOM, ""),
        f"The risk that a mid-turn change fails and harms the drive: {some_of(risks)}." if risks else "",
        "The computer suggests them. They count only if you use them.",
    ]
    draft = _offer(match, held, "\n".join(filter(None, lines)), "Use these orders")
    return replace(draft, picture=replace(prompts.map_for(reader), sheet=echo.sheet))


def _tapped(reader: Reader, tap: h.Tapped) -> Message:
    if not tap.echo:
        return lookups.stale_panel(reader)
    unready = ["You are **no longer ready**, since that may lose you a ship."] if tap.warning else []
    return lookups.panel(reader, tap.page, [*unready, *_brief_echo(reader.view, tap.echo)])


def _brief_echo(view: View, echo: Echo) -> list[str]:
    """The panel shows what a move will do, so it says only what else the tap did."""
    told = [line for line in echo.accepted if line.order.is_standing or line.order.is_echoed]
    return echo_lines(view, replace(echo, accepted=told[-2:]), cautions=False)


def _readiness(match: MatchView, seat: Seat, readiness: Readiness) -> str:
    if readiness == "unready":
        return "You are not ready; the window waits for you if it has anything for you to decide."
    if mates := [mention(mate.user) for mate in match.owing if mate.side == seat.side]:
        return f"Ready. Your side still waits for {listed(mates)}."
    if readiness == "ready turn" and match.moment.window != "deploy":
        return (
            "Ready for the rest of the turn. You may be asked again if an early order is refused, "
            "or a ship of yours is badly hit."
        )
    return "Ready. Orders can still change until the window closes." if match.owing else "Ready."


def _loss_warning(reader: Reader, read: h.OrdersRead, warning: h.LossWarning, said: list[str]) -> Message:
    """`said` is the echo, which may have the same warnings in it."""
    match, view = reader.match, reader.view
    sheet, here = read.echo.sheet, (match.id, match.moment)
    dangers = [hazard_line(view, hazard) for hazard in warning.hazards]
    dangers += [outlook(view, sheet, ship)[0] for ship in warning.parting]
    lines = [line for line in said if line not in dangers] + dangers
    lines.append("You are **not ready** yet. Change your orders, or press **Ready anyway**.")
    answers: Row = []
    if read.held:
        first, *others = (hazard.ship for hazard in warning.hazards if hazard.way_out)
        label = f"Steer {'them' if others else plain(call(view, first))} as advised"
        answers.append(routes.UseHeld(read.held.token, *here).button(label, "primary"))
    answers.append(routes.OpenPanel(*here).button("Orders"))
    ready = routes.ReadyForTurn(*here) if warning.whole_turn else routes.Ready(*here)
    answers.append(ready.button("Ready anyway", "danger"))
    return Message("\n".join([*lines, _footer(match, view)]), [answers], prompts.map_for(reader))


def _footer(match: MatchView, view: View) -> str:
    return small(f"Battle {match.id} · {prompts.task(view)}")


def _echo(reader: Reader, read: h.OrdersRead) -> Message:
    match, view, seat, echo = reader.match, reader.view, read.seat, read.echo
    unprompted = [replace(refusal, example="") for refusal in echo.refused] if read.held else echo.refused
    lines = echo_lines(view, replace(echo, refused=unprompted))
    if read.in_thread:
        lines = [*prompts.private_news(reader), *lines]
    if read.undone:
        now = prompts.in_one_line(as_text(view, echo.sheet))
        lines = [f"Undone. Your orders are now: {code(now, 600) if now else 'none'}."]
    if read.warning:
        return _loss_warning(reader, read, read.warning, lines)
    if read.held_back:
        lines.append("You are **not ready**, so that you can put that right.")
    elif echo.readiness:
        lines.append(_readiness(match, seat, echo.readiness))
    offer: list[Row] = []
    if read.held:
        lines.append(f"Did you mean {code(prompts.in_one_line(read.held.text), 600)}?")
        offer.append([routes.UseHeld(read.held.token, match.id, match.moment).button("Yes, I meant that", "primary")])
    elif echo.refused and not echo.accepted and not echo.readiness:
        lines.append(small("`/help` shows how to write orders."))
    if reader.is_asked and read.changed:
        unsaid = [one for one in briefing.if_ready(view, echo.sheet) if not any(one.text in line for line in lines)]
        lines.append(fitted([unsaid], _FORECAST_ROOM, ""))
    if reader.is_asked and echo.accepted and not echo.refused:
        lines.append(small("Press Ready, or send `ready`, when you are done."))
    closing = not match.owing
    return Message(
        "\n".join([*(lines or ["Your sheet is empty."]), _footer(match, view)]),
        offer + ([] if closing or seat.is_ready(match.moment) else prompts.buttons(match)),
        prompts.map_for(reader) if read.changed and not closing else None,
        silent=not echo.refused,
    )
