from collections import Counter

from msgspec.structs import replace

from bot.display.message import Message
from bot.display.text.markup import escape, mention, small
from bot.display.text.unspent import unspent_lines
from bot.display.text.words import duration, some_of
from bot.leagues import access, routes
from bot.leagues.schedule import IDLE_SIGN_UP, NO_SHOWS_BEFORE_DROPPED, byes_score, round_name, scores_are_secret
from bot.leagues.views import NOBODY, Decision, Entrant, LeagueReader, LeagueView, Pairing, Player
from bot.matches.messages.lobby_news import fleet_summary
from rules.basics.text import listed
from rules.designs.design import Design


def name(league: LeagueView) -> str:
    return f"**{escape(league.title)}** (league {league.id})"


def who(entrant: Player) -> str:
    return mention(entrant.user) if entrant.user != NOBODY else entrant.name


def mission_suffix(league: LeagueView, number: int) -> str:
    """For a round's heading, where the rounds differ."""
    return f" · {escape(league.terms_for_round(number).title)}" if league.missions else ""


def ship_names(ships: list[Design], most: int = 4) -> str:
    alike = Counter(escape(ship.name) for ship in ships)
    return some_of([name if number == 1 else f"{number} x {name}" for name, number in alike.items()], most)


def pairing_line(league: LeagueView, pairing: Pairing) -> str:
    decision = pairing.decision
    players = sorted(pairing.players, key=lambda player: not decision or player != decision.winner)
    first, second = (who(league.entrants[player]) for player in (players[0], players[-1]))
    if not decision:
        return f"{first} v {second}" + (f" in <#{pairing.thread}>" if pairing.thread else "")
    match decision.how:
        case "bye":
            return f"{first} has a bye"
        case "played":
            result = f"{first} {'drew with' if decision.winner is None else 'beat'} {second}"
            scores = " to ".join(f"{decision.scores[player]:.0f}" for player in players)
            secret = decision.withheld or scores_are_secret(league)
            return result if secret else f"{result} (battle score {scores})"
        case "ruled":
            return f"{first} {'drew with' if decision.winner is None else 'beat'} {second}, by a ruling"
        case "forfeit" | "walkover" if decision.winner is None:
            return f"{first} and {second} both forfeited"
        case "forfeit" | "walkover":
            return f"{first} wins: {second} forfeited"
        case "seeding" if decision.winner != min(players):
            return f"{first} goes through against {second}, who has left the league"
        case "seeding":
            return f"{first} goes through against {second}, by their place in the draw"


def _in_this_round(league: LeagueView, text: str) -> Message:
    return Message(f"**{escape(league.title)}**, {round_name(league, len(league.rounds))}: {text}")


def opened(league: LeagueView) -> Message:
    return Message(f"{name(league)} is open. To play in it yourself, press **Join**. Press **Start** when all are in.")


def joined(league: LeagueView) -> Message:
    text = f"You are in {name(league)}. Each of your battles will come by DM."
    if not league.terms.points:
        return Message(text)
    use = "start with" if league.campaign else "use in all of them"
    text += f" Now pick the fleet that you will {use}, or one is picked for you at the start."
    return Message(text, [[routes.PickLeagueFleet(league.id).button("Pick a fleet", "primary")]])


def joined_late(league: LeagueView, entrant: Entrant, byes_scored: bool) -> Message:
    lines = [f"{name(league)}: {mention(entrant.user)} joins for round {league.coming_round}, with a new fleet."]
    if not byes_scored:
        lines.append(small("Byes may not be shared evenly, so each counts as a win, past ones too."))
    return Message("\n".join(lines), silent=True)


def welcome_late(league: LeagueView, entrant: Entrant) -> Message:
    lines = [
        f"You are in {name(league)} from round {league.coming_round}, with no points for those that you missed.",
        f"Pick a fleet before that round opens, or keep mine, {fleet_summary(entrant.fleet, league.terms)}",
    ]
    return Message("\n".join(lines), [[routes.PickLeagueFleet(league.id).button("Pick a fleet", "primary")]])


def own_fleet(league: LeagueView, entrant: Entrant) -> Message:
    lines = [f"Your fleet for {name(league)}, {fleet_summary(entrant.fleet, league.terms)}"]
    if league.stage == "signing up":
        lines += unspent_lines(entrant.fleet, league.terms.fleet_terms)
    terms = league.terms_for_round(league.coming_round)
    if league.stage != "over" and min(terms.budgets.values(), default=terms.points) < terms.points:
        lines.append(small("One side may bring less than that. `/league fleet` chooses which ships it would send."))
    return Message("\n".join(lines))


def fleet_drafted(league: LeagueView, entrant: Entrant) -> Message:
    return Message(f"{own_fleet(league, entrant).text}\n{small('You had picked none, so I picked it for you.')}")


def started(league: LeagueView, cut: list[int], drafted: list[int]) -> Message:
    """`cut` are the rounds whose missions will not be played, and `drafted` the users who had picked no fleet."""
    given = f" {some_of([mention(user) for user in drafted], 6)} had picked no fleet, and got a stock one."
    unplayed = f" It has no round {listed(list(map(str, cut)), 'or')}, so not every mission is played." if cut else ""
    return Message(f"{name(league)} has started, and runs by itself from here.{unplayed}{given if drafted else ''}")


def waiting_for_threads(league: LeagueView) -> Message:
    text = (
        f"{name(league)}, {round_name(league, len(league.rounds))}: Discord is making me wait before I can "
        "open more threads, which can take a few minutes. Each battle will come by DM, and its clock starts then."
    )
    return Message(text, silent=True)


def bye(league: LeagueView) -> Message:
    if league.format == "knockout":
        return _in_this_round(league, "you have a bye, and go through.")
    outcome = "which counts as a win" if byes_score(league) else "and sit it out"
    return _in_this_round(league, f"you have a bye, {outcome}.")


def walkover(league: LeagueView, rival: int) -> Message:
    return _in_this_round(league, f"{who(league.entrants[rival])} has left the league, so you win without a battle.")


def result(league: LeagueView, decision: Decision, player: int, rival: int) -> Message:
    other = who(league.entrants[rival])
    if decision.winner is None:
        told = f"you drew with {other}." if decision.how == "played" else f"you and {other} both forfeited."
    else:
        told = f"you beat {other}." if decision.winner == player else f"you lost to {other}."
    return replace(_in_this_round(league, f"{told} `/league standings` shows how things stand."), silent=True)


def replay_needed(league: LeagueView) -> Message:
    return _in_this_round(league, "a draw settles nothing, so you meet once more, with the sides swapped.")


def through_without_winning(league: LeagueView, pairing: Pairing, winner: int) -> Message:
    why = "who came first in the draw" if winner == min(pairing.players) else "whose opponent has left the league"
    return _in_this_round(league, f"with no winner, it goes to {who(league.entrants[winner])}, {why}.")


def dropped(league: LeagueView) -> Message:
    return Message(f"You are out of {name(league)}, having forfeited {NO_SHOWS_BEFORE_DROPPED} battles running.")


def never_started(league: LeagueView) -> Message:
    return Message(f"{name(league)} is closed: nobody joined or started it for {duration(IDLE_SIGN_UP)}.", silent=True)


def verdict(league: LeagueView) -> str:
    if league.champion is not None:
        return f"{who(league.entrants[league.champion])} is the champion!"
    if league.closing:
        return "It was closed early, with no champion."
    gone = "Everyone" if all(one.left for one in league.entrants) else "Its winner"
    return f"{gone} has left, so there is no champion."


def ended(league: LeagueView, to_ping: tuple[int, ...] = ()) -> Message:
    how = "with the fog lifted" if league.terms.field.has_sensors else "with its record"
    lifted = small(f"Its secrets are out: `/battle replay` now gives any of its battles {how}.")
    return Message(f"{name(league)} is over. {verdict(league)}\n{lifted}", mentions=to_ping)


def confirm_leaving(reader: LeagueReader) -> Message:
    access.entrant(reader)
    league = reader.league
    text = f"Leave {name(league)}?"
    if league.stage == "running":
        text += " You forfeit any battle under way and all those to come, and cannot join again."
    return Message(text, [[routes.LeaveLeague(league.id, league.stage).button("Leave", "danger")]])


def left(league: LeagueView) -> Message:
    return Message(f"You have left {name(league)}.")


def confirm_closing(reader: LeagueReader, manager: bool) -> Message:
    access.require_closer(reader, manager)
    league = reader.league
    text = f"Close {name(league)}? It cannot be undone."
    if league.stage == "running":
        text += " Battles under way are finished, no more begin, and there is no champion."
    return Message(text, [[routes.CloseLeague(league.id, league.stage).button("Close it", "danger")]])


def closed(league: LeagueView) -> Message:
    when = "will close once its battles under way are over" if league.undecided else "is closed"
    return Message(f"{name(league)} {when}.")
