"""Everything that a member can do, done with fleets of one size."""

from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import insert

from benchmarks import fleets
from benchmarks.meter import Cost
from benchmarks.server import Server, simulated
from bot.display import routes
from bot.finding import routes as offer
from bot.leagues import routes as league
from bot.runtime.durations import HOUR
from bot.setup import routes as setup
from bot.shipyard import routes as yard
from bot.storage.schema import ratings
from rules.basics.points import MOST_POINTS
from rules.basics.windows import Moment
from rules.files.fleet_file import write_fleet
from rules.pickup import DEFAULT_SURCHARGE, cost

_CAPTAIN = "with the captain"
"""Marks what makes the computer think."""
_CLOSING = "closing a window"
_ENDING = "ending the battle"
_IN_THE_DOCK = (league.ShowRefit, league.SetCare, league.SetSaving, league.CancelPurchase)
_MOVES_ON = (routes.Ready, routes.ReadyForTurn, routes.RunOn, routes.Suggest, routes.AskMe)


def is_limited(name: str) -> bool:
    return _CAPTAIN not in name and "replay" not in name.removeprefix("autocomplete /battle replay")


class Tour:
    def __init__(self, server: Server, seed: str, ships: int) -> None:
        self.server, self.ships = server, ships
        self.file = ("scenario.json", fleets.scenario_text(seed, ships).encode())
        self.fleets = {side: fleets.fleet(seed, side, ships) for side in fleets.SIDES}
        self.points = min(MOST_POINTS, max(cost(one, DEFAULT_SURCHARGE) for one in self.fleets.values()))
        self.ann, self.bob, self.cat = (server.member() for _ in range(3))

    async def here(self, member: Any, command: str, /, note: str = "", **options: Any) -> Any:
        return await self.server.slash(member, command, note, self.server.thread, **options)

    async def shipyard(self) -> None:
        server, ann, slash = self.server, self.ann, self.server.slash
        ours, theirs = (write_fleet("Taskforce", designs).encode() for designs in self.fleets.values())
        await slash(ann, "fleet import", file=("fleet.toml", ours))
        await server.dm(self.bob, "", "a fleet file", [("fleet.toml", theirs)])
        mate, design = server.member(), self.fleets["red"][0].name
        for member in (mate, self.cat):
            await slash(member, "fleet import", file=("fleet.toml", ours))
        pasted = 'name = "Dart"\nmass = 20\nhull = 6\nthrust = 4\nsystems = ["fc", "beam-1"]'
        await server.submit(mate, await slash(mate, "fleet import", "opening its box"), pasted)
        await server.submit(mate, await slash(mate, "fleet edit", name="Dart"), "mass = = 3", "with a mistake")
        await server.press(mate, yard.Retype)
        overweight = pasted.replace("Dart", "Brick").replace("beam-1", "6x beam-2")
        await slash(mate, "fleet import", "pasted", text=overweight)
        await server.press(mate, yard.Enlarge)
        for command in ("show", "export", "share", "withdraw"):
            await slash(mate, f"fleet {command}", name="Taskforce")
        await slash(mate, "fleet show", "a design", name=design)
        await server.wander(mate, partial(slash, mate, "fleet new", design=design), 30, [yard.Scrap], [yard.NameSketch])
        await slash(mate, "fleet copy", name="Taskforce", called="Reserve")
        build = partial(slash, mate, "fleet build", name="Reserve", points=MOST_POINTS)
        await server.wander(mate, build, 14, [yard.Scrap], [yard.NameInBuilder])
        await server.wander(mate, partial(slash, mate, "fleet list"), 14, [yard.Scrap, yard.Shape, yard.Build])
        await slash(ann, "fleet copy", name="Taskforce", called="Spare")
        await slash(ann, "fleet show", name="Spare")
        await server.press(ann, yard.Item, verb="rename")
        await slash(ann, "fleet delete", name="Spare")
        await server.press(ann, yard.Scrap)

    async def _look_around(self) -> None:
        server, ann = self.server, self.ann
        view = (await server.match()).begun().view("red")
        for command in ("briefing", "battle status", "battle list", "odds"):
            await self.here(ann, command)
        for ship in view.fleet[:1]:
            await self.here(ann, "ship", name=ship.id)
            await self.here(ann, "odds", "one ship", ship=ship.id)
            await self.here(ann, "range", a=next(iter(view.contacts), "80,60"), b=ship.id)
            await server.press(ann, routes.ShowReach)
        for word in ("status", "picture", "table", "briefing", "help"):
            await server.dm(ann, word, word)
        await server.press(ann, routes.ShowTable)
        await server.press(ann, routes.ShowPicture)
        await server.wander(ann, partial(self.here, ann, "picture"), 6, [*_MOVES_ON, routes.OpenPanel])

    async def _window(self, taps: int) -> None:
        """Red taps and blue types. Blue's ready closes it."""
        server, ann, bob = self.server, self.ann, self.bob
        match = await server.match()
        owing = [seat.side for seat in match.owing]
        if "red" in owing:
            await server.wander(ann, partial(server.press, ann, routes.OpenPanel), taps, _MOVES_ON, [routes.ShowShip])
            if match.moment.window == "deploy":
                # Random taps could point the fleet away, and then nothing would be fired.
                await server.dm(ann, "all clear", "deploy orders")
            await server.press(ann, routes.Ready, "" if "blue" in owing else _CLOSING)
        if "blue" in owing:
            await server.dm(bob, fleets.orders(match.begun().view("blue"), server.rng), f"{match.moment.window} orders")
            await server.dm(bob, "ready", f"ready, {_CLOSING}")
        if not (await server.match()).live:
            server.rename_last(f"ready, {_ENDING}, with its replay")

    async def _other_ways_to_order(self) -> None:
        server, ann, bob = self.server, self.ann, self.bob
        text = fleets.orders((await server.match()).begun().view("red"), server.rng)
        await self.here(ann, "orders", text=text.replace("\n", "; "))
        await server.submit(ann, await self.here(ann, "orders", "opening its box"), "all +1")
        await server.dm(ann, "undo", "undo")
        await server.dm(ann, "all hold", "an order with advice")
        await server.press(ann, routes.TakeAdvice)
        await server.dm(ann, "all auto on", "a standing order")
        await server.dm(ann, "all warp 9", "a mistake")
        await server.dm(ann, "all +99", "a mistake with a button")
        await server.dm(ann, "how far is the enemy? what can I do?", "two questions")
        await server.dm(ann, "how do torpedoes work", "a question of the rules")
        await self.here(ann, "say", text="Strike your colours.")
        await self.here(ann, "suggest", _CAPTAIN)
        await server.press(ann, routes.DropHeld)
        await server.dm(ann, "suggest", f"suggest, {_CAPTAIN}")
        await server.press(ann, routes.UseHeld)
        await self.here(ann, "picture")
        await server.press(ann, routes.Suggest, _CAPTAIN)
        await server.press(ann, routes.OpenSheet)
        await server.press(ann, routes.ReadyForTurn)
        await server.dm(ann, "unready", "unready")
        await self.here(ann, "ready")
        await server.dm(ann, "unready", "unready")
        # The captain's orders would make the rest of the battle depend on its search.
        await server.submit(ann, await self.here(ann, "orders", "opening its box"), text)
        await server.press(ann, routes.AskMe)
        await server.press(ann, routes.ShowBriefing)
        for command in ("battle extend", "battle pause", "battle resume"):
            await self.here(bob, command)
        for registered in server.commands:
            for option in (one for one in registered.parameters if one.autocomplete):
                await server.autocomplete(ann, registered.qualified_name, option.name)

    async def battle(self) -> None:
        server, ann, bob = self.server, self.ann, self.bob
        await server.slash(ann, "battle new", "from a file", file=self.file, pace="half")
        await server.press(bob, routes.Join, "beginning the battle")
        while (match := await server.match()).live:
            if match.moment == Moment(2, "plot"):
                await self._other_ways_to_order()
            if match.moment.window == "plot" and match.moment.turn > 1:
                await self._look_around()
            await self._window(taps=8)
        await server.press(ann, routes.ShowDice)
        await server.press(ann, routes.ShowReplay, "the replay")
        await self.here(ann, "battle replay")
        await self.here(ann, "battle replay", "as one side", side="red")
        await self.here(ann, "battle survivors")
        await server.press(ann, routes.KeepSurvivors)
        await server.press(ann, routes.Rematch)
        await self.here(ann, "battle cancel")

    async def running_on(self) -> None:
        server, ann, bob = self.server, self.ann, self.bob
        await server.slash(ann, "battle new", scenario="convoy")
        await server.press(bob, routes.Join, "beginning the battle")
        while (await server.match()).moment.window == "deploy":
            await self._window(taps=0)
        await server.dm(ann, "run on", "run on")
        await server.press(ann, routes.StopRunning)
        await server.press(ann, routes.RunOn)
        await server.press(bob, routes.RunOn, f"{_CLOSING}, and playing several turns")
        await self.here(ann, "battle concede")
        await server.press(ann, routes.Concede, _ENDING)

    async def seats(self) -> None:
        server, here = self.server, self.here
        host, red, blue, mate, heir = (server.member() for _ in range(5))
        await server.slash(host, "battle new", "from a file", file=self.file, play=False)
        await here(host, "battle seat", player=heir, side="red")
        await server.press(heir, routes.DeclineSeat)
        await here(heir, "battle join", side="blue")
        await here(heir, "battle leave")
        await here(red, "battle join", side="red")
        await here(mate, "battle join", side="red")
        await server.press(red, routes.Admit, answer="yes")
        await here(blue, "battle join", "beginning the battle", side="blue")
        match = await server.match()
        ship = next(key for key, user in match.shares.commanders.items() if user == red.id)
        await here(red, "battle give", ships=ship, player=mate)
        await here(blue, "battle replace", player=heir)
        await server.press(heir, routes.Inherit)
        await here(heir, "battle draw")
        await server.press(red, routes.Agree)
        await server.slash(red, "battle new", _CAPTAIN, file=self.file, computer=True)
        await here(red, "ready", f"{_CLOSING}, {_CAPTAIN}")
        await here(red, "ready", f"{_CLOSING}, {_CAPTAIN}")
        await here(host, "admin close", _ENDING, battle=str((await server.match()).id))

    async def live(self) -> None:
        server, red, blue = self.server, self.server.member(), self.server.member()
        await server.slash(red, "battle new", "from a file", file=self.file, deadline="10 minutes")
        await server.env.advance_time(HOUR)
        await server.press(blue, routes.Join, "with a ready check")
        await server.press(red, routes.Here, "beginning the battle")
        await server.dm(red, "here", "here")
        await self.here(red, "ready", "played live")
        await self.here(blue, "battle concede")
        await server.press(blue, routes.Concede, _ENDING)

    async def pickup(self) -> None:
        server, ann, bob = self.server, self.ann, self.bob
        for start in (partial(self.here, ann, "battle start"), partial(server.press, ann, routes.Start)):
            await server.slash(ann, "battle new", "pick-up", points=self.points, sides=3, cloaks=True, table="large")
            await server.press(bob, routes.Join)
            await server.press(ann, routes.PickFleet)
            await server.press(ann, routes.PickForMe)
            await server.press(ann, routes.BuildForBattle)
            for member in (ann, bob):
                await server.press(member, routes.PickFleet)
                await server.press(member, routes.FieldFleet, option="Taskforce")
            await start(note="beginning the battle")
            await self.here(ann, "battle concede")
            await server.press(ann, routes.Concede, _ENDING)
        await server.slash(ann, "battle new", "pick-up", points=self.points)
        await server.press(ann, routes.AddComputer, _CAPTAIN)
        await self.here(ann, "battle cancel")

    async def _play_round(self, players: dict[int, Any]) -> Any:
        """Gives one of those who fought."""
        while (match := await self.server.match()).live:
            await self.here(players[match.owing[0].user], "ready", _CLOSING if len(match.owing) == 1 else "")
        return players[match.players[0].user]

    async def campaign(self) -> None:
        server, ann, bob, slash = self.server, self.ann, self.bob, self.server.slash
        terms: dict[str, Any] = {
            "points": self.points,
            "allowance": self.points // 5,
            "table": "small",
            "turns": 2,
            "cloaks": True,
        }
        await slash(ann, "league new", name="Long war", rounds=6, pace="turn", **terms)
        await slash(ann, "league join")
        players = {member.id: member for member in (ann, bob, self.cat)}
        for member in (bob, self.cat):
            await server.press(member, league.JoinLeague)
        for member in players.values():
            await server.press(member, league.PickLeagueFleet)
            await server.press(member, league.PickLeagueFleetForMe)
            await server.press(member, league.RegisterFleet, option="Taskforce")
        await server.press(self.cat, league.BuildForLeague)
        await slash(ann, "league start", "beginning the battle")
        # Three players meet again only in the fourth round, and a dossier needs that.
        member = await self._play_round(players)
        for _ in range(2):
            for player in players.values():
                await slash(player, "league refit")
                await server.press(player, league.FinishRefit, "beginning the battle" if player is self.cat else "")
            loser = players[(await server.match()).players[0].user]
            await self.here(loser, "battle concede")
            await server.press(loser, routes.Concede, _ENDING)
        await slash(ann, "league standings")
        await server.press(member, league.OpenRefit)
        await server.wander(member, partial(slash, member, "league refit"), 30, [league.FinishRefit], _IN_THE_DOCK)
        await slash(member, "league refit")
        await server.press(member, league.OpenDossier)
        await server.wander(member, partial(slash, member, "league dossier"), 2)
        await slash(ann, "league close")
        await server.press(ann, league.CloseLeague)

    async def rulings(self) -> None:
        """A campaign whose organiser does not play."""
        server, slash = self.server, self.server.slash
        host, one, other, heir, latecomer = (server.member() for _ in range(5))
        await slash(host, "league new", name="Border war", points=self.points, allowance=0, rounds=40, turns=1)
        await server.press(host, league.OpenMission)
        await server.press(host, league.SetMission, option="Meeting")
        await server.press(host, league.ShowMission)
        await slash(host, "league mission", round=2, scenario="escort")
        for player in (one, other):
            await server.press(player, league.JoinAmendedLeague)
        await slash(host, "league start", "beginning the battle")
        await server.autocomplete(host, "league replace", "player")
        for answer in (league.DeclinePlace, league.TakePlace):
            await slash(host, "league replace", player=str(other.id), newcomer=heir)
            await server.press(heir, answer)
        await slash(host, "league result", player=str(one.id), outcome="won")
        await server.press(host, league.SetResult, "calling off its battle")
        for player in (one, heir):
            await slash(player, "league fleet")
            await slash(player, "league refit")
            # Only the escort's side has ships to leave behind.
            with suppress(LookupError):
                await server.press(player, league.ShowSortie)
                await server.press(player, league.SendShip)
        await slash(latecomer, "league join", "between rounds")
        # Enough for a second page of history.
        for _ in range(30):
            await slash(host, "league grant", player=str(one.id), points=1, kind="table")
        await server.press(one, league.OpenHistory)
        await slash(one, "league history")
        await server.press(one, league.TurnHistory)
        await slash(host, "league close")
        await server.press(host, league.CloseLeague)

    async def league(self) -> None:
        """As many players as there are ships in a fleet, up to twelve."""
        server, slash = self.server, self.server.slash
        host, *players = (server.member() for _ in range(min(self.ships, 12) + 2))
        await slash(host, "league new", name="Cup", format="knockout")
        for player in players:
            await slash(player, "league join")
        await slash(players[0], "league leave")
        await server.press(players[0], league.LeaveLeague)
        await server.press(host, league.StartLeague, "beginning every battle of a round")
        await slash(host, "league standings")

    async def setting_up(self) -> None:
        server, slash, press = self.server, self.server.slash, self.server.press
        host, guest, other = (server.member() for _ in range(3))
        await slash(host, "battle new", "with a bad option", file=self.file, deadline="soon")
        await press(host, setup.OpenBattleAnyway)
        await press(host, setup.SetTerm, page="save")
        await press(host, setup.ExportTerms)
        for _ in range(2):
            await press(host, setup.NameScenario)
        await press(host, setup.ReplaceScenario)
        await press(host, setup.ListScenarios)
        await self.here(host, "battle terms")
        await press(host, routes.ChangeTerms)
        await press(host, setup.SetTerm, option="Pick-up", control="mission")
        await press(guest, routes.JoinAmended)
        await press(host, setup.SetTerm, option="An asteroid field", control="terrain")
        await press(host, setup.SetTerm, option="Another", control="points")
        await press(host, setup.SetTerm, option="all steady", control="mission")
        await press(host, setup.SetTerm, option="Pick-up", control="mission")
        await press(host, setup.FinishTerms)
        await press(guest, routes.AgreeToTerms)
        await press(guest, routes.LeaveLobby)
        await self.here(host, "battle cancel")
        await slash(host, "battle scenarios")
        for answer in (setup.KeepScenario, setup.DeleteScenario):
            await press(host, setup.ChooseToDelete)
            await press(host, answer)
        await slash(host, "league new", "with a bad option", points=self.points, deadline="none")
        await press(host, setup.OpenLeagueAnyway)
        await press(other, league.JoinLeague)
        await slash(host, "league terms")
        await press(host, league.ChangeLeagueTerms)
        await press(host, setup.SetTerm, option="Dust clouds", control="terrain")
        for member in (host, guest):
            await press(member, league.JoinAmendedLeague)
        await press(host, league.StartLeague)
        await press(other, league.AskToLeave)
        await press(guest, league.AgreeToLeague)
        await press(host, league.StartWithout, "beginning every battle of a round")
        await slash(host, "league new", points=self.points)
        for member in (host, guest):
            await press(member, league.JoinLeague)
        await press(host, league.StartLeague)
        await press(host, league.StartWithStockFleets, "beginning every battle of a round")

    async def finding(self) -> None:
        slash, press = self.server.slash, self.server.press
        maker, taker, third = (self.server.member() for _ in range(3))
        await self.server.env.settle()
        await press(maker, offer.Begin, how="find")
        await press(maker, offer.FindGame, deadline="daily")
        await press(maker, offer.WithdrawOffer)
        await slash(maker, "battle find", size=str(self.points))
        await press(taker, offer.AcceptOffer)
        await slash(maker, "battle find", size="skirmish")
        await slash(taker, "battle find", "beginning the battle", deadline="2 days")
        await slash(third, "battle find", deadline="2 hours")
        await press(third, offer.PlayComputerInstead, _CAPTAIN)
        await slash(maker, "battle new", "pick-up", points=self.points)
        await press(taker, routes.JoinFromChannel)
        veteran = {"guild_id": self.server.guild.id, "user_id": third.id, "mu": 40, "sigma": 1, "battles": 9}
        await self.server.bot.services.database.run(insert(ratings).values(veteran))
        for member in (third, taker):
            await slash(member, "battle find", size=str(self.points))
        await press(taker, offer.PlayAnyRating)

    async def the_rest(self) -> None:
        server, ann, slash = self.server, self.ann, self.server.slash
        for command in ("help", "rules", "stats", "admin check", "admin channels"):
            await slash(ann, command)
        await slash(ann, "rules", "a question", topic="how do fighters attack")
        await slash(ann, "rules", "under other rules", topic="thresholds", rules="standard")
        unsure = await slash(ann, "rules", "with no sure answer", topic="can mines hurt my own fighters")
        await server.use(ann, next(server.controls(unsure.response.message)))
        await slash(ann, "admin defaults", pace="half")
        await slash(
            ann, "admin save-set", name="Club night", rules="standard", limits="humans only, no FTL, capitals 50%"
        )
        await slash(ann, "admin sets")
        await slash(ann, "admin delete-set", name="Club night")
        learner = server.member()
        await slash(learner, "tutorial")
        await server.press(learner, routes.NextPage)
        await slash(learner, "tutorial", "a later lesson", lesson="vector")
        await self.here(learner, "battle concede")
        await server.press(learner, routes.Concede)
        await server.press(learner, routes.PlayLesson, lesson="fighters")
        await self.here(learner, "picture")
        await server.press(learner, routes.PlayNext, _CAPTAIN, kind="duel")
        await slash(server.member(), "battle new")
        await slash(ann, "quiet", hours="23:00-08:00 London", away="weekends")
        await server.press(ann, routes.ClearQuiet, kind="days")
        await slash(ann, "privacy")
        await server.press(ann, routes.Erase, step="ask")
        await server.press(ann, routes.Erase, step="sure")


async def tour(seed: str, ships: int) -> tuple[dict[str, list[Cost]], list[str]]:
    """What each action cost each time, and the commands and routes that were not reached."""
    async with simulated(seed) as server:
        visit = Tour(server, seed, ships)
        for part in (
            visit.shipyard,
            visit.battle,
            visit.running_on,
            visit.seats,
            visit.live,
            visit.pickup,
            visit.campaign,
            visit.rulings,
            visit.league,
            visit.setting_up,
            visit.finding,
        ):
            await part()
        await visit.the_rest()
        return {name: costs for name, costs in server.costs.items() if costs}, server.untimed()
