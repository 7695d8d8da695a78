"""What happens if the player presses Ready now: the forecast in words, with warnings of failure and of loss."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.display.hooks import Expectation, added
from bot.display.text.blurbs import own_controls
from bot.display.text.courses import Steering, courses_steered
from bot.display.text.credit import weapon_words
from bot.display.text.markup import code, escape, sentence
from bot.display.text.reasons import worded
from bot.display.text.rule_sets import turn_words
from bot.display.text.words import (
    call,
    chance,
    drift_words,
    known_as,
    manoeuvre_words,
    some_of,
    system_name,
    system_names,
    weapons_named,
)
from rules.advice.forecast import Forecast, Silence, at_mid_turn, early_fire, forecast, why_no_gun_fires
from rules.advice.out_of_reach import too_far
from rules.advice.safety import Hazard, hazards, way_out_text
from rules.basics.geometry import turn_between
from rules.basics.text import count, listed
from rules.basics.windows import MID_TURN, MOVING, Window
from rules.doctrine.paths import next_stop, path, path_with
from rules.doctrine.peril import SAFE, Peril
from rules.doctrine.unasked import as_it_will_be
from rules.mechanics.movement import helm
from rules.mechanics.repairs import POWER_BLOWS_ON
from rules.mechanics.weapons import defenders
from rules.orders.families.gunnery import Fire, FireAtWill
from rules.orders.families.moves import Move, intended_manoeuvre
from rules.orders.families.ordnance import ReleaseDecoy
from rules.orders.families.repairs import Dump, repair_parties
from rules.orders.listing import Order
from rules.orders.order import BaseOrder, of_type, spell, standing_after
from rules.orders.sheet import Refusal, Sheet, reopen
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.views.facts import Departed, Dodged, GotThrough
from rules.views.view import Marker, View


def outlook(view: View, sheet: Sheet, only: str | None = None) -> list[str]:
    """A sentence for each different thing that the side's units will do, or for one unit's."""
    if view.window == "deploy":
        return ["your ships start as shown."]
    if view.window == "repair":
        idle = f"{call(view, only)} needs no mending." if only else "Nothing needs mending."
        return list(_repairs(view, sheet.get(view.window, []), only)) or [idle]
    # In a fleet, only a change of course is worth its words.
    terse = not only and len(view.own_fleet) > 1
    steering = courses_steered(view, sheet, terse)
    sheet = as_it_will_be(view, sheet)
    ahead = forecast(view, sheet)
    aims = Counter(one.aim for one in steering.values())
    shared = {key: one for key, one in steering.items() if terse and aims[one.aim] > 1}
    expectations = [
        _ship(view, sheet, ahead, ship, terse, steering.get(ship.id), ship.id in shared) for ship in view.own_fleet
    ]
    expectations += added(lambda feature: feature.expectations(view, sheet, ahead))
    lines = list(_summed(view, [Expectation(key, one.aim) for key, one in shared.items()]))
    lines += _summed(view, [one for one in expectations if one.words and only in (None, one.unit)])
    lines += _summed(view, [Expectation(key, f"brakes {one.braking}") for key, one in shared.items() if one.braking])
    lines += _doubts(view, sheet, ahead, only)
    lines += added(lambda feature: feature.outlook(ahead, only))
    if terse and view.window in MOVING and not of_type(sheet.get(view.window, []), Move) and lines:
        lines[0] = f"no change of course. {lines[0]}"
    return lines if only else [*lines, *_ordnance(view, ahead), *_defence(ahead)]


def _summed(view: View, expectations: list[Expectation]) -> Iterator[str]:
    """Those that do the most damage come first."""
    alike: dict[str, list[Expectation]] = defaultdict(list)
    for expected in sorted(expectations, key=lambda expected: -expected.damage):
        alike[expected.words].append(expected)
    for words, same in alike.items():
        if len(same) == 1:
            who = f"Group {same[0].unit}" if same[0].unit in view.groups else call(view, same[0].unit)
        elif len(same) == len(view.own_fleet) and same[0].unit in view.ships:
            who = "Each ship"
        else:
            who = f"Each of {some_of([call(view, one.unit) for one in same], 4)}"
        if damage := sum(one.damage for one in same):
            undefended = ", before point defence" if same[0].unit in view.groups else ""
            words += f" (about {max(1, round(damage))} damage{' in all' * (len(same) > 1)}{undefended})"
        yield f"{who} {words}."


def _ship(
    view: View, sheet: Sheet, ahead: Forecast, ship: Ship, terse: bool, steering: Steering | None, is_told: bool
) -> Expectation:
    """`is_told` if its course has a sentence of its own."""
    if leaving := added(lambda feature: feature.leaving(view, ahead, ship)):
        return Expectation(ship.id, leaving[0])
    moving = _moving(view, sheet.get(view.window, []), ship) if view.window in MOVING else ""
    if steering:
        moving = steering.words if terse else f"{steering.words}: it {moving}"
    status = ahead.view.ships[ship.id].status
    if status == "destroyed":
        return Expectation(ship.id, f"{moving}, and **crashes into an asteroid**")
    if status != "active":
        how = "gets through" if GotThrough(ship.id) in ahead.facts else "leaves the table"
        return Expectation(ship.id, f"{moving}, and {how}")
    near_the_edge = view.window == "plot" and not view.field.holds(path(view, ship, sheet)[-1].at)
    ending = ahead.second_half if near_the_edge else []
    through = GotThrough(ship.id) in ending
    fire = of_type(ahead.orders, Fire, ship.id)
    acts = added(lambda feature: feature.acts(view, sheet, ahead, ship))
    if fire:
        targets = some_of(list(dict.fromkeys(call(view, order.target) for order in fire)), 3)
        unsure = ", though a closer look may change that" if ahead.may_switch(ship) else ""
        acts.append(f"fires on {targets}{unsure}")
    elif ship.id in ahead.silent and not through:
        early = view.window == "plot" and ahead.silent[ship.id].kind is Silence.NOTHING_IN_REACH
        acts.append(worded(ahead.silent[ship.id]) + (turn_words(view.field.rules).first_stop if early else ""))
    if through:
        acts.append("gets through by the end of the turn")
    elif Departed(ship.id) in ending:
        acts.append("leaves the table by the end of the turn")
    has_no_orders = not any(one.unit == ship.id and not one.is_standing for one in sheet.get(view.window, []))
    if is_told or (terse and acts and has_no_orders):
        moving = ""
    link = ", then " if fire else ", and " if len(acts) == 1 else ", "
    return Expectation(ship.id, link.join(filter(None, [moving, listed(acts)])), sum(map(ahead.damage, fire)))


def _moving(view: View, orders: Sequence[Order], ship: Ship) -> str:
    manoeuvre = intended_manoeuvre(view, ship, orders)
    if view.window == "adjust" and manoeuvre == STEADY:
        to_come = turn_between(ship.heading, path_with(view, ship, STEADY)[0].heading)
        move = "finishes its move" + (f" ({manoeuvre_words(Manoeuvre(to_come), None)})" if to_come else "")
    else:
        end = next_stop(view, path_with(view, ship, manoeuvre))
        result = f" (result: {drift_words(end)})" if manoeuvre.items else ""
        move = manoeuvre_words(manoeuvre, ship.velocity) + result
    first: dict[type[BaseOrder], str] = {ReleaseDecoy: "launches a decoy"}
    first.update(added(lambda feature: feature.before_moving.items()))
    return listed([*(words for kind, words in first.items() if of_type(orders, kind, ship.id)), move])


def _ordnance(view: View, ahead: Forecast) -> list[str]:
    fates: Counter[tuple[str, str]] = Counter()
    for marker in ahead.view.markers.values():
        if marker.side != view.viewer:
            continue
        if marker.attacking:
            ours = [key for key in marker.attacking if key not in view.contacts]
            names = [f"**your own {call(view, key)}**" if key in ours else call(view, key) for key in marker.attacking]
            fate = f"will go for {listed(names, 'or' if marker.kind == 'salvo' else 'and')}"
        else:
            fate = _missile_miss(view, ahead.view, marker) if marker.kind == "missile" else "will find no ship"
        fates[weapon_words(marker.kind), fate] += 1
    return [f"Your {kind if number == 1 else count(number, kind)} {fate}." for (kind, fate), number in fates.items()]


def _missile_miss(view: View, later: View, missile: Marker) -> str:
    """It attacks no ship but its own target."""
    quarry = later.contacts.get(missile.quarry)
    cloaked = any(place.id == missile.quarry for place in view.last_known)
    if not quarry and not cloaked:
        return "will hit nothing, with no target left"
    if not missile.flights:
        return f"will burn out without reaching {call(view, missile.quarry)}"
    if not quarry or not quarry.targetable:
        return f"will fly straight on while {call(view, missile.quarry)} is cloaked"
    return f"will not reach {call(view, missile.quarry)} yet"


def _defence(ahead: Forecast) -> Iterator[str]:
    able = (ship for ship in ahead.view.fleet if ship.may(Act.DEFEND))
    threatened = [ship for ship in able if any(one.side != ship.side for one in ahead.view.incoming(ship))]
    if any(defenders(ship) and standing_after(ship, ahead.orders).auto_defend for ship in threatened):
        yield "Point defence fires by itself, with any light gun that has no fire order."
    if off := [ship.id for ship in threatened if not standing_after(ship, ahead.orders).auto_defend]:
        yield f"**Point defence is off** on {some_of(off)}."


def _repairs(view: View, orders: Sequence[Order], only: str | None) -> Iterator[str]:
    for ship in (ship for ship in view.fleet if only in (None, ship.id)):
        if jobs := [system_name(job, ship.design) for job in repair_parties(ship, orders)]:
            yield f"{call(view, ship.id)} tries to mend {some_of(jobs, 4)}."
        if "power" in ship.down:
            dumps = of_type(orders, Dump, ship.id) or standing_after(ship, orders).auto_dump
            risk = "it dumps it and is a hulk" if dumps else f"it blows up on {POWER_BLOWS_ON}+"
            yield f"Unless {call(view, ship.id)}'s power core is mended, {risk}."


def _doubts(view: View, sheet: Sheet, ahead: Forecast, only: str | None) -> Iterator[str]:
    """For every ship, or only one. Of a ship that cannot fire at all, the forecast says so itself."""
    doubts = []
    for order in sheet.get(ahead.view.window, []) if ahead.refused else ():
        unable = isinstance(order, Fire | FireAtWill) and why_no_gun_fires(ahead.view.ships[order.unit])
        if only in (None, order.unit) and not unable:
            doubts.append(early_doubt(view, ahead, order, ahead.view.window))
    yield from filter(None, dict.fromkeys(doubts))
    yield from _short_of_controls(view, sheet, ahead, only)
    yield from added(lambda feature: feature.doubts(ahead))
    yield from _given_away(view, sheet, ahead, only)


def _short_of_controls(view: View, sheet: Sheet, ahead: Forecast, only: str | None) -> Iterator[str]:
    """In a fleet, only of the ships whose fire the player has chosen."""
    chosen = {order.unit for order in of_type(sheet.get(ahead.view.window, []), Fire)}
    for ship in view.own_fleet:
        is_wanted = ship.id == only if only else ship.id in chosen or len(view.own_fleet) == 1
        if is_wanted and (idle := ahead.undirected(ship)):
            guns = system_names([gun.id for gun in idle], ship.design, 2)
            yield f"{call(view, ship.id)} has no fire control left for {guns}: {own_controls(ship.design)}."


def early_doubt(view: View, ahead: Forecast, order: Order, window: Window) -> str:
    """Why an order for a fire window that has not opened is expected to fail; empty if it is not."""
    refusals = _refusals(ahead, order, window)
    refusal = next((one for one in refusals if one.text == spell(order)), None)
    if not refusal:
        return ""
    reason = escape(worded(refusal.reason))
    if not isinstance(order, Fire):
        return f"{code(refusal.text, 60)} looks set to fail: {sentence(reason)}"
    short = [call(view, unit) for unit, target in too_far(refusals).items() if target == order.target]
    if too_far([refusal]) and len(short) > 1:
        return f"{known_as(view, order.target)} looks set to be out of range for {some_of(short, 4)}."
    if order.target in view.contacts and order.target not in ahead.view.contacts:
        reason = f"{order.target} will be out of sight or gone, if it holds its course"
    reason = re.sub(rf"\b({order.unit}|{order.target})\b", lambda track: call(view, track[0]), reason)
    at_it = (one for one in of_type(ahead.orders, Fire, order.unit) if one.target == order.target)
    some_fire = any(set(one.weapons) & set(order.weapons) for one in at_it)
    guns = f" with {weapons_named(view.ships[order.unit].design, order.weapons)}" if order.weapons else ""
    fire = f"{call(view, order.unit)}'s fire at {call(view, order.target)}{guns}"
    return f"{fire} looks set to fail{' in part' if some_fire else ''}: {sentence(reason)}"


def _refusals(ahead: Forecast, order: Order, window: Window) -> Sequence[Refusal]:
    """Beyond the forecast's own half-turn, only its loss, or what stops a ship for the whole turn, can be foreseen."""
    if window == ahead.view.window:
        return ahead.refused
    endings = Dodged(order.unit, crashed=True), Departed(order.unit), GotThrough(order.unit)
    if any(ending in ahead.second_half for ending in endings):
        return early_fire(*at_mid_turn(ahead.view, ahead.sheet))[1]
    ship = ahead.view.ships.get(order.unit)
    for_this_phase = any(one.fires_alone and one.unit == order.unit for one in ahead.orders)
    if not ship or for_this_phase or not why_no_gun_fires(ship):
        return ()
    return reopen(replace(ahead.view, window=window), {window: [order]}).refused


def _given_away(view: View, sheet: Sheet, ahead: Forecast, only: str | None) -> Iterator[str]:
    """S5: the ships that their own orders, or auto fire, will identify to an enemy."""
    launching = {order.unit for order in sheet.get(view.window, []) if order.reveals}
    firing = {order.unit for order in of_type(ahead.orders, Fire)}
    ships = [ship for ship in view.own_fleet if only in (None, ship.id)]
    shown = [ship for ship in ships if ship.id in launching and view.is_unidentified(ship)]
    shown += [ship for ship in ships if ship.id in firing - launching and ahead.view.is_unidentified(ship)]
    if shown:
        yield f"This **identifies** {some_of([call(view, ship.id) for ship in shown], 3)} to the enemy."


def hazard_lines(view: View, sheet: Sheet) -> list[str]:
    return [hazard_line(view, one) for one in hazards(view, sheet)]


def hazard_line(view: View, hazard: Hazard) -> str:
    return f"{_danger(view, hazard)} {_advice(view, hazard)}"


def _danger(view: View, hazard: Hazard) -> str:
    name, peril = call(view, hazard.ship), hazard.peril
    if peril.leaves_at_once:
        price = "" if view.ships[hazard.ship].decoy else " The enemy then scores half of what is left of it."
        return f"**{name} will leave the table**, and not come back.{price}"
    risk = f"its risk of being lost is {chance(peril.lost)}"
    if peril.at_once:
        return f"**{name} is flying into an asteroid**, and {risk}."
    when = "From there" if view.window == "deploy" else "After this move"
    cannot = "is too fast to" if view.ships[hazard.ship].rated_thrust else "has no thrust to"
    if peril.wrecked:
        return f"{when} **{name} {cannot} get clear of an asteroid**, and {risk}."
    return f"{when} **{name} {cannot} stay on the table**, and will fly off it for good in a later turn."


def _advice(view: View, hazard: Hazard) -> str:
    if view.window == "deploy":
        return "Start it slower, or face it another way."
    if hazard.from_early_change:
        return f"That comes of its mid-turn change, which {code(f'adjust: {hazard.ship} steady')} takes back."
    if not hazard.way_out:
        return "No other move that is open to it does better."
    ship, (move,) = view.ships[hazard.ship], of_type(hazard.way_out, Move)
    doing = f"it {manoeuvre_words(move.manoeuvre, ship.velocity)} ({code(way_out_text(view, hazard))})"
    if hazard.remaining != SAFE:
        return f"No move is safe. The least bad is that {doing}, {_what_remains(hazard.remaining)}."
    again = ", and steers again next turn" if hazard.must_steer_again else ""
    if view.window in MID_TURN and move.manoeuvre != STEADY and not ship.decoy:
        return f"It gets clear if {doing}{again}, unless that fails its drive check ({chance(helm.drive_risk(ship))})."
    return f"It is safe if {doing}{again}."


def _what_remains(peril: Peril) -> str:
    if peril.lost < 1:
        return f"with a risk of {chance(peril.lost)}"
    if peril.wrecked == 1:
        return "which only puts off the crash"
    return "which leaves the table in one piece" if peril.at_once == 1 else "which keeps it on the table for now"
