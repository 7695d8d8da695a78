"""What a league says to a player who writes to the bot between battles."""

import re
from typing import NamedTuple

from bot.display import routes as battle_routes
from bot.display.message import Message, Row, pages
from bot.display.text.markup import small
from bot.leagues import news, routes
from bot.leagues.campaign import refit_panel
from bot.leagues.views import LeagueReader
from bot.matches.model.incoming import HeldOrders
from bot.matches.model.meeting import Listing
from rules.basics.text import fold
from rules.basics.windows import Moment

_DONE = re.compile(
    r"(?:(?:ok|okay|yes) )?(?:(?:i am|i m|im|we are|we re|all|refit|refit is) )?"
    r"(?:done|ready|finished|finish)(?: (?:now|refit|refitting|thanks|thank you))*"
)
_ASSENT = re.compile(r"(?:ok|okay|yes|yep|fine|good|accept|accepted|confirm|looks good|that s fine)(?: thanks)?")


def _words(text: str) -> str:
    return " ".join(re.findall(r"[\w?]+", fold(text[:100])))


def says_done(text: str) -> bool:
    return bool(_DONE.fullmatch(_words(text)))


def says_ready(text: str) -> bool:
    """The word that a battle takes too."""
    return says_done(text) and "ready" in _words(text)


def assents(text: str) -> bool:
    """Enough as a reply to a refit, and too little by itself."""
    return says_done(text) or bool(_ASSENT.fullmatch(_words(text)))


class Position(NamedTuple):
    """Where one player stands in one league."""

    league: int
    title: str
    answer: Message
    refit: routes.FinishRefit | None = None
    """While they have one open."""
    waited_for: bool = False


def position(reader: LeagueReader) -> Position | None:
    league, _, entrant = reader
    if not entrant or entrant.left or league.stage == "over":
        return None
    if entrant.refit:
        notice = refit_panel.notice(league, entrant)
        hint = "That changed nothing. To alter your refit, press **Change it**."
        hint += "" if entrant.refit_done else " To accept it, say `done`."
        finish = routes.FinishRefit(league.id, league.coming_round)
        answer = Message(f"{hint}\n{notice.text}", notice.rows)
        return Position(league.id, league.title, answer, finish, not entrant.refit_done)
    if league.stage == "signing up":
        text = f"{news.name(league)} has not started yet. Each of your battles will come by DM."
    else:
        text = f"{news.name(league)} needs nothing from you now. `/league standings` shows how things stand."
    return Position(league.id, league.title, Message(text))


def between_battles(positions: list[Position], opening: str) -> Message:
    """A refit says all that matters; one that is waited for comes first."""
    refits = sorted((one for one in positions if one.refit), key=lambda one: not one.waited_for)
    if not refits:
        return Message("\n".join([opening, *(one.answer.text for one in positions)]))
    first = refits[0].answer
    more = [small("You have a refit in another league too: `/league refit` opens it.")] if refits[1:] else []
    return Message("\n".join([first.text, *more]), first.rows)


def refit_is_over(route: routes.ForRefit, playing: bool) -> Message:
    advice = " To give orders or say `ready` in a battle, reply to one of its messages." if playing else ""
    return Message(f"The refit for round {route.round} is over, so that changed nothing.{advice}")


def which_is_done(ready: HeldOrders, live: list[Listing], waiting: list[Position], checks: list[Listing]) -> Message:
    choices: Row = [
        battle_routes.UseHeld(ready.token, one.id, one.stage).button(f"Ready in battle {one.id}: {one.title}")
        for one in live
        if isinstance(one.stage, Moment)
    ]
    choices += [battle_routes.Here(one.id).button(f"Here for battle {one.id}: {one.title}") for one in checks]
    choices += [one.refit.button(f"Refit done: {one.title}") for one in waiting if one.refit]
    text = "Which are you done with? **Nothing has changed** yet. Replying to its message saves this step."
    return Message(text, pages(choices, 3)[:5])
