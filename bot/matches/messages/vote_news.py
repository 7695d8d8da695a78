"""What is said about offers and about the clock."""

from typing import assert_never

from bot.display import routes
from bot.display.message import Message
from bot.display.text.markup import mention, when
from bot.display.text.words import duration, side_name, side_names
from bot.matches.messages import access, prompts
from bot.matches.messages.mailbag import Mailbag
from bot.matches.model import clock
from bot.matches.model.happenings import (
    Conceded,
    Extended,
    Faulted,
    Forfeited,
    Paused,
    Proposed,
    Reminded,
    Resumed,
    Stopped,
    VoteHappening,
)
from bot.matches.model.match import Match, Proposal, Seat

_PROPOSALS: dict[Proposal, str] = {
    "draw": "offers a draw",
    "cancel": "proposes to call the battle off",
    "extend": "asks for more time",
    "pause": f"asks to pause for up to {duration(clock.AGREED_PAUSE)}",
}


def _remind(bag: Mailbag, seats: list[Seat]) -> None:
    match, buttons = bag.match, prompts.buttons(bag.match)
    due = f" They are due {when(match.clock.due)}." if match.clock.due else ""
    for seat in seats:
        bag.tell(seat, Message(f"{prompts.name(match)} is waiting for your orders.{due}", buttons))
    pinged = tuple(seat.user for seat in seats if seat.dm_closed)
    names = ", ".join(mention(seat.user) for seat in seats)
    bag.post(Message(f"Waiting for orders from {names}.{due}", buttons, silent=not pinged, mentions=pinged))


def tell(bag: Mailbag, happening: VoteHappening) -> None:
    match, name, due = bag.match, prompts.name(bag.match), prompts.due_words(bag.match)
    match happening:
        case Proposed(side, proposal, holding_out, first):
            if first:
                agree = routes.Agree(match.id, match.moment, proposal).button("Agree", "primary")
                text = f"{name}: {side_name(side)} {_PROPOSALS[proposal]}."
                bag.announce(Message(f"{text} It needs every side, before this window closes.", [[agree]]))
            bag.reply(f"Waiting for {side_names(holding_out)} to agree.")
        case Extended(by):
            reason = "more time is agreed"
            if by:
                reason = f"{side_name(by)} takes extension {match.clock.extensions[by]} of {clock.EXTENSIONS}"
            bag.announce(Message(f"{name}: {reason}{due}.", silent=True))
            bag.reply("Done." if by else "Agreed.")
        case Paused(by):
            cause = f"{side_name(by)} has stopped the clock" if by else "the clock is stopped by agreement"
            until = when(match.clock.paused_until or 0)
            bag.announce(Message(f"{name}: {cause}. It starts again {until}, or on `/battle resume`.", silent=True))
            bag.reply("Done." if by else "Agreed.")
        case Resumed(on_request):
            bag.announce(
                Message(f"{name}: {'the clock is running again' if on_request else 'the pause is over'}{due}.")
            )
            bag.reply("Resumed.")
        case Stopped(manager):
            if manager:
                bag.post(Message(f"{mention(manager)}, a server manager, has closed this battle.", silent=True))
            bag.reply(f"Battle {match.id} is closed." if manager else "Agreed.")
        case Forfeited(sides, reason):
            why = "leaving the league" if reason == "left" else "missing too many deadlines"
            bag.announce(Message(f"{name}: {side_names(sides)} forfeit{'s' * (len(sides) == 1)}, by {why}."))
        case Conceded():
            bag.reply("You have conceded.")
        case Reminded(seats):
            _remind(bag, seats)
        case Faulted():
            bag.announce(
                Message(
                    f"{name} is paused by a fault in the bot. Every order is kept and the clock is stopped. "
                    "It will try again each hour, or on `/battle resume`."
                )
            )
        case _:
            assert_never(happening)


def confirm_concession(match: Match, user: int) -> Message:
    side = access.commander(match, user).side
    confirm = routes.Concede(match.id).button("Concede", "danger")
    return Message(f"Concede battle {match.id} for {side}? It cannot be undone.", [[confirm]])
