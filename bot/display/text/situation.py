"""How things stand, a short line for each ship, contact and threat."""

from collections.abc import Iterator

from bot.display.text.outlook import going_home
from bot.display.text.words import ARC_NAMES, ago, call, length, place, side_names, system_names
from rules.basics.geometry import arcs_to, distance
from rules.basics.text import count, listed
from rules.basics.windows import MID_TURN
from rules.mechanics.movement import helm
from rules.orders.families.moves import spell_manoeuvre
from rules.pieces.condition import Condition
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.views.view import Contact, Flight, View

_FEW = 4


def _health(ship: Condition) -> list[str]:
    if ship.status == "hulk":
        return ["a hulk"]
    parts = [f"hull {ship.hull}/{ship.design.boxes}" + (f", armour {sum(ship.armour)}" if any(ship.armour) else "")]
    if len(ship.down) > _FEW:
        vital = [name for name in ship.down if name not in ship.design.by_id]
        parts.append(f"{len(ship.down)} systems down" + (f", including {system_names(vital)}" if vital else ""))
    elif ship.down:
        parts.append(f"{system_names(ship.down)} down")
    if ship.rolled:
        parts.append("rolled")
    if ship.shrouded:
        parts.append("shrouded")
    if not ship.in_control:
        parts.append("out of control")
    return parts


def own_line(view: View, ship: Ship) -> str:
    parts = [f"**{call(view, ship.id)}**"]
    if view.window == "deploy":
        parts.append(f"at {place(ship.at)}")
    parts.append(f"heading {ship.heading}, velocity {ship.velocity}")
    if view.window == "deploy":
        parts[-1] += f" (up to {ship.max_start})"
    elif view.window in MID_TURN:
        parts.append(f"{helm.uncommitted(ship)} thrust left")
    else:
        parts.append(f"thrust {ship.thrust}")
    parts += [] if ship.decoy or view.window == "deploy" else _health(ship)
    if ship.stores.decoy_cef is not None:
        parts.append(f"{ship.stores.decoy_cef} CEF")
    if ship.cloaked:
        parts.append(f"cloaked for {count(ship.cloak.turns, 'turn')}")
    if ship.core.life_until is not None:
        parts.append(f"life support ends with turn {ship.core.life_until}")
    if view.window == "plot" and "computer" in ship.down:
        fixed = helm.fixed_plot(view.movement, ship)
        parts.append((f"move fixed as {spell_manoeuvre(fixed)}; " if fixed else "") + "write next turn's with `next`")
    return " · ".join(parts)


def nearest_own(view: View, contact: Contact) -> Ship | None:
    placed = [ship for ship in view.fleet if ship.placed]
    return min(placed, key=lambda ship: (ship.decoy, distance(ship.at, contact.at)), default=None)


def _what(contact: Contact) -> str:
    if contact.kind == "signature":
        return f", {contact.size} signature"
    return {"ship": f", {contact.size}", "bogey": ", bogey", "cloaked": ", cloaked and located"}.get(contact.kind, "")


def contact_line(view: View, contact: Contact, seen_from: Ship | None = None) -> str:
    parts = [call(view, contact.id) + _what(contact)]
    if ship := seen_from or nearest_own(view, contact):
        arc = ARC_NAMES[arcs_to(ship.at, ship.heading, contact.at)[0]]
        origin = f" from {ship.id}" if len(view.fleet) > 1 and not seen_from else ""
        parts.append(f"{length(distance(ship.at, contact.at))}{origin}, {arc}")
    else:
        parts.append(f"at {place(contact.at)}")
    if contact.heading:
        parts.append(f"heading {contact.heading}, velocity {contact.velocity}")
    return " · ".join(parts + (_health(contact.known) if contact.known else []))


def course_line(view: View, contact: Contact) -> str:
    return f"{call(view, contact.id)} · heading {contact.heading}, velocity {contact.velocity}"


def contacts_by_range(view: View, seen_from: Ship | None = None) -> list[Contact]:
    def gap(contact: Contact) -> float:
        ship = seen_from or nearest_own(view, contact)
        return distance(ship.at, contact.at) if ship else 0

    return sorted(view.contacts.values(), key=gap)


def _aboard(view: View, group: FighterGroup, where: str) -> str:
    if view.ships[group.carrier].status != "active":
        return "gone with its carrier"
    if group.can_launch(view.turn):
        return f"ready in {where}"
    return f"rearming until turn {group.ready_from}" if group.ready_from else "stays in"


def group_state(view: View, group: FighterGroup) -> str:
    if not group.flying:
        return _aboard(view, group, "its bay")
    if group.engaged:
        return f"{group.cef} CEF · dogfighting {listed(group.engaged)}"
    mission = group.mission
    if why := going_home(view, group, mission):
        return f"{group.cef} CEF · will go back to land: {why}"
    task = f"{mission.task} {place(mission.at) if mission.at else mission.target}".strip() if mission else "no mission"
    return f"{group.cef} CEF · {task}"


def group_lines(view: View) -> Iterator[str]:
    alive = [g for g in view.groups.values() if g.fighters and (g.flying or view.ships[g.carrier].status == "active")]
    for group in alive:
        if group.flying:
            yield f"**{group.id}** {group.fighters} {group.kind} · {group_state(view, group)}"
    aboard: dict[str, list[str]] = {}
    for group in alive:
        if not group.flying:
            aboard.setdefault(_aboard(view, group, "the bays"), []).append(f"{group.id} {group.kind}")
    for state, groups in aboard.items():
        yield f"{state.capitalize()}: {', '.join(groups)}"


def other_lines(view: View) -> Iterator[str]:
    """Enemy fighters and missiles, and where cloaked ships were."""
    if hostile := [flight for flight in view.flights.values() if flight.side != view.viewer]:
        yield "Fighters: " + ", ".join(f"{flight.id} ({flight.fighters} {flight.kind})" for flight in hostile)
    for marker in view.markers.values():
        if marker.kind == "missile" and not marker.attacking:
            yield f"Missile {marker.id} · at {place(marker.at)}, heading {marker.heading}"
    for last in view.last_known:
        course = f", heading {last.motion.heading}, velocity {last.motion.velocity}" if last.motion else ""
        yield f"{call(view, last.id)}, cloaked · last known at {place(last.at)}{course} · {ago(view, last.half_turn)}"


def incoming_lines(view: View) -> Iterator[str]:
    for ship in view.fleet:
        threats = [
            f"{threat.id} ({threat.fighters} {threat.kind} fighters in range)"
            if isinstance(threat, Flight)
            else f"{threat.kind} {threat.id}"
            for threat in view.incoming(ship)
        ]
        if threats:
            yield f"**Incoming on {call(view, ship.id)}:** {listed(threats)}."


def look(view: View, ship: Ship) -> str:
    """How the ship appears to the enemy."""
    seen = view.looks[ship.id]
    if ship.cloaked:
        return f"cloaked, but located by {side_names(seen.located_by)}" if seen.located_by else "cloaked: unseen"
    disguise = f"a {seen.size} signature" if seen.size else "a bogey"
    if not seen.identified_by:
        return f"shows as {disguise}"
    others = len(seen.identified_by) < len(view.sides) - 1
    return f"identified by {side_names(seen.identified_by)}" + (f"; {disguise} to the rest" if others else "")
