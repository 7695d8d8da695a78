"""How things stand, a short line for each ship, contact and threat."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from bot.display.text.heavy import heavy_state
from bot.display.text.markup import escape
from bot.display.text.outlook import going_home
from bot.display.text.story_bioships import pool_words
from bot.display.text.words import (
    ARC_NAMES,
    a,
    ago,
    call,
    drift_words,
    length,
    pips,
    place,
    side_names,
    some_of,
    system_names,
)
from rules.advice.targets import apparent_mass
from rules.basics.geometry import Point, arcs_to, distance
from rules.basics.text import count, listed
from rules.basics.windows import MID_TURN
from rules.designs.catalogue import WEAPONS
from rules.designs.system import CORE_SYSTEMS
from rules.mechanics.movement import helm
from rules.orders.families.moves import spell_manoeuvre
from rules.pieces.condition import Condition
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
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
        f"**{count(len(ship.leeches), 'leech', 'leeches')}**": ship.leeches,
        "rolled": ship.rolled,
        "shrouded": ship.shrouded,
    }
    return [words for words, applies in flags.items() if applies]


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
    if ship.design.bioship:
        parts.append(f"power: {pool_words(ship.now.pools)}" if ship.now.pools else f"power {ship.power}")
    if ship.cloaked:
        parts.append(f"cloaked for {count(ship.cloak.turns, 'turn')}")
    parts += heavy_state(ship)
    if ship.jump_turn:
        parts.append(f"jumps in turn {ship.jump_turn}")
    if ship.core.life_until is not None:
        parts.append(f"life support ends with turn {ship.core.life_until}")
    if view.window == "plot" and "computer" in ship.down:
        fixed = helm.fixed_plot(view.movement, ship)
        parts.append(
            (f"move fixed as {spell_manoeuvre(fixed)}; " if fixed else "") + "its moves must be ordered a turn ahead"
        )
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


def _kind(group: FighterGroup | Flight) -> str:
    return group.kind if group.pilots == "average" else f"{group.kind}, {group.pilots}"


def _aboard(view: View, group: FighterGroup, where: str) -> str:
    if view.ships[group.carrier].arrival:
        return "due with its carrier"
    if view.ships[group.carrier].status != "active":
        return "gone with its carrier"
    if group.can_launch(view.turn):
        return f"ready in {where}"
    return f"rearming until turn {group.ready_from}" if group.ready_from else "stays in"


def group_state(view: View, group: FighterGroup) -> str:
    if not group.flying:
        return _aboard(view, group, "its bay")
    if group.engaged:
        return f"fuel {group.cef} · dogfighting {listed(group.engaged)}"
    mission = group.mission
    if why := going_home(view, group, mission):
        return f"fuel {group.cef} · will go back to land: {why}"
    task = (
        f"{mission.task} {place(mission.at) if mission.at else call(view, mission.target)}".strip()
        if mission
        else "no mission"
    )
    return f"fuel {group.cef} · {task}"


def group_lines(view: View) -> Iterator[str]:
    alive = [g for g in view.groups.values() if g.fighters and (g.flying or view.ships[g.carrier].status == "active")]
    for group in alive:
        if group.flying:
            yield f"**{group.id}** {group.fighters} {_kind(group)} · {group_state(view, group)}"
    aboard: dict[str, list[str]] = {}
    for group in alive:
        if not group.flying:
            aboard.setdefault(_aboard(view, group, "the bays"), []).append(group.id)
    for state, groups in aboard.items():
        yield f"{count(len(groups), 'fighter group')} {state}"


def other_lines(view: View) -> Iterator[str]:
    """Enemy fighters and missiles, and where cloaked ships were."""
    if hostile := [flight for flight in view.flights.values() if flight.side != view.viewer]:
        yield "Enemy fighters: " + some_of([f"{one.id} ({one.fighters} {_kind(one)})" for one in hostile], 4)
    for marker in view.markers.values():
        if marker.kind == "missile" and not marker.attacking:
            yield f"Missile {marker.id} · at {place(marker.at)}, heading {marker.heading}"
    if jumping := [call(view, contact.id) for contact in view.contacts.values() if contact.jumping]:
        yield f"Preparing to jump: {some_of(jumping, 4)}"
    if mines := [f"{mine.id} at {place(mine.at)}" for mine in view.mines if mine.side != view.viewer]:
        yield f"Enemy mines: {some_of(mines, 3)}"
    for last in view.last_known:
        course = f", heading {last.motion.heading}, speed {last.motion.velocity}" if last.motion else ""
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
