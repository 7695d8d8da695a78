"""Menus for fire, ordnance, fighters and repairs."""

from itertools import product

from bot.display.message import Option, Row
from bot.display.panel.page import Page, note
from bot.display.taps import tap_value
from bot.display.text.markup import escape
from bot.display.text.odds import odds_words
from bot.display.text.outlook import silence_words
from bot.display.text.words import length, pips, place, ship_class, system_name
from rules.advice.forecast import why_unable
from rules.advice.long_shots import is_a_long_shot
from rules.advice.odds import odds
from rules.basics.geometry import Point, advance, distance, near, turned
from rules.basics.text import count
from rules.designs.catalogue import WEAPONS
from rules.designs.notation import write_system
from rules.features.bioships.model import attack_pool
from rules.features.bioships.orders import left_to_spend
from rules.mechanics.ordnance import LAUNCHERS
from rules.mechanics.repairs import MOST_PARTIES, jobs, repair_number
from rules.mechanics.volley_odds import Budget
from rules.mechanics.weapons import must_be_named, reach
from rules.orders.choices import allowed
from rules.orders.families.gunnery import Fire, Hold
from rules.orders.families.ordnance import LaunchOrdnance
from rules.orders.families.repairs import Dump, Repair
from rules.orders.order import of_type, spell
from rules.orders.picks import Pick
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship
from rules.views.view import Contact

_NEAREST = 8
_WITH_ODDS = 24
_WORTH_A_NEEDLE = ("fc", "screen", "cloak", "bay", "magazine", "superior", "array")


def _nearest(page: Page, at: Point) -> list[Contact]:
    return sorted((c for c in page.view.contacts.values() if c.targetable), key=lambda c: distance(c.at, at))


def rounded(at: Point) -> Point:
    return round(at[0], 1), round(at[1], 1)


def contact_facts(contact: Contact, seen_from: Point) -> str:
    size = ship_class(contact.known.design) if contact.known else contact.size or contact.kind
    state = f"{size} {pips(contact.known)}" if contact.known else f"{size}?" if contact.kind == "signature" else size
    return f"{length(distance(seen_from, contact.at))} · {state}"


def power_note(page: Page, ship: Ship) -> list[Row]:
    if not ship.design.bioship or why_unable(ship):
        return []
    pool, left = attack_pool(ship), left_to_spend(ship, page.orders).power
    if left < pool:
        return [note(f"Its guns share {pool} attack power, and your orders leave {left or 'none'}.")]
    return [note(f"Its guns share {pool} attack power. A stinger takes all that it can, so pick it last.")]


def target_menu(page: Page, ship: Ship) -> list[Row]:
    """Written with the move, a target that looks out of reach can still be the first choice."""
    options: list[Option | None] = []
    budget, contacts, written = Budget(), _nearest(page, ship.at), of_type(page.orders, Fire, ship.id)
    for contact in contacts:
        order, name = Fire(ship.id, contact.id), f"Fire at {page.name(contact.id)}"
        facts = contact_facts(contact, ship.at)
        if isinstance(shot := allowed(page.view, order, page.orders), Fire):
            chances = (
                odds_words(odds(page.view, [shot], page.orders, budget), contact) if len(options) < _WITH_ODDS else ""
            )
            options.append(Option(f"{name}, {facts}", tap_value(Pick(spell(order))), chances, written == [shot]))
        elif page.opened_in and is_a_long_shot(page.view, ship, contact, page.orders):
            doubt = f"unless it moves, {_why_not(page, order)}"
            options.append(Option(f"{name}, {facts}", tap_value(Pick(spell(order))), doubt))
    if options:
        return page.menu("target", "Target", [*options, page.option(Hold(ship.id), "Hold fire")])
    if unable := why_unable(ship):
        return [note(f"No target. {escape(page.name(ship.id))} {silence_words(unable)}.")]
    reason = _why_not(page, Fire(ship.id, contacts[0].id)) if contacts else "there is no enemy in sight"
    return [note(f"No target: {escape(reason)}.")]


def _why_not(page: Page, order: Fire) -> str:
    return page.why_not(order).replace(order.target, page.name(order.target))


def _systems(contact: Contact) -> list[str | None]:
    if not contact.known:
        return [None]
    return ["drive", *(system.id for kind in _WORTH_A_NEEDLE for system in contact.known.working(kind)[:1])]


def weapon_menu(page: Page, ship: Ship) -> list[Row]:
    """One weapon at one target, on top of the ship's other fire."""
    options = [
        page.option(
            Fire(ship.id, contact.id, (weapon.id,), system, special_load=leech),
            detail=f"{length(distance(ship.at, contact.at))} of its {reach(weapon)}"
            + (f" · {count(ship.stores.shots[weapon.id], 'shot')} left" if weapon.id in ship.stores.shots else ""),
            adding=True,
        )
        for weapon in sorted(ship.ready(*WEAPONS), key=lambda weapon: not must_be_named(ship, weapon))
        for contact in _nearest(page, ship.at)[:_NEAREST]
        if near(ship.at, contact.at, reach(weapon))
        for system in (_systems(contact) if WEAPONS[weapon.kind].picks_system else [None])
        for leech in ([False, True] if weapon.kind == "pod" else [False])
    ]
    return page.menu("weapon", "One weapon at a time", options)


def aim_menu(page: Page, ship: Ship) -> list[Row]:
    """Each contact's dead-reckoned place, and where it would be if it turned or changed speed."""
    options: list[Option | None] = []
    second = page.view.second_half
    for kind, kinds in LAUNCHERS.items():
        for contact in _nearest(page, ship.at)[:_NEAREST] if ship.ready(*kinds) else ():
            if kind == "missile":
                options += [
                    page.option(
                        LaunchOrdnance(ship.id, kind, m.id, target=contact.id, system=system),
                        detail=write_system(m),
                        adding=True,
                    )
                    for m in ship.ready("missile")
                    for system in (_systems(contact)[:2] if m.variant == "needle" else [None])
                ]
                continue
            label, motion = f"{kind.capitalize()} at {page.name(contact.id)}", contact.motion or Motion(contact.at)
            options.append(
                page.option(LaunchOrdnance(ship.id, kind, target=contact.id), label, "if it holds course", adding=True)
            )
            for guess, pivot, extra in (
                ("turns to port", -1, 0),
                ("turns to starboard", 1, 0),
                ("speeds up", 0, 6),
                ("slows", 0, -6),
            ):
                guessed = Motion(motion.at, turned(motion.clock_course, pivot), max(0, motion.velocity + extra))
                at = page.view.movement.reckoned(guessed, second).at
                order = LaunchOrdnance(ship.id, kind, at=rounded(at))
                options.append(page.option(order, f"{label}, if it {guess}", f"aims at {place(at)}", adding=True))
    for kind in (kind for kind in LAUNCHERS if kind != "missile"):
        for mu, heading in product((24, 18, 12) if ship.ready(*LAUNCHERS[kind]) else (), range(1, 13)):
            # Just short of the round figure, so that rounding the point never puts it out of reach.
            order = LaunchOrdnance(ship.id, kind, at=rounded(advance(ship.at, heading, mu - 0.1)))
            options.append(page.option(order, f"{kind.capitalize()} {mu} mu off, at {heading} o'clock", adding=True))
    return page.menu("aim", "Launch ordnance", options)


def repair_menu(page: Page, ship: Ship) -> list[Row]:
    if ship.design.bioship:
        return page.menu("repair", "Repair", [page.option(Repair(ship.id, job)) for job in jobs(ship)])
    options = [
        page.option(
            Repair(ship.id, job, parties),
            f"Mend {system_name(job, ship.design)}: {count(parties, 'party', 'parties')}",
            f"works on {repair_number(parties)}+",
        )
        for job in jobs(ship)
        for parties in range(MOST_PARTIES, 0, -1)
    ]
    return page.menu("repair", "Repair", [*options, page.option(Dump(ship.id))])
