"""A2: a half-move that passes through an asteroid."""

from msgspec.structs import replace

from rules.basics.geometry import Point, closest_on_leg, distance
from rules.mechanics.asteroids import carried_clear, dodge_number
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps import failures
from rules.views.facts import Dodged, DodgeRolled


def survives_asteroids(ref: Referee, ship: Ship, start: Point) -> bool:
    """For a ship that has just moved from `start`."""
    field = ref.state.field
    met = [closest_on_leg(start, ship.at, one.at) for one in field.asteroids if one.is_crossed(start, ship.at)]
    if met and not ship.cloaked:
        die, needs = ref.dice.roll("dodge", ship.id), dodge_number(ship, ship.velocity)
        ref.tell(DodgeRolled(ship.id, die, needs))
        ref.tell(Dodged(ship.id, crashed=die < needs))
        if die < needs:
            ship.motion = replace(ship.motion, at=min(met, key=lambda at: distance(start, at)))
            failures.destroy(ref, ship)
            return False
    ship.motion = carried_clear(field, ship.motion)
    return True
