"""What is said about offers and the clock, and what an organiser rules or announces."""

from collections.abc import Container
from typing import Literal, assert_never

from bot.display import routes
from bot.display.message import Message
from bot.display.text.markup import escape, mention, when
from bot.display.text.words import duration, side_name, side_names
from bot.matches.messages import access, prompts, quiet_news
from bot.matches.model import clock
from bot.matches.model.meeting import Proposal, Seat
from bot.matches.model.views import MatchView, Outgoing, Reader

_PROPOSALS: dict[Proposal, str] = {
    "draw": "offers a draw",
    "cancel": "proposes to call the battle off",
    "extend": "asks for more time",
    "pause": f"asks to pause for up to {duration(clock.AGREED_PAUSE)}",
}


def _when_due(match: MatchView) -> str:
    return f" They are due {when(match.clock.due)}." if match.clock.due else ""


def reminded(out: Outgoing, seat: Seat, has_quiet_times: bool) -> None:
    match = out.match
    lines = [f"{prompts.name(match)} is waiting for your orders.{_when_due(match)}"]
    could_use_them = match.clock.due and not match.terms.has_short_deadline and not has_quiet_times
    if could_use_them and (match.moment.turn == 1 or seat.misses):
        lines.append(quiet_news.HINT)
    out.tell(seat, Message("\n".join(lines), prompts.buttons(match)))


def waiting_for(out: Outgoing, seats: list[Seat], quiet: Container[int]) -> None:
    """Those in their quiet time are not pinged. It looks the same either way, so it shows nobody's hours."""
    due, buttons = _when_due(out.match), prompts.buttons(out.match)
    without_dms = [seat.user for seat in seats if seat.dm_closed]
    pinged = tuple(user for user in without_dms if user not in quiet)
    names = ", ".join(mention(seat.user) for seat in seats)
    out.post(Message(f"Waiting for orders from {names}.{due}", buttons, silent=not without_dms, mentions=pinged))


def proposed(out: Outgoing, side: str, proposal: Proposal, holding_out: list[str], first: bool) -> None:
    if first:
        agree = routes.Agree(out.match.id, out.match.moment, proposal).button("Agree", "primary")
        text = f"{side_name(side)} {_PROPOSALS[proposal]}. It needs every side, before this window closes."
        out.broadcast(Message(f"{prompts.name(out.match)}: {text}", [[agree]]))
    out.reply(f"Waiting for {side_names(holding_out)} to agree.")


def extended(out: Outgoing, by: str | None) -> None:
    reason = "more time is agreed"
    if by:
        reason = f"{side_name(by)} takes extension {out.match.clock.extensions[by]} of {clock.EXTENSIONS}"
    prompts.announce(out, f"{reason}{prompts.due_words(out.match)}.", silent=True)
    out.reply("Done." if by else "Agreed.")


def paused(out: Outgoing, by: str | None) -> None:
    cause = f"{side_name(by)} has stopped the clock" if by else "the clock is stopped by agreement"
    until = when(out.match.clock.paused_until or 0)
    prompts.announce(out, f"{cause}. It starts again {until}, or on `/battle resume`.", silent=True)
    out.reply("Done." if by else "Agreed.")


def resumed(out: Outgoing, on_request: bool) -> None:
    news = "the clock is running again" if on_request else "the pause is over"
    prompts.announce(out, f"{news}{prompts.due_words(out.match)}.")
    out.reply("Resumed.")


def _by_organiser(match: MatchView, did: str) -> str:
    return f"{prompts.name(match)}: the organiser, {mention(match.organiser)}, {did}"


def ruled(out: Outgoing, ruling: Literal["extend", "pause", "resume"]) -> None:
    match ruling:
        case "extend":
            did = f"gives more time{prompts.due_words(out.match)}."
        case "pause":
            did = f"has stopped the clock. It starts again {when(out.match.clock.paused_until or 0)} at the latest."
        case "resume":
            did = f"has started the clock again{prompts.due_words(out.match)}."
        case _:
            assert_never(ruling)
    text = _by_organiser(out.match, did)
    out.broadcast(Message(text, silent=ruling != "resume"))
    out.reply(text)


def announced(out: Outgoing, text: str) -> None:
    out.publish(Message(_by_organiser(out.match, f"says: “{escape(text)}”")))
    out.reply("It is in the thread." if out.match.has_thread else "I cannot post in the thread, so it goes by DM.")


def faulted(out: Outgoing) -> None:
    fault = "is paused by a fault in the bot. Every order is kept and the clock is stopped."
    out.broadcast(Message(f"{prompts.name(out.match)} {fault} It will try again each hour, or on `/battle resume`."))


def end_agreed(out: Outgoing) -> None:
    out.reply("Agreed.")


def closed_by(out: Outgoing, manager: int) -> None:
    out.post(Message(f"{mention(manager)}, a server manager, has closed this battle.", silent=True))
    out.reply(f"Battle {out.match.id} is closed.")


def conceded(out: Outgoing) -> None:
    out.reply("You have conceded.")


def confirm_concession(reader: Reader) -> Message:
    match, side = reader.match, access.commander(reader.match, reader.user).side
    confirm = routes.Concede(match.id).button("Concede", "danger")
    cost = "Your ships leave, and the enemy scores half of what is left of them."
    return Message(f"Concede battle {match.id} for {side}? {cost} It cannot be undone.", [[confirm]])
