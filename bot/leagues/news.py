"""What is said as things happen in a league."""

from msgspec.structs import replace

from bot.display.message import Message
from bot.display.text.markup import escape, mention, small
from bot.display.text.words import duration
from bot.leagues import routes
from bot.leagues.league import IDLE_SIGN_UP, NO_SHOWS_BEFORE_DROPPED, NOBODY, Decision, Entrant, League
from bot.leagues.schedule import byes_score, round_name
from bot.matches.messages.lobby_news import fleet_summary


def name(league: League) -> str:
    return f"**{escape(league.title)}** (league {league.id})"


def who(entrant: Entrant) -> str:
    return mention(entrant.user) if entrant.user != NOBODY else entrant.name


def _in_this_round(league: League, text: str) -> Message:
    return Message(f"**{escape(league.title)}**, {round_name(league, len(league.rounds))}: {text}")


def opened(league: League) -> Message:
    return Message(f"{name(league)} is open. To play in it yourself, press **Join**. Press **Start** when all are in.")


def joined(league: League) -> Message:
    text = f"You are in {name(league)}. Each of your battles will come by DM."
    if not league.terms.points:
        return Message(text)
    use = "start with" if league.campaign else "use in all of them"
    text += f" Now pick the fleet that you will {use}, or one is picked for you at the start."
    return Message(text, [[routes.PickLeagueFleet(league.id).button("Pick a fleet", "primary")]])


def own_fleet(league: League, entrant: Entrant) -> Message:
    return Message(f"Your fleet for {name(league)}, {fleet_summary(entrant.fleet, league.terms)}")


def fleet_drafted(league: League, entrant: Entrant) -> Message:
    return Message(f"{own_fleet(league, entrant).text}\n{small('You had picked none, so I picked it for you.')}")


def bye(league: League) -> Message:
    if league.format == "knockout":
        return _in_this_round(league, "you have a bye, and go through.")
    return _in_this_round(
        league, f"you have a bye, {'which counts as a win' if byes_score(league) else 'and sit it out'}."
    )


def walkover(league: League, rival: Entrant) -> Message:
    return _in_this_round(league, f"{who(rival)} has left the league, so you win without a battle.")


def result(league: League, decision: Decision, player: int, rival: int) -> Message:
    other = who(league.entrants[rival])
    if decision.winner is None:
        told = f"you drew with {other}." if decision.how == "played" else f"you and {other} both forfeited."
    else:
        told = f"you beat {other}." if decision.winner == player else f"you lost to {other}."
    return replace(_in_this_round(league, f"{told} `/league standings` shows how things stand."), silent=True)


def replay_needed(league: League) -> Message:
    return _in_this_round(league, "a draw settles nothing, so you meet once more, with the sides swapped.")


def through_by_the_draw(league: League, winner: Entrant) -> Message:
    return _in_this_round(league, f"with no winner, it goes to {who(winner)}, who came first in the draw.")


def dropped(league: League) -> Message:
    return Message(f"You are out of {name(league)}, having forfeited {NO_SHOWS_BEFORE_DROPPED} battles running.")


def never_started(league: League) -> Message:
    return Message(f"{name(league)} is closed: nobody joined or started it for {duration(IDLE_SIGN_UP)}.", silent=True)


def verdict(league: League) -> str:
    if league.champion is not None:
        return f"{who(league.entrants[league.champion])} is the champion!"
    return "It was closed early, with no champion." if league.closing else "Everyone has left, so there is no champion."


def ended(league: League, to_ping: tuple[int, ...] = ()) -> Message:
    lifted = small("Its secrets are out: `/battle replay` now gives any of its battles with the fog lifted.")
    return Message(f"{name(league)} is over. {verdict(league)}\n{lifted}", mentions=to_ping)


def confirm_leaving(league: League) -> Message:
    text = f"Leave {name(league)}?"
    if league.stage == "running":
        text += " You forfeit any battle under way and all those to come, and cannot return."
    return Message(text, [[routes.LeaveLeague(league.id, league.stage).button("Leave", "danger")]])


def confirm_closing(league: League) -> Message:
    text = f"Close {name(league)}? It cannot be undone."
    if league.stage == "running":
        text += " Battles under way are finished, no more begin, and there is no champion."
    return Message(text, [[routes.CloseLeague(league.id, league.stage).button("Close it", "danger")]])
