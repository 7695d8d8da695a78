"""What a league does by itself: it counts results, settles what needs no battle, and pairs the next round."""

from bot.leagues import news, schedule
from bot.leagues.campaign import refitting
from bot.leagues.league import League, LeagueChange
from bot.leagues.schedule import IDLE_SIGN_UP, NO_SHOWS_BEFORE_DROPPED, table
from bot.leagues.views import Decision, Pairing
from bot.matches.model.change import BattleReport


def count_result(change: LeagueChange, report: BattleReport) -> None:
    league = change.league
    pairing = next(one for one in league.undecided if one.battle == report.battle)
    players = league.places_by_side(pairing)
    scores = {players[side]: score for side, score in report.scores.items()}
    for side, entrant in league.by_side(pairing).items():
        entrant.no_shows = entrant.no_shows + 1 if side in report.absent else 0
        if league.format == "round robin" and entrant.no_shows >= NO_SHOWS_BEFORE_DROPPED and not entrant.left:
            entrant.left = True
            change.tell(entrant, news.dropped(league.view))
    gone = [side for side, entrant in league.by_side(pairing).items() if side in report.absent or entrant.left]
    winner = players[report.winner] if report.winner else None
    forfeited = bool(gone) and report.winner not in gone and (winner is not None or len(gone) > 1)
    decision = Decision("forfeit" if forfeited else "played", winner, scores, report.withheld)
    replay = league.format == "knockout" and winner is None and not (gone or pairing.replayed or league.closing)
    refitting.come_home(league, pairing, report, replay)
    if replay:
        pairing.battle, pairing.replayed, pairing.swapped = None, True, not pairing.swapped
        for player in pairing.players:
            change.tell(league.entrants[player], news.replay_needed(league.view))
    else:
        _decide(change, pairing, decision)


def _decide(change: LeagueChange, pairing: Pairing, decision: Decision) -> None:
    league = change.league
    if league.format == "knockout" and decision.winner is None:
        winner = min(pairing.players, key=lambda player: (league.entrants[player].left, player))
        decision = Decision("seeding", winner, decision.scores)
        for entrant in league.by_side(pairing).values():
            if not entrant.left:
                change.tell(entrant, news.through_without_winning(league.view, pairing, winner))
    elif pairing.battle:
        for player, rival in (pairing.players, pairing.players[::-1]):
            if not league.entrants[player].left:
                change.tell(league.entrants[player], news.result(league.view, decision, player, rival))
    pairing.decision = decision


def _settle_without_battle(change: LeagueChange, pairing: Pairing) -> None:
    league = change.league
    present = [player for player in pairing.players if not league.entrants[player].left]
    if len(pairing.players) == 1:
        pairing.decision = Decision("bye", pairing.players[0])
        if present:
            change.tell(league.entrants[present[0]], news.bye(league.view))
    elif not present:
        _decide(change, pairing, Decision("walkover", None))
    elif len(present) == 1:
        pairing.decision = Decision("walkover", present[0])
        rival = next(player for player in pairing.players if player not in present)
        change.tell(league.entrants[present[0]], news.walkover(league.view, rival))


def move_on(change: LeagueChange) -> None:
    league = change.league
    if league.stage == "signing up" and change.now >= league.touched_at + IDLE_SIGN_UP:
        league.closing = True
        change.post(news.never_started(league.view))
    if league.stage == "signing up" and league.closing:
        league.stage = "over"
    while league.stage == "running":
        for pairing in league.undecided:
            if not pairing.battle:
                _settle_without_battle(change, pairing)
        if any(pairing.battle or not league.closing for pairing in league.undecided):
            return
        everyone_left = all(entrant.left for entrant in league.entrants)
        if league.closing or everyone_left or len(league.rounds) == schedule.round_count(league.view):
            _end(change)
        elif refitting.refit_fleets(change):
            league.rounds.append(schedule.next_round(league.view))
        else:
            return


def _end(change: LeagueChange) -> None:
    league = change.league
    league.stage, league.refit_due = "over", None
    final = league.rounds[-1][0].decision if league.rounds else None
    best = final.winner if league.format == "knockout" and final else table(league.view)[0].player
    if best is not None and not league.closing and not league.entrants[best].left:
        league.champion = best
    change.post(news.ended(league.view, () if league.champion is None else (league.entrants[league.champion].user,)))
    for entrant in league.entrants:
        if not entrant.left:
            change.tell(entrant, news.ended(league.view))


def unopened(league: League) -> list[Pairing]:
    return [] if league.closing else [pairing for pairing in league.undecided if not pairing.battle]


def announce_wait(change: LeagueChange) -> None:
    if unopened(change.league):
        change.post(news.waiting_for_threads(change.league.view))


def forfeits(league: League) -> dict[int, list[str]]:
    """For each battle under way, any sides whose players have left the league."""
    found = {}
    for pairing in league.undecided:
        sides = [side for side, entrant in league.by_side(pairing).items() if entrant.left]
        if pairing.battle and sides:
            found[pairing.battle] = sides
    return found


def wake_at(league: League) -> float | None:
    if league.stage == "signing up":
        return league.touched_at + IDLE_SIGN_UP
    return 0 if unopened(league) or forfeits(league) else league.refit_due
