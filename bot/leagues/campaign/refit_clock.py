"""When a campaign's refit ends. It keeps out of its players' quiet times, as a battle's deadline does."""

from bot.display.message import Message
from bot.leagues.campaign import refit_panel
from bot.leagues.league import League, LeagueChange
from bot.leagues.views import Entrant
from bot.matches.model.postponement import REFIT_ALLOWANCE, Party, delays_for


def _players(league: League) -> list[Entrant]:
    return [league.entrants[player] for pairing in league.coming for player in league.view.present(pairing)]


def set_due(change: LeagueChange, due: float) -> float:
    """All its players share one allowance."""
    league = change.league
    if not league.refit_due:
        league.refit_delay = 0
    times = [change.quiet[one.user] for one in _players(league) if one.user in change.quiet]
    delays = delays_for(due, 0, {"everyone": Party(times, REFIT_ALLOWANCE - league.refit_delay)})
    league.refit_due = delays[-1].end if delays else due
    league.refit_delay += round(league.refit_due - due)
    return league.refit_due


def _is_in_quiet_time(change: LeagueChange, entrant: Entrant) -> bool:
    times, due = change.quiet.get(entrant.user), change.league.refit_due
    return bool(times and due and times.covers(due))


def warn(change: LeagueChange, entrant: Entrant) -> None:
    if _is_in_quiet_time(change, entrant):
        change.tell(entrant, Message(refit_panel.ends(change.league.view, is_in_quiet_time=True), silent=True))


def reconsider(change: LeagueChange, user: int) -> None:
    """For one whose quiet times have changed."""
    league, entrant = change.league, change.league.entrant(user)
    if league.refit_due and entrant and entrant in _players(league):
        set_due(change, league.refit_due)
        change.answer = Message(refit_panel.ends(league.view, _is_in_quiet_time(change, entrant)))
