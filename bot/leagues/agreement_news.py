"""Asking entrants to agree to terms that have changed."""

from collections.abc import Sequence

from bot.display.message import Message, Row
from bot.display.text.markup import mention, small
from bot.display.text.words import some_of
from bot.leagues import news, routes
from bot.leagues.standings_post import agree_or_leave, all_lines, due_lines, league_lines, missions_button
from bot.leagues.views import LeagueView
from bot.matches.messages.agreement import marked, unfit_fleet
from bot.matches.messages.briefings import table_picture
from rules.basics.reasons import Reason


def _question(league: LeagueView, lead: str, before: Sequence[str] | None) -> Message:
    terms = marked(all_lines(league.terms, league_lines(league)), before)
    text = "\n".join([lead, *terms, *due_lines(league), "You play in it only if you agree."])
    missions = missions_button(league) if league.missions else []
    return Message(text, [[*agree_or_leave(league), *missions]], table_picture(league.terms))


def asked(league: LeagueView, before: Sequence[str] | None) -> Message:
    return _question(league, f"The terms of {news.name(league)} have changed.", before)


def joined_under_new_terms(league: LeagueView) -> Message:
    lead = f"Press **Agree** to finish joining {news.name(league)}. These are its terms."
    return _question(league, lead, None)


def changed_again(league: LeagueView, before: Sequence[str] | None) -> Message:
    return _question(league, "The terms have changed again, so that did not count. Here they are.", before)


def _names(users: Sequence[int]) -> str:
    return some_of([mention(user) for user in users], 6)


def _what_next(league: LeagueView, user: int, lead: str, faults: Sequence[Reason]) -> Message:
    lines = [lead, f"{unfit_fleet(faults)} Pick another, or one is picked for you at the start."] if faults else [lead]
    is_without = any(one.user == user and not one.has_fleet for one in league.entrants)
    picks = faults or (is_without and league.terms.points)
    buttons: Row = [routes.PickLeagueFleet(league.id).button("Pick a fleet", "primary")] if picks else []
    if user == league.organiser:
        buttons.append(routes.ChangeLeagueTerms(league.id).button("Change terms"))
    return Message("\n".join(lines), [buttons] if buttons else [])


def finished(league: LeagueView, user: int, faults: Sequence[Reason]) -> Message:
    others = [other for other in league.to_agree if other != user]
    waiting = f"\n{small(f'Yet to agree: {_names(others)}.')}" if others else ""
    return _what_next(
        league, user, f"The terms are set. Press **Start** on the league's post when all are in.{waiting}", faults
    )


def agreed(league: LeagueView, user: int, faults: Sequence[Reason]) -> Message:
    return _what_next(league, user, f"Agreed. You are in {news.name(league)}.", faults)


def _without_fleets(league: LeagueView) -> list[int]:
    return [one.user for one in league.entrants if league.terms.points and not one.has_fleet]


def about_stock_fleets(league: LeagueView) -> Message | None:
    """The question before a start, if anyone has no fleet."""
    if not (users := _without_fleets(league)):
        return None
    text = f"No fleet yet: {_names(users)}. Start now, and each is given a stock one for the whole league."
    return Message(text, [[routes.StartWithStockFleets(league.id).button("Start with stock fleets", "primary")]])


def awaited(league: LeagueView) -> Message:
    text = f"Yet to agree to the terms: {_names(league.to_agree)}. Wait for them, or leave them out."
    if _without_fleets(league):
        text += " Anyone who has no fleet is given a stock one."
    return Message(text, [[routes.StartWithout(league.id, league.edition).button("Start without them", "danger")]])


def left_out(league: LeagueView) -> Message:
    return Message(f"{news.name(league)} has started without you, since you had not agreed to its terms.")
