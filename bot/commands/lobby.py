"""The buttons of the lobby, of offers and of choosing a fleet, with the tutorial and rematches."""

from functools import partial

from bot.commands import threads
from bot.commands.caller import Answer, Caller
from bot.commands.declaring import Commands, answered, redrawn
from bot.display import routes
from bot.matches.actions import lobby, organising, seating, votes
from bot.matches.messages import lookups, survivors
from bot.matches.model.terms import ServerSettings
from bot.matches.options import Request, terms_for
from bot.service.starting import FindVenue
from bot.shipyard import builder, importing, picking

COMMANDS = Commands()


def _venue_finder(caller: Caller) -> FindVenue | None:
    return partial(threads.thread_to_reuse, caller.interaction) if caller.guild else None


@COMMANDS.slash("tutorial", "Learn to play in a short guided battle")
async def tutorial(caller: Caller) -> Answer:
    return await caller.services.starting.tutorial(caller.user, _venue_finder(caller), caller.interaction.channel_id)


async def _after_the_tutorial(caller: Caller, route: routes.PlayNext) -> Answer:
    scenario, points = (None, 300) if route.kind == "pickup" else (route.kind, None)
    request = Request(scenario=scenario, points=points, deadline="none", pace="half", difficulty="easy")
    terms = await caller.services.workers.run(caller.payer, terms_for, request, ServerSettings())
    return await caller.services.starting.against_the_computer(caller.user, terms, _venue_finder(caller))


async def _rematch(caller: Caller, route: routes.Rematch) -> Answer:
    answer, seated = await caller.services.starting.rematch(route.battle, caller.user, _venue_finder(caller))
    return await caller.welcome(answer, seated)


async def _admit(caller: Caller, route: routes.Admit) -> Answer:
    welcome = route.answer == "yes"
    action = partial(seating.admit, user=caller.user, applicant=route.applicant, side=route.side, welcome=welcome)
    if not welcome:
        return await caller.do(route.battle, action)
    return await caller.services.starting.admit(route.battle, caller.user, route.applicant, action)


async def _agree(caller: Caller, route: routes.Agree) -> Answer:
    return await caller.do(route.battle, partial(votes.propose, proposal=route.proposal, moment=route.moment))


async def _pick_fleet(caller: Caller, route: routes.PickFleet) -> Answer:
    terms = await caller.ask(route.battle, lookups.fleet_terms)
    return await caller.ask_library(partial(picking.picker, battle=route.battle, terms=terms))


async def _build_fleet(caller: Caller, route: routes.BuildForBattle) -> Answer:
    terms = await caller.ask(route.battle, lookups.fleet_terms)
    return await caller.edit_library(partial(builder.begin_for_battle, battle=route.battle, terms=terms))


async def _field_fleet(caller: Caller, route: routes.FieldFleet) -> Answer:
    ships = await caller.ask_library(partial(picking.picked, mark=caller.submitted))
    return await caller.do(route.battle, partial(lobby.choose_fleet, designs=ships))


async def _draw_fleet(caller: Caller, route: routes.PickForMe) -> Answer:
    return await caller.do(route.battle, partial(lobby.draw_fleet, attempt=caller.interaction.id))


async def _keep_survivors(caller: Caller, route: routes.KeepSurvivors) -> Answer:
    file = await caller.ask(route.battle, survivors.fleet_file)
    return await caller.edit_library(partial(importing.import_fleets, texts=[file]))


BUTTONS = (
    answered(routes.Join, lambda caller, route: caller.seat(route.battle, partial(seating.join, wanted=route.side))),
    answered(routes.Inherit, lambda caller, route: caller.seat(route.battle, seating.take_seat)),
    answered(routes.DeclineSeat, lambda caller, route: caller.do(route.battle, organising.decline)),
    answered(routes.AddComputer, lambda caller, route: caller.do(route.battle, lobby.add_computer)),
    answered(routes.Start, lambda caller, route: caller.do(route.battle, lobby.start)),
    redrawn(routes.Concede, lambda caller, route: caller.act(route.battle, votes.concede)),
    answered(routes.PlayNext, _after_the_tutorial),
    answered(routes.Rematch, _rematch),
    answered(routes.Admit, _admit),
    answered(routes.Agree, _agree),
    answered(routes.PickFleet, _pick_fleet),
    redrawn(routes.BuildForBattle, _build_fleet),
    answered(routes.FieldFleet, _field_fleet),
    answered(routes.PickForMe, _draw_fleet),
    answered(routes.KeepSurvivors, _keep_survivors),
)
