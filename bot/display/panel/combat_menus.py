"""Menus for fire, ordnance, fighters, repairs and standing orders."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from bot.display.message import Option, Row
from bot.display.panel.choices import Page
from bot.display.text.odds import odds_words
from bot.display.text.words import length, place, system_name
from rules.advice.forecast import plotted
from rules.advice.odds import odds
from rules.basics.geometry import Point, advance, distance, near
from rules.basics.text import count
from rules.basics.windows import MOVING
from rules.designs.notation import write_system
from rules.mechanics import helm
from rules.mechanics.ordnance import LAUNCHERS, defenders
from rules.mechanics.repairs import MOST_PARTIES, jobs, repair_number
from rules.mechanics.sensors import MAX_CLOAK
from rules.mechanics.weapons import WEAPONS, reach
from rules.orders import model as o
from rules.orders.checks.fighters import launching
from rules.orders.choices import allowed, candidates
from rules.orders.spelling import spell
from rules.orders.standing import standing_after
from rules.pieces.fighter_group import FighterGroup, Mission
from rules.pieces.ship import Manoeuvre, Ship
from rules.views.view import Contact

_NEAREST = 8
_WITH_ODDS = 24
_WORTH_A_NEEDLE = ("fc", "screen", "cloak", "bay", "magazine", "superior", "array")


def _nearest(page: Page, at: Point) -> list[Contact]:
    return sorted((c for c in page.view.contacts.values() if c.targetable), key=lambda c: distance(c.at, at))


def _rounded(at: Point) -> Point:
    return round(at[0], 1), round(at[1], 1)


def target_menu(page: Page, ship: Ship) -> list[Row]:
    options: list[Option | None] = []
    for contact in _nearest(page, ship.at):
        order = o.Fire(ship.id, contact.id)
        if isinstance(shot := allowed(page.view, order, page.orders), o.Fire):
            label = f"Fire at {page.name(contact.id)}, {length(distance(ship.at, contact.at))}"
            chances = odds_words(odds(page.view, [shot], page.orders), contact) if len(options) < _WITH_ODDS else ""
            option = page.option(order, label, chances)
            options.append(option and replace(option, chosen=o.of_type(page.orders, o.Fire, ship.id) == [shot]))
    return page.menu("target", "Target", [*options, page.option(o.Hold(ship.id), "Hold fire")]) if options else []


def _systems(contact: Contact) -> list[str | None]:
    if not contact.known:
        return [None]
    return ["drive", *(system.id for kind in _WORTH_A_NEEDLE for system in contact.known.working(kind)[:1])]


def weapon_menu(page: Page, ship: Ship) -> list[Row]:
    """One weapon at one target, on top of the ship's other fire."""
    options = [
        page.option(o.Fire(ship.id, contact.id, (weapon.id,), system), detail=write_system(weapon), adding=True)
        for weapon in sorted(
            ship.ready(*WEAPONS), key=lambda weapon: weapon.id not in ship.shots and weapon.kind != "needle"
        )
        for contact in _nearest(page, ship.at)[:_NEAREST]
        if near(ship.at, contact.at, reach(weapon))
        for system in (_systems(contact) if weapon.kind == "needle" else [None])
    ]
    return page.menu("weapon", "One weapon at a time", options)


def fire_extras(page: Page, ship: Ship) -> Iterator[Option | None]:
    yield page.option(o.Sweep(ship.id), "Sweep for cloaked ships with its sensors")
    for controls in range(1, len(ship.working("fc")) + 1) if "cloaks" in page.view.field.options else ():
        yield page.option(o.Sweep(ship.id, controls))
    for threat in dict.fromkeys(threat.id for friend in page.view.fleet for threat in page.view.incoming(friend)):
        yield page.option(o.Defend(ship.id, threat))
        yield from (page.option(o.Defend(ship.id, threat, (weapon.id,))) for weapon in defenders(ship))


def aim_menu(page: Page, ship: Ship) -> list[Row]:
    """Each contact's dead-reckoned place, and where it would be if it turned or changed speed."""
    options: list[Option | None] = []
    second = page.view.second_half
    for kind, kinds in LAUNCHERS.items():
        for contact in _nearest(page, ship.at)[:_NEAREST] if ship.ready(*kinds) else ():
            if kind == "missile":
                options += [
                    page.option(
                        o.Place(ship.id, kind, m.id, target=contact.id, system=system),
                        detail=write_system(m),
                        adding=True,
                    )
                    for m in ship.ready("missile")
                    for system in (_systems(contact)[:2] if m.variant == "needle" else [None])
                ]
                continue
            label, step = f"{kind.capitalize()} at {page.name(contact.id)}", helm.leg(contact.velocity, second)
            options.append(
                page.option(o.Place(ship.id, kind, target=contact.id), label, "if it holds course", adding=True)
            )
            for guess, pivot, extra in (
                ("turns to port", -1, 0),
                ("turns to starboard", 1, 0),
                ("speeds up", 0, 3),
                ("slows", 0, -3),
            ):
                at = helm.half_move(helm.Pose(contact.at, contact.heading or 12), pivot, max(0, step + extra)).at
                order = o.Place(ship.id, kind, at=_rounded(at))
                options.append(page.option(order, f"{label}, if it {guess}", f"aims at {place(at)}", adding=True))
    for kind in (kind for kind in LAUNCHERS if kind != "missile"):
        for mu, heading in product((24, 18, 12) if ship.ready(*LAUNCHERS[kind]) else (), range(1, 13)):
            # Just short of the round figure, so that rounding the point never puts it out of reach.
            order = o.Place(ship.id, kind, at=_rounded(advance(ship.at, heading, mu - 0.1)))
            options.append(page.option(order, f"{kind.capitalize()} {mu} mu off, at {heading} o'clock", adding=True))
    return page.menu("aim", "Launch ordnance", options)


def plot_extras(page: Page, ship: Ship) -> Iterator[Option | None]:
    unit = ship.id
    yield page.option(o.Launch(unit), "Launch every group")
    yield from (page.option(o.Launch(unit, (bay.id,)), detail=bay.variant) for bay in ship.working("bay"))
    if page.view.window != "plot":
        return
    if "computer" in ship.down:
        yield Option("Write next turn's move", f">{unit}/next", "its computer is down")
    yield from (page.option(o.Cloak(unit, turns)) for turns in range(1, MAX_CLOAK + 1))
    yield page.option(o.Shroud(unit), "Raise its shroud", "counts as two screens, but it cannot fire in this turn")
    for decoy in ship.ready("decoy"):
        yield from (page.option(o.ReleaseDecoy(unit, decoy.id, Manoeuvre(turn))) for turn in (0, -2, 2))
    if ship.decoy:
        return
    now = plotted(ship, page.sheet)
    label = "Do not roll" if now.roll else "Roll over"
    yield page.option(
        o.Move(unit, replace(now, roll=not now.roll)), label, "swaps port and starboard arcs, for 1 thrust"
    )


def repair_menu(page: Page, ship: Ship) -> list[Row]:
    options = [
        page.option(
            o.Repair(ship.id, job, parties),
            f"Mend {system_name(job)}: {count(parties, 'party', 'parties')}",
            f"works on {repair_number(parties)}+",
        )
        for job in jobs(ship)
        for parties in range(MOST_PARTIES, 0, -1)
    ]
    return page.menu("repair", "Repair", [*options, page.option(o.Dump(ship.id))])


def standing_extras(page: Page, ship: Ship) -> Iterator[Option | None]:
    unit, standing = ship.id, standing_after(ship, page.orders)
    yield page.option(
        o.AutoFire(unit, not standing.auto_fire), f"Turn auto fire {'off' if standing.auto_fire else 'on'}"
    )
    for crew in range(MOST_PARTIES + 1):
        if crew != standing.emergency_crew:
            label = f"Emergency repairs with {crew} crew" if crew else "No emergency repairs"
            yield page.option(
                o.Emergency(unit, crew), label, "tries to mend a core hit at once; they may die" * bool(crew)
            )
    yield page.option(o.AutoDump(unit, not standing.auto_dump))
    yield Option("Clear its orders for this turn", f"{unit} clear")


def mission_menus(page: Page, group: FighterGroup) -> list[Row]:
    view, carrier = page.view, page.view.ships[group.carrier]
    launch = o.Launch(carrier.id, (group.bay,))
    if group.flying or launching(group, page.orders):
        options = [page.option(order) for order in candidates(view, group.id)]
    elif page.option(launch):
        aloft = Page(page.battle, view, {view.window: [*page.orders, launch]}, page.path)
        missions = (
            aloft.option(order) for order in candidates(view, group.id) if order != o.Fly(group.id, Mission("land"))
        )
        options = [
            replace(one, value=f"{spell(launch)}; {one.value}", detail="launches it too") for one in missions if one
        ]
    else:
        options = []
    rows = page.menu("mission", "Mission", options)
    if view.window not in MOVING:
        return rows
    start = group.at if group.flying else carrier.at
    flights = (
        page.option(
            o.Fly(group.id, Mission("move", at=_rounded(advance(start, heading, mu)))),
            detail=f"{mu} mu on heading {heading}",
        )
        for mu in (group.type.move, group.type.move // 2)
        for heading in range(1, 13)
    )
    return rows + page.menu("fly", "Fly to a point", flights)
