"""The set-up panel's controls, and a server's saved scenarios."""

from functools import partial

from bot.commands.caller import Answer, Caller
from bot.commands.declaring import answered, redrawn, undeferred
from bot.commands.opening import first_tap
from bot.commands.replies import line_box
from bot.display import routes as battle_routes
from bot.display.message import Message
from bot.leagues import agreeing, setting_up
from bot.leagues import routes as league_routes
from bot.matches.actions import amending, seating
from bot.runtime.refusal import Refused
from bot.setup import battles, routes, saving
from bot.setup.form import STORED, TYPE_IT
from bot.setup.menus import BOXES, Box
from bot.setup.routes import ForTerms, Page
from bot.setup.saving import ScenarioFile
from rules.files.imported import MAX_NAME

_NAME_BOX = Box("A name for this scenario", "Such as Friday night", MAX_NAME)


async def _tap(caller: Caller, place: ForTerms, page: Page, control: str, value: str) -> Message:
    tap = (await first_tap(caller))._replace(page=page, control=control, value=value, stamp=str(caller.interaction.id))
    if control == "mission" and value.startswith(STORED):
        key = int(value.removeprefix(STORED))
        tap = tap._replace(picked=await caller.services.scenarios.text(caller.guild or 0, key, caller.user))
    if place.kind == "battle":
        return await caller.act(place.number, partial(battles.tap, tap=tap))
    return await caller.act_in_league(place.number, partial(setting_up.tap, tap=tap))


async def show_panel(caller: Caller, place: ForTerms) -> Message:
    return await _tap(caller, place, "main", "", "")


async def _set_term(caller: Caller, route: routes.SetTerm) -> Answer:
    value = caller.submitted or route.value
    if value == TYPE_IT and route.control in BOXES:
        return line_box(routes.TypeTerm(route.kind, route.number, route.page, route.control), *BOXES[route.control])
    await caller.defer(in_place=True)
    return await _tap(caller, route, route.page, route.control, value)


async def _finish(caller: Caller, route: routes.FinishTerms) -> Answer:
    if route.kind == "battle":
        return await caller.act(route.number, amending.finish)
    return await caller.act_in_league(route.number, agreeing.finish)


async def _file(caller: Caller, place: ForTerms, name: str | None) -> ScenarioFile:
    if place.kind == "battle":
        snapshot, write = (await caller.battles.store.load(place.number)).snapshot, battles.scenario_file
    else:
        snapshot, write = (await caller.leagues.store.load(place.number)).snapshot, setting_up.scenario_file
    return await caller.services.workers.run(caller.payer, write, snapshot, caller.user, name)


async def _export(caller: Caller, route: routes.ExportTerms) -> Answer:
    return saving.exported(await _file(caller, route, None))


def _server(caller: Caller) -> int:
    if not caller.guild:
        raise Refused("Scenarios are kept by a server, so do that there.")
    return caller.guild


async def _name_scenario(_: Caller, route: routes.NameScenario) -> Answer:
    return line_box(routes.SaveScenario(route.kind, route.number), *_NAME_BOX)


async def _save(caller: Caller, route: routes.SaveScenario) -> Answer:
    file = await _file(caller, route, saving.read_saved_name(caller.submitted))
    taken = await caller.services.scenarios.add(_server(caller), file, caller.user, caller.manages_server)
    return saving.confirm_replacing(route, taken) if taken else saving.saved(file)


async def _replace(caller: Caller, route: routes.ReplaceScenario) -> Answer:
    store, guild = caller.services.scenarios, _server(caller)
    file = await _file(caller, route, (await store.listing(guild, route.scenario)).name)
    await store.replace(guild, route.scenario, file, caller.user, caller.manages_server)
    return saving.saved(file)


async def list_scenarios(caller: Caller, lead: str = "") -> Answer:
    listings = await caller.services.scenarios.listings(_server(caller))
    return saving.shelf(listings, caller.user, caller.manages_server, lead)


async def _confirm_deleting(caller: Caller, _: routes.ChooseToDelete) -> Answer:
    return saving.confirm_deleting(await caller.services.scenarios.listing(_server(caller), int(caller.submitted)))


async def _delete(caller: Caller, route: routes.DeleteScenario) -> Answer:
    gone = await caller.services.scenarios.delete(_server(caller), route.scenario, caller.user, caller.manages_server)
    return await list_scenarios(caller, saving.deleted(gone))


async def _sit(caller: Caller, route: battle_routes.JoinAmended) -> Answer:
    return await caller.seat(route.battle, partial(seating.join, wanted=route.side, edition=route.edition))


BUTTONS = (
    answered(battle_routes.ChangeTerms, lambda caller, route: show_panel(caller, ForTerms("battle", route.battle))),
    answered(
        league_routes.ChangeLeagueTerms, lambda caller, route: show_panel(caller, ForTerms("league", route.league))
    ),
    undeferred(routes.SetTerm, _set_term),
    redrawn(routes.TypeTerm, lambda caller, route: _tap(caller, route, route.page, route.control, caller.submitted)),
    redrawn(routes.FinishTerms, _finish),
    answered(routes.ExportTerms, _export),
    undeferred(routes.NameScenario, _name_scenario),
    answered(routes.SaveScenario, _save),
    redrawn(routes.ReplaceScenario, _replace),
    answered(routes.ListScenarios, lambda caller, _: list_scenarios(caller)),
    redrawn(routes.KeepScenario, lambda caller, _: list_scenarios(caller)),
    redrawn(routes.ChooseToDelete, _confirm_deleting),
    redrawn(routes.DeleteScenario, _delete),
    answered(battle_routes.JoinAmended, _sit),
    answered(
        battle_routes.AgreeToTerms,
        lambda caller, route: caller.do(route.battle, partial(amending.agree, edition=route.edition)),
    ),
    answered(battle_routes.LeaveLobby, lambda caller, route: caller.do(route.battle, seating.leave_before_the_start)),
    answered(
        league_routes.AgreeToLeague,
        lambda caller, route: caller.act_in_league(route.league, partial(agreeing.agree, edition=route.edition)),
    ),
)
