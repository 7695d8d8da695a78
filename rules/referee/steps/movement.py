"""Steps 1, 2, 5, 10, 11 and 14: plots, mid-turn changes, initiative and the two half-moves."""

from msgspec.structs import replace

from rules.basics.geometry import Point, closest_on_leg, distance
from rules.basics.windows import second_half
from rules.designs.weapon import beam_hits
from rules.mechanics.asteroids import carried_clear, dodge_number
from rules.mechanics.movement import helm
from rules.orders.families.moves import Move, Next
from rules.pieces.battlefield import SAFE_IN_DUST
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps import damage, victory
from rules.views.facts import Departed, Dodged, DodgeRolled, DriveChecked, Scraped

TRAIL = 6


def take_plots(ref: Referee) -> None:
    moves = {order.unit: order.manoeuvre for order in ref.written(Move)}
    ahead = {order.unit: order.manoeuvre for order in ref.written(Next)}
    for ship in ref.state.ships.values():
        if ship.status == "active":
            commit_plot(ref, ship, moves.get(ship.id) or helm.default_plot(ref.state.movement, ship))
            if "computer" in ship.down:
                ship.core.fixed, ship.core.fixed_thrust = ahead.get(ship.id, STEADY), ship.thrust


def commit_plot(ref: Referee, ship: Ship, manoeuvre: Manoeuvre) -> None:
    ship.now.plot, ship.now.committed = manoeuvre, ref.state.movement.cost(ship, manoeuvre)


def take_changes(ref: Referee) -> None:
    for order in ref.written(Move):
        ship = ref.state.ships[order.unit]
        if order.manoeuvre == STEADY:
            continue
        if not ship.decoy:
            die = ref.dice.roll("strain", ship.id, sides=ref.state.field.rules.threshold_die)
            ref.tell(DriveChecked(ship.id, die, helm.strain_number(ship)))
            ship.now.strained = die >= helm.strain_number(ship)
        if not ship.now.strained:
            ship.now.change = order.manoeuvre


def roll_initiative(ref: Referee) -> None:
    state = ref.state
    state.initiative = state.fixed_initiative or tuple(ref.dice.rank(state.fighting, "initiative"))


def move_ships(ref: Referee) -> None:
    state = ref.state
    ref.moved_from = {ship.id: ship.at for ship in ref.ships if ship.visible and ship.status == "active"}
    for ship in ref.ships:
        if not ship.on_table:
            continue
        start = ship.at
        ship.trail = (*ship.trail, start)[-TRAIL:]
        if second_half(state.window):
            ship.motion = state.movement.second_half(ship.motion, ship.now.plot, ship.now.change)
        else:
            ship.rolled ^= ship.now.plot.roll
            ship.motion = state.movement.whole_move(ship.motion, ship.now.plot)[0]
        if not survives_asteroids(ref, ship, start):
            continue
        if not state.field.holds(ship.at):
            ref.tell(Departed(ship.id))
            if ship.status == "hulk":
                # It stays a hulk, so that drifting off does not halve what it is worth to the enemy.
                ship.placed = False
            else:
                ship.status = "departed"
                victory.note_exit(ref, ship, start)
        elif ship.velocity > SAFE_IN_DUST and not ship.now.scraped and state.field.dusty(start, ship.at):
            ship.now.scraped = True
            dice = ref.dice.chain("beam", ship.id)
            ref.tell(Scraped(ship.id, dice, ref.volley.strike(ship, ship.side, beam_hits([dice]))))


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
            damage.destroy(ref, ship)
            return False
    ship.motion = carried_clear(field, ship.motion)
    return True
