"""A side's private picture in words: a short line for each ship, contact and threat, and what Ready will do."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from bot.display.hooks import added
from bot.display.text import words
from bot.display.text.lines import Line, Weight, fading, texts
from bot.display.text.markup import escape, small
from bot.display.text.outlook import hazard_lines, outlook
from bot.display.text.scores import role_note
from bot.display.text.words import contact_word
from rules.basics.geometry import arcs_to, distance
from rules.basics.text import count
from rules.basics.windows import MID_TURN
from rules.designs.catalogue import WEAPONS
from rules.designs.system import CORE_SYSTEMS
from rules.doctrine.paths import as_deployed
from rules.mechanics.movement import helm
from rules.orders.families.moves import spell_manoeuvre
from rules.orders.order import with_standing
from rules.orders.sheet import Sheet
from rules.pieces.abilities import Act
from rules.pieces.condition import Condition
from rules.pieces.ship import Ship
from rules.views.stand_ins import apparent_mass
from rules.views.view import Contact, Flight, View

_IN_FULL, _SHIP_BY_SHIP = 2, 4


def _troubles(ship: Condition) -> list[str]:
    """What changes how it can be used."""
    if ship.status == "hulk":
        return ["a hulk"]
    core = [name for name in ship.down if name in CORE_SYSTEMS]
    guns = [system for system in ship.design.systems if system.kind in WEAPONS]
    lost = sum(gun.id in ship.down for gun in guns)
    flags = {
        "**out of control**": not ship.in_control,
        f"**{words.system_names(core).replace('the ', '')} hit**": core,
        "**no fire control**": ship.design.fitted("fc") and not ship.working("fc"),
        f"{lost} of {count(len(guns), 'gun')} down": lost,
    }
    return [*words.applying(flags), *added(lambda feature: feature.troubles(ship)), *postures(ship)]


def postures(ship: Condition) -> list[str]:
    return [*words.applying({"rolled": ship.rolled}), *added(lambda feature: feature.postures(ship))]


def damage_line(ship: Condition) -> str:
    armour = f", armour {sum(ship.armour)}" if any(ship.armour) else ""
    down = f" Down: {words.lost_systems(ship.down, ship.design, 20)}." if ship.down else ""
    return f"Hull {ship.hull} of {ship.design.boxes}{armour}.{down}"


def own_line(view: View, ship: Ship) -> str:
    name = f"**{words.call(view, ship.id)}**{role_note(view, ship.id)}"
    if view.window == "deploy":
        top = f" (up to {ship.max_start})" if ship.max_start > ship.velocity else ""
        seen = f"; {look(view, ship)}" if has_a_look(view, ship) else ""
        return f"{name} at {words.place(ship.at)}, speed {ship.velocity}{top}{seen}"
    spare = helm.uncommitted(ship) if ship.may(Act.CHANGE_COURSE) else 0
    thrust = f"{spare} thrust left" if view.window in MID_TURN else f"thrust {ship.thrust}"
    going = f"speed {ship.velocity}"
    if view.field.is_vector:
        going = f"{words.drift_words(ship.motion)}, facing {ship.heading}"
    parts = [going, thrust, *([] if ship.decoy else _troubles(ship))]
    if ship.stores.decoy_cef is not None:
        parts.append(f"fuel {ship.stores.decoy_cef}")
    parts += added(lambda feature: feature.states(view, ship))
    if ship.core.life_until is not None:
        parts.append(f"life support ends with turn {ship.core.life_until}")
    if view.window == "plot" and "computer" in ship.down:
        fixed = helm.fixed_plot(view.movement, ship)
        this_turn = f"move fixed as {spell_manoeuvre(fixed)}; " if fixed else ""
        parts.append(f"{this_turn}its moves must be ordered a turn ahead")
    return f"{name} {'' if ship.decoy else words.pips(ship) + ' '}{', '.join(parts)}"


def _squadron_line(view: View, name: str, ships: Sequence[Ship]) -> str:
    speeds = sorted({ship.velocity for ship in ships})
    speed = f"speed {speeds[0]}" + (f" to {speeds[-1]}" if len(speeds) > 1 else "")
    worst = max(ships, key=lambda ship: ship.rows_lost)
    hurt = f"worst {words.call(view, worst.id)} {words.pips(worst)}" if worst.rows_lost else "no hull row lost"
    return f"**{escape(name)}**: {count(len(ships), 'ship')}, {speed}, {hurt}"


def _nearest_own(view: View, contact: Contact) -> Ship | None:
    placed = [ship for ship in view.fleet if ship.placed]
    return min(placed, key=lambda ship: (ship.decoy, distance(ship.at, contact.at)), default=None)


def _contact_name(view: View, contact: Contact) -> str:
    if contact.known:
        return f"{words.call(view, contact.id)}{role_note(view, contact.id)} {words.pips(contact.known)}"
    return words.known_as(view, contact.id)


def contact_line(view: View, contact: Contact, seen_from: Ship | None = None) -> str:
    ship = seen_from or _nearest_own(view, contact)
    if not ship:
        where = f"at {words.place(contact.at)}"
    elif seen_from or len(view.fleet) == 1:
        arc = arcs_to(ship.at, ship.heading, contact.at)[0]
        where = f"{words.length(distance(ship.at, contact.at))}, {words.ARC_NAMES[arc]}"
    else:
        where = f"{words.length(distance(ship.at, contact.at))} from {words.call(view, ship.id)}"
    if view.field.is_vector and contact.motion:
        where += f", {words.drift_words(contact.motion)}"
    return ", ".join([f"{_contact_name(view, contact)} {where}", *(_troubles(contact.known) if contact.known else [])])


def by_importance(view: View, seen_from: Ship | None = None) -> list[Contact]:
    """The big and the near come first."""

    def menace(contact: Contact) -> float:
        ship = seen_from or _nearest_own(view, contact)
        gap = distance(ship.at, contact.at) if ship else 0
        return apparent_mass(contact) / (gap + 24) if contact.may_be_live or contact.kind == "cloaked" else 0

    return sorted(view.contacts.values(), key=menace, reverse=True)


def due_words(ship: Ship) -> str:
    assert ship.arrival
    return f"due in turn {ship.arrival.turn}, {'by FTL near' if ship.arrival.by_ftl else 'at'} {words.place(ship.at)}"


def due_lines(view: View) -> Iterator[str]:
    for ship in view.ships.values():
        if ship.arrival and view.commands(ship.id):
            yield f"{words.call(view, ship.id)} is {due_words(ship)}"


def sightings(view: View) -> list[str]:
    """Of whatever is not a contact, the weightiest first."""
    lines = added(lambda feature: feature.sightings(view))
    for marker in view.markers.values():
        if marker.kind == "missile" and not marker.attacking:
            course = f"at {words.place(marker.at)}, heading {marker.heading}"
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
            yield f"**Incoming on {words.call(view, ship.id)}:** {words.some_of(threats, 3)}."


def has_a_look(view: View, ship: Ship) -> bool:
    """Whether it may seem to the enemy to be anything but what it is."""
    return view.field.has_sensors or ship.cloaked


def look(view: View, ship: Ship) -> str:
    """How the ship appears to the enemy."""
    seen = view.looks[ship.id]
    if ship.cloaked:
        return f"cloaked, but located by {words.side_names(seen.located_by)}" if seen.located_by else "cloaked: unseen"
    disguise = words.a(seen.size) if seen.size else "a bogey, with no size"
    if not seen.identified_by:
        return f"shows as {disguise}"
    others = len(seen.identified_by) < len(view.sides) - 1
    return f"identified by {words.side_names(seen.identified_by)}" + (f"; {disguise} to the rest" if others else "")


def lull(view: View) -> str:
    """For a spectator, when nothing has happened."""
    pairs = [(one, other) for one, other in combinations(view.contacts.values(), 2) if one.side != other.side]
    if view.window == "deploy":
        return "Each side picks where to start. **Ready** takes the usual places, and **My orders** changes them."
    if not pairs:
        return "All is quiet, with no enemy in sight."
    one, other = min(pairs, key=lambda pair: distance(pair[0].at, pair[1].at))
    gap = words.length(distance(one.at, other.at))
    return f"No shots. The closest are {_contact_name(view, one)} and {_contact_name(view, other)}, {gap} apart."


def _fleet_lines(view: View, whole: bool) -> list[Line]:
    ships = sorted(view.own_fleet, key=lambda ship: (ship.decoy, -ship.rows_lost))
    in_trouble = (ship for ship in ships if not ship.decoy and (_troubles(ship) or ship.cloaked))
    troubled = fading((own_line(view, ship) for ship in in_trouble), Weight.IMPORTANT)
    if not whole and _IN_FULL < len(ships) <= _SHIP_BY_SHIP and view.window != "deploy":
        hulls = words.dotted(*(f"{words.call(view, ship.id)} {words.pips(ship)}" for ship in ships))
        return [Line(f"Yours: {hulls}", Weight.VITAL - 5), *troubled]
    if whole or len(ships) <= _SHIP_BY_SHIP:
        return fading((own_line(view, ship) for ship in ships), Weight.IMPORTANT + 2, 5)
    squadrons = words.grouped((ship for ship in ships if not ship.decoy), lambda ship: ship.standing.squadron)
    rest = "The rest" if len(squadrons) > 1 else "Your fleet"
    summaries = (_squadron_line(view, name or rest, members) for name, members in squadrons.items())
    return [*fading(summaries, Weight.IMPORTANT + 8, 3), *troubled]


def _contact_lines(view: View, whole: bool) -> list[Line]:
    contacts = by_importance(view)
    lines = fading((contact_line(view, contact) for contact in contacts), Weight.IMPORTANT + 9, 9)
    if whole or len(contacts) <= _IN_FULL:
        return lines
    others = words.some_of([_contact_name(view, contact) for contact in contacts[1:]], _SHIP_BY_SHIP)
    return [lines[0], Line(f"Other {contact_word(view.field)}s: {others}", Weight.IMPORTANT)]


def standing_lines(view: View, sheet: Sheet, whole: bool = False) -> list[Line]:
    """Unless it is `whole`, a large fleet is summed up by squadron."""
    view = with_standing(as_deployed(view, sheet), sheet.get(view.window, []))
    return [
        *fading(incoming_lines(view), Weight.VITAL),
        *_fleet_lines(view, whole),
        *fading(due_lines(view), Weight.USEFUL + 6),
        *fading(added(lambda feature: feature.forces(view)), Weight.MINOR + 10, 3),
        *_contact_lines(view, whole),
        *fading(sightings(view), Weight.USEFUL + 4),
    ]


def looks(view: View) -> list[str]:
    ships = (ship for ship in view.fleet if ship.placed and has_a_look(view, ship))
    return [small(f"{words.label(view, ship.id)} {look(view, ship)}") for ship in ships]


def if_ready(view: View, sheet: Sheet, only: str | None = None, lead: str = "If you press Ready") -> list[Line]:
    first, *others = outlook(view, sheet, only) or ["Nothing happens."]
    return [Line(f"{lead}: {first}", Weight.ALWAYS), *fading(others, Weight.VITAL - 6, 4)]


def guidance(view: View, sheet: Sheet) -> list[Line]:
    if view.result or not view.fleet:
        return []
    order = [side.name for side in view.sides]
    if view.deploying and order.index(view.viewer) < order.index(view.deploying):
        return [Line(f"{words.side_name(view.deploying)} is deploying.", Weight.VITAL)]
    lines = fading(hazard_lines(view, sheet), Weight.VITAL + 5)
    if view.deploying and view.deploying != view.viewer:
        first = f"{words.side_name(view.deploying)} is placed first."
        lines.append(Line(f"{first} Answer now in secret, or wait to see where.", Weight.VITAL))
    tips = [Line(small(tip), Weight.MINOR) for tip in added(lambda feature: feature.tips(view))]
    return [*lines, *if_ready(view, sheet), *tips]


def first_tips(view: View) -> list[Line]:
    """H6: the first prompt offers immediate repair."""
    crewed = any(ship.design.crewed and not ship.decoy for ship in view.own_fleet)
    tip = Line(small("Optional: emergency repairs, under Orders and Other."), Weight.IMPORTANT)
    return [tip] if crewed and view.field.rules.immediate_repair else []
