"""Joining a campaign that has started."""

from bot.leagues import access, news, schedule
from bot.leagues.campaign import refitting
from bot.leagues.league import LeagueChange
from bot.leagues.views import Entrant
from rules.drafting import drawn_fleet


def join(change: LeagueChange, entrant: Entrant) -> None:
    """With the fleet that anyone starts with, and nothing for the rounds that they have missed."""
    league = change.league
    access.require_late_entry(league.view, entrant.user)
    byes_scored = schedule.byes_score(league.view)
    league.planned_rounds = schedule.round_count(league.view)
    entrant.missed = len(league.rounds)
    entrant.fleet = drawn_fleet(league.terms.fleet_terms, league.seed, f"fleet/{entrant.user}")
    with refitting.replanning(change, "Someone has joined, which changes your next round."):
        league.entrants.append(entrant)
    change.post(news.joined_late(league.view, entrant, byes_scored))
    change.answer = news.welcome_late(league.view, entrant)
