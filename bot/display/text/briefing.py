"""A side's private picture in words: a short line for each ship, contact and threat, and what Ready will do."""

from collections.abc import Iterator, Sequence

from bot.display.hooks import added
from bot.display.text import stopping, words
from bot.display.text.builds import build_words
from bot.display.text.credit import weapon_words
from bot.display.text.lines import Line, Need, Weight, block, fading, is_alarm
from bot.display.text.markup import escape, small
from bot.display.text.outlook import if_ready
from bot.display.text.perils import helm_words, perils
from bot.display.text.scores import role_note
from bot.display.text.side_marks import side_mark
from bot.display.text.subjects import fighters_from
from rules.advice.running_on import CONTACT_RANGE
from rules.basics.geometry import arcs_to, distance, near
from rules.basics.text import count, listed
from rules.basics.windows import MID_TURN
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.system import CORE_SYSTEMS
from rules.doctrine.paths import as_deployed
from rules.mechanics.movement import helm
from rules.mechanics.ship_class import ship_class
from rules.orders.order import with_standing
from rules.orders.sheet import Sheet
from rules.pieces.abilities import Act
from rules.pieces.condition import Condition
from rules.pieces.ship import Ship
from rules.views.stand_ins import apparent_mass
from rules.views.view import Contact, Flight, Marker, View

_IN_FULL, _SHIP_BY_SHIP = 2, 4


def _troubles(ship: Condition) -> list[str]:
    """What changes how it can be used."""
    if ship.status == "hulk":
        return ["a hulk"]
    # A hit on the bridge is told by its effect.
    core = [name for name in ship.down if name in CORE_SYSTEMS and name != "bridge"]
    guns = [system for system in ship.design.systems if system.kind in WEAPONS]
    lost = sum(gun.id in ship.down for gun in guns)
    flags = {
        "**out of control**": not ship.in_control,
        f"**{words.system_names(core).replace('the ', '')} hit**": core,
        "**no fire control**": ship.design.fitted("fc") and not ship.working("fc"),
        "no gun working" if lost == len(guns) else f"{lost} of {len(guns)} guns down": lost,
    }
    return [*words.applying(flags), *added(lambda feature: feature.troubles(ship)), *postures(ship)]


def postures(ship: Condition) -> list[str]:
    return [*words.applying({"rolled": ship.rolled}), *added(lambda feature: feature.postures(ship))]


def damage_line(ship: Condition) -> str:
    armour = f", armour {sum(ship.armour)}" if any(ship.armour) else ""
    down = f" Down: {words.lost_systems(ship.down, ship.design, 20)}." if ship.down else ""
    return f"Hull {ship.hull} of {ship.design.boxes}{armour}.{down}"


def _calling(ship: Ship) -> str:
    """What it is, in a word that a fleet can be counted by."""
    if ship.decoy:
        return "decoy"
    if ship_class(ship.design) == "freighter":
        return "freighter"
    is_armed = ship.design.full_groups or any(CATALOGUE[system.kind].is_armament for system in ship.design.systems)
    return "warship" if is_armed else "unarmed ship"


def _is_mixed(view: View) -> bool:
    return len({_calling(ship) for ship in view.fleet if not ship.decoy}) > 1


def _speed(velocity: int) -> str:
    return f"speed {velocity}" if velocity else "at rest"


def _own_name(view: View, ship: Ship) -> str:
    return f"**{words.call(view, ship.id)}**{role_note(view, ship.id)}"


def _starting_line(view: View, ship: Ship) -> str:
    name = _own_name(view, ship)
    if _is_mixed(view) and not ship.decoy:
        name = f"**{words.call(view, ship.id)}** ({_calling(ship)})"
    top = f" (up to {ship.max_start})" if ship.max_start > ship.velocity else ""
    seen = f"; {look(view, ship)}" if has_a_look(view, ship) else ""
    return f"{name} at {words.place(ship.at)}, {_speed(ship.velocity)}{top}{seen}"


def _own_states(view: View, ship: Ship) -> list[str]:
    states = [] if ship.decoy else _troubles(ship)
    if ship.stores.decoy_cef is not None:
        states.append(f"fuel {ship.stores.decoy_cef}" if ship.stores.decoy_cef else "no fuel")
    states += added(lambda feature: feature.states(view, ship))
    if ship.core.life_until is not None:
        states.append(f"**life support ends with turn {ship.core.life_until}**")
    if view.window == "plot" and "computer" in ship.down and ship.in_control:
        fixed = helm.fixed_plot(view.movement, ship)
        states += [f"must fly the move set earlier ({helm_words(fixed)})"] if fixed else []
        states.append("**a move ordered now is flown next turn**")
    return states


def _alarms(view: View, ship: Ship) -> list[str]:
    return list(filter(is_alarm, _own_states(view, ship)))


def own_line(view: View, ship: Ship) -> str:
    if view.window == "deploy":
        return _starting_line(view, ship)
    thrust = f"thrust {ship.thrust}" if ship.thrust else "no thrust"
    if view.window == "plot" and ship.thrust:
        thrust = f"{build_words(ship.design).unplotted_thrust} {ship.thrust}"
    if view.window in MID_TURN and ship.thrust:
        left = f"{helm.uncommitted(ship)} thrust left" if helm.uncommitted(ship) else "thrust spent for this turn"
        thrust = left if ship.may(Act.CHANGE_COURSE) else "course fixed for this turn"
    going = (
        f"{words.drift_words(ship.motion)}, facing {ship.heading}" if view.field.is_vector else _speed(ship.velocity)
    )
    hull = "" if ship.decoy else f" {words.pips(ship)}"
    return f"{_own_name(view, ship)}{hull} {', '.join([going, thrust, *_own_states(view, ship)])}"


def _nearest_own(view: View, contact: Contact) -> Ship | None:
    placed = [ship for ship in view.fleet if ship.placed]
    return min(placed, key=lambda ship: (ship.decoy, distance(ship.at, contact.at)), default=None)


def _contact_name(view: View, contact: Contact) -> str:
    return words.known_as(view, contact.id) + (role_note(view, contact.id) if contact.known else "")


def _whereabouts(view: View, contact: Contact, seen_from: Ship | None = None) -> str:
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
    return where


def _contact_in_brief(view: View, contact: Contact, seen_from: Ship | None = None) -> str:
    hull = f" {words.pips(contact.known)}" if contact.known else ""
    return f"{_contact_name(view, contact)}{hull} {_whereabouts(view, contact, seen_from)}"


def contact_line(view: View, contact: Contact, seen_from: Ship | None = None) -> str:
    troubles = _troubles(contact.known) if contact.known else []
    return ", ".join([_contact_in_brief(view, contact, seen_from), *troubles])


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


def _sightings(view: View, whole: bool) -> list[Line]:
    """Of whatever is not a contact. A side's own missiles are in its forecast."""
    lines = added(lambda feature: feature.sightings(view, whole))
    flying = [one for one in view.markers.values() if one.kind == "missile" and not one.attacking]
    for side, missiles in words.grouped(flying, lambda one: one.side).items():
        each = [
            f"{side_mark(side)} Missile {one.id} at {words.place(one.at)}, heading {one.heading}" for one in missiles
        ]
        in_sum = f"{side_mark(side)} {count(len(missiles), 'missile')} in flight"
        if whole or side != view.viewer:
            lines.append(block(each, Weight.VITAL - 4, in_sum))
    return sorted(lines, key=lambda line: -line.weight)


def _threat_words(view: View, threats: Sequence[Marker | Flight]) -> str:
    """With the ids that an order to defend would name."""
    kinds = words.grouped((one for one in threats if isinstance(one, Marker)), lambda one: weapon_words(one.kind))
    parts = [
        f"{words.several(len(same), kind, 'a ')} ({words.a_few(one.id for one in same)})"
        for kind, same in kinds.items()
    ]
    if flights := {one.id: one.fighters for one in threats if isinstance(one, Flight)}:
        parts.append(f"{fighters_from(view, flights)} in range ({words.a_few(flights)})")
    return listed(parts)


def incoming_lines(view: View) -> Iterator[str]:
    for ship in view.fleet:
        if threats := view.incoming(ship):
            yield f"**Incoming on {words.described(view, ship.id)}:** {_threat_words(view, threats)}."


def _incoming(view: View) -> Line:
    names = words.a_few((words.described(view, ship.id) for ship in view.fleet if view.incoming(ship)), 4)
    return block(list(incoming_lines(view)), Need.DECISION, f"**Attacks are incoming on {names}.**")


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


def _ship_by_ship(view: View, ships: Sequence[Ship]) -> list[str]:
    return [f"{side_mark(view.viewer)} {own_line(view, ship)}" for ship in ships]


def _is_unhurt(ship: Condition) -> bool:
    has_its_armour = sum(ship.armour) == ship.design.rules.doubling * sum(ship.design.armour)
    return has_its_armour and ship.hull == ship.design.boxes and not ship.down and ship.status != "hulk"


def _with_bar(name: str, ship: Condition) -> str:
    return f"{name}\N{NO-BREAK SPACE}{words.pips(ship)}"


def _bars(ships: Sequence[tuple[str, Condition | None]]) -> str:
    """Each comes with its name. The unhurt need no bar, and the unidentified have none."""
    hurt = [_with_bar(name, ship) for name, ship in ships if ship and not _is_unhurt(ship)]
    unhurt = listed([name for name, ship in ships if ship and _is_unhurt(ship)])
    return words.dotted(*hurt, unhurt and f"{unhurt} unhurt", *(name for name, ship in ships if not ship))


def _hulls(view: View, ships: Sequence[Ship]) -> str:
    return _bars([(words.call(view, ship.id), ship) for ship in ships])


def _in_sum(view: View, ships: Sequence[Ship], title: str) -> str:
    mark, real = side_mark(view.viewer), [ship for ship in ships if not ship.decoy]
    decoys = f" · {count(len(ships) - len(real), 'decoy')}" if len(real) < len(ships) else ""
    if len(real) <= _SHIP_BY_SHIP:
        return f"{mark} {_hulls(view, real)}{decoys}" if real else f"{mark} {count(len(ships), 'decoy')}"
    slowest, fastest = min(ship.velocity for ship in real), max(ship.velocity for ship in real)
    spread = f"speed {slowest} to {fastest}" if slowest else f"none faster than {fastest}"
    speed = _speed(fastest) if slowest == fastest else spread
    worst = max(real, key=lambda ship: ship.rows_lost)
    hurt = f"worst {_hulls(view, [worst])}" if worst.rows_lost else "no hull row lost"
    return f"{mark} **{title}**: {count(len(real), 'ship')}, {speed}, {hurt}{decoys}"


def _hurt_first(view: View, ships: Sequence[Ship], title: str) -> str:
    """The shortest sum, which does not name the unhurt."""
    hurt = [ship for ship in ships if not (ship.decoy or _is_unhurt(ship))]
    whole = sum(not ship.decoy for ship in ships) - len(hurt)
    if whole < _IN_FULL or len(hurt) + whole > _SHIP_BY_SHIP:
        return _in_sum(view, ships, title)
    lead = f"{_hulls(view, hurt)} · {whole} more" if hurt else f"**{title}**: {whole} ships"
    return f"{side_mark(view.viewer)} {lead} unhurt"


def _starting_fleet(view: View, ships: Sequence[Ship]) -> Line:
    parts = []
    for calling, alike in words.grouped(ships, _calling).items():
        names = "" if calling == "decoy" else f" ({words.a_few((words.call(view, one.id) for one in alike), 4)})"
        parts.append(count(len(alike), calling) + names)
    in_sum = f"{side_mark(view.viewer)} Your fleet: {listed(parts)}"
    return block(_ship_by_ship(view, ships) if len(ships) <= _SHIP_BY_SHIP else [in_sum], Need.STANDING, in_sum)


def _in_danger(view: View, ships: Sequence[Ship]) -> Line:
    """Those with something that may call for a decision. Where they are many, each trouble names its ships."""
    mark, alarms = side_mark(view.viewer), {ship.id: _alarms(view, ship) for ship in ships}
    troubles = dict.fromkeys(alarm for some in alarms.values() for alarm in some)
    sufferers = {one: [words.call(view, key) for key in alarms if one in alarms[key]] for one in troubles}
    by_trouble = [f"{words.some_of(names, _SHIP_BY_SHIP)} {one}" for one, names in sufferers.items()]
    by_ship = [f"{_with_bar(words.call(view, one.id), one)} {', '.join(alarms[one.id])}" for one in ships]
    briefly = by_ship if len(ships) <= _IN_FULL else min(by_ship, by_trouble, key=lambda some: sum(map(len, some)))
    return block(_ship_by_ship(view, ships), Need.DECISION, f"{mark} {words.dotted(*briefly)}")


def _fleet_lines(view: View, whole: bool) -> list[Line]:
    """Each ship is in one line alone."""
    ships = sorted(view.own_fleet, key=lambda ship: (ship.decoy, -ship.rows_lost))
    if whole or not ships:
        return fading(_ship_by_ship(view, ships), Need.STANDING, 0)
    if view.window == "deploy":
        return [_starting_fleet(view, ships)]
    endangered = [ship for ship in ships if _alarms(view, ship)]
    others = [ship for ship in ships if ship not in endangered]
    apart = [one for one in others if len(ships) <= _IN_FULL or _stands_out(one)]
    rest = [ship for ship in others if ship not in apart]
    is_large = sum(not ship.decoy for ship in rest) > _SHIP_BY_SHIP
    squadrons = words.grouped(rest, lambda ship: ship.standing.squadron if is_large and not ship.decoy else "")
    title = "The rest" if len(rest) < len(ships) or len(squadrons) > 1 else "Your fleet"
    sums = [_in_sum(view, some, escape(name) or title) for name, some in squadrons.items()]
    in_sum = _hurt_first(view, others, "The rest" if endangered else "Your fleet") if others else ""
    return [_in_danger(view, endangered), block([*_ship_by_ship(view, apart), *sums], Need.STANDING, in_sum)]


def _stands_out(ship: Ship) -> bool:
    return not ship.decoy and bool(_troubles(ship) or ship.cloaked or ship.stance)


def _is_in_the_fight(view: View, contact: Contact) -> bool:
    """Of those that have a hull to show."""
    ship = _nearest_own(view, contact)
    return bool(contact.known and contact.may_be_live and ship and near(ship.at, contact.at, CONTACT_RANGE))


def _contact_lines(view: View, whole: bool) -> list[Line]:
    contacts = by_importance(view)
    lines = []
    for place, contact in enumerate(contacts if whole or len(contacts) <= _IN_FULL else contacts[:1]):
        mark = side_mark(contact.side)
        brief = f"{mark} {_contact_in_brief(view, contact)}"
        weight = Need.FOES if _is_in_the_fight(view, contact) else Weight.VITAL - 9 - 9 * place
        lines.append(Line(f"{mark} {contact_line(view, contact)}", weight, brief))
    for side, others in words.grouped(contacts[len(lines) :], lambda contact: contact.side).items():
        fighting = [contact for contact in others if _is_in_the_fight(view, contact)]
        hurt = [contact for contact in fighting if contact.known and contact.known.damage]
        names = list({one.id: (_contact_name(view, one), one.known) for one in (*hurt, *fighting, *others)}.values())
        more = [f"{len(names) - _SHIP_BY_SHIP + 1} more"] if len(names) > _SHIP_BY_SHIP else []
        named = names[: _SHIP_BY_SHIP - 1] if more else names
        weight = Need.FOES if fighting else Weight.USEFUL + 10
        lines.append(Line(f"{side_mark(side)} {words.dotted(_bars(named), *more)}", weight))
    return lines


def standing_lines(view: View, sheet: Sheet, whole: bool = False) -> list[Line]:
    """Unless it is `whole`, a large fleet is summed up by squadron."""
    view = with_standing(as_deployed(view, sheet), sheet.get(view.window, []))
    lines = [
        _incoming(view),
        *_fleet_lines(view, whole),
        *fading(due_lines(view), Weight.IMPORTANT + 8),
        *fading(added(lambda feature: feature.forces(view, whole)), Weight.IMPORTANT + 12, 3),
        *_contact_lines(view, whole),
        *_sightings(view, whole),
    ]
    return [line for line in lines if line.text]


def looks(view: View) -> list[str]:
    ships = (ship for ship in view.fleet if ship.placed and has_a_look(view, ship))
    return [small(f"{words.label(view, ship.id)} {look(view, ship)}") for ship in ships]


def guidance(view: View, sheet: Sheet) -> list[Line]:
    if view.result or not view.fleet:
        return []
    order = [side.name for side in view.sides]
    if view.deploying and order.index(view.viewer) < order.index(view.deploying):
        return [Line(f"{words.side_name(view.deploying)} is deploying.", Need.STANDING)]
    lines = [*perils(view, sheet), *fading(added(lambda feature: feature.alarms(view, sheet)), Need.DECISION)]
    if view.deploying and view.deploying != view.viewer:
        first = f"{words.side_name(view.deploying)} is placed first."
        lines.append(Line(f"{first} Answer now in secret, or wait to see where.", Need.STANDING))
    tips = [Line(tip, Weight.MINOR) for tip in added(lambda feature: feature.tips(view))]
    return [*lines, *if_ready(view, sheet), *stopping.prompt_lines(view, sheet), *tips]


def first_tips(view: View) -> list[Line]:
    """H6: the first prompt offers immediate repair."""
    crewed = any(ship.design.crewed and not ship.decoy for ship in view.own_fleet)
    tip = Line(small("Optional: emergency repairs, under Orders and Other."), Weight.IMPORTANT)
    return [tip] if crewed and view.field.rules.immediate_repair else []
