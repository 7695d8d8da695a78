"""What a design or a fleet costs and what it cannot do, in the same words wherever it is shown."""

from collections import Counter

from bot.display.text.builds import build_words
from bot.display.text.markup import escape, small
from bot.display.text.reasons import each_kind, worded
from bot.display.text.ship_sheet import counted_wear, summary, wear_words
from bot.display.text.words import a_few, grouped, some_of
from bot.shipyard.library import FleetDraft, SavedFleet, with_names
from rules.basics.geometry import divide_up
from rules.basics.points import MOST_POINTS
from rules.basics.reasons import Reason
from rules.basics.rule_choice import RuleChoice
from rules.designs import pricing
from rules.designs.catalogue import CATALOGUE, WEAPONS, system_points
from rules.designs.design import Design
from rules.limits.technology import wasted_gear
from rules.pickup import FleetTerms, cost, design_faults, fleet_faults, shares, surcharge_on

DEFAULT_POINTS = 600
LIMIT_STEP = 100
_TOO_DEAR = "Costs more than you have left"


def limit_for(ships: list[Design], surcharge: int) -> int:
    """A round one that holds them."""
    enough = LIMIT_STEP * divide_up(cost(ships, surcharge), LIMIT_STEP)
    return min(MOST_POINTS, max(DEFAULT_POINTS, enough))


def surcharge_note(ships: list[Design], surcharge: int) -> str:
    extra = surcharge_on(ships, surcharge)
    return f" (including {extra} of fighter surcharge)" if extra else ""


def total(ships: list[Design], surcharge: int) -> str:
    """It always counts the fighter surcharge."""
    return f"{cost(ships, surcharge)} points{surcharge_note(ships, surcharge)}"


def damage_note(ships: list[Design]) -> str:
    damaged = sum(bool(ship.wear) for ship in ships)
    return f" ({damaged} damaged)" if damaged else ""


def _plus(design: Design, surcharge: int) -> str:
    extra = surcharge_on([design], surcharge)
    return f" + {extra} surcharge" if extra else ""


def price(design: Design, surcharge: int) -> str:
    return f"{pricing.points(design)}{_plus(design, surcharge)}"


def damage(ship: Design, terms: FleetTerms | None) -> str:
    return wear_words(ship.under(terms.rules.rules)) if terms else counted_wear(ship)


def _mark(design: Design, terms: FleetTerms | None) -> str:
    if pricing.problems(design):
        return " · **illegal**"
    return " · **barred**" if terms and design_faults(design, terms) else ""


def roster(fleet: SavedFleet | FleetDraft, terms: FleetTerms | None = None) -> list[str]:
    """With terms, as it would fight under them."""
    lines = []
    for design, number in Counter(fleet.ships).items():
        about = f"{summary(design)}{_plus(design, fleet.surcharge)}{_mark(design, terms)}"
        lines.append(f"{number} x {escape(design.name)} · {about}")
        if design.wear:
            lines.append(small(f"Damaged: {damage(design, terms)}"))
        if names := [escape(name) for ship, name in with_names(fleet) if name and ship == design]:
            lines.append(small(f"Named {', '.join(names)}"))
    return lines


def wasted_points(ships: list[Design], rules: RuleChoice) -> int:
    return sum(system_points(system, ship.mass) for ship in ships for system in wasted_gear(ship, rules))


def waste_mark(ships: list[Design], rules: RuleChoice) -> str:
    """To begin a menu's detail."""
    points = wasted_points(ships, rules)
    return f"Sensor gear ({points} points) is useless in these rules · " if points else ""


def waste_lines(ships: list[Design], rules: RuleChoice) -> list[str]:
    wasteful = [ship for ship in ships if wasted_gear(ship, rules)]
    if not wasteful:
        return []
    gear = a_few(CATALOGUE[system.kind].title for ship in wasteful for system in wasted_gear(ship, rules))
    points, names = wasted_points(wasteful, rules), a_few(escape(ship.name) for ship in wasteful)
    return [f"**{points} points are wasted**: with no sensor rules, the {gear} of {names} will do nothing."]


def share_lines(ships: list[Design], terms: FleetTerms) -> list[str]:
    """What is left under each."""
    return [
        f"{what.capitalize()}: **{spent}** of {most} · {balance(spent, most)}"
        for what, spent, most in shares(ships, terms)
    ]


def balance(spent: int, most: int) -> str:
    return f"{most - spent} left" if spent <= most else f"**{spent - most} over**"


def shortcomings(design: Design) -> list[str]:
    """Legal, but unlikely to be meant."""
    fitted = [CATALOGUE[system.kind] for system in design.systems]
    # What serves as a bay makes its own groups.
    unarmed = not design.full_groups and not any(item.is_armament or item.serves_as == "bay" for item in fitted)
    aimed = any(weapon.control and design.fitted(kind) for kind, weapon in WEAPONS.items())
    cannot_aim = aimed and not design.fitted("fc")
    return list(build_words(design).shortcomings(design, unarmed, cannot_aim))


def faults_anywhere(ships: list[Design]) -> list[Reason]:
    """What keeps a fleet out of every battle, whatever its terms."""
    return fleet_faults(ships, FleetTerms(MOST_POINTS, surcharge=0, cloaks=True))


def illegal_mark(ships: list[Design]) -> str:
    return " · illegal" if faults_anywhere(ships) else ""


def _first_of(faults: list[Reason]) -> str:
    more = f" That is 1 of {len(faults)} faults." if faults[1:] else ""
    return f"{escape(worded(faults[0]))}.{more}"


def why_it_cannot_fight(ships: list[Design], terms: FleetTerms | None = None) -> list[str]:
    if faults := faults_anywhere(ships):
        return [f"**Illegal**, so it cannot fight: {_first_of(faults)}"]
    faults = fleet_faults(ships, terms) if terms else []
    return [f"**Not allowed here**: {escape(each_kind(faults, usual=3))}."] if faults else []


def _why_not_offered(design: Design, fleet: list[Design], terms: FleetTerms) -> str:
    if pricing.problems(design):
        return "Illegal until changed in `/fleet list`"
    if design.needing("cloaks") and not terms.cloaks:
        return "Cloaks are not allowed here"
    if design_faults(design, terms):
        return "Barred by the limits"
    has_room = cost([*fleet, design], terms.surcharge) <= terms.budget
    over = [share.what for share in shares([*fleet, design], terms) if share.spent > share.most]
    return f"{_TOO_DEAR} for {over[0]}" if over and has_room else _TOO_DEAR


def not_offered(designs: list[Design], offered: list[Design], fleet: list[Design], terms: FleetTerms) -> list[str]:
    """For a menu of ships to add to that fleet: which of its shelf are missing from it, and why."""
    missing = [design for design in designs if design not in offered]
    groups = grouped(missing, lambda design: _why_not_offered(design, fleet, terms))
    dear = groups.pop(_TOO_DEAR, [])
    groups[_TOO_DEAR] = dear if offered else []
    return [small(f"{why}: {some_of([escape(one.name) for one in group])}.") for why, group in groups.items() if group]
