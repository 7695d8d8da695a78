"""Each round's mission, for anyone to read and for the organiser to set."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.display.message import Message, Option
from bot.display.text import scores
from bot.display.text.lines import Weight, fading, fitted
from bot.display.text.markup import escape, mention, small
from bot.display.text.reasons import worded
from bot.display.text.stock_lines import stock_line
from bot.leagues import access, news, routes, schedule
from bot.leagues.menus import menus
from bot.leagues.views import LeagueReader, LeagueView
from bot.matches.messages.briefings import budget_lines, table_picture
from bot.matches.model.choices import PICKUP
from bot.matches.model.terms import PublicTerms
from bot.setup.form import SavedListing
from bot.setup.missions import saved_options
from bot.setup.routes import FinishTerms, SetTerm
from bot.shipyard.panels import panel
from rules.basics.errors import InputError
from rules.basics.text import count
from rules.files.stock import stock_missions, stock_scenarios

ONLY_STOCK_FOR_A_PLAYER = (
    "You play in this league and it has begun, so you can set only a built-in mission. "
    "Someone who manages the server and does not play can set any."
)

_LISTED, _OBJECTIVES_ROOM = 8, 900
_OFFERED_AT_SIGN_UP = 5


def _last_round(league: LeagueView) -> int:
    """Until the start nobody knows how many rounds the players will need, so there is always one more."""
    if league.stage != "signing up" or league.planned_rounds:
        return schedule.round_count(league)
    return min(schedule.most_rounds(league), max(_OFFERED_AT_SIGN_UP, max(league.missions, default=0) + 1))


def _round_title(league: LeagueView, number: int) -> str:
    return f"Round {number}" if league.stage == "signing up" else schedule.round_name(league, number).capitalize()


def _authorship(terms: PublicTerms) -> list[str]:
    return [small("A player wrote this mission, and so knows its secrets.")] if terms.origin == "uploaded" else []


def _details(terms: PublicTerms) -> list[str]:
    lines = [escape(terms.about), *(f"- {line}" for line in budget_lines(terms) if terms.points)]
    lines.append(f"- Up to {count(terms.field.turns or 0, 'turn')}")
    if len({terms.budget(side.name) for side in terms.sides}) > 1:
        lines.append("- Ships that a budget has no room for stay home, unharmed")
    if terms.objectives:
        objectives = scores.by_side(terms.objectives, [side.name for side in terms.sides], terms.lone_roles)
        more = small("The battle's `/briefing` will have the rest.")
        lines += ["**Objectives**", fitted([fading(objectives, Weight.VITAL, 1)], _OBJECTIVES_ROOM, more)]
    return [*lines, *_authorship(terms)]


def _choices(league: LeagueView, number: int, saved: Sequence[SavedListing]) -> list[Option]:
    usual, now = league.terms, league.missions.get(number)
    stock = stock_missions() if usual.points else stock_scenarios()
    others = [Option(one.name, key, stock_line(key, one.about)) for key, one in stock.items() if one.least_sides == 2]
    if usual.points and usual.origin != "pickup":
        others.append(Option(f"{usual.points}-point battle", PICKUP, "An open table, and no objectives"))
    first = Option(usual.title, routes.USUAL_MISSION, "The league's usual battle")
    rest = [*(one for one in others if one.label != usual.title), *saved_options(saved)]
    chosen = next((one for one in rest if one.label == now.title), None) if now else first
    return [replace(one, chosen=one is chosen) for one in (first, *rest)]


def show(reader: LeagueReader, manager: bool, number: int | None = None, saved: Sequence[SavedListing] = ()) -> Message:
    """At that round, or else the next."""
    league = reader.league
    last = _last_round(league)
    if number:
        access.require_round(league, number)
    number = number or min(league.coming_round, last)
    terms, rounds = league.terms_for_round(number), range(1, max(last, number) + 1)
    near = sorted(sorted(rounds, key=lambda other: abs(other - number))[:_LISTED])
    lines = [f"### {escape(league.title)} · missions"]
    lines += [f"**{_round_title(league, number)}: {escape(terms.title)}**", *_details(terms)]
    others = (at for at in near if at != number)
    lines += [small(f"{_round_title(league, at)}: {escape(league.terms_for_round(at).title)}") for at in others]
    options = [
        Option(_round_title(league, at), str(at), league.terms_for_round(at).title, at == number) for at in rounds
    ]
    rows = menus(partial(routes.ShowMission, league.id), "Choose a round", options)
    if not access.bar_to_planning(reader, manager, number):
        rows += menus(partial(routes.SetMission, league.id, number), "Set its mission", _choices(league, number, saved))
        lines.append(small("A choice is saved at once. `/league mission` takes a file too."))
    if league.stage == "signing up" and reader.user == league.organiser:
        back, done = SetTerm("league", league.id, "main"), FinishTerms("league", league.id)
        rows.append([back.button("Back"), done.button("Done", "success")])
    picture = table_picture(terms) if terms.has_objectives else None
    return replace(panel(lines, rows), picture=picture)


def announced(league: LeagueView, user: int, number: int) -> Message:
    terms = league.terms_for_round(number)
    mission = f"**{escape(terms.title)}** for {schedule.round_name(league, number)}"
    lines = [f"{news.name(league)}: {mention(user)} set {mission}.", *_authorship(terms)]
    button = routes.OpenMission(league.id, number).button("The mission")
    return Message("\n".join(lines), [[button]], silent=True)


def no_longer_fits(number: int, error: InputError) -> str:
    return f"First change round {number}'s mission, with /league mission: {worded(error.reason)}"
