"""Steps 1, 2, 5, 10, 11 and 14: plots, mid-turn changes, initiative and the ships' moves."""

from collections.abc import Sequence
from itertools import pairwise, starmap

from rules.basics.rule_set import LEGS
from rules.basics.windows import second_half
from rules.designs.weapon import beam_hits
from rules.mechanics.asteroids import carried_clear, dodge_number, first_impact
from rules.mechanics.movement import helm
from rules.orders.families.moves import Move, Next
from rules.pieces.battlefield import SAFE_IN_DUST
from rules.pieces.motion import STEADY, Manoeuvre, Motion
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
    ref.routes = {}
    for ship in (ship for ship in ref.ships if ship.on_table):
        if second_half(state.window):
            _fly(ref, ship, [_second_leg(ref, ship)])
        else:
            ship.rolled ^= ship.now.plot.roll
            legs = 1 if ship.is_leaving(state.turn) else state.field.rules.legs_a_move
            _fly(ref, ship, state.movement.whole_move(ship.motion, ship.now.plot)[:legs])


def move_on(ref: Referee) -> None:
    """Ships that stopped after the first leg in order to leave, and are still here, finish their move."""
    earlier, ref.routes = ref.routes, {}
    for ship in ref.ships:
        if ship.on_table and len(earlier[ship.id]) <= LEGS:
            _fly(ref, ship, [_second_leg(ref, ship)], has_dodged=ref.state.field.blocked(*earlier[ship.id]))


def _second_leg(ref: Referee, ship: Ship) -> Motion:
    return ref.state.movement.second_half(ship.motion, ship.now.plot, ship.now.change)


def _fly(ref: Referee, ship: Ship, ends: Sequence[Motion], has_dodged: bool = False) -> None:
    """Along legs with those ends. Terrain looks at each, and the table's edge only at the last."""
    field = ref.state.field
    route = ref.routes[ship.id] = [ship.at, *(end.at for end in ends)]
    ship.trail = (*ship.trail, *route[:-1])[-TRAIL:]
    if not has_dodged and _crashes(ref, ship, ends):
        return
    stops_short = len(ends) < field.rules.legs_a_move and ship.is_leaving(ref.state.turn)
    ship.motion = ends[-1] if stops_short else carried_clear(field, ends[-1])
    route[-1] = ship.at
    if not field.holds(ship.at):
        ref.tell(Departed(ship.id))
        if ship.status == "hulk":
            # It stays a hulk, so that drifting off does not halve what it is worth to the enemy.
            ship.placed = False
        else:
            ship.status = "departed"
            victory.note_exit(ref, ship, route)
    elif ship.velocity > SAFE_IN_DUST and not ship.now.scraped and any(starmap(field.dusty, pairwise(route))):
        ship.now.scraped = True
        dice = ref.dice.chain("beam", ship.id)
        ref.tell(Scraped(ship.id, dice, ref.volley.strike(ship, ship.side, beam_hits([dice]))))


def _crashes(ref: Referee, ship: Ship, ends: Sequence[Motion]) -> bool:
    """A2: one roll, however many asteroids are in its way."""
    impact = first_impact(ref.state.field, ship.at, ends)
    if not impact or ship.cloaked:
        return False
    die, needs = ref.dice.roll("dodge", ship.id), dodge_number(ship, impact.velocity)
    ref.tell(DodgeRolled(ship.id, die, needs))
    ref.tell(Dodged(ship.id, crashed=die < needs))
    if die < needs:
        ship.motion = impact
        damage.destroy(ref, ship)
    return die < needs
