from bot.display import routes
from bot.display.message import Message, Row
from bot.display.text.markup import mention
from bot.display.text.words import duration, side_name
from bot.matches.messages import briefings, prompts, waiting_news
from bot.matches.messages.lobby_news import FOR_DMS
from bot.matches.model import clock
from bot.matches.model.meeting import Seat
from bot.matches.model.views import MatchView, Outgoing, Reader


def joined(out: Outgoing, side: str) -> None:
    welcome = f"You play {side_name(side)} in battle {out.match.id}."
    welcome = " ".join([welcome, *waiting_news.check_lines(out.match)])
    out.reply(f"{welcome} Now press **Pick a fleet**." if out.match.terms.budget(side) else welcome)


def admitted(out: Outgoing, user: int) -> None:
    out.reply(f"{mention(user)} joins your side.")


def inherited(out: Outgoing, side: str) -> None:
    out.reply(f"You play {side_name(side)} in battle {out.match.id}. `/picture` shows how things stand.")


def came_in_mid_battle(out: Outgoing, reader: Reader) -> None:
    side = side_name(reader.view.viewer)
    out.post(Message(f"{mention(reader.user)} now plays {side}.", silent=True))
    if reader.is_briefed:
        out.tell(reader.seat, briefings.briefing(reader))
    out.tell(reader.seat, prompts.prompt(reader, lead=[f"You now command {side}."]))


def asked_to_join(out: Outgoing, user: int, lead: Seat, again: bool) -> None:
    match, side = out.match, side_name(lead.side)
    if not again:
        answers: Row = [
            routes.Admit(match.id, user, lead.side, "yes").button("Let them join", "success"),
            routes.Admit(match.id, user, lead.side, "no").button("No"),
        ]
        text = f"{mention(lead.user)}: {mention(user)} asks to join {side} in battle {match.id}. "
        text += "They would see your picture, and command a share of your ships."
        out.post(Message(text, [answers], mentions=(lead.user,)))
        out.tell(lead, Message(text, [answers], silent=match.has_thread))
    out.reply(f"{side} is taken, so {mention(lead.user)} has been asked to let you join as a teammate.")


def declined(out: Outgoing, user: int, side: str) -> None:
    out.post(Message(f"{mention(user)}: {side_name(side)} is not taking a teammate.", mentions=(user,)))
    out.reply("They will not join.")


def invited(out: Outgoing, guest: int, side: str) -> None:
    match = out.match
    accept = routes.Inherit(match.id) if match.status else routes.Join(match.id, side)
    answers: Row = [accept.button("Take the seat", "success")]
    if not match.status:
        answers.append(routes.DeclineSeat(match.id).button("No, thanks"))
    text = f"{mention(match.organiser)} invites you to play {side_name(side)} in {prompts.name(match)}."
    out.post(Message(f"{mention(guest)}: {text}", [answers], mentions=(guest,)))
    out.reply(f"{mention(guest)} is invited to play {side_name(side)}, and is seated on accepting.")


def seat_freed(out: Outgoing, guest: int, side: str, by_guest: bool) -> None:
    if by_guest:
        told = (out.match.organiser,) if out.match.organiser else ()
        text = f"{mention(guest)} will not play {side_name(side)}, so the seat is open."
        out.post(Message(": ".join([*map(mention, told), text]), mentions=told))
    out.reply(f"{side_name(side)} is open to anyone again.")


def left(out: Outgoing, seat: Seat) -> None:
    if out.match.status:
        out.post(Message(f"{mention(seat.user)} has left {side_name(seat.side)}.", silent=True))
    out.reply(f"You have left battle {out.match.id}.")


def stepped_down(out: Outgoing, user: int) -> None:
    match = out.match
    if not match.closed:
        heir = f" {mention(match.organiser)} takes over." if match.organiser else ""
        out.post(Message(f"{mention(user)} no longer organises this battle.{heir}", silent=True))
        out.reply(f"You no longer organise battle {match.id}.")


def offered(out: Outgoing, seat: Seat, heir: int) -> None:
    offer = f"{mention(seat.user)} offers you {side_name(seat.side)}'s seat in {prompts.name(out.match)}."
    accept = routes.Inherit(out.match.id).button("Take the seat", "success")
    out.post(Message(f"{mention(heir)}: {offer}", [[accept]], mentions=(heir,)))
    out.reply(f"The seat is yours until {mention(heir)} accepts. Giving any order withdraws the offer.")


def handed_to_computer(out: Outgoing, side: str) -> None:
    prompts.announce(out, f"the computer now plays {side_name(side)}.", silent=True)
    out.reply("The computer has your seat. `/battle replace` in the thread takes it back.")


def _cover(match: MatchView, seat: Seat, team_carries_on: bool) -> str:
    if not match.attended:
        return "Nobody is left playing, so the battle waits; any order takes the seat back."
    who = "The rest of the team carries on" if team_carries_on else "The computer captain stands in"
    return f"{who} for {side_name(seat.side)}; any order takes the seat back."


def went_missing(out: Outgoing, seat: Seat, team_carries_on: bool) -> None:
    if not out.match.live:
        return
    missed = f"missed {seat.misses} deadlines. {_cover(out.match, seat, team_carries_on)}"
    out.post(Message(f"{mention(seat.user)} has {missed}", silent=True))
    out.tell(seat, Message(f"{prompts.name(out.match)}: you {missed}"))


def abandoned(out: Outgoing, seat: Seat, team_carries_on: bool) -> None:
    if not out.match.live:
        return
    silence = f"{mention(seat.user)} has been silent for at least {duration(clock.ABANDONED_AFTER)}"
    cover = _cover(out.match, seat, team_carries_on)
    prompts.announce(out, f"{silence}, so the seat is open to `/battle replace`. {cover}")


def returned(out: Outgoing, seat: Seat) -> None:
    out.post(Message(f"{mention(seat.user)} is back in command of {side_name(seat.side)}.", silent=True))


def dms_closed(out: Outgoing, user: int) -> None:
    text = f"{mention(user)}: I cannot DM you, so play with the buttons here; only you see their replies. {FOR_DMS}"
    if user in out.match.to_agree:
        text += " The terms have changed: read them above, and press **Agree**."
    rows = [row for row in (waiting_news.here_button(out.match), *prompts.buttons(out.match, "thread")) if row]
    out.post(Message(text, rows, mentions=(user,)))


def thread_lost(out: Outgoing) -> None:
    remedy = "Reports come here instead; if it is put right, use `/battle status` in it."
    remedy = "`/battle replay` has the record." if out.match.closed else remedy
    prompts.announce(out, f"I cannot post in its thread. {remedy}")
