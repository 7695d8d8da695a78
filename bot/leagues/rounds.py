"""What a league does by itself: it counts results, settles what needs no battle, and pairs the next round."""

from bot.leagues import news, schedule
from bot.leagues.campaign import homecoming, refitting
from bot.leagues.league import League, LeagueChange
from bot.leagues.schedule import IDLE_SIGN_UP, NO_SHOWS_BEFORE_DROPPED
from bot.leagues.views import Decision, Pairing
from bot.matches.model.change import BattleReport


def count_result(change: LeagueChange, report: BattleReport) -> None:
    league = change.league
    if report.battle in league.called_off:
        league.called_off.remove(report.battle)
        return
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
    homecoming.come_home(league, pairing, report, replay)
    pairing.reseating = False
    if replay:
        pairing.battle, pairing.replayed, pairing.swapped = None, True, not pairing.swapped
        for player in pairing.players:
            change.tell(league.entrants[player], news.replay_needed(league.view))
    else:
        pairing.seen_lost = {players[side]: ships for side, ships in report.seen_lost.items()}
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
    present = league.view.present(pairing)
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
            league.coming = []
        else:
            return


def _end(change: LeagueChange) -> None:
    league = change.league
    league.stage, league.refit_due = "over", None
    league.coming, league.offers, league.departed = [], {}, []
    league.champion = schedule.champion(league.view)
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


def reseatings(league: League) -> dict[int, dict[str, int]]:
    """For each battle under way in which a player was replaced, who is to play each side."""
    return {
        pairing.battle: {side: one.user for side, one in league.by_side(pairing).items() if not one.left}
        for pairing in league.undecided
        if pairing.battle and pairing.reseating
    }


def note_reseated(change: LeagueChange, battle: int, users: dict[str, int]) -> None:
    """Unless another was replaced meanwhile."""
    league = change.league
    if reseatings(league).get(battle) == users:
        next(one for one in league.undecided if one.battle == battle).reseating = False


def wake_at(league: League) -> float | None:
    if league.stage == "signing up":
        return league.amendments.editing_until or league.touched_at + IDLE_SIGN_UP
    has_work = unopened(league) or forfeits(league) or reseatings(league) or league.called_off
    return 0 if has_work else league.refit_due
