"""Everywhere that a contact could be after the next move, and whether that might bring it into reach."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.advice.forecast import why_no_gun_fires
from rules.basics.geometry import Point, near
from rules.basics.windows import LAST_FIRE, MID_TURN
from rules.doctrine.hooks import purse_of
from rules.doctrine.paths import next_stop
from rules.mechanics.asteroids import carried_clear
from rules.mechanics.weapons import reach, unasked
from rules.orders.fire_control import free_controls
from rules.orders.listing import Order
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY
from rules.pieces.ship import Ship
from rules.views.stand_ins import ASSUMED_THRUST, stand_in
from rules.views.view import Contact, View


class Whereabouts(NamedTuple):
    places: tuple[Point, ...]
    thrust: int
    """0 for a ship that cannot be steered."""
    if_repaired: bool
    """Whether that counts on what the end of the turn might restore."""


def _usable_thrust(ship: Ship) -> int:
    return ship.thrust if ship.in_control else 0


def whereabouts(view: View, contact: Contact, may_change_course: bool = True) -> Whereabouts | None:
    """None for a cloaked ship, whose course is not known."""
    if not contact.motion:
        return None
    now = stand_in(view, contact)
    repaired = replace(now, down=list(now.wrecked), crew=now.crew or [now.design.boxes])
    ship = repaired if view.window in (*LAST_FIRE, "repair") else now
    movement, thrust = view.movement, _usable_thrust(ship)
    if view.window in MID_TURN:
        # Its plot is secret, was made before any damage in this turn, and is flown whatever has happened since.
        steers = may_change_course and ship.may(Act.CHANGE_COURSE)
        ends = movement.possible_second_halves(replace(ship, down=list[str]()), ship if steers else None)
    elif ship.in_control:
        ends = movement.possible_moves(ship, view.field.rules.legs_a_move)
    else:
        ends = [next_stop(view, movement.whole_move(ship.motion, STEADY))]
    places = {carried_clear(view.field, end).at for end in ends}
    return Whereabouts(tuple(sorted(places)), thrust, thrust > _usable_thrust(now))


def is_a_long_shot(later: View, ship: Ship, contact: Contact, orders: Sequence[Order]) -> bool:
    """Whether a turn or a burn by the contact could allow fire that the forecast, whose view this is, does not.

    Never for a ship that pays for its fire, which may afford nothing well in reach.
    """
    diverting = [order for order in orders if order.controls_diverted]
    if purse_of(ship) or why_no_gun_fires(ship) or free_controls(ship, diverting) <= 0:
        return False
    rules = later.field.rules
    closer = (contact.velocity + ASSUMED_THRUST) * rules.legs_a_move
    if later.pace == "turn" and rules.has_mid_turn:
        # The order stands for the second half-turn too.
        closer += ship.velocity + contact.velocity
    return any(near(ship.at, contact.at, reach(gun) + closer) for gun in unasked(ship))
