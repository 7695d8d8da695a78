"""Says back what was understood of a player's orders."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Message, Row
from bot.display.taps import PagePath
from bot.display.text import running_on
from bot.display.text.courses import standing_courses
from bot.display.text.echo import echo_lines
from bot.display.text.lines import Need, fitted
from bot.display.text.markup import escape, mention, small
from bot.display.text.outlook import if_ready, outlook
from bot.display.text.perils import hazard_line
from bot.display.text.reasons import worded
from bot.display.text.words import call, chance, some_of, with_names
from bot.display.text.written import quoted_in_words, sheet_in_words
from bot.matches.messages import lookups, order_offers, prompts
from bot.matches.messages.advice_buttons import advice_rows
from bot.matches.messages.order_offers import Offers
from bot.matches.model.incoming import HeldOrders
from bot.matches.model.meeting import Seat
from bot.matches.model.views import MatchView, Outgoing, Reader
from rules.advice.safety import Hazard
from rules.basics.reasons import Reason
from rules.basics.text import count, listed
from rules.mechanics.movement.helm import drive_risk
from rules.orders.diagnosis import is_a_wish
from rules.orders.families.courses import SetCourse
from rules.orders.families.gunnery import Hold
from rules.orders.families.moves import Move
from rules.orders.grammar import Readiness
from rules.orders.order import of_type
from rules.orders.sheet import Echo, SheetLine, write
from rules.views.view import View

DROPPED = "Dropped."
_FORECAST_ROOM = 400
_MOST_COURSES = 4
HoldReason = Literal["window closed", "out of order", "sheet changed", "ran on"]
_HOLD_REASONS: dict[HoldReason, str] = {
    "window closed": "That may have been written for a window that has closed",
    "out of order": "That reached me after a later message of yours",
    "sheet changed": "Your side's orders changed while that box was open",
    "ran on": "That was written before you had seen this window",
}


class LossWarning(NamedTuple):
    """Why a player has been left not ready."""

    hazards: list[Hazard]
    parting: list[str]
    """The ships whose orders give them up, or risk them in leaving."""
    wanted: Readiness


class OrdersRead(NamedTuple):
    seat: Seat
    echo: Echo
    changed: bool
    held_back: bool
    """A refusal has left the player not ready."""
    offers: Offers = Offers()
    undone: bool = False
    in_thread: bool = False
    """It was a tap there, by someone who may not read their DMs."""
    warning: LossWarning | None = None
    stopped: bool = False
    """It ended the player's run."""


class TapNews(NamedTuple):
    """What a tap did that its echo does not tell."""

    leaving: Sequence[str] = ()
    """The ships that it left making for their exit."""
    withdrawn: Sequence[SheetLine] = ()
    undone: bool = False
    warned: bool = False
    stopped: bool = False


def signalled(out: Outgoing, side: str, text: str) -> None:
    out.post(Message(f"{prompts.side_and_players(out.match, side)} signals: “{escape(text)}”", silent=True))
    out.reply("Your signal is in the thread." if out.match.has_thread else "This battle has no thread to signal in.")


def handed_over(out: Outgoing, reader: Reader, heir: int, ships: tuple[str, ...]) -> None:
    names = some_of([call(reader.view, ship) for ship in ships])
    out.reply(f"{mention(heir)} now commands {names}.")
    handed = f"{prompts.name(out.match)} · {mention(reader.user)} has handed you {names}."
    out.tell(out.match.seat_of(heir), Message(handed, prompts.buttons(out.match)))


def sheet_changed(out: Outgoing, reader: Reader, echo: Echo) -> None:
    head = f"{prompts.name(out.match)} · {mention(reader.user)} changed your side's orders:"
    # The writer's ships are not a teammate's `your ships`, and advice about them is the writer's to take.
    lines = echo_lines(replace(reader.view, commanded=None), replace(echo, refused=[]), cautions=False)
    shared = Message("\n".join([head, *lines]), silent=True)
    for mate in out.match.team(reader.view.viewer):
        if mate.user != reader.user and not mate.run:
            out.tell(mate, shared)


def stale_button(out: Outgoing, reader: Reader) -> None:
    stale = f"That button was for an earlier prompt, so it did nothing. Now: {prompts.task(reader)}."
    out.reply(Message("\n".join([stale, *prompts.running_words(reader)]), prompts.own_buttons(reader)))


def has_urgent_news(reader: Reader) -> bool:
    """Whether any of their private news may call for an order. An enemy's launch is the least that does."""
    return bool(prompts.private_news(reader, Need.OUTCOME - 1))


def news_first(out: Outgoing, reader: Reader, stopped: bool) -> None:
    """In answer to the thread's Ready."""
    lines = [*prompts.private_news(reader), *([running_on.STOPPED] if stopped else [])]
    lines.append("You are **not ready** yet, in case that changes your orders. If it does not, press **Ready**.")
    rows = [*advice_rows(reader.match, lines), *prompts.own_buttons(reader)]
    out.reply(Message("\n".join([*lines, _footer(reader)]), rows, prompts.map_for(reader)))


def _stop_lines(reader: Reader, stopped: bool) -> list[str]:
    """With what the player missed, where no DM can tell them."""
    if not stopped:
        return []
    has_no_prompt = reader.backlog and reader.seat and reader.seat.dm_closed
    return [running_on.STOPPED, *(prompts.private_news(reader) if has_no_prompt else [])]


def _offer(match: MatchView, held: HeldOrders, lines: Sequence[str], label: str) -> Message:
    answers: Row = [
        routes.UseHeld(held.token, match.id, match.moment).button(label, "primary"),
        routes.DropHeld(held.token).button("Drop them"),
    ]
    return Message("\n".join(filter(None, lines)), [answers])


def held_over(out: Outgoing, reader: Reader, held: HeldOrders, why: HoldReason, stopped: bool) -> None:
    now = f"{prompts.name(out.match)} is now at: {prompts.task(reader)}."
    lines = [*_stop_lines(reader, stopped), f"{_HOLD_REASONS[why]}, so it is **not applied**. {now}"]
    lines += order_offers.held_lines(reader, held.text, "If you use them:")
    out.reply(_offer(out.match, held, lines, "Use them now"))


def suggested(out: Outgoing, reader: Reader, held: HeldOrders | None, why: Reason) -> None:
    match, view = reader.match, reader.view
    reason = with_names(view, escape(worded(why)))
    if not held:
        out.reply(Message(f"{reason}\nThat needs no new order. Press **Ready**.", prompts.buttons(match)))
        return
    echo = write(view, reader.sheet, held.text)
    orders = [line.order for line in echo.accepted if line.window == view.window]
    ships = [view.ships[move.unit] for move in of_type(orders, Move) if view.window == "adjust"]
    risks = [f"{call(view, ship.id)} {chance(drive_risk(ship))}" for ship in ships if not ship.decoy]
    lines = [
        reason,
        *order_offers.held_lines(reader, held.text, "The computer suggests:"),
        fitted([if_ready(view, echo.sheet, lead="With these orders", echoed=orders)], _FORECAST_ROOM, ""),
        f"The risk that a mid-turn change fails and harms the drive: {some_of(risks)}." if risks else "",
        small("They count only if you use them."),
    ]
    draft = _offer(match, held, lines, "Use these orders")
    out.reply(replace(draft, picture=replace(prompts.map_for(reader), sheet=echo.sheet)))


def _taken_back(view: View, news: TapNews) -> list[str]:
    if news.undone:
        return [small("Your last change is undone.")]
    orders = {line.order for line in news.withdrawn}
    told = count(len(orders), "order") if len(orders) > 1 else quoted_in_words(view, news.withdrawn)
    return [small(f"Withdrawn: {told}.")] if told else []


def tapped(out: Outgoing, reader: Reader, echo: Echo, page: PagePath, news: TapNews) -> None:
    """The panel shows what a move will do, so it says only what else the tap did."""
    unready = ["You are **no longer ready**, since that may lose you a ship."] if news.warned else []
    told = [line for line in echo.accepted if line.order.is_standing or line.order.is_echoed]
    # One course for many ships takes only one line.
    courses = [line for line in told if isinstance(line.order, SetCourse)]
    brief = echo_lines(reader.view, replace(echo, accepted=courses or told[-2:]), cautions=False)
    if news.leaving:
        names = some_of([call(reader.view, unit) for unit in news.leaving])
        brief.append(f"Still making for the exit: {names}. To change that, pick the ship itself.")
    out.reply(
        lookups.panel(
            reader, page, [*_stop_lines(reader, news.stopped), *unready, *_taken_back(reader.view, news), *brief]
        )
    )


def stale_undo(out: Outgoing, reader: Reader, page: PagePath) -> None:
    out.reply(lookups.panel(reader, page, [small("Orders had changed since, so that did nothing.")]))


def stale_tap(out: Outgoing, reader: Reader) -> None:
    out.reply(lookups.stale_panel(reader))


def _readiness(reader: Reader, seat: Seat, readiness: Readiness) -> str:
    match = reader.match
    if readiness == "run on" and not seat.run:
        why = running_on.nothing_to_skip(reader.view, match.terms.is_tutorial)
        return f"{why}\n{_readiness(reader, seat, 'ready')}"
    if readiness == "unready":
        return "You are not ready; the window waits for you if it has anything for you to decide."
    running = "".join(prompts.running_words(reader))
    if mates := [mention(mate.user) for mate in match.owing if mate.side == seat.side]:
        return f"{running or 'Ready.'} Your side still waits for {listed(mates)}."
    if running:
        return running
    if readiness == "ready turn" and match.moment.window != "deploy":
        return (
            "Ready for the rest of the turn. You may be asked again if an early order is refused, "
            "or a ship of yours is lost or crippled."
        )
    return "Ready. Orders can still change until the window closes." if match.owing else "Ready."


def _loss_warning(reader: Reader, read: OrdersRead, warning: LossWarning, said: list[str]) -> Message:
    """`said` is the echo, which may have the same warnings in it."""
    match, view = reader.match, reader.view
    sheet, here = read.echo.sheet, (match.id, match.moment)
    dangers = [hazard_line(view, hazard) for hazard in warning.hazards]
    dangers += [outlook(view, sheet, ship)[0] for ship in warning.parting]
    lines = [line for line in said if line not in dangers] + dangers
    runs_on = warning.wanted == "run on" and reader.run_on_offer
    anyway = "Run on anyway" if runs_on else "Ready anyway"
    helm = " The helm then steers any ship in danger that has no move of yours." if runs_on and warning.hazards else ""
    lines.append(f"You are **not ready** yet. Change your orders, or press **{anyway}**.{helm}")
    answers: Row = [routes.OpenPanel(*here).button("Orders")]
    ready = routes.ReadyForTurn if warning.wanted == "ready turn" else routes.Ready
    answers.append((routes.RunOn if runs_on else ready)(*here).button(anyway, "danger"))
    rows = [*order_offers.offer_rows(reader, read.offers), *advice_rows(match, lines), answers]
    return Message("\n".join([*lines, _footer(reader)]), rows, prompts.map_for(reader))


def _footer(reader: Reader) -> str:
    return small(f"Battle {reader.match.id} · {prompts.task(reader)}")


def _undone(reader: Reader, echo: Echo) -> str:
    now = sheet_in_words(reader.view, echo.sheet, "Undone. Your orders are now:")
    if not now and (courses := list(standing_courses(reader.view, echo.sheet))[:_MOST_COURSES]):
        return f"Undone. You have added nothing in this window. Standing orders: {' '.join(courses)}"
    return now or "Undone. Your orders are now: none."


def echoed(out: Outgoing, reader: Reader, read: OrdersRead) -> None:
    match, view, seat, echo = reader.match, reader.view, read.seat, read.echo
    lines = order_offers.echo_with_offers(reader, echo, read.offers, can_keep=bool(match.owing))
    if read.in_thread:
        lines = [*prompts.private_news(reader), *lines]
    if read.undone:
        lines = [_undone(reader, echo)]
    lines += [line for line in _stop_lines(reader, read.stopped and not seat.run) if line not in lines]
    if read.warning:
        out.reply(_loss_warning(reader, read, read.warning, lines))
        return
    if read.held_back:
        lines.append("You are **not ready**, so that you can put that right.")
    elif echo.readiness:
        lines.append(_readiness(reader, seat, echo.readiness))
    elif seat.run:
        lines.append("You are still running on.")
    is_offered = any(refusal.example or refusal.choices for refusal in echo.refused) or read.offers.mendings
    if echo.refused and not (echo.accepted or is_offered or is_a_wish(echo.refused[0].reason)):
        lines.append(order_offers.hint(reader, echo.refused[0].unit))
    if reader.is_asked and read.changed:
        shown = [] if read.undone else echo.accepted
        told = [line.order for line in shown if line.window == view.window or isinstance(line.order, Hold)]
        forecast = if_ready(view, echo.sheet, echoed=told)
        unsaid = [one for one in forecast if not any(one.text in line for line in lines)]
        lines += [fitted([unsaid], _FORECAST_ROOM, "")] if unsaid else []
    if reader.is_asked and echo.accepted and not echo.refused:
        lines.append(small("Press Ready, or send `ready`, when you are done."))
    closing = not match.owing
    text = "\n".join([*(lines or ["Your sheet is empty."]), _footer(reader)])
    rows = [] if closing else [*order_offers.offer_rows(reader, read.offers), *advice_rows(match, lines)]
    rows += [] if closing or seat.is_ready(match.moment) else prompts.own_buttons(reader)
    if seat.run and not closing:
        rows.append([prompts.stop_button(match)])
    picture = prompts.map_for(reader) if read.changed and not closing else None
    out.reply(Message(text, rows, picture, silent=not echo.refused))
