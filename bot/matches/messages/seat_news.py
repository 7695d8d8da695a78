"""What is said as players come, go and go missing."""

from typing import assert_never

from bot.display import routes
from bot.display.message import Message, Row
from bot.display.text.markup import mention
from bot.display.text.words import duration, side_name
from bot.matches.messages import briefings, prompts
from bot.matches.messages.outgoing import Outgoing
from bot.matches.model import clock
from bot.matches.model import happenings as h
from bot.matches.model.meeting import Seat
from bot.matches.model.views import MatchView, Reader


def _cover(match: MatchView, seat: Seat, team_carries_on: bool) -> str:
    if not match.attended:
        return "Nobody is left playing, so the battle waits; any order takes the seat back."
    who = "The rest of the team carries on" if team_carries_on else "The computer captain stands in"
    return f"{who} for {side_name(seat.side)}; any order takes the seat back."


def _seated(out: Outgoing, seated: h.Seated) -> None:
    match, seat, side = out.match, seated.seat, side_name(seated.seat.side)
    if seated.in_mid_battle:
        out.post(Message(f"{mention(seat.user)} now plays {side}.", silent=True))
    welcome = f"You play {side} in battle {match.id}."
    if seated.how == "admitted":
        out.reply(f"{mention(seat.user)} joins your side.")
    elif seated.how == "inherited":
        out.reply(f"{welcome} `/picture` shows how things stand.")
    else:
        out.reply(f"{welcome} Now press **Pick a fleet**." if match.terms.points else welcome)


def brief_newcomer(out: Outgoing, reader: Reader) -> None:
    if reader.is_briefed:
        out.tell(reader.seat, briefings.briefing(reader))
    out.tell(reader.seat, prompts.prompt(reader, lead=[f"You now command {side_name(reader.view.viewer)}."]))


def _asked(out: Outgoing, asked: h.AskedToJoin) -> None:
    match, lead, side = out.match, asked.lead, side_name(asked.lead.side)
    if not asked.again:
        answers: Row = [
            routes.Admit(match.id, asked.user, lead.side, "yes").button("Let them join", "success"),
            routes.Admit(match.id, asked.user, lead.side, "no").button("No"),
        ]
        text = f"{mention(lead.user)}: {mention(asked.user)} asks to join {side} in battle {match.id}. "
        text += "They would see your picture, and command a share of your ships."
        out.post(Message(text, [answers], mentions=(lead.user,)))
        out.tell(lead, Message(text, [answers], silent=match.has_thread))
    out.reply(f"{side} is taken, so {mention(lead.user)} has been asked to let you join as a teammate.")


def tell(out: Outgoing, happening: h.SeatHappening) -> None:
    match, name = out.match, prompts.name(out.match)
    match happening:
        case h.Seated():
            _seated(out, happening)
        case h.AskedToJoin():
            _asked(out, happening)
        case h.Declined(user, side):
            out.post(Message(f"{mention(user)}: {side_name(side)} is not taking a teammate.", mentions=(user,)))
            out.reply("They will not join.")
        case h.Left(seat):
            if match.battle:
                out.post(Message(f"{mention(seat.user)} has left {side_name(seat.side)}.", silent=True))
            out.reply(f"You have left battle {match.id}.")
        case h.SeatOffered(seat, heir):
            text = f"{mention(heir)}: {mention(seat.user)} offers you {side_name(seat.side)}'s seat in {name}."
            out.post(Message(text, [[routes.Inherit(match.id).button("Take the seat", "success")]], mentions=(heir,)))
            out.reply(f"The seat is yours until {mention(heir)} accepts. Giving any order withdraws the offer.")
        case h.HandedToComputer(side):
            out.announce(Message(f"{name}: the computer now plays {side_name(side)}.", silent=True))
            out.reply("The computer has your seat. `/battle replace` in the thread takes it back.")
        case h.WentMissing(seat, team_carries_on):
            missed = f"missed {seat.misses} deadlines. {_cover(match, seat, team_carries_on)}"
            out.post(Message(f"{mention(seat.user)} has {missed}", silent=True))
            out.tell(seat, Message(f"{name}: you {missed}"))
        case h.Abandoned(seat, team_carries_on):
            silence = f"{mention(seat.user)} has been silent for at least {duration(clock.ABANDONED_AFTER)}"
            vacancy = "so the seat is open to `/battle replace`"
            out.announce(Message(f"{name}: {silence}, {vacancy}. {_cover(match, seat, team_carries_on)}"))
        case h.Returned(seat):
            out.post(Message(f"{mention(seat.user)} is back in command of {side_name(seat.side)}.", silent=True))
        case h.DmsClosed(user):
            text = (
                f"{mention(user)}: I cannot DM you, so play with the buttons here; only you see their replies. "
                "For DMs, allow them from this server and send me any message."
            )
            out.post(Message(text, prompts.buttons(match, "thread"), mentions=(user,)))
        case h.ThreadLost():
            remedy = "Reports come here instead; if it is put right, use `/battle status` in it."
            remedy = "`/battle replay` has the record." if match.closed else remedy
            out.announce(Message(f"{name}: I cannot post in its thread. {remedy}"))
        case _:
            assert_never(happening)
