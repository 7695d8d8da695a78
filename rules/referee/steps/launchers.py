"""Steps 4 and 6: ordnance is placed, missiles fly, and after ships move each picks its target."""

from rules.basics.geometry import Pose, near
from rules.mechanics.ordnance import (
    MISSILE_HALF_TURNS,
    STRIKE_RADIUS,
    load_for,
    missile_catches,
    missile_flight,
    nearest_to_salvo,
)
from rules.orders.families.ordnance import LaunchOrdnance, aim_point, missile_aim
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.state import Ordnance
from rules.views.facts import Launched, Spent
from rules.views.view import View


def place_ordnance(ref: Referee) -> None:
    state = ref.state
    orders = ref.ordered(LaunchOrdnance)
    sides = {ship.side for ship, _ in orders} | {one.side for one in state.ordnance.values()}
    views = {side: ref.view(side) for side in sides}
    for ship, order in orders:
        _launch(ref, views[ship.side], ship, order)
    for missile in state.ordnance.values():
        if missile.kind == "missile":
            aim = missile_aim(views[missile.side], missile.quarry)
            missile.at, missile.heading = missile_flight(Pose(missile.at, missile.heading), aim)
            missile.flights -= 1


def _launch(ref: Referee, view: View, ship: Ship, order: LaunchOrdnance) -> None:
    launcher, aim = ship.design.by_id[order.launcher], aim_point(view, order)
    load = launcher if order.kind == "missile" else load_for(ship, launcher, aim)
    if not load:
        return
    ship.spend(load.id)
    marker = Ordnance(ref.new_track(ship.side, ship.id, launcher.id, ordnance=True), ship.side, order.kind, aim)
    if order.kind == "plasma":
        marker.strength = launcher.size
        ship.stores.charged_from[launcher.id] = ref.state.half_turn + 2
    elif order.kind == "missile":
        marker.at, marker.heading, marker.flights = ship.at, ship.heading, MISSILE_HALF_TURNS
        marker.quarry, marker.warhead, marker.system = order.target, launcher.variant, order.system
    ref.state.ordnance[marker.id] = marker
    ref.identify(ship)
    ref.tell(Launched(ship.id, marker.id, order.kind))


def pick_targets(ref: Referee) -> None:
    state = ref.state
    ships = [ship for ship in ref.ships if ship.visible]
    for marker in list(state.ordnance.values()):
        if marker.kind == "salvo":
            marker.attacking = _nearest(ref, marker, ships)
        elif marker.kind == "missile":
            pose = Pose(marker.at, marker.heading)
            marker.attacking = [s.id for s in ships if s.id == marker.quarry and missile_catches(pose, s.at, s.stealth)]
        else:
            # A bolt bursts even over no ship, since fighters may be there.
            marker.attacking = [ship.id for ship in ships if near(marker.at, ship.at, STRIKE_RADIUS)]
            continue
        if not marker.attacking and not (marker.flights and state.field.holds(marker.at)):
            del state.ordnance[marker.id]
            ref.tell(Spent(marker.id, marker.kind))


def _nearest(ref: Referee, salvo: Ordnance, ships: list[Ship]) -> list[str]:
    enemies = {
        ship.id: (ship.at, ship.stealth) for ship in ships if ship.side != salvo.side and ship.status == "active"
    }
    return ref.dice.draw(nearest_to_salvo(salvo.at, enemies, ref.state.movement.salvo_radius), salvo.id)
