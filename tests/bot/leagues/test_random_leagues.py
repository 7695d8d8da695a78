"""Leagues in which anything is done in any order, and the process may stop before it has tended them."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import count

import msgspec
import pytest

from bot.leagues import (
    disputes,
    entering,
    fleet_panel,
    history,
    mission_panel,
    missions,
    personal_data,
    rounds,
    routes,
    rulings,
    sailing,
    schedule,
)
from bot.leagues.campaign import refit_panel, refitting
from bot.leagues.league import League, LeagueChange
from bot.leagues.options import arrange, schedule_of
from bot.leagues.standings_post import standings_post
from bot.leagues.stored import read_league, write_league
from bot.leagues.views import NOBODY
from bot.matches.model.change import BattleReport
from rules.basics.errors import InputError
from rules.campaign.aftermath import Homecoming
from rules.campaign.dossier import Sighting
from rules.designs.wear import Wear
from rules.files.stock import stock_missions
from rules.pickup import fleet_faults
from tests.bot.matches.game import terms
from tests.bot.transcript import DAY, START
from tests.thoroughness import runs

ORGANISER, ALLOWANCE, STEPS = 100, 40, 40


class Muddle:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        options = {"knockout": seed % 3 == 2, "allowance": None if seed % 4 == 3 else ALLOWANCE}
        options["rounds"] = None if options["knockout"] else rng.choice([None, 4, 5])
        options["rules"] = rng.choice(["standard", "high-res+sensors"])
        options["limits"] = rng.choice([None, "no fighters", "max mass 60"])
        chosen = arrange(terms(points=250, **options).choices)
        kind, planned, campaign = schedule_of(chosen.choices, chosen)
        where = {"guild": 1, "channel": 2, "organiser": ORGANISER}
        self.league = League(title="Cup", format=kind, terms=chosen, seed=b"cup", touched_at=START, **where)
        self.league.planned_rounds, self.league.campaign = planned, campaign
        self.now, self.users, self.ids, self.live = START, count(1), count(1), {}
        for _ in range(2 + seed % 7):
            self.do(self.join)
        self.do(partial(entering.start, user=ORGANISER, manager=False))

    def do(self, action):
        """As the service does: a refused change is dropped whole."""
        change = LeagueChange(read_league(write_league(self.league)), self.now)
        purses = [(one.banked, one.refitted_for) for one in self.league.entrants]
        assert change.league == self.league
        with suppress(InputError):
            action(change)
            self.league = change.league
        rounds.move_on(LeagueChange(self.league, self.now))
        for one, (banked, paid_for) in zip(self.league.entrants, purses, strict=False):
            assert one.banked == banked or one.refitted_for > paid_for or one.user == NOBODY, "one refit a round"
        self.check()

    def check(self):
        league, view = self.league, self.league.view
        for played in (*league.rounds, league.coming):
            assert max(Counter(player for one in played for player in one.players).values(), default=1) == 1
        users = [one.user for one in league.entrants if one.user != NOBODY]
        assert len(set(users)) == len(users)
        if not league.rounds:
            return
        decided = [one for one in league.pairings if one.decision]
        byes = sum(len(one.players) == 1 for one in decided)
        results = sum(row.won + row.drawn + row.lost for row in schedule.table(view))
        assert results == 2 * (len(decided) - byes) + byes * schedule.byes_score(view)
        waits_for_a_battle = any(one.battle in self.live for one in league.undecided)
        assert league.stage == "over" or waits_for_a_battle or rounds.wake_at(league) is not None
        for place, one in enumerate(league.entrants):
            assert one.banked >= 0
            if league.refit_due and not one.left and not schedule.is_knocked_out(view, place):
                assert one.refit and any(place in pairing.players for pairing in league.coming)

    def tend(self, change):
        league = change.league
        for battle in list(league.called_off):
            self.report(change, battle)
        for battle, users in rounds.reseatings(league).items():
            rounds.note_reseated(change, battle, users)
        for pairing in rounds.unopened(league)[: self.rng.choice([1, 9, 9])]:
            pairing.battle, mission = next(self.ids), league.terms_for_round(len(league.rounds))
            fleets = {side: sailing.set_out(change, one, side) for side, one in league.by_side(pairing).items()}
            assert not any(fleet_faults(fleet, mission.fleet_terms_for(side)) for side, fleet in fleets.items())
            for one in league.by_side(pairing).values():
                assert not one.left and not one.refit and not fleet_faults(one.fleet, league.terms.fleet_terms)
                assert not league.campaign or len(league.rounds) == 1 or one.refitted_for == len(league.rounds)
            self.live[pairing.battle] = fleets

    def homecoming(self, fleet, enemy):
        rules = self.league.terms.fleet_terms.rules.rules
        wear, sunk = Wear(damage=1, standard=enemy[0].under(rules).standard), self.rng.randint(0, len(fleet))
        seen = [Sighting(ship.as_new.under(rules), 1) for ship in enemy]
        return Homecoming([ship.with_wear(wear) for ship in fleet[sunk:]], [one.as_new for one in fleet[:sunk]], seen)

    def report(self, change, battle=None):
        if not self.live:
            return
        battle = battle or self.rng.choice(list(self.live))
        fleets = self.live.pop(battle)
        (red, reds), (blue, blues) = fleets.items()
        homes = {red: self.homecoming(reds, blues), blue: self.homecoming(blues, reds)}
        absent, winner = self.rng.choice([(), (), (), (red,), (red, blue)]), self.rng.choice([red, blue, None])
        report = BattleReport(0, battle, winner, {red: 1, blue: 2}, absent, homes if self.league.campaign else {})
        rounds.count_result(change, msgspec.json.decode(msgspec.json.encode(report), type=BattleReport))

    def join(self, change):
        user = next(self.users)
        entering.join(change, user, f"Player {user}")

    def anyone(self):
        return self.rng.choice([one.user for one in self.league.entrants if one.user != NOBODY] or [ORGANISER + 1])

    def leave(self, change):
        entering.leave(change, self.anyone(), change.league.stage)

    def erase(self, change):
        personal_data.forget(change, self.anyone())

    def replace(self, change):
        player = self.anyone()
        place, heir = change.league.view.place_of(player), self.rng.choice([player, next(self.users)])
        rulings.offer_place(change, ORGANISER, False, str(player), heir)
        rulings.take_place(change, heir, "Heir", routes.TakePlace(0, place, heir))

    def rule(self, change):
        view, outcome = change.league.view, self.rng.choice(["won", "drew", "lost"])
        place, number = self.rng.randrange(len(view.entrants)), max(1, len(view.rounds) - self.rng.randrange(2))
        interrupts = disputes.dispute(view, place, outcome, number).interrupts
        rulings.set_result(change, ORGANISER, False, routes.SetResult(0, number, place, outcome, interrupts))

    def grant(self, change):
        points, kind = self.rng.choice([30, 30, -30]), self.rng.choice(["refit", "table"])
        rulings.grant(change, ORGANISER, False, str(self.anyone()), points, kind)

    def plan(self, change):
        number = change.league.view.coming_round + self.rng.randrange(2)
        missions.set_mission(change, ORGANISER, False, number, self.rng.choice([*stock_missions(), "usual"]))

    def finish(self, change):
        refitting.finish(change, self.anyone(), routes.FinishRefit(0, change.league.view.coming_round))

    def look(self, change):
        reader = change.league.reader(self.anyone())
        standings_post(reader.league)
        for show in (history.show, fleet_panel.show, refit_panel.overview, partial(mission_panel.show, manager=False)):
            with suppress(InputError):
                show(reader)

    def wait(self, _):
        self.now += 2 * DAY

    def play(self):
        deeds = [*[self.tend] * 6, *[self.report] * 8, *[self.rule, self.replace, self.plan, self.wait] * 2]
        deeds += [self.join, self.join, self.leave, self.grant, self.grant, self.finish, self.look]
        for step in range(STEPS):
            self.do(self.erase if step == STEPS // 2 and self.rng.random() < 0.3 else self.rng.choice(deeds))
        for _ in range(200):
            if self.league.stage == "over" and not self.live:
                return
            self.do(self.report if self.live else self.wait if self.league.refit_due else self.tend)
        pytest.fail("it has stalled")


@pytest.mark.parametrize("seed", range(runs(5, 10)))
def test_it_ends_with_each_result_counted_once_and_every_fleet_legal(seed):
    muddle = Muddle(seed)
    muddle.play()
    muddle.do(muddle.look)
    assert not muddle.league.undecided and not muddle.league.called_off
