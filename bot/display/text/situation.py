"""How things stand, a short line for each ship, contact and threat."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from bot.display.hooks import added
from bot.display.text.lines import Line, Weight, texts
from bot.display.text.markup import escape
from bot.display.text.words import (
    ARC_NAMES,
    a,
    applying,
    call,
    drift_words,
    length,
    pips,
    place,
    side_names,
    some_of,
    system_names,
)
from rules.basics.geometry import Point, arcs_to, distance
from rules.basics.text import count
from rules.basics.windows import MID_TURN
from rules.designs.catalogue import WEAPONS
from rules.designs.system import CORE_SYSTEMS
from rules.mechanics.movement import helm
from rules.orders.families.moves import spell_manoeuvre
from rules.pieces.condition import Condition
from rules.pieces.ship import Ship
from rules.views.stand_ins import apparent_mass
from rules.views.view import Contact, Flight, View


def _troubles(ship: Condition) -> list[str]:
    """What changes how it can be used."""
    if ship.status == "hulk":
        return ["a hulk"]
    core = [name for name in ship.down if name in CORE_SYSTEMS]
    guns = [system for system in ship.design.systems if system.kind in WEAPONS]
    lost = sum(gun.id in ship.down for gun in guns)
    flags = {
        "**out of control**": not ship.in_control,
        f"**{system_names(core).replace('the ', '')} hit**": core,
        "**no fire control**": ship.design.fitted("fc") and not ship.working("fc"),
        f"{lost} of {count(len(guns), 'gun')} down": lost,
    }
    return [*applying(flags), *added(lambda feature: feature.troubles(ship)), *postures(ship)]


def postures(ship: Condition) -> list[str]:
    return [*applying({"rolled": ship.rolled}), *added(lambda feature: feature.postures(ship))]


def damage_line(ship: Condition) -> str:
    armour = f", armour {sum(ship.armour)}" if any(ship.armour) else ""
    down = f" Down: {system_names(ship.down, ship.design, 20)}." if ship.down else ""
    return f"Hull {ship.hull} of {ship.design.boxes}{armour}.{down}"


def own_line(view: View, ship: Ship) -> str:
    name = f"**{call(view, ship.id)}**"
    if view.window == "deploy":
        top = f" (up to {ship.max_start})" if ship.max_start > ship.velocity else ""
        return f"{name} at {place(ship.at)}, speed {ship.velocity}{top}; {look(view, ship)}"
    thrust = f"{helm.uncommitted(ship)} thrust left" if view.window in MID_TURN else f"thrust {ship.thrust}"
    going = f"{drift_words(ship.motion)}, facing {ship.heading}" if view.field.is_vector else f"speed {ship.velocity}"
    parts = [going, thrust, *([] if ship.decoy else _troubles(ship))]
    if ship.stores.decoy_cef is not None:
        parts.append(f"fuel {ship.stores.decoy_cef}")
    parts += added(lambda feature: feature.states(ship))
    if ship.core.life_until is not None:
        parts.append(f"life support ends with turn {ship.core.life_until}")
    if view.window == "plot" and "computer" in ship.down:
        fixed = helm.fixed_plot(view.movement, ship)
        this_turn = f"move fixed as {spell_manoeuvre(fixed)}; " if fixed else ""
        parts.append(f"{this_turn}its moves must be ordered a turn ahead")
    return f"{name} {'' if ship.decoy else pips(ship) + ' '}{', '.join(parts)}"


def squadron_line(view: View, name: str, ships: Sequence[Ship]) -> str:
    speeds = sorted({ship.velocity for ship in ships})
    speed = f"speed {speeds[0]}" + (f" to {speeds[-1]}" if len(speeds) > 1 else "")
    worst = max(ships, key=lambda ship: ship.rows_lost)
    hurt = f"worst {call(view, worst.id)} {pips(worst)}" if worst.rows_lost else "no hull row lost"
    return f"**{escape(name)}**: {count(len(ships), 'ship')}, {speed}, {hurt}"


def has_trouble(ship: Ship) -> bool:
    return not ship.decoy and bool(_troubles(ship) or ship.cloaked)


def nearest_own(view: View, contact: Contact) -> Ship | None:
    placed = [ship for ship in view.fleet if ship.placed]
    return min(placed, key=lambda ship: (ship.decoy, distance(ship.at, contact.at)), default=None)


def contact_name(view: View, contact: Contact) -> str:
    if contact.known:
        return f"{call(view, contact.id)} {pips(contact.known)}"
    looks = {"signature": f"{contact.size}?", "bogey": "size unknown", "cloaked": "cloaked", "decoy": "decoy"}
    return f"{contact.id} ({looks[contact.kind]})"


def bearing_words(ship: Ship, at: Point) -> str:
    return f"{length(distance(ship.at, at))}, {ARC_NAMES[arcs_to(ship.at, ship.heading, at)[0]]}"


def contact_line(view: View, contact: Contact, seen_from: Ship | None = None) -> str:
    ship = seen_from or nearest_own(view, contact)
    if not ship:
        where = f"at {place(contact.at)}"
    elif seen_from or len(view.fleet) == 1:
        where = bearing_words(ship, contact.at)
    else:
        where = f"{length(distance(ship.at, contact.at))} from {call(view, ship.id)}"
    if view.field.is_vector and contact.motion:
        where += f", {drift_words(contact.motion)}"
    return ", ".join([f"{contact_name(view, contact)} {where}", *(_troubles(contact.known) if contact.known else [])])


def by_importance(view: View, seen_from: Ship | None = None) -> list[Contact]:
    """The big and the near come first."""

    def menace(contact: Contact) -> float:
        ship = seen_from or nearest_own(view, contact)
        gap = distance(ship.at, contact.at) if ship else 0
        return apparent_mass(contact) / (gap + 24) if contact.may_be_live or contact.kind == "cloaked" else 0

    return sorted(view.contacts.values(), key=menace, reverse=True)


def due_words(ship: Ship) -> str:
    assert ship.arrival
    return f"due in turn {ship.arrival.turn}, {'by FTL near' if ship.arrival.by_ftl else 'at'} {place(ship.at)}"


def due_lines(view: View) -> Iterator[str]:
    for ship in view.ships.values():
        if ship.arrival and view.commands(ship.id):
            yield f"{call(view, ship.id)} is {due_words(ship)}"


def sightings(view: View) -> list[str]:
    """Of whatever is not a contact, the weightiest first."""
    lines = added(lambda feature: feature.sightings(view))
    for marker in view.markers.values():
        if marker.kind == "missile" and not marker.attacking:
            course = f"at {place(marker.at)}, heading {marker.heading}"
            lines.append(Line(f"Missile {marker.id} · {course}", Weight.IMPORTANT))
    return texts(sorted(lines, key=lambda line: -line.weight))


def incoming_lines(view: View) -> Iterator[str]:
    for ship in view.fleet:
        threats = [
            f"{threat.id} ({threat.fighters} {threat.kind} fighters in range)"
            if isinstance(threat, Flight)
            else f"{threat.kind} {threat.id}"
            for threat in view.incoming(ship)
        ]
        if threats:
            yield f"**Incoming on {call(view, ship.id)}:** {some_of(threats, 3)}."


def look(view: View, ship: Ship) -> str:
    """How the ship appears to the enemy."""
    seen = view.looks[ship.id]
    if ship.cloaked:
        return f"cloaked, but located by {side_names(seen.located_by)}" if seen.located_by else "cloaked: unseen"
    disguise = a(seen.size) if seen.size else "a bogey, with no size"
    if not seen.identified_by:
        return f"shows as {disguise}"
    others = len(seen.identified_by) < len(view.sides) - 1
    return f"identified by {side_names(seen.identified_by)}" + (f"; {disguise} to the rest" if others else "")


def lull(view: View) -> str:
    """For a spectator, when nothing has happened."""
    pairs = [(one, other) for one, other in combinations(view.contacts.values(), 2) if one.side != other.side]
    if view.window == "deploy":
        return "Each side picks where to start. **Ready** takes the usual places, and **My orders** changes them."
    if not pairs:
        return "All is quiet, with no enemy in sight."
    one, other = min(pairs, key=lambda pair: distance(pair[0].at, pair[1].at))
    gap = length(distance(one.at, other.at))
    return f"No shots. The closest are {contact_name(view, one)} and {contact_name(view, other)}, {gap} apart."
