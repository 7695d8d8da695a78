"""Giving orders and looking at a battle: commands, the orders box and the panel."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated

from bot.commands.caller import Answer, Caller
from bot.commands.declaring import Commands, Help, Suggester, answered, redrawn, undeferred
from bot.commands.options import WhichBattle, battle_command, number_in
from bot.commands.replies import text_box
from bot.commands.rules_option import RulesOption, rules_named
from bot.commands.threads import venue_finder
from bot.display import routes
from bot.display.taps import read_tap
from bot.matches.actions import lateness, learning, order_entry, organising
from bot.matches.messages import briefings, lessons, lookups, order_replies, prompts, table
from rules.basics.lesson_names import Lesson
from rules.basics.rule_choice import RuleChoice
from rules.orders.grammar import Readiness
from rules.orders.picks import Pick

COMMANDS = Commands()


def _from_view(choices: Callable[..., list[tuple[str, str]]], **which: bool | None) -> Suggester:
    """A command's checks do not run for its autocomplete, so this too goes through the asker's own view."""

    async def suggest(caller: Caller, typed: str) -> list[tuple[str, str]]:
        battle = number_in(caller.interaction.namespace.battle)
        return await caller.show(battle, partial(choices, typed=typed, **which))

    return suggest


_AnyShip = Annotated[str | None, Help("Its id or name", _from_view(lookups.ship_choices, own=None))]
_OwnShip = Annotated[str | None, Help("One of yours; otherwise all", _from_view(lookups.ship_choices, own=True))]
_CONTACTS = _from_view(lookups.ship_choices, own=False)
_Contact = Annotated[str | None, Help("One enemy; otherwise all in reach", _CONTACTS)]
_THINGS = _from_view(lookups.range_choices)
_From = Annotated[str, Help("Any ship, fighter group or marker, or a point such as 30,42", _THINGS)]
_To = Annotated[str | None, Help("Another; otherwise your nearest ship", _THINGS)]


@COMMANDS.slash("tutorial", "Learn to play in a short guided battle", lesson="What to learn; otherwise the basics")
async def tutorial(caller: Caller, rules: RulesOption = None, lesson: Lesson = "basics") -> Answer:
    return await _begin_lesson(caller, await rules_named(caller, rules), lesson)


async def _begin_lesson(caller: Caller, rules: RuleChoice, lesson: Lesson, taught: Sequence[str] = ()) -> Answer:
    find_venue, here = venue_finder(caller.interaction), caller.interaction.channel_id
    return await caller.services.starting.tutorial(caller.user, rules, lesson, find_venue, here, taught)


async def _play_lesson(caller: Caller, route: routes.PlayLesson) -> Answer:
    rules, taught = await caller.ask(route.battle, lessons.rules_and_words)
    return await _begin_lesson(caller, rules, route.lesson, taught)


async def _next_page(caller: Caller, route: routes.NextPage) -> Answer:
    return await caller.act(route.battle, partial(learning.turn_page, moment=route.moment, number=route.number))


@COMMANDS.slash(
    "orders", "Give orders; with no text, opens your order sheet", defers=False, text="Such as: lantern S1+2; ready"
)
async def orders(caller: Caller, text: str | None = None, battle: WhichBattle = None) -> Answer:
    if not text:
        return text_box(*await caller.show(battle, lookups.sheet_box))
    await caller.defer()
    battle, written_at = await caller.battle_id(battle), caller.interaction.created_at.timestamp()
    timing = caller.services.dm_orders.timing
    shown = await (timing.shown_anywhere if caller.guild else timing.shown_by_dm)(battle, caller.user)
    return await caller.act(battle, partial(lateness.give_typed, text=text, written_at=written_at, shown=shown))


@COMMANDS.slash(
    "ready", "Say that your orders for this window are done", turn="Also pass the windows left in this turn"
)
async def ready(caller: Caller, turn: bool = False, battle: WhichBattle = None) -> Answer:
    return await orders(caller, "ready turn" if turn else "ready", battle)


@COMMANDS.slash(
    "say",
    "Post in the battle's thread, from your bridge or as its organiser",
    needs_a_server=True,
    text="What you have to say",
)
async def say(caller: Caller, text: str, battle: WhichBattle = None) -> Answer:
    return await caller.manage(battle, partial(organising.say, text=text))


@COMMANDS.slash("ship", "A ship's status display; for an enemy, only what you know")
async def show_ship(caller: Caller, name: _AnyShip = None, battle: WhichBattle = None) -> Answer:
    return await caller.show(battle, partial(lookups.ship, name=name))


@COMMANDS.slash("odds", "Expected damage, and the chance of a threshold or a kill")
async def odds(caller: Caller, ship: _OwnShip = None, target: _Contact = None, battle: WhichBattle = None) -> Answer:
    return await caller.show(battle, partial(lookups.odds, firer=ship, target=target))


@COMMANDS.slash("range", "The range, arcs and weapons between two things in your picture")
async def measure(caller: Caller, a: _From, b: _To = None, battle: WhichBattle = None) -> Answer:
    return await caller.show(battle, partial(lookups.measure, first=a, second=b))


_BRIEFING = "Your side's briefing, and how its objectives stand"
_SUGGEST = "A draft of this window's orders from the computer captain"
battle_command(COMMANDS, "suggest", _SUGGEST, Caller.do, order_entry.suggest)
battle_command(COMMANDS, "picture", "Your private picture of the battle", Caller.show, prompts.picture)
battle_command(COMMANDS, "briefing", _BRIEFING, Caller.show, briefings.briefing)


async def _submit_sheet(caller: Caller, route: routes.SubmitSheet) -> Answer:
    action = partial(lateness.give_box, moment=route.moment, version=route.version, text=caller.submitted)
    return await caller.do(route.battle, action)


async def _press_ready(caller: Caller, route: routes.Ready, readiness: Readiness = "ready") -> Answer:
    action = partial(order_entry.press, moment=route.moment, order=readiness, in_thread=route.pressed_in == "thread")
    in_panel = route.pressed_in == "panel"
    await caller.defer(in_place=in_panel)
    return await (caller.act if in_panel else caller.do)(route.battle, action)


async def _ask_me(caller: Caller, route: routes.AskMe) -> Answer:
    return await caller.do(route.battle, partial(order_entry.press, moment=route.moment, order="ask"))


async def _take_advice(caller: Caller, route: routes.TakeAdvice) -> Answer:
    order = route.order.replace("|", ":")
    action = partial(order_entry.press, order=order) if order else order_entry.steer_clear
    return await caller.do(route.battle, partial(action, moment=route.moment))


async def _use_held(caller: Caller, route: routes.UseHeld) -> Answer:
    return await caller.services.dm_orders.use_held(caller.user, route.token, route.battle, route.moment)


async def _drop_held(caller: Caller, route: routes.DropHeld) -> Answer:
    await caller.services.dm_orders.drop_held(caller.user, route.token)
    return order_replies.DROPPED


async def _open_panel(caller: Caller, route: routes.OpenPanel) -> Answer:
    question = partial(lookups.open_panel, moment=route.moment, in_thread=bool(route.pressed_in), path=route.page)
    return await caller.show(route.battle, question)


async def _tap(caller: Caller, route: routes.Tap) -> Answer:
    chosen = read_tap(caller.submitted or route.control)
    if isinstance(chosen, Pick):
        action = partial(order_entry.tap, moment=route.moment, page=route.page, pick=chosen)
        return await caller.act(route.battle, action)
    return await caller.ask(route.battle, partial(lookups.turn_page, moment=route.moment, path=chosen))


async def _show_more(caller: Caller, route: routes.ShowPicture) -> Answer:
    return await caller.show(route.battle, partial(prompts.more, part=route.part))


async def _show_dice(caller: Caller, route: routes.ShowDice) -> Answer:
    return await caller.battles.dice(await caller.battle_id(route.battle), route.first, route.last, caller.user)


async def _show_replay(caller: Caller, route: routes.ShowReplay) -> Answer:
    return await caller.battles.replay(await caller.battle_id(route.battle), None, caller.user)


async def _show_table(caller: Caller, route: routes.ShowTable) -> Answer:
    return await caller.show(route.battle, partial(table.table, pressed_at=route.moment))


async def _show_reach(caller: Caller, route: routes.ShowReach) -> Answer:
    return await caller.show(route.battle, partial(lookups.reach, moment=route.moment, track=route.track))


BUTTONS = (
    answered(routes.PlayLesson, _play_lesson),
    answered(routes.NextPage, _next_page),
    undeferred(routes.OpenSheet, lambda caller, route: orders(caller, battle=route.battle)),
    answered(routes.Suggest, lambda caller, route: caller.do(route.battle, order_entry.suggest)),
    answered(routes.ShowPicture, _show_more),
    answered(routes.ShowMap, lambda caller, route: caller.show(route.battle, partial(prompts.show_map, at=route.at))),
    answered(routes.ShowBriefing, lambda caller, route: caller.show(route.battle, briefings.briefing)),
    answered(routes.SubmitSheet, _submit_sheet),
    undeferred(routes.Ready, _press_ready),
    undeferred(routes.ReadyForTurn, partial(_press_ready, readiness="ready turn")),
    undeferred(routes.RunOn, partial(_press_ready, readiness="run on")),
    answered(routes.StopRunning, lambda caller, route: caller.do(route.battle, order_entry.stop_running)),
    answered(routes.AskMe, _ask_me),
    answered(routes.TakeAdvice, _take_advice),
    redrawn(routes.UseHeld, _use_held),
    redrawn(routes.DropHeld, _drop_held),
    answered(routes.OpenPanel, _open_panel),
    redrawn(routes.Tap, _tap),
    answered(routes.ShowDice, _show_dice),
    answered(routes.ShowReplay, _show_replay),
    answered(routes.ShowTable, _show_table),
    answered(routes.ShowReach, _show_reach),
    answered(routes.ShowShip, lambda caller, route: caller.show(route.battle, partial(lookups.ship, name=route.track))),
)
