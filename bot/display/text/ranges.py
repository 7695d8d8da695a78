"""What `/range` says: how far apart two things are, and which weapons could fire."""

from collections import Counter

from bot.display.text.markup import small
from bot.display.text.reasons import worded
from bot.display.text.rule_sets import turn_words
from bot.display.text.words import ARC_NAMES, ago, applying, call, length, place, several, system_title
from rules.advice.ranges import Thing, battery
from rules.advice.whereabouts import whereabouts
from rules.basics.geometry import ARCS, arcs_to, distance, heading_towards
from rules.basics.text import listed
from rules.basics.windows import MID_TURN
from rules.designs.system import System
from rules.orders.sheet import Sheet
from rules.views.view import Contact, View


def thing_name(view: View, thing: Thing) -> str:
    match thing.kind:
        case "point":
            return place(thing.at)
        case "group":
            return f"{thing.id} fighters"
        case "ordnance":
            return f"{thing.id} {view.markers[thing.id].kind}"
        case "last":
            return f"{call(view, thing.id)} (last known)"
    return call(view, thing.id)


def weapon_names(weapons: list[System]) -> str:
    """`2 class-2 beams, pulse torpedo`"""
    titles = Counter(system_title(weapon) for weapon in sorted(weapons, key=lambda weapon: -weapon.size))
    return ", ".join(several(number, title) for title, number in titles.items())


def range_lines(view: View, sheet: Sheet, one: Thing, other: Thing) -> list[str]:
    gap = distance(one.at, other.at)
    heading = f"**{thing_name(view, one)} to {thing_name(view, other)}: {length(gap)}**"
    lines = [heading + (f", towards {heading_towards(one.at, other.at)} o'clock" if gap else "")]
    notes = ["As things stand now."]
    for start, end in ((one, other), (other, one)):
        if start.heading:
            rolled = bool(start.ship and start.ship.rolled)
            arcs = arcs_to(start.at, start.heading, end.at, rolled)
            where = "in every arc" if arcs == ARCS else listed([ARC_NAMES[arc] for arc in arcs])
            lines.append(f"{thing_name(view, start)} has {end.id or 'it'} {where}{' (it is rolled)' * rolled}.")
        if start.heading and start.side != end.side and start.kind != "ordnance":
            lines += [f"- {words}" for words in _weapon_lines(view, sheet, start, end)]
            notes += _caveats(view, start, end)
    unseen = (last for last in view.last_known if last.id in (one.id, other.id))
    notes += [f"{last.id} was there {ago(view, last.move_number)}." for last in unseen]
    if view.field.dusty(one.at, other.at):
        notes.append("The line crosses dust.")
    if view.field.blocked(one.at, other.at):
        notes.append("An asteroid blocks the line.")
    return [*lines, small(" ".join(notes))]


def _weapon_lines(view: View, sheet: Sheet, start: Thing, end: Thing) -> list[str]:
    ship, contact = start.ship, view.contacts.get(start.id)
    if (ship and ship.decoy) or (contact and contact.kind == "decoy"):
        return ["A decoy has no weapons."]
    if end.kind in ("group", "ordnance"):
        return ["Only point defence fires at that."]
    if not ship:
        return ["Unidentified, so its weapons are not known."]
    found = battery(view, sheet, ship, end)
    if not any(found):
        return ["It has no gun or launcher ready."]
    bearing = found.can_fire + found.near_enough + found.fall_short
    if not bearing:
        return ["No weapon bears."]
    groups = {
        "In reach": found.can_fire,
        "Near enough": found.near_enough,
        "Out of reach": found.fall_short,
        "Not bearing": found.do_not_bear,
    }
    lines = [f"{label}: {weapon_names(weapons)}" for label, weapons in groups.items() if weapons]
    for why, weapons in found.stopped.items():
        which = "It" if len(weapons) == len(bearing) else f"Its {weapon_names(weapons)}"
        lines.append(f"{which} cannot fire: {worded(why)}.")
    return lines


def _caveats(view: View, start: Thing, end: Thing) -> list[str]:
    ship = start.ship
    if not ship or end.kind in ("group", "ordnance"):
        return []
    astern, theirs = "A" in arcs_to(ship.at, ship.heading, end.at), start.kind == "contact"
    stealthy = bool(end.ship and end.ship.stealth)
    cloaked = (end.kind == "contact" and not end.heading) or (end.ship and end.ship.cloaked)
    assisted = "; enemy sensors may cancel it" if theirs and view.field.has_sensors else ""
    notes = {
        f"{ship.id} changed velocity, so it cannot fire astern.": astern and ship.under_thrust,
        f"{ship.id} cannot fire astern in a turn in which it changes velocity.": astern and theirs,
        f"{ship.id}'s ammunition is not known.": theirs and bool(ship.stores.shots),
        f"{end.id}'s stealth is counted{assisted}.": stealthy,
        f"{end.id} is cloaked, and cannot be fired at.": cloaked,
    }
    return applying(notes)


def whereabouts_lines(view: View, contact: Contact) -> list[str]:
    """What the map of where a contact could go shows, and what it assumes."""
    name = call(view, contact.id)
    found = whereabouts(view, contact)
    if not found:
        return [f"{name} is cloaked and its course is not known, so I cannot say where it could go."]
    if contact.kind == "decoy":
        basis = f"with a decoy's thrust of up to {found.thrust}"
    elif not contact.known:
        basis = f"**assuming** at most thrust {found.thrust} and an advanced drive, as it is unidentified"
    elif found.if_repaired:
        basis = f"with thrust {found.thrust}, if it recovers at the end of this turn"
    else:
        basis = f"with thrust {found.thrust}" if found.thrust else "with no way to steer"
    when = f"after the next {turn_words(view.field.rules).move}"
    if view.window in MID_TURN:
        when = "at the end of the turn, whatever it plotted"
    guns = " Shaded: its guns' arcs from where it is now." if contact.known else ""
    return [f"Yellow: everywhere that {name} could be {when}, {basis}.{guns}"]
