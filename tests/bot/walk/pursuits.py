"""Errands with a purpose, so that battles, leagues, campaigns and erasures really come to their ends."""

from bot.leagues.views import LEAST_PLAYERS
from rules.basics.rule_choice import RuleChoice
from rules.files.stock import stock_choices, stock_missions, stock_scenarios
from tests.bot.walk import roaming, typing_in

BUSY_BATTLES, BUSY_LEAGUES = 6, 2
"""Beyond these the members finish what they have, so that the cost of a step stays level."""
_POINTS = ("refit", "table")


async def _command(acts, user, name, /, **options):
    await acts.slash(acts.server.member(user), acts.rng.choice(acts.server.channels), name, **options)


def _oldest_first(acts, things):
    return acts.rng.choices(things, [0.6**place for place in range(len(things))])[0]


async def new_battle(acts):
    rng = acts.rng
    if len(acts.ledger.battles) >= BUSY_BATTLES:
        await _wind_up(acts, rng.choice(list(acts.ledger.battles.values())))
        return
    member, rival = rng.sample(acts.server.members, 2)
    mission = {"scenario": rng.choice(list(stock_missions())), "points": 200, "limits": rng.choice(typing_in.LIMITS)}
    stock = {"scenario": rng.choice(list(stock_scenarios()))}
    what = rng.choice((stock, {"scenario": "duel"}, {"points": 200}, mission))
    who = rng.choice(({}, {}, {"opponent": rival}, {"difficulty": "easy"}, {"opponent": rival, "play": False}))
    if "scenario" not in what and rng.random() < 0.4:
        what["sides"] = 3
    suited = stock_choices()[what["scenario"]].suited if "scenario" in what else list(RuleChoice)
    what["rules"] = rng.choice(suited).value
    pace = rng.choice(("turn", "turn", "half", "full"))
    what |= rng.choice(({}, {}, {"deadline": "30 minutes"}))
    await _command(acts, member.id, "battle new", turns=rng.choice((1, 2, 4, 6)), pace=pace, **what, **who)


async def _concede(acts, user, battle):
    await _command(acts, user, "battle concede", battle=str(battle))
    await acts.press_any(acts.server.member(user), "Concede", battle=battle)


async def _wind_up(acts, match):
    if match.live and match.still_playing:
        await _concede(acts, acts.rng.choice(match.still_playing).user, match.id)
    else:
        await _command(acts, acts.server.manager.id, "admin close", battle=str(match.id))


async def play(acts):
    if not acts.ledger.battles:
        await new_battle(acts)
        return
    match = _oldest_first(acts, sorted(acts.ledger.battles.values(), key=lambda one: not one.league))
    if match.ready_check and acts.rng.random() < 0.7:
        member = acts.server.member(acts.rng.choice(match.ready_check.missing))
        if not await acts.press_any(member, "Here", battle=match.id):
            await _command(acts, member.id, "ready", battle=str(match.id))
    elif not match.live:
        await _fill_lobby(acts, match)
    elif match.owing:
        await _give_orders(acts, match, acts.rng.choice(match.owing))


async def _fill_lobby(acts, match):
    rng, battle = acts.rng, match.id
    without_fleets = [seat for seat in match.players if match.terms.points and seat.side not in match.fleets]
    if match.to_agree and rng.random() < 0.8:
        await acts.press_any(acts.server.member(rng.choice(match.to_agree)), "AgreeToTerms", battle=battle)
    elif without_fleets:
        member = acts.server.member(rng.choice(without_fleets).user)
        if not await acts.press_any(member, *rng.sample(("PickForMe", "PickFleet"), 2), battle=battle):
            await _wind_up(acts, match)
        await roaming.follow(acts, member)
    elif match.open_sides:
        user = match.reserved.get(match.open_sides[0]) or rng.choice(acts.server.members).id
        await _command(acts, user, "battle join", battle=str(battle))
    else:
        await _command(acts, match.organiser or match.players[0].user, "battle start", battle=str(battle))


async def _give_orders(acts, match, seat):
    rng, member = acts.rng, acts.server.member(seat.user)
    way = rng.choices(("reply", "command", "button", "panel"), (4, 3, 2, 1))[0]
    here = {"battle": match.id, "moment": match.moment}
    if way == "panel" and await acts.press_any(member, "OpenPanel", **here):
        await roaming.follow(acts, member, keenness=0.85)
        return
    if way == "button" and await acts.press_any(member, "ReadyForTurn", "RunOn", "Ready", **here):
        return
    text = typing_in.orders(rng, match.view_of(seat))[:1900] + "\n" + rng.choice(("ready", "ready turn", "run on"))
    if way == "reply" and (prompt := acts.prompt(member, match)):
        await acts.dm(member, text, prompt)
    else:
        await _command(acts, seat.user, "orders", text=text.replace("\n", "; "), battle=str(match.id))
    # A refused order holds `ready` back.
    now = acts.ledger.battles.get(match.id)
    if now and now.moment == match.moment and any(one.user == seat.user for one in now.owing):
        await _command(acts, seat.user, "ready", battle=str(match.id))


async def change_seats(acts):
    """Someone asks to join a side, is invited, or is offered a seat; whoever must answer often does."""
    rng, matches = acts.rng, [match for match in acts.ledger.battles.values() if match.players and not match.league]
    if not matches:
        return
    match, newcomer = rng.choice(matches), rng.choice(acts.server.members)
    seat, battle = rng.choice(match.players), str(match.id)
    way = rng.choice(("join", "seat", "replace") if match.open_sides else ("join", "replace"))
    if way == "join":
        await _command(acts, newcomer.id, "battle join", side=seat.side, battle=battle)
        await acts.press_any(
            acts.server.member(seat.user), "Admit", battle=match.id, answer=rng.choice(("yes", "yes", "no"))
        )
    else:
        host = match.organiser if way == "seat" and match.organiser else seat.user
        await _command(acts, host, f"battle {way}", player=newcomer, battle=battle)
        await acts.press_any(newcomer, *rng.sample(("Inherit", "DeclineSeat", "Join"), 3), battle=match.id)


async def _new_league(acts):
    rng = acts.rng
    options = rng.choice(({}, {"points": 200}, *[{"points": 200, "allowance": 150}] * 3))
    if options and rng.random() < 0.3:
        # Its uneven budgets keep some ships at home.
        options["scenario"] = "escort"
    elif options:
        # On the smaller table the fleets meet in time to fight, and to fill each other's dossiers.
        options["table"] = rng.choice(("small", "48x48", "48x48"))
    options |= rng.choice(({"format": "knockout"}, {"rounds": 2}, {"rounds": 5}))
    options["rules"] = rng.choice(typing_in.RULES)
    organiser = rng.choice(acts.server.members).id
    name, turns = rng.choice(typing_in.NAMES[:2]), rng.choice((1, 2, 3))
    await _command(acts, organiser, "league new", name=name, turns=turns, pace="turn", deadline="2 days", **options)


async def league(acts):
    leagues = list(acts.ledger.leagues.values())
    waiting = [one for one in leagues if one.stage == "signing up" or one.view.refitting]
    if len(leagues) > BUSY_LEAGUES:
        await _command(acts, acts.server.manager.id, "league close", league=str(leagues[-1].id))
        await acts.press_any(acts.server.manager, "CloseLeague", league=leagues[-1].id)
    elif waiting:
        await (_refit if waiting[0].view.refitting else _sign_up)(acts, waiting[0])
    elif not leagues:
        await _new_league(acts)


async def _sign_up(acts, league):
    rng, key = acts.rng, str(league.id)
    without_fleets = [one for one in league.entrants if league.terms.points and not one.fleet]
    if league.to_agree and rng.random() < 0.8:
        await acts.press_any(acts.server.member(rng.choice(league.to_agree)), "AgreeToLeague", league=league.id)
    elif without_fleets and rng.random() < 0.9:
        member = acts.server.member(without_fleets[0].user)
        await acts.press_any(member, *rng.sample(("PickLeagueFleetForMe", "PickLeagueFleet"), 2), league=league.id)
        await roaming.follow(acts, member)
    elif len(league.entrants) < LEAST_PLAYERS:
        await _command(acts, rng.choice(acts.server.members).id, "league join", league=key)
    else:
        await _command(acts, league.organiser or acts.server.manager.id, "league start", league=key)


async def _refit(acts, league):
    member = acts.server.member(acts.rng.choice(league.view.refitting).user)
    await _command(acts, member.id, "league refit", league=str(league.id))
    await roaming.follow(acts, member, keenness=0.85)
    await acts.press_any(member, "FinishRefit", league=league.id, round=league.view.coming_round)


async def run_league(acts):
    """What an organiser does while it runs, and what players do about it."""
    rng, running = acts.rng, [one for one in acts.ledger.leagues.values() if one.stage == "running"]
    if not running:
        return
    league = rng.choice(running)
    outsiders = [one for one in acts.server.members if not league.view.has_played(one.id)]
    newcomer, player = rng.choice(outsiders or acts.server.members), str(rng.choice(league.entrants).user)
    in_charge = rng.choice((league.organiser or acts.server.manager.id, acts.server.manager.id))
    user, name, options = rng.choice(
        (
            (in_charge, "mission", {"scenario": rng.choice(list(stock_missions()))}),
            (in_charge, "replace", {"player": player, "newcomer": newcomer}),
            (in_charge, "result", {"player": player, "outcome": rng.choice(("won", "drew", "lost"))}),
            (in_charge, "grant", {"player": player, "points": rng.choice((-2, 3, 40)), "kind": rng.choice(_POINTS)}),
            (newcomer.id, "join", {}),
            (int(player) or newcomer.id, rng.choice(("fleet", "history")), {}),
        )
    )
    await _command(acts, user, f"league {name}", league=str(league.id), **options)
    if name == "replace":
        await acts.press_any(newcomer, rng.choice(("TakePlace", "TakePlace", "DeclinePlace")), league=league.id)
    else:
        await roaming.follow(acts, acts.server.member(user), keenness=0.9)


async def long_history(acts):
    """Enough rulings for a second page."""
    manager = acts.server.manager
    for league in list(acts.ledger.leagues.values()):
        if league.stage == "running" and league.format == "round robin" and not league.view.has_played(manager.id):
            grant = {"league": str(league.id), "player": str(league.entrants[0].user), "kind": "table"}
            for points in (1, -1) * 10:
                await _command(acts, manager.id, "league grant", points=points, **grant)
            await _command(acts, manager.id, "league history", league=str(league.id))
            await roaming.follow(acts, manager)
            return


async def erasure(acts):
    """By whoever has the least to give up first."""

    def seats(member):
        return [match for match in acts.ledger.battles.values() if match.seat_of(member.id)]

    member = min(acts.rng.sample(acts.server.members, 3), key=lambda one: len(seats(one)))
    for match in seats(member):
        if match.live:
            await _concede(acts, member.id, match.id)
        else:
            await _command(acts, member.id, "battle leave", battle=str(match.id))
    await _command(acts, member.id, "privacy")
    await acts.press_any(member, "Erase", step="ask")
    await acts.press_any(member, "Erase", step="sure")
