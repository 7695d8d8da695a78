"""What is said when an organiser acts. It is all public, and nothing in it comes from a side's view."""

from typing import assert_never

from bot.display import routes
from bot.display.message import Message, Row
from bot.display.text.markup import escape, mention, when
from bot.display.text.words import side_name
from bot.matches.messages import prompts
from bot.matches.messages.outgoing import Outgoing
from bot.matches.model import happenings as h
from bot.matches.model.views import MatchView


def _invitation(match: MatchView, guest: int, side: str) -> Message:
    accept = routes.Inherit(match.id) if match.battle else routes.Join(match.id, side)
    answers: Row = [accept.button("Take the seat", "success")]
    if not match.battle:
        answers.append(routes.DeclineSeat(match.id).button("No, thanks"))
    text = f"{mention(match.organiser)} invites you to play {side_name(side)} in {prompts.name(match)}."
    return Message(f"{mention(guest)}: {text}", [answers], mentions=(guest,))


def _ruling(match: MatchView, ruled: h.ClockRuled) -> str:
    match ruled.ruling:
        case "extend":
            return f"gives more time{prompts.due_words(match)}"
        case "pause":
            return f"has stopped the clock. It starts again {when(match.clock.paused_until or 0)} at the latest"
        case "resume":
            return f"has started the clock again{prompts.due_words(match)}"
        case _:
            assert_never(ruled.ruling)


def tell(out: Outgoing, happening: h.OrganiserHappening) -> None:
    match = out.match
    organiser = f"the organiser, {mention(match.organiser)},"
    match happening:
        case h.Invited(guest, side):
            out.post(_invitation(match, guest, side))
            out.reply(f"{mention(guest)} is invited to play {side_name(side)}, and is seated on accepting.")
        case h.SeatFreed(guest, side, declined):
            if declined:
                told = (match.organiser,) if match.organiser else ()
                text = f"{mention(guest)} will not play {side_name(side)}, so the seat is open."
                out.post(Message(": ".join([*map(mention, told), text]), mentions=told))
            out.reply(f"{side_name(side)} is open to anyone again.")
        case h.ClockRuled(ruling):
            text = f"{prompts.name(match)}: {organiser} {_ruling(match, happening)}."
            out.announce(Message(text, silent=ruling != "resume"))
            out.reply(text)
        case h.Announced(text):
            out.publish(Message(f"{prompts.name(match)}: {organiser} says: “{escape(text)}”"))
            out.reply("It is in the thread." if match.has_thread else "I cannot post in the thread, so it goes by DM.")
        case h.SteppedDown(user):
            if not match.closed:
                heir = f" {mention(match.organiser)} takes over." if match.organiser else ""
                out.post(Message(f"{mention(user)} no longer organises this battle.{heir}", silent=True))
                out.reply(f"You no longer organise battle {match.id}.")
        case _:
            assert_never(happening)
