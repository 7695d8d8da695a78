"""What happens if the player presses Ready now: the forecast, in words."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.display.hooks import Expectation, added
from bot.display.text.credit import weapon_words
from bot.display.text.reasons import worded
from bot.display.text.warnings import doubts
from bot.display.text.words import call, drift_words, manoeuvre_words, some_of, system_name
from rules.advice.forecast import Forecast, Silence, forecast
from rules.advice.objectives import gets_through
from rules.basics.geometry import turn_between
from rules.basics.text import count, listed
from rules.basics.windows import MOVING
from rules.doctrine.paths import path, path_with
from rules.doctrine.unasked import as_it_will_be
from rules.mechanics.repairs import POWER_BLOWS_ON
from rules.mechanics.weapons import defenders
from rules.orders.families.gunnery import Fire
from rules.orders.families.moves import Move, intended_manoeuvre
from rules.orders.families.ordnance import ReleaseDecoy
from rules.orders.families.repairs import Dump, repair_parties
from rules.orders.listing import Order
from rules.orders.order import BaseOrder, of_type, standing_after
from rules.orders.sheet import Sheet
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.views.facts import GotThrough
from rules.views.view import Marker, View


def outlook(view: View, sheet: Sheet, only: str | None = None) -> list[str]:
    """A sentence for each different thing that the side's units will do, or for one unit's."""
    if view.window == "deploy":
        return ["your ships start as shown."]
    if view.window == "repair":
        idle = f"{call(view, only)} needs no mending." if only else "Nothing needs mending."
        return _repairs(view, sheet.get(view.window, []), only) or [idle]
    sheet = as_it_will_be(view, sheet)
    ahead = forecast(view, sheet)
    # In a fleet, only a change of course is worth its words.
    terse = not only and len(view.own_fleet) > 1
    expectations = [_ship(view, sheet, ahead, ship, terse) for ship in view.own_fleet]
    expectations += added(lambda feature: feature.expectations(view, sheet, ahead))
    lines = _summed(view, [one for one in expectations if one.words and only in (None, one.unit)])
    lines += doubts(view, sheet, ahead, only)
    lines += added(lambda feature: feature.outlook(ahead, only))
    if terse and view.window in MOVING and not of_type(sheet.get(view.window, []), Move) and lines:
        lines[0] = f"no change of course. {lines[0]}"
    return lines if only else [*lines, *_ordnance(view, ahead), *_defence(ahead)]


def _summed(view: View, expectations: list[Expectation]) -> list[str]:
    """Those that do the most damage come first."""
    alike: dict[str, list[Expectation]] = defaultdict(list)
    for expected in sorted(expectations, key=lambda expected: -expected.damage):
        alike[expected.words].append(expected)
    lines = []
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
        lines.append(f"{who} {words}.")
    return lines


def _ship(view: View, sheet: Sheet, ahead: Forecast, ship: Ship, terse: bool) -> Expectation:
    if leaving := added(lambda feature: feature.leaving(view, ahead, ship)):
        return Expectation(ship.id, leaving[0])
    moving = _moving(view, sheet.get(view.window, []), ship) if view.window in MOVING else ""
    status = ahead.view.ships[ship.id].status
    if status == "destroyed":
        return Expectation(ship.id, f"{moving}, and **crashes into an asteroid**")
    if status != "active":
        how = "gets through" if GotThrough(ship.id) in ahead.facts else "leaves the table"
        return Expectation(ship.id, f"{moving}, and {how}")
    # The forecast stops at the fire window, and the second half-move lies beyond it.
    through = view.window == "plot" and not ship.decoy and gets_through(view, ship, path(view, ship, sheet))
    fire = of_type(ahead.orders, Fire, ship.id)
    acts = added(lambda feature: feature.acts(view, sheet, ahead, ship))
    if fire:
        targets = some_of(list(dict.fromkeys(call(view, order.target) for order in fire)), 3)
        unsure = " (or another, once sensors show what it is)" if any(map(ahead.may_switch, fire)) else ""
        acts.append(f"fires on {targets}{unsure}")
    elif ship.id in ahead.silent and not through:
        early = view.window == "plot" and ahead.silent[ship.id].kind is Silence.NOTHING_IN_REACH
        acts.append(worded(ahead.silent[ship.id]) + (" by mid-turn" if early else ""))
    if through:
        acts.append("gets through by the end of the turn")
    elif view.window == "plot" and not view.field.holds(path(view, ship, sheet)[-1].at):
        acts.append("leaves the table by the end of the turn")
    if terse and acts and not any(one.unit == ship.id and not one.is_standing for one in sheet.get(view.window, [])):
        moving = ""
    link = ", then " if fire else ", and " if len(acts) == 1 else ", "
    return Expectation(ship.id, link.join(filter(None, [moving, listed(acts)])), sum(map(ahead.damage, fire)))


def _moving(view: View, orders: Sequence[Order], ship: Ship) -> str:
    manoeuvre = intended_manoeuvre(view, ship, orders)
    if view.window == "adjust" and manoeuvre == STEADY:
        to_come = turn_between(ship.heading, path_with(view, ship, STEADY)[0].heading)
        move = "finishes its move" + (f" ({manoeuvre_words(Manoeuvre(to_come), None)})" if to_come else "")
    else:
        result = f" (result: {drift_words(path_with(view, ship, manoeuvre)[0])})" if manoeuvre.items else ""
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
            names = [
                call(view, key) if key in view.contacts else f"**your own {call(view, key)}**"
                for key in marker.attacking
            ]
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


def _defence(ahead: Forecast) -> list[str]:
    later, lines = ahead.view, []
    able = (ship for ship in later.fleet if ship.may(Act.DEFEND))
    threatened = [ship for ship in able if any(one.side != ship.side for one in later.incoming(ship))]
    guarded = [ship for ship in threatened if defenders(ship) and standing_after(ship, ahead.orders).auto_defend]
    if guarded:
        lines.append("Point defence fires by itself, with any light gun that has no fire order.")
    if off := [ship.id for ship in threatened if not standing_after(ship, ahead.orders).auto_defend]:
        lines.append(f"**Point defence is off** on {some_of(off)}.")
    return lines


def _repairs(view: View, orders: Sequence[Order], only: str | None) -> list[str]:
    lines = []
    for ship in view.fleet:
        jobs = [system_name(job, ship.design) for job in repair_parties(ship, orders)]
        if jobs and only in (None, ship.id):
            lines.append(f"{call(view, ship.id)} tries to mend {some_of(jobs, 4)}.")
        if "power" in ship.down and only in (None, ship.id):
            dumps = of_type(orders, Dump, ship.id) or standing_after(ship, orders).auto_dump
            risk = "it dumps it and is a hulk" if dumps else f"it blows up on {POWER_BLOWS_ON}+"
            lines.append(f"Unless {call(view, ship.id)}'s power core is mended, {risk}.")
    return lines
