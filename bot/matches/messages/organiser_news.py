"""What is said when an organiser acts. It is all public, and nothing in it comes from a side's view."""

from typing import assert_never

from bot.display import routes
from bot.display.message import Message, Row
from bot.display.text.markup import escape, mention, when
from bot.display.text.words import side_name
from bot.matches.messages import prompts
from bot.matches.messages.mailbag import Mailbag
from bot.matches.model.match import Match
from bot.matches.model.organiser_happenings import (
    Announced,
    ClockRuled,
    Invited,
    OrganiserHappening,
    SeatFreed,
    SteppedDown,
)


def _invitation(match: Match, guest: int, side: str) -> Message:
    accept = routes.Inherit(match.id) if match.battle else routes.Join(match.id, side)
    answers: Row = [accept.button("Take the seat", "success")]
    if not match.battle:
        answers.append(routes.DeclineSeat(match.id).button("No, thanks"))
    text = f"{mention(match.organiser)} invites you to play {side_name(side)} in {prompts.name(match)}."
    return Message(f"{mention(guest)}: {text}", [answers], mentions=(guest,))


def _ruling(match: Match, ruled: ClockRuled) -> str:
    match ruled.ruling:
        case "extend":
            return f"gives more time{prompts.due_words(match)}"
        case "pause":
            return f"has stopped the clock. It starts again {when(match.clock.paused_until or 0)} at the latest"
        case "resume":
            return f"has started the clock again{prompts.due_words(match)}"
        case _:
            assert_never(ruled.ruling)


def tell(bag: Mailbag, happening: OrganiserHappening) -> None:
    match = bag.match
    organiser = f"the organiser, {mention(match.organiser)},"
    match happening:
        case Invited(guest, side):
            bag.post(_invitation(match, guest, side))
            bag.reply(f"{mention(guest)} is invited to play {side_name(side)}, and is seated on accepting.")
        case SeatFreed(guest, side, declined):
            if declined:
                told = (match.organiser,) if match.organiser else ()
                text = f"{mention(guest)} will not play {side_name(side)}, so the seat is open."
                bag.post(Message(": ".join([*map(mention, told), text]), mentions=told))
            bag.reply(f"{side_name(side)} is open to anyone again.")
        case ClockRuled(ruling):
            text = f"{prompts.name(match)}: {organiser} {_ruling(match, happening)}."
            bag.announce(Message(text, silent=ruling != "resume"))
            bag.reply(text)
        case Announced(text):
            send = bag.post if match.has_thread else bag.announce
            send(Message(f"{prompts.name(match)}: {organiser} says: “{escape(text)}”"))
            bag.reply("It is in the thread." if match.has_thread else "I cannot post in the thread, so it goes by DM.")
        case SteppedDown(user):
            if not match.closed:
                heir = f" {mention(match.organiser)} takes over." if match.organiser else ""
                bag.post(Message(f"{mention(user)} no longer organises this battle.{heir}", silent=True))
                bag.reply(f"You no longer organise battle {match.id}.")
        case _:
            assert_never(happening)
