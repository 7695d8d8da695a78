"""Who a window waits for. It reads the public view alone, so that waiting never gives a secret away."""

from collections.abc import Mapping

from rules.basics.geometry import Point, arcs_to, distance, near
from rules.basics.windows import FIRING, MOVING, Pace
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.weapon import COVER_RADIUS
from rules.mechanics.ordnance import STRIKE_RADIUS
from rules.mechanics.repairs import MOST_PARTIES
from rules.mechanics.weapons import Aim
from rules.pieces.abilities import Act
from rules.pieces.condition import Condition
from rules.views.stand_ins import stand_in
from rules.views.view import PUBLIC, Contact, View

HORIZON = 60


def awaited(view: View, paces: Mapping[str, Pace]) -> list[str]:
    assert view.viewer == PUBLIC
    if view.result:
        return []
    fighting = [side.name for side in view.sides if not side.beaten]
    asked = [side for side in fighting if _is_asked(view, side, paces.get(side, "full"))]
    # Somebody is asked in every turn, or a battle between wrecks would run on unwatched.
    return asked or (fighting if view.window == "plot" else [])


def _is_asked(view: View, side: str, pace: Pace) -> bool:
    if pace == "full" or view.window in ("deploy", "plot"):
        return _may_decide(view, side)
    if pace == "turn":
        return False
    if view.window in FIRING:
        return side in view.asking or (bool(view.asking) and _may_decide(view, side))
    if view.window == "repair":
        ours = (one.known for one in view.live_contacts if one.side == side and one.known)
        # N2: with one move in a turn, only the plot waits.
        return view.field.rules.has_mid_turn and any("power" in ship.down for ship in ours)
    return _may_decide(view, side)


def _is_helpless(view: View, side: str) -> bool:
    """Everyone can see that it has nothing left under control."""
    ours = [contact for contact in view.contacts.values() if contact.side == side]
    return (
        "cloaks" not in view.field.options
        and bool(ours)
        and all(contact.known and not contact.known.in_control for contact in ours)
        and not any(flight.side == side for flight in view.flights.values())
    )


def _may_sweep(view: View) -> bool:
    """Everyone is given one chance in a turn, since who has something to look for is a secret."""
    field = view.field
    return view.window == field.rules.fire_windows[0] and field.has_sweeps


def _may_decide(view: View, side: str) -> bool:
    if view.window == "deploy":
        return side == view.deploying and view.side(side).chooses_deployment
    if _is_helpless(view, side) and view.window in MOVING:
        return False
    if view.window == "plot" or _may_sweep(view):
        return True
    ours = [contact for contact in view.live_contacts if contact.side == side]
    if view.window == "repair":
        return any(_needs_a_foreman(contact.known) for contact in ours if contact.known)
    theirs = [contact.at for contact in view.contacts.values() if contact.side != side]
    groups = [flight.at for flight in view.flights.values() if flight.side == side]
    hostile_groups = [flight.at for flight in view.flights.values() if flight.side != side]
    if view.window in FIRING:
        struck = {ship for marker in view.markers.values() for ship in marker.attacking}
        return (
            any(contact.id in struck or _may_reach(view, contact, theirs) for contact in ours)
            or _any_near([contact.at for contact in ours], hostile_groups, STRIKE_RADIUS + COVER_RADIUS)
            or _any_near(groups, theirs, STRIKE_RADIUS)
        )
    markers = [marker.at for marker in view.markers.values() if marker.side != side]
    markers += [place.at for place in view.last_known if place.side != side]
    return _any_near([*(contact.at for contact in ours), *groups], [*theirs, *hostile_groups, *markers], HORIZON)


def _any_near(these: list[Point], those: list[Point], limit: float) -> bool:
    return any(near(one, other, limit) for one in these for other in those)


def _may_reach(view: View, contact: Contact, targets: list[Point]) -> bool:
    if not contact.known:
        return _any_near([contact.at], targets, HORIZON)
    ship = stand_in(view, contact)
    if not ship.may(Act.ATTACK):
        return False
    fires_ahead = any(item.fires_ahead and ship.working(kind) for kind, item in CATALOGUE.items())
    if fires_ahead and _any_near([ship.at], targets, HORIZON):
        return True
    guns, poor_sensors = ship.ready(*WEAPONS), "sensors" in ship.down
    # Stealth and cover are left out: the side may know better than the spectators do.
    aims = (
        Aim(arcs_to(ship.at, ship.heading, at, ship.rolled), distance(ship.at, at), 0, 0, False, 0, poor_sensors)
        for at in targets
    )
    return any(aim.shot(gun) for aim in aims for gun in guns)


def known_guns_bear(view: View) -> bool:
    """Whether a ship that everyone has identified has an enemy in reach."""
    contacts = view.live_contacts
    return any(
        _may_reach(view, one, [other.at for other in contacts if other.side != one.side])
        for one in contacts
        if one.known
    )


def _needs_a_foreman(ship: Condition) -> bool:
    jobs = len(ship.mendable)
    return "power" in ship.down or (jobs > 1 and 0 < len(ship.crew) < MOST_PARTIES * jobs)
