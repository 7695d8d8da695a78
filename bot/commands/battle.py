"""`/battle`, and the buttons of lobbies, offers and rematches: starting, joining and ending battles."""

from functools import partial

from discord import User, app_commands

from bot.commands import finding, opening, setting_up, threads
from bot.commands.caller import Answer, Caller
from bot.commands.declaring import Commands, answered, redrawn
from bot.commands.options import Seats, Side, WhichBattle, battle_command
from bot.commands.terms_options import Conduct, OwnFleets, Source
from bot.display import routes
from bot.matches.actions import lobby, organising, seating, ship_sharing, undeliverable, votes
from bot.matches.messages import lessons, listings, lookups, refusals, vote_news
from bot.matches.model.terms import ServerSettings
from bot.matches.options import Request, terms_for
from bot.runtime.refusal import Refused
from bot.setup.routes import ForTerms
from bot.shipyard import builder, importing, picking
from bot.shipyard.library import Purpose

COMMANDS = Commands(app_commands.Group(name="battle", description="Start, join and manage battles"))


@COMMANDS.slash(
    "new",
    "Start a battle in this channel; with no options, set it up by tapping",
    order="scenario opponent computer difficulty points rules limits file deadline pace movement side sides turns "
    "table terrain velocity cloaks decoy_endurance fighter_surcharge aces reports play friendly",
)
async def new(caller: Caller, seats: Seats, source: Source, conduct: Conduct, fleets: OwnFleets) -> Answer:
    return await opening.battle(caller, seats, source, conduct, fleets)


@COMMANDS.slash(
    "find",
    "Find an opponent in this server; what you leave out fits anything",
    order="deadline size rules pace withdraw",
    rules="Which rules to play",
    withdraw="Take your offer back",
)
async def find(caller: Caller, wanted: finding.Wanted, withdraw: bool = False) -> Answer:
    return await (finding.withdraw_own if withdraw else finding.look_for_a_game)(caller, wanted)


@COMMANDS.slash("terms", "As the organiser, change a lobby's terms by tapping")
async def change_terms(caller: Caller, battle: WhichBattle = None) -> Answer:
    return await setting_up.show_panel(caller, ForTerms("battle", await caller.battle_id(battle, organised=True)))


@COMMANDS.slash("scenarios", "The scenarios that this server has saved")
async def scenarios(caller: Caller) -> Answer:
    return await setting_up.list_scenarios(caller)


def _other_person(caller: Caller, named: User | None, refusal: str) -> int | None:
    if named and (named.bot or named.id == caller.user):
        raise Refused(refusal)
    return named.id if named else None


@COMMANDS.slash("join", "Take an open seat, or ask to join a side as a teammate", side="The side to play")
async def join(caller: Caller, side: Side = None, battle: WhichBattle = None) -> Answer:
    if battle is None and caller.guild and not await caller.battles_here():
        lobbies = [one for one in await caller.battles_in_sight() if one.stage == "lobby"]
        if len(lobbies) != 1:
            raise Refused(listings.WHICH_LOBBY)
        battle = lobbies[0].id
    return await caller.seat(battle, partial(seating.join, wanted=side))


@COMMANDS.slash(
    "seat",
    "As the organiser, invite someone to a seat",
    player="They sit once they accept",
    side="Their side; with no player, it opens a kept seat",
)
async def invite(caller: Caller, player: User | None = None, side: Side = None, battle: WhichBattle = None) -> Answer:
    guest = _other_person(caller, player, refusals.GUEST_IS_A_PERSON)
    return await caller.manage(battle, partial(organising.seat, guest=guest, wanted=side))


@COMMANDS.slash(
    "give", "Hand ships that you command to a teammate", ships="One, or a list such as R14, R27", player="The teammate"
)
async def give(caller: Caller, ships: str, player: User | None = None, battle: WhichBattle = None) -> Answer:
    return await caller.do(battle, partial(ship_sharing.hand_over, ships=ships, heir=player.id if player else None))


@COMMANDS.slash("status", "Who is playing, and what the battle is waiting for")
async def status(caller: Caller, battle: WhichBattle = None) -> Answer:
    battle = await caller.battle_id(battle)
    was_lost = partial(undeliverable.is_lost_thread, channel=caller.interaction.channel_id)
    if await caller.battles.look(battle, was_lost, caller.user):
        await caller.battles.act(battle, undeliverable.note_found_thread, caller.user)
    return await caller.show(battle, lookups.status)


@COMMANDS.slash("list", "Your open battles, and this server's")
async def list_battles(caller: Caller) -> Answer:
    mine = await caller.battles.store.of_user(caller.user)
    organised = await caller.battles.store.organised_by(caller.user)
    battles = listings.battle_list(mine, organised, await caller.battles_in_sight())
    return "\n".join([battles, *await finding.offers_in_sight(caller)])


@COMMANDS.slash(
    "replace",
    "Hand your seat on, or take one that is abandoned or offered to you",
    player="Offer your seat to this person",
    computer="Hand your seat to the computer",
    side="The side to take",
)
async def replace(
    caller: Caller, player: User | None = None, computer: bool = False, side: Side = None, battle: WhichBattle = None
) -> Answer:
    if player and (computer or player.bot):
        raise Refused("Name a person, or choose computer:True.")
    if player:
        return await caller.do(battle, partial(seating.offer_seat, heir=player.id))
    if computer:
        return await caller.do(battle, seating.hand_to_computer)
    return await caller.seat(battle, partial(seating.take_seat, wanted=side))


@COMMANDS.slash(
    "replay",
    "Watch a finished battle again, as a web page that you can share, and get its record",
    side="See it as this side did; otherwise the fog is lifted",
)
async def replay(caller: Caller, side: Side = None, battle: WhichBattle = None) -> Answer:
    return await caller.battles.replay(await caller.battle_id(battle, finished=True), side, caller.user)


@COMMANDS.slash("survivors", "Your ships from a finished battle, as a fleet file with their damage")
async def export_survivors(caller: Caller, battle: WhichBattle = None) -> Answer:
    return await caller.ask(await caller.battle_id(battle, finished=True), lookups.survivors)


_DRAW, _CANCEL = partial(votes.propose, proposal="draw"), partial(votes.propose, proposal="cancel")
_CALL_OFF = "Call the battle off; once it has begun, that needs every side"
_LEAVE = "Give up your seat, before the start or to your teammates; or stop organising"
battle_command(COMMANDS, "leave", _LEAVE, Caller.manage, organising.leave)
battle_command(COMMANDS, "start", "Begin with the sides that are seated", Caller.manage, lobby.start)
battle_command(COMMANDS, "concede", "Give the battle up for your whole side", Caller.show, vote_news.confirm_concession)
battle_command(COMMANDS, "draw", "Offer or accept a draw; it needs every side", Caller.do, _DRAW)
battle_command(COMMANDS, "cancel", _CALL_OFF, Caller.manage, _CANCEL)
battle_command(COMMANDS, "extend", "Take more time for this window", Caller.manage, organising.extend)
battle_command(COMMANDS, "pause", "Stop the clock", Caller.manage, organising.pause)
battle_command(COMMANDS, "resume", "Start the clock again", Caller.manage, organising.resume)


async def _after_the_tutorial(caller: Caller, route: routes.PlayNext) -> Answer:
    scenario, points = (None, 300) if route.kind == "pickup" else (route.kind, None)
    request = Request(scenario=scenario, points=points, deadline="none", pace="half", difficulty="easy")
    rules, _ = await caller.ask(route.battle, lessons.rules_and_words)
    terms = await caller.services.workers.run(caller.payer, terms_for, request, ServerSettings(rules=rules))
    find_venue = threads.venue_finder(caller.interaction)
    return await caller.services.starting.against_the_computer(caller.user, terms, find_venue)


async def _rematch(caller: Caller, route: routes.Rematch) -> Answer:
    find_venue = threads.venue_finder(caller.interaction)
    answer, seated = await caller.services.starting.rematch(route.battle, caller.user, find_venue)
    return await caller.welcome(answer, seated)


async def _join_from_channel(caller: Caller, route: routes.JoinFromChannel) -> Answer:
    answer = await caller.seat(route.battle, seating.join_from_channel)
    return listings.with_its_thread(answer, await caller.battles.store.listing(route.battle))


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
    return await caller.edit_library(partial(builder.begin_for, purpose=Purpose("battle", route.battle), terms=terms))


async def _field_fleet(caller: Caller, route: routes.FieldFleet) -> Answer:
    ships = await caller.ask_library(partial(picking.picked, mark=caller.submitted))
    return await caller.do(route.battle, partial(lobby.choose_fleet, designs=ships))


async def _draw_fleet(caller: Caller, route: routes.PickForMe) -> Answer:
    return await caller.do(route.battle, partial(lobby.draw_fleet, attempt=caller.interaction.id))


async def _keep_survivors(caller: Caller, route: routes.KeepSurvivors) -> Answer:
    file = await caller.ask(route.battle, lookups.survivors_file)
    return await caller.edit_library(partial(importing.import_fleets, texts=[file]))


BUTTONS = (
    answered(routes.Join, lambda caller, route: caller.seat(route.battle, partial(seating.join, wanted=route.side))),
    answered(routes.JoinFromChannel, _join_from_channel),
    answered(routes.Inherit, lambda caller, route: caller.seat(route.battle, seating.take_seat)),
    answered(routes.DeclineSeat, lambda caller, route: caller.do(route.battle, organising.decline)),
    answered(routes.AddComputer, lambda caller, route: caller.do(route.battle, lobby.add_computer)),
    answered(routes.Start, lambda caller, route: caller.do(route.battle, lobby.start)),
    answered(routes.Here, lambda caller, route: caller.do(route.battle, lobby.say_here)),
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
