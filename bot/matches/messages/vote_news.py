"""What is said about offers and about the clock."""

from typing import assert_never

from bot.display import routes
from bot.display.message import Message
from bot.display.text.markup import mention, when
from bot.display.text.words import duration, side_name, side_names
from bot.matches.messages import access, prompts
from bot.matches.messages.outgoing import Outgoing
from bot.matches.model import clock
from bot.matches.model import happenings as h
from bot.matches.model.meeting import Proposal, Seat
from bot.matches.model.views import Reader

_PROPOSALS: dict[Proposal, str] = {
    "draw": "offers a draw",
    "cancel": "proposes to call the battle off",
    "extend": "asks for more time",
    "pause": f"asks to pause for up to {duration(clock.AGREED_PAUSE)}",
}


def _remind(out: Outgoing, seats: list[Seat]) -> None:
    match, buttons = out.match, prompts.buttons(out.match)
    due = f" They are due {when(match.clock.due)}." if match.clock.due else ""
    for seat in seats:
        out.tell(seat, Message(f"{prompts.name(match)} is waiting for your orders.{due}", buttons))
    pinged = tuple(seat.user for seat in seats if seat.dm_closed)
    names = ", ".join(mention(seat.user) for seat in seats)
    out.post(Message(f"Waiting for orders from {names}.{due}", buttons, silent=not pinged, mentions=pinged))


def tell(out: Outgoing, happening: h.VoteHappening) -> None:
    match, name, due = out.match, prompts.name(out.match), prompts.due_words(out.match)
    match happening:
        case h.Proposed(side, proposal, holding_out, first):
            if first:
                agree = routes.Agree(match.id, match.moment, proposal).button("Agree", "primary")
                text = f"{name}: {side_name(side)} {_PROPOSALS[proposal]}."
                out.announce(Message(f"{text} It needs every side, before this window closes.", [[agree]]))
            out.reply(f"Waiting for {side_names(holding_out)} to agree.")
        case h.Extended(by):
            reason = "more time is agreed"
            if by:
                reason = f"{side_name(by)} takes extension {match.clock.extensions[by]} of {clock.EXTENSIONS}"
            out.announce(Message(f"{name}: {reason}{due}.", silent=True))
            out.reply("Done." if by else "Agreed.")
        case h.Paused(by):
            cause = f"{side_name(by)} has stopped the clock" if by else "the clock is stopped by agreement"
            until = when(match.clock.paused_until or 0)
            out.announce(Message(f"{name}: {cause}. It starts again {until}, or on `/battle resume`.", silent=True))
            out.reply("Done." if by else "Agreed.")
        case h.Resumed(on_request):
            news = "the clock is running again" if on_request else "the pause is over"
            out.announce(Message(f"{name}: {news}{due}."))
            out.reply("Resumed.")
        case h.Stopped(manager):
            if manager:
                out.post(Message(f"{mention(manager)}, a server manager, has closed this battle.", silent=True))
            out.reply(f"Battle {match.id} is closed." if manager else "Agreed.")
        case h.Forfeited(sides, reason):
            why = "leaving the league" if reason == "left" else "missing too many deadlines"
            out.announce(Message(f"{name}: {side_names(sides)} forfeit{'s' * (len(sides) == 1)}, by {why}."))
        case h.Conceded():
            out.reply("You have conceded.")
        case h.Reminded(seats):
            _remind(out, seats)
        case h.Faulted():
            fault = "is paused by a fault in the bot. Every order is kept and the clock is stopped."
            out.announce(Message(f"{name} {fault} It will try again each hour, or on `/battle resume`."))
        case _:
            assert_never(happening)


def confirm_concession(reader: Reader) -> Message:
    match, side = reader.match, access.commander(reader.match, reader.user).side
    confirm = routes.Concede(match.id).button("Concede", "danger")
    return Message(f"Concede battle {match.id} for {side}? It cannot be undone.", [[confirm]])
