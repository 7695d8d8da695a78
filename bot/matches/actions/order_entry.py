"""Taking a player's orders, and saying back what was understood."""

import secrets

from msgspec.structs import replace
from sqlalchemy import Executable, insert

from bot.display.message import Button, Message, Row, route
from bot.display.panel.choices import message_for
from bot.display.text.echo import echo_lines
from bot.display.text.markup import code, mention, small
from bot.display.text.words import side_name
from bot.matches.messages import prompts
from bot.matches.model.change import Change
from bot.matches.model.match import Match, Seat
from bot.storage.schema import held
from rules.basics.errors import InputError
from rules.basics.text import fold, listed
from rules.captain.commanders import captain
from rules.orders import grammar
from rules.orders.sheet import Echo, write
from rules.views.view import View

TYPING_TIME = 8
"""A message that comes this soon after a window opens was begun before it."""
TYPING_TIME_AFTER_A_DEADLINE = 90
SECOND_THOUGHTS = 4
"""The same for whoever closed the last window: a double send, or a correction on its heels."""
_ECHOED_IN_PANEL = 4


def heard_from(change: Change, seat: Seat) -> None:
    if seat.away:
        change.post(Message(f"{mention(seat.user)} is back in command of {side_name(seat.side)}.", silent=True))
    seat.asked_at, seat.misses, seat.away, seat.abandoned = None, 0, False, False
    # Playing on withdraws any offer of the seat.
    seat.heir = None


def written_too_soon(match: Match, seat: Seat, written_at: float, shown_at: float) -> bool:
    """Whether the player can hardly have seen that the window had changed."""
    opened_at = match.clock.opened_at
    if match.moment.startswith("deploy"):
        return False
    if written_at < opened_at or seat.acted_in == match.moment:
        return written_at < opened_at
    if seat.cut_off_in == match.moment:
        return written_at < shown_at + TYPING_TIME_AFTER_A_DEADLINE
    return opened_at < written_at < shown_at + (SECOND_THOUGHTS if match.closer == seat.user else TYPING_TIME)


def keep(user: int, text: str, now: float) -> tuple[str, Executable]:
    """A token for the text, and the statement that stores it."""
    token = secrets.token_hex(6)
    return token, insert(held).values(token=token, user_id=user, text=text.replace("\0", ""), created_at=now)


def offer(change: Change, user: int, text: str, lead: str, label: str = "Use them now") -> Message:
    """Holds the text until the player confirms it for the window that is open now."""
    match = change.match
    token, statement = keep(user, text, change.now)
    change.statements.append(statement)
    answers: Row = [
        Button(label, route("use", token, match.id, match.moment), "primary"),
        Button("Drop them", route("drop", token)),
    ]
    return Message(f"{lead}\n{code('; '.join(text.splitlines()), 1500)}", [answers])


def hold(change: Change, user: int, text: str, why: str = "That was written for a window that has closed") -> Message:
    match = change.match
    view = match.begun().view(match.commander(user).side)
    grammar.check_length(text)
    lead = f"{why}, so it is **not applied**. {prompts.name(match)} is now at: {prompts.task(view)}."
    return offer(change, user, text, lead)


def suggest(change: Change, user: int) -> Message:
    match = change.match
    seat, battle = match.commander(user), match.begun()
    view = battle.view(seat.side)
    if not (text := captain(view)):
        return Message("The captain would give no order here. Press **Ready**.", prompts.buttons(match))
    draft = offer(change, user, text, "The captain suggests this. It counts only if you use it.", "Use these orders")
    sheet = write(view, battle.sheet(seat.side), text).sheet
    return replace(draft, picture=replace(prompts.map_of(match, view), sheet=sheet))


def _write(change: Change, seat: Seat, view: View, text: str, whole: bool = False) -> tuple[Echo, bool]:
    """The echo, and whether the sheet changed. Teammates see each other's changes."""
    match, battle = change.match, change.match.begun()
    before = battle.sheet(seat.side)
    echo = battle.write(seat.side, text, whole=whole)
    heard_from(change, seat)
    seat.acted_in = match.moment
    if echo.sheet == before:
        return echo, False
    match.sheet_versions[seat.side] = match.sheet_versions.get(seat.side, 0) + 1
    if len(match.team(seat.side)) > 1:
        head = f"{prompts.name(match)} · {mention(seat.user)} changed your side's orders:"
        shared = echo_lines(view, replace(echo, refused=[]))
        change.tell_team(seat.side, Message("\n".join([head, *shared]), silent=True), but=seat.user)
    return echo, True


def tap(change: Change, user: int, value: str) -> str:
    """Takes a choice from the panel, and gives the echo for the panel to show."""
    seat, battle = change.match.commander(user), change.match.begun()
    view = battle.view(seat.side)
    echo, _ = _write(change, seat, view, message_for(view, battle.sheet(seat.side), value))
    unechoed = len(echo.accepted) - _ECHOED_IN_PANEL
    lines = echo_lines(view, replace(echo, accepted=echo.accepted[-_ECHOED_IN_PANEL:], replaced=[]))
    return "\n".join(lines + [small(f"And {unechoed} more.")] * (unechoed > 0))


def give(change: Change, user: int, text: str, *, whole: bool = False) -> Message:
    match = change.match
    seat, battle = match.commander(user), match.begun()
    if fold(text).strip("/.!") == "suggest":
        return suggest(change, user)
    view = battle.view(seat.side)
    echo, changed = _write(change, seat, view, text, whole)
    lines = echo_lines(view, echo)
    # A failed order takes back an earlier `ready`; a stray "thanks" does not.
    if echo.refused and (echo.readiness or (match.is_ready(seat) and any(one.unit for one in echo.refused))):
        _set_readiness(match, seat, "unready")
        lines.append("You are **not ready**, so that you can put that right.")
    elif echo.readiness:
        lines.append(_set_readiness(match, seat, echo.readiness))
    if echo.refused and not echo.accepted and not echo.readiness:
        lines.append(small("`/help` shows how to write orders."))
    if not lines:
        if not whole:
            raise InputError("That holds no orders. /help shows how to write them.")
        lines = ["Your sheet is empty."]
    if not match.is_ready(seat) and seat in match.owing and echo.accepted and not echo.refused:
        lines.append(small("Press Ready, or send `ready`, when you are done."))
    closing = not match.owing
    picture = prompts.map_of(match, view) if changed and not closing else None
    rows = [] if closing or match.is_ready(seat) else prompts.buttons(match)
    return Message(
        "\n".join([*lines, small(f"Battle {match.id} · {prompts.task(view)}")]),
        rows,
        picture,
        silent=not echo.refused,
    )


def _set_readiness(match: Match, seat: Seat, readiness: grammar.Readiness) -> str:
    state = match.begun().state
    if readiness == "unready":
        seat.ready_for, seat.ready_through = "", 0
        return "You are not ready; the window waits for you if it has anything for you to decide."
    owed = bool(match.owing)
    seat.ready_for = f"deploy.{seat.side}" if state.window == "deploy" else state.moment
    whole_turn = readiness == "ready turn" and state.window != "deploy"
    seat.ready_through = state.turn if whole_turn else seat.ready_through
    if owed and not match.owing:
        match.closer = seat.user
    if mates := [mention(mate.user) for mate in match.owing if mate.side == seat.side]:
        return f"Ready. Your side still waits for {listed(mates)}."
    if whole_turn:
        return "Ready for the rest of the turn, unless a ship of yours loses a hull row."
    return "Ready." if not match.owing else "Ready. Orders can still change until the window closes."


def give_in(change: Change, user: int, moment: str, text: str) -> Message:
    """From a button or menu, which belongs to one window."""
    match = change.match
    seat = match.commander(user)
    if moment != match.moment:
        view = match.begun().view(seat.side)
        stale = f"That button was for an earlier window, so it did nothing. Now: {prompts.task(view)}."
        return Message(stale, prompts.buttons(match))
    return give(change, user, text)


def give_typed(change: Change, user: int, text: str, written_at: float) -> Message:
    """From a slash command, which belongs to no window."""
    match = change.match
    if written_too_soon(match, match.commander(user), written_at, match.clock.opened_at):
        return hold(change, user, text)
    return give(change, user, text)


def give_box(change: Change, user: int, moment: str, version: int, text: str) -> Message:
    """From the orders box, which replaces the sheet that it was filled from, and never a newer one."""
    match = change.match
    side = match.commander(user).side
    if moment == match.moment and version == match.sheet_versions.get(side, 0):
        return give(change, user, text, whole=True)
    if not text.strip():
        raise InputError("That box was out of date, so nothing has changed.")
    if moment != match.moment:
        return hold(change, user, text)
    return hold(change, user, text, "Your side's orders changed while that box was open")
