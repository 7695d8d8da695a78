"""What fronts will catch, as far as a side can see, and when doctrine fires a wave gun."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.advice.auto_fire import auto_weapons, fair_game, yields
from rules.basics.windows import FIRING
from rules.features.fronts.model import front_from, stretch_over
from rules.features.nova.model import can_fire_nova
from rules.features.wave_gun.model import charged_guns
from rules.features.wave_gun.orders import FireWave
from rules.orders.check import legal
from rules.orders.families.gunnery import FireAtWill, Hold
from rules.orders.listing import Order
from rules.orders.order import of_type
from rules.orders.standing_orders import standing_after
from rules.pieces.front import Front
from rules.pieces.ship import Ship
from rules.views.view import View


def coming_fronts(view: View, orders: Sequence[Order]) -> list[Front]:
    """At a fire window: the rounds in flight, and those that the side's ships are about to make."""
    novas = [ship for ship in view.fleet if can_fire_nova(ship) and not of_type(orders, Hold, ship.id)]
    waves = [view.ships[order.unit] for order in of_type(orders, FireWave) if charged_guns(view.ships[order.unit])]
    return [*view.fronts, *(front_from(one, "nova") for one in novas), *(front_from(one, "wave") for one in waves)]


def caught_by(view: View, front: Front) -> dict[str, float]:
    """The ships and groups in its way, friend or foe, each with its average damage."""
    places = {key: ship.at for key, ship in view.ships.items() if ship.visible}
    places |= {key: contact.at for key, contact in view.contacts.items() if contact.targetable}
    places |= {key: flight.at for key, flight in view.flights.items()}
    return {
        key: stretch.average
        for key, at in places.items()
        if key != front.ship and (stretch := stretch_over(view.field, front, at))
    }


def worth_a_front(view: View, ship: Ship, front: Front, orders: Sequence[Order]) -> bool:
    """It would catch nothing that the ship should spare, and do more than the guns that it silences."""
    caught, game = caught_by(view, front), fair_game(view, ship, orders)
    fair = {contact.id for contact in game}
    sides = {contact.side for contact in game}
    hostile = {key for key, flight in view.flights.items() if flight.side in sides}
    worthless = {key for key, contact in view.contacts.items() if contact.side in sides and not contact.may_be_live}
    if caught.keys() - fair - hostile - worthless or view.incoming(ship):
        return False
    guns = yields(view, ship, auto_weapons(ship, standing_after(ship, orders)), game, orders)
    best = max((sum(averages.values()) for averages in guns.values()), default=0.0)
    return sum(damage for key, damage in caught.items() if key in fair) > best


def worthwhile_wave(view: View, ship: Ship, orders: Sequence[Order]) -> FireWave | None:
    if charged_guns(ship) and worth_a_front(view, ship, front_from(ship, "wave"), orders):
        return legal(view, FireWave(ship.id), orders)
    return None


def with_waves(view: View, written: Sequence[Order]) -> list[Order]:
    """A charge is spent like ordnance: unasked only under `expend`, by a ship with no fire order."""
    orders = list(written)
    for ship in view.fleet if view.window in FIRING else ():
        standing = standing_after(ship, written)
        told = any(order.unit == ship.id and isinstance(order, Hold | FireAtWill) for order in written)
        if standing.expend and standing.auto_fire and not told:
            orders += filter(None, [worthwhile_wave(view, ship, orders)])
    return orders


def waving(view: View, orders: Sequence[Order]) -> View:
    """The view once the ships that fire a wave gun have given up their other fire and their defence."""
    ships = (view.ships[order.unit] for order in of_type(orders, FireWave))
    changed = {ship.id: replace(ship, now=replace(ship.now, waving=True)) for ship in ships}
    return replace(view, ships=view.ships | changed) if changed else view
