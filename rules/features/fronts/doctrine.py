"""What fronts will catch, as far as a side can see, and whether one is worth making."""

from collections.abc import Sequence

from rules.doctrine.auto_fire import auto_weapons, fair_game, yields
from rules.features.fronts.model import swept
from rules.orders.listing import Order
from rules.orders.order import standing_after
from rules.pieces.feature_pieces import Front
from rules.pieces.ship import Ship
from rules.views.view import View


def caught_by(view: View, front: Front) -> dict[str, float]:
    """The ships and groups in its way, friend or foe, each with its average damage."""
    places = {key: ship.at for key, ship in view.ships.items() if ship.visible}
    places |= {key: contact.at for key, contact in view.contacts.items() if contact.targetable}
    places |= {key: flight.at for key, flight in view.flights.items()}
    return {key: stretch.average for key, stretch in swept(view.field, front, places).items()}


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
