"""One ship or design in words, to go with its status display."""

from collections import Counter
from collections.abc import Callable

from bot.display.hooks import added
from bot.display.text import briefing
from bot.display.text.builds import build_words
from bot.display.text.courses import course_words
from bot.display.text.markup import escape, small
from bot.display.text.rule_sets import rules_name
from bot.display.text.words import applying, call, drift_words, label, lost_systems, system_names
from rules.basics.text import count, listed
from rules.designs import pricing
from rules.designs.design import Design
from rules.designs.notation import write_system
from rules.designs.system import System
from rules.orders.order import standing_after
from rules.orders.sheet import Sheet
from rules.orders.vocabulary import PREFERENCES
from rules.pieces.ship import Ship, Standing
from rules.views.view import Contact, View


def _habits(view: View, ship: Ship, standing: Standing) -> list[str]:
    targets = ", ".join(one if one in PREFERENCES else call(view, one) for one in standing.targets)
    emergency = f"{standing.emergency_crew} crew for {system_names(standing.emergency_systems)}"
    has_emergencies = ship.design.crewed and view.field.rules.immediate_repair
    habits = {
        f"auto fire {'on' if standing.auto_fire else 'off'}": True,
        f"emergency repair: {emergency if standing.emergency_crew else 'off'}": has_emergencies,
        "dump auto": standing.auto_dump,
        **dict.fromkeys(added(lambda feature: feature.habits(standing)), True),
        f"target {targets}": targets,
        f"opens fire within {standing.open_within} mu": standing.open_within is not None,
        "spends ordnance by itself": standing.expend,
        "point defence off": not standing.auto_defend,
        f"follows {call(view, standing.leader)}": standing.leader,
        course_words(view, standing.course) if standing.course else "": standing.course,
        f"covers {', '.join(call(view, ward) for ward in standing.wards)}": standing.wards,
        f"mends {system_names(standing.repair_first)} first": standing.repair_first,
        f"known to others as {escape(ship.name)}": standing.name,
        f"squadron {escape(standing.squadron)}": standing.squadron,
    }
    return applying(habits)


def own_ship_lines(view: View, ship: Ship, sheet: Sheet) -> list[str]:
    if ship.arrival:
        return [f"**{label(view, ship.id)}** is {briefing.due_words(ship)}."]
    if ship.status != "active":
        return [f"**{label(view, ship.id)}** is {'a hulk' if ship.status == 'hulk' else ship.status}."]
    lines = [
        briefing.own_line(view, ship),
        f"{ship.id}, heading {ship.heading}. {briefing.damage_line(ship)}",
    ]
    if view.field.has_sensors or ship.cloaked:
        lines.append(f"To the enemy: {briefing.look(view, ship)}.")
    if not ship.decoy:
        standing = standing_after(ship, sheet.get(view.window, []))
        lines.append(small(" · ".join(_habits(view, ship, standing))))
    return lines + added(lambda feature: feature.sheet_lines(view, ship))


def contact_lines(view: View, contact: Contact) -> list[str]:
    lines = [briefing.contact_line(view, contact)]
    if contact.motion:
        lines.append(f"{contact.id}, heading {contact.heading}, {drift_words(contact.motion)}.")
    if contact.known:
        lines.append(briefing.damage_line(contact.known))
    if contact.kind in ("signature", "bogey"):
        lines.append(small("Not identified: nothing more is known."))
    return lines


def summary(design: Design) -> str:
    later = " · later systems" if design.later else ""
    return f"mass {design.mass} · {build_words(design).drive(design)} · {pricing.points(design)} points{later}"


def later_lines(design: Design) -> list[str]:
    return [f"Later systems, which a battle may bar: {listed(design.later)}."] if design.later else []


def bill_lines(design: Design, name: Callable[[System], str] = write_system) -> list[str]:
    lines = [f"**{escape(design.name)}** · {summary(design)}"]
    entries = pricing.bill(design, name)
    lines += [small(f"{entry.item}: {entry.mass} mass, {entry.points} points") for entry in entries]
    return [*lines, f"Uses {pricing.mass_used(design)} of {design.mass} mass.", *later_lines(design)]


def doubling_lines(design: Design) -> list[str]:
    """Why a battle shows more boxes than were bought."""
    if design.boxes == design.hull:
        return []
    parts = [f"{build_words(design).hull} {design.hull} is {design.boxes} boxes"]
    if armour := sum(design.armour):
        parts.append(f"armour {armour} is {design.rules.doubling * armour}")
    return [f"High Resolution fires twice a turn, so it doubles every box: in battle, {' and '.join(parts)}."]


def counted_wear(ship: Design) -> str:
    """For where no battle says which rules are meant."""
    return f"{wear_words(ship)} ({rules_name(ship.layout)})"


def wear_words(ship: Design) -> str:
    wear, parts = ship.wear, []
    if lost := build_words(ship).hull_lost(wear):
        parts.append(f"hull {ship.boxes - lost} of {ship.boxes}")
    if wear.armour_lost:
        armour = ship.rules.doubling * sum(ship.armour)
        parts.append(f"armour {armour - sum(wear.armour_lost)} of {armour}")
    if wear.crew_lost:
        parts.append(f"crew {len(ship.crew_boxes) - wear.crew_lost} of {len(ship.crew_boxes)}")
    if failed := Counter(wear.down) - Counter(wear.wrecked):
        parts.append(f"{lost_systems(failed.elements(), ship, 3)} down")
    if wear.wrecked:
        parts.append(f"{lost_systems(wear.wrecked, ship, 3)} wrecked")
    decoys = sum(ship.by_id[name].kind == "decoy" for name, _ in wear.shots_spent)
    if shots := sum(number for _, number in wear.shots_spent) - decoys:
        parts.append(f"{count(shots, 'shot')} spent")
    if decoys:
        parts.append(f"{count(decoys, 'decoy')} gone")
    if wear.fighters_lost:
        parts.append(f"{count(sum(number for _, number in wear.fighters_lost), 'fighter')} lost")
    return " · ".join(parts) or "as new"
