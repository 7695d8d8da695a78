"""Orders of the fire windows: fire, hold, defend and sweep."""

from rules.basics.errors import IllegalOrder
from rules.basics.geometry import arcs_to, near
from rules.basics.text import count
from rules.designs.system import System
from rules.mechanics.ordnance import COVER_RADIUS, can_defend, defenders, needs_adfc
from rules.mechanics.sensors import sensors_of
from rules.mechanics.weapons import WEAPONS
from rules.orders.checks import fighters
from rules.orders.checks.context import OrderContext, require
from rules.orders.fire_control import Aim, known_aim, lock_for, locks
from rules.orders.model import Defend, Fire, Hold, Sweep
from rules.orders.standing import can_sweep
from rules.pieces.ship import Ship
from rules.views.view import Contact, View


def _busy(context: OrderContext, ship: Ship) -> set[str]:
    orders: list[Fire | Defend] = [*context.written(Fire, ship.id), *context.written(Defend, ship.id)]
    return {name for order in orders for name in order.weapons}


def _controls_for_fire(context: OrderContext, ship: Ship) -> int:
    return len(ship.working("fc")) - sum(sweep.fire_controls for sweep in context.written(Sweep, ship.id))


def unasked(ship: Ship) -> list[System]:
    """The weapons that fire without being named."""
    return [weapon for weapon in ship.ready(*WEAPONS) if weapon.kind != "needle" and weapon.id not in ship.shots]


def fire(context: OrderContext, order: Fire) -> Fire:
    ship, contact = context.fighting(order.unit), context.contact(order.target)
    in_turn = (
        context.others
        if context.place is None
        else [*context.others[: context.place], order, *context.others[context.place :]]
    )
    aim, busy = known_aim(context.view, ship, contact, in_turn), _busy(context, ship)
    if order.weapons:
        weapons = [context.system(ship, name, *WEAPONS) for name in order.weapons]
        for weapon in weapons:
            require(weapon.id not in busy, f"{weapon.id} is already defending")
            require(aim.band(weapon) is not None, f"{weapon.id} {_why_not(ship, contact, aim, weapon)}")
    else:
        idle = [weapon for weapon in unasked(ship) if weapon.id not in busy]
        require(idle, f"{ship.id} has no free weapon; needles and limited shots must be named")
        weapons = [weapon for weapon in idle if aim.band(weapon) is not None]
        if not weapons:
            best = next((weapon for weapon in idle if aim.bears(weapon)), idle[0])
            raise IllegalOrder(f"nothing can fire: {best.id} {_why_not(ship, contact, aim, best)}")
    if order.system:
        require(
            any(weapon.kind == "needle" for weapon in weapons), "only a needle picks a system, and it must be named"
        )
        context.needle_system(contact, order.system)
    held, controls = set(locks(ship, context.written(Fire, ship.id))), _controls_for_fire(context, ship)
    directed = []
    for weapon in weapons:
        lock = lock_for(weapon, order)
        if lock and len(held) < controls:
            held.add(lock)
        if not lock or lock in held:
            directed.append(weapon.id)
    require(
        ship.working("fc") or directed == [weapon.id for weapon in weapons], f"{ship.id} has no working fire control"
    )
    require(
        len(directed) == len(weapons) if order.weapons else directed,
        f"{ship.id} has no fire control free; each target takes one, and torpedoes and needles take their own",
    )
    return Fire(ship.id, contact.id, tuple(directed), order.system)


def _why_not(ship: Ship, contact: Contact, aim: Aim, weapon: System) -> str:
    if aim.bears(weapon):
        handicap = " against stealth" * (aim.stealth > aim.assist) + " with damaged sensors" * aim.poor_sensors
        return f"does not reach {contact.id} at {aim.length:.1f} mu{handicap}"
    arcs = arcs_to(ship.at, ship.heading, contact.at, ship.rolled)
    if "A" in arcs and "A" in weapon.arcs:
        return "cannot fire aft in a turn in which the ship changes velocity"
    return f"does not bear: {contact.id} is in arc {' and '.join(arcs)}"


def hold(context: OrderContext, order: Hold) -> Hold:
    if order.unit in context.view.groups:
        fighters.airborne(context, order.unit)
    else:
        context.ship(order.unit)
    return order


def protected(view: View, ship: Ship, threat: str) -> list[str]:
    """The ships under that threat which this one could cover, itself first."""
    friends = [
        s for s in view.fleet if near(s.at, ship.at, COVER_RADIUS) and any(t.id == threat for t in view.incoming(s))
    ]
    return [friend.id for friend in sorted(friends, key=lambda friend: friend.id != ship.id)]


def defend(context: OrderContext, order: Defend) -> Defend:
    view, ship = context.view, context.fighting(order.unit)
    wards = protected(view, ship, order.threat)
    require(wards, f"{order.threat} is no threat to {ship.id}, nor to a friend within {COVER_RADIUS}")
    kind = view.markers[order.threat].kind if order.threat in view.markers else "group"
    busy, own = _busy(context, ship), wards[0] == ship.id
    names = order.weapons or tuple(pds.id for pds in ship.ready("pds") if pds.id not in busy)
    require(names, f"{ship.id} has no free PDS; name the weapons to defend with")
    weapons = [context.system(ship, name, *(system.kind for system in ship.design.systems)) for name in names]
    for weapon in weapons:
        require(weapon in defenders(ship) and can_defend(weapon, kind), f"{weapon.id} cannot fire at {order.threat}")
        require(weapon.id not in busy, f"{weapon.id} already has an order")
        require(own or needs_adfc(weapon) or weapon.kind == "scattergun", f"{weapon.id} defends only its own ship")
    result = Defend(ship.id, order.threat, names)
    covered = {
        ward
        for one in (*context.written(Defend, ship.id), result)
        if any(needs_adfc(ship.design.by_id[name]) for name in one.weapons)
        for ward in protected(view, ship, one.threat)[:1]
    }
    require(len(covered - {ship.id}) <= len(ship.working("adfc")), "covering another ship takes a free, working ADFC")
    return result


def sweep(context: OrderContext, order: Sweep) -> Sweep:
    ship = context.controlled(order.unit)
    require(can_sweep(ship), f"{ship.id} cannot sweep" + " while cloaked" * bool(ship.cloak_turns))
    require(order.fire_controls or sensors_of(ship), f"{ship.id} has no enhanced or superior sensor working")
    free = len(ship.working("fc")) - len(locks(ship, context.written(Fire, ship.id)))
    require(order.fire_controls <= free, f"{ship.id} has {count(free, 'fire control')} free")
    return order
