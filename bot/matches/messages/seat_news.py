"""What is said as players come, go and go missing."""

from typing import assert_never

from bot.display import routes
from bot.display.message import Message, Row
from bot.display.text.markup import mention
from bot.display.text.words import duration, side_name
from bot.matches.messages import missions, prompts
from bot.matches.messages.mailbag import Mailbag
from bot.matches.model import clock
from bot.matches.model.happenings import (
    Abandoned,
    AskedToJoin,
    Declined,
    DmsClosed,
    HandedToComputer,
    Left,
    Returned,
    Seated,
    SeatHappening,
    SeatOffered,
    ThreadLost,
    WentMissing,
)
from bot.matches.model.match import Match, Seat


def _cover(match: Match, seat: Seat, team_carries_on: bool) -> str:
    if not match.attended:
        return "Nobody is left playing, so the battle waits; any order takes the seat back."
    who = "The rest of the team carries on" if team_carries_on else "The computer captain stands in"
    return f"{who} for {side_name(seat.side)}; any order takes the seat back."


def _seated(bag: Mailbag, seated: Seated) -> None:
    match, seat, side = bag.match, seated.seat, side_name(seated.seat.side)
    if seated.in_mid_battle:
        bag.post(Message(f"{mention(seat.user)} now plays {side}.", silent=True))
        if match.briefs(seat.side):
            bag.tell(seat, missions.side_briefing(match, seat))
        bag.tell(seat, prompts.prompt(match, seat, lead=[f"You now command {side}."]))
    welcome = f"You play {side} in battle {match.id}."
    if seated.how == "admitted":
        bag.reply(f"{mention(seat.user)} joins your side.")
    elif seated.how == "inherited":
        bag.reply(f"{welcome} `/picture` shows how things stand.")
    else:
        bag.reply(f"{welcome} Now press **Pick a fleet**." if match.terms.points else welcome)


def _asked(bag: Mailbag, asked: AskedToJoin) -> None:
    match, lead, side = bag.match, asked.lead, side_name(asked.lead.side)
    if not asked.again:
        answers: Row = [
            routes.Admit(match.id, asked.user, lead.side, "yes").button("Let them join", "success"),
            routes.Admit(match.id, asked.user, lead.side, "no").button("No"),
        ]
        text = f"{mention(lead.user)}: {mention(asked.user)} asks to join {side} in battle {match.id}. "
        text += "They would see your picture, and command a share of your ships."
        bag.post(Message(text, [answers], mentions=(lead.user,)))
        bag.tell(lead, Message(text, [answers], silent=match.has_thread))
    bag.reply(f"{side} is taken, so {mention(lead.user)} has been asked to let you join as a teammate.")


def tell(bag: Mailbag, happening: SeatHappening) -> None:
    match, name = bag.match, prompts.name(bag.match)
    match happening:
        case Seated():
            _seated(bag, happening)
        case AskedToJoin():
            _asked(bag, happening)
        case Declined(user, side):
            bag.post(Message(f"{mention(user)}: {side_name(side)} is not taking a teammate.", mentions=(user,)))
            bag.reply("They will not join.")
        case Left(seat):
            if match.battle:
                bag.post(Message(f"{mention(seat.user)} has left {side_name(seat.side)}.", silent=True))
            bag.reply(f"You have left battle {match.id}.")
        case SeatOffered(seat, heir):
            text = f"{mention(heir)}: {mention(seat.user)} offers you {side_name(seat.side)}'s seat in {name}."
            bag.post(Message(text, [[routes.Inherit(match.id).button("Take the seat", "success")]], mentions=(heir,)))
            bag.reply(f"The seat is yours until {mention(heir)} accepts. Giving any order withdraws the offer.")
        case HandedToComputer(side):
            bag.announce(Message(f"{name}: the computer now plays {side_name(side)}.", silent=True))
            bag.reply("The computer has your seat. `/battle replace` in the thread takes it back.")
        case WentMissing(seat, team_carries_on):
            missed = f"missed {seat.misses} deadlines. {_cover(match, seat, team_carries_on)}"
            bag.post(Message(f"{mention(seat.user)} has {missed}", silent=True))
            bag.tell(seat, Message(f"{name}: you {missed}"))
        case Abandoned(seat, team_carries_on):
            silence = f"{mention(seat.user)} has been silent for at least {duration(clock.ABANDONED_AFTER)}"
            vacancy = "so the seat is open to `/battle replace`"
            bag.announce(Message(f"{name}: {silence}, {vacancy}. {_cover(match, seat, team_carries_on)}"))
        case Returned(seat):
            bag.post(Message(f"{mention(seat.user)} is back in command of {side_name(seat.side)}.", silent=True))
        case DmsClosed(user):
            text = (
                f"{mention(user)}: I cannot DM you, so play with the buttons here; only you see their replies. "
                "For DMs, allow them from this server and send me any message."
            )
            bag.post(Message(text, prompts.buttons(match, "thread"), mentions=(user,)))
        case ThreadLost():
            remedy = "Reports come here instead; if it is put right, use `/battle status` in it."
            remedy = "`/battle replay` has the record." if match.closed else remedy
            bag.announce(Message(f"{name}: I cannot post in its thread. {remedy}"))
        case _:
            assert_never(happening)
