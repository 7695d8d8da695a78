"""The side's picture at the next fire window, if its moves succeed and every contact holds its course."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rules.advice import close_action
from rules.advice.doctrine import as_it_will_be
from rules.advice.missions import (
    GO_HOME,
    FindFlight,
    bay_to_land_in,
    first_leg,
    mission_in_force,
    ordered_mission,
    second_leg,
)
from rules.advice.paths import path, steady_path
from rules.basics.geometry import Pose, near
from rules.basics.windows import MOVING, next_fire
from rules.features.bioships.model import expected_of
from rules.features.bioships.orders import share_power
from rules.features.cloaks.orders import Cloak
from rules.features.fighters.orders import Break, Launch
from rules.features.nova.orders import Nova
from rules.features.reflex.orders import Reflex
from rules.features.shroud.orders import Shroud
from rules.mechanics.asteroids import crash_chance
from rules.mechanics.ordnance import (
    MISSILE_HALF_TURNS,
    STRIKE_RADIUS,
    missile_catches,
    missile_flight,
    nearest_to_salvo,
)
from rules.mechanics.sensors import BASIC_RANGE, area_jammers, sensor_reach, signature
from rules.orders.families.doctrine import truces_after
from rules.orders.families.moves import intended_manoeuvre
from rules.orders.families.ordnance import LaunchOrdnance, aim_point, missile_aim
from rules.orders.listing import Order
from rules.orders.order import launching, of_type
from rules.orders.sheet import Sheet
from rules.orders.standing_orders import standing_after, with_standing
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.views.view import Flight, Look, Marker, View


def after_moves(view: View, sheet: Sheet) -> View:
    """Ordnance that is still to be launched goes by its launcher's name, as `R14 sml1`."""
    if view.window not in MOVING:
        return view
    sheet = as_it_will_be(view, sheet)
    orders = sheet[view.window]
    view = with_standing(view, orders)
    ships = {key: after_its_move(view, ship, sheet) if ship.on_table else ship for key, ship in view.ships.items()}
    contacts = {
        key: replace(contact, at=end.at, motion=end, trail=(*contact.trail, contact.at))
        for key, contact in view.contacts.items()
        if contact.motion and view.field.holds((end := steady_path(view, contact.motion)[0]).at)
    }
    if view.window == "plot":
        contacts = {key: replace(contact, known=expected_of(contact.known)) for key, contact in contacts.items()}
    later = replace(
        view,
        window=next_fire(view.window),
        ships=ships,
        contacts=contacts,
        truces=tuple(truces_after(view.truces, orders)),
    )
    groups = _groups(view, later, orders)
    flights = {
        key: Flight(key, g.side, g.kind, g.fighters, g.at, tuple(g.engaged), g.shown_pilots)
        for key, g in groups.items()
        if g.flying
    }
    return replace(
        later,
        groups=groups,
        flights={key: flight for key, flight in view.flights.items() if key not in groups} | flights,
        markers=_markers(view, later, orders),
        looks=_looks(later, orders),
    )


def after_its_move(view: View, ship: Ship, sheet: Sheet) -> Ship:
    orders, moved = sheet.get(view.window, []), ship.copy()
    moved.now.flight_deck_used |= bool(of_type(orders, Launch, ship.id))
    manoeuvre = intended_manoeuvre(view, ship, orders)
    if view.window == "plot":
        moved.now.plot, moved.rolled = manoeuvre, ship.rolled ^ manoeuvre.roll
        moved.now.committed = view.movement.cost(ship, manoeuvre)
        if ship.design.bioship and ship.status == "active":
            share_power(view, moved, orders)
    else:
        moved.now.change = manoeuvre
    moved.motion, moved.trail = path(view, ship, sheet)[0], (*ship.trail, ship.at)
    moved.standing = standing_after(ship, orders)
    moved.shrouded |= bool(of_type(orders, Shroud, ship.id))
    if of_type(orders, Nova, ship.id):
        moved.stance = "nova"
    if of_type(orders, Reflex, ship.id):
        moved.stance = "reflex"
    for cloak in of_type(orders, Cloak, ship.id):
        moved.cloak.turns = cloak.turns
    close_action.carry_out(view, moved, orders)
    if not moved.cloaked and crash_chance(view.field, moved, ship.at, [moved.motion]) == 1:
        moved.status = "destroyed"
    elif not view.field.holds(moved.at):
        moved.status = "departed"
    return moved


def finder(view: View) -> FindFlight:
    return lambda key: view.flights[key].at if key in view.flights else None


def _groups(view: View, later: View, orders: Sequence[Order]) -> dict[str, FighterGroup]:
    groups = {key: group.copy() for key, group in view.groups.items()}
    landings: Counter[str] = Counter()
    for group in (group for group in groups.values() if launching(group, orders)):
        group.flying, group.at = True, view.ships[group.carrier].at
    for group in sorted((group for group in groups.values() if group.flying), key=lambda group: group.id):
        group.riding, group.mission = None, ordered_mission(group, orders)
        if of_type(orders, Break, group.id):
            group.engaged = []
        if group.engaged:
            continue
        mission = group.mission = mission_in_force(view, group, group.mission, finder(view))
        leg = first_leg(view, group, finder(view))
        group.at, group.riding, group.cef = leg.at, leg.riding, group.cef - leg.cef_spent
        if mission and mission.task == "intercept" and leg.arrived:
            group.engaged = [mission.target]
        elif mission == GO_HOME and leg.arrived and not later.ships[group.carrier].cloaked:
            if bay := bay_to_land_in(group, later.ships[group.carrier], groups.values(), landings[group.carrier]):
                group.flying, group.bay = False, bay
                landings[group.carrier] += 1
        else:
            leg = second_leg(later, group)
            group.at, group.cef = leg.at, group.cef - leg.cef_spent
    return groups


def _markers(view: View, later: View, orders: Sequence[Order]) -> dict[str, Marker]:
    markers = list(view.markers.values())
    for order in of_type(orders, LaunchOrdnance):
        ship, name = view.ships[order.unit], f"{order.unit} {order.launcher}"
        if order.kind == "missile":
            missile = Marker(name, ship.side, "missile", ship.at, ship.heading, quarry=order.target)
            markers.append(replace(missile, flights=MISSILE_HALF_TURNS))
        else:
            markers.append(Marker(name, ship.side, order.kind, aim_point(view, order)))
    return {marker.id: _flown(view, later, marker) if marker.side == view.viewer else marker for marker in markers}


def _flown(view: View, later: View, marker: Marker) -> Marker:
    contacts = later.contacts
    if marker.kind == "missile":
        pose = missile_flight(Pose(marker.at, marker.heading), missile_aim(view, marker.quarry))
        target = contacts.get(marker.quarry)
        caught = target and missile_catches(pose, target.at, target.stealth)
        flights = marker.flights - 1 if view.field.holds(pose.at) else 0
        attacking = (marker.quarry,) if caught else ()
        return replace(marker, at=pose.at, heading=pose.heading, attacking=attacking, flights=flights)
    if marker.kind == "salvo":
        live = {key: (one.at, one.stealth) for key, one in contacts.items() if one.may_be_live or one.kind == "decoy"}
        return replace(marker, attacking=tuple(nearest_to_salvo(marker.at, live, view.movement.salvo_radius)))
    places = {key: one.at for key, one in contacts.items()} | {key: s.at for key, s in later.ships.items() if s.visible}
    return replace(marker, attacking=tuple(key for key, at in places.items() if near(marker.at, at, STRIKE_RADIUS)))


def _looks(later: View, orders: Sequence[Order]) -> dict[str, Look]:
    """S5: some orders give a ship away, as does coming near an enemy. One not yet identified has basic sensors."""
    launchers = {order.unit for order in orders if order.reveals}
    others = [side.name for side in later.sides if side.name != later.viewer]
    eyes = [(c, sensor_reach(c.known) if c.known else BASIC_RANGE) for c in later.live_contacts]
    jammers = area_jammers(later.ships.values())
    looks = {}
    for key, ship in later.ships.items():
        seeing, at = {*(others if key in launchers else later.looks[key].identified_by)}, ship.at
        for eye, reach in eyes if ship.visible else ():
            if eye.side not in seeing and reach and near(eye.at, at, reach) and not later.field.blocked(eye.at, at):
                seeing.add(eye.side)
        looks[key] = Look(signature(ship, jammers), tuple(side for side in others if side in seeing))
    return looks
