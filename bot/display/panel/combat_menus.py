from collections.abc import Iterable, Iterator
from itertools import product

from bot.display.message import Option, Row
from bot.display.panel.page import Page, note
from bot.display.taps import tap_value
from bot.display.text.builds import build_words
from bot.display.text.markup import escape
from bot.display.text.odds import odds_words
from bot.display.text.reasons import worded
from bot.display.text.words import dotted, length, pips, place
from rules.advice.forecast import why_no_gun_fires
from rules.advice.odds import odds
from rules.advice.whereabouts import is_a_long_shot
from rules.basics.geometry import Point, advance, distance, near, turned
from rules.basics.text import count
from rules.designs.catalogue import WEAPONS
from rules.designs.notation import write_system
from rules.mechanics.ordnance import LAUNCHERS, OrdnanceKind
from rules.mechanics.ship_class import ship_class
from rules.mechanics.volley_odds import Budget
from rules.mechanics.weapons import must_be_named, reach
from rules.orders.check import allowed
from rules.orders.families.gunnery import Fire, Hold
from rules.orders.families.ordnance import LaunchOrdnance
from rules.orders.order import of_type, spell
from rules.orders.picks import Pick
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship
from rules.views.view import Contact

_NEAREST = 8
_WITH_ODDS = 24
_GUESSES = {"turns to port": (-1, 0), "turns to starboard": (1, 0), "speeds up": (0, 6), "slows": (0, -6)}
_WORTH_A_NEEDLE = ("fc", "screen", "cloak", "bay", "magazine", "superior", "array")


def nearest_first(contacts: Iterable[Contact], at: Point) -> list[Contact]:
    return sorted(contacts, key=lambda contact: distance(contact.at, at))


def targets_of(page: Page, ship: Ship) -> list[Contact]:
    return nearest_first((contact for contact in page.view.contacts.values() if contact.targetable), ship.at)


def rounded(at: Point) -> Point:
    return round(at[0], 1), round(at[1], 1)


def contact_facts(contact: Contact, seen_from: Point) -> str:
    size = ship_class(contact.known.design) if contact.known else contact.size or contact.kind
    state = f"{size} {pips(contact.known)}" if contact.known else f"{size}?" if contact.kind == "signature" else size
    return f"{length(distance(seen_from, contact.at))} · {state}"


def fails_as_it_goes(page: Page, contact: Contact) -> str:
    return f"fails if {page.name(contact.id)} holds course"


def target_menu(page: Page, ship: Ship) -> list[Row]:
    """Written with the move, a target that looks out of reach can still be the first choice."""
    options: list[Option | None] = []
    budget, contacts, written = Budget(), targets_of(page, ship), of_type(page.orders, Fire, ship.id)
    for contact in contacts:
        order = Fire(ship.id, contact.id)
        label = f"Fire at {page.name(contact.id)}, {contact_facts(contact, ship.at)}"
        value = tap_value(Pick(spell(order)))
        if shot := allowed(page.view, order, page.orders):
            assert isinstance(shot, Fire)
            worth_the_time = len(options) < _WITH_ODDS
            chances = odds_words(odds(page.view, [shot], page.orders, budget), contact) if worth_the_time else ""
            options.append(Option(label, value, chances, written == [shot]))
        elif page.opened_in and is_a_long_shot(page.view, ship, contact, page.orders):
            options.append(Option(label, value, f"{fails_as_it_goes(page, contact)}: {_why_not(page, order)}"))
    if options:
        return page.menu("target", "Target", [*options, page.option(Hold(ship.id), "Hold fire")])
    if unable := why_no_gun_fires(ship):
        return [note(f"No target. {escape(page.name(ship.id))} {worded(unable)}.")]
    reason = _why_not(page, Fire(ship.id, contacts[0].id)) if contacts else "there is no enemy in sight"
    return [note(f"No target: {escape(reason)}.")]


def _why_not(page: Page, order: Fire) -> str:
    return page.why_not(order).replace(order.target, page.name(order.target))


def _systems(contact: Contact) -> list[str | None]:
    if not contact.known:
        return [None]
    return ["drive", *(system.id for kind in _WORTH_A_NEEDLE for system in contact.known.working(kind)[:1])]


def shot_option(page: Page, shot: Fire, label: str, detail: str, budget: Budget | None) -> Option | None:
    """On top of the ship's other fire. With a budget, it has its odds."""
    checked = allowed(page.view, shot, page.orders, same_message=True)
    if not checked:
        return None
    target = page.view.contacts[shot.target]
    chances = odds_words(odds(page.view, [checked], page.orders, budget), target) if budget else ""
    return page.option(shot, label, dotted(detail, chances), adding=True)


def weapon_menu(page: Page, ship: Ship) -> list[Row]:
    """One weapon at one target, on top of the ship's other fire."""
    weapons = sorted(ship.ready(*WEAPONS), key=lambda weapon: not must_be_named(ship, weapon))
    options: list[Option] = []
    budget = Budget()
    for weapon, contact in product(weapons, targets_of(page, ship)[:_NEAREST]):
        if near(ship.at, contact.at, reach(weapon)):
            left = f"{count(ship.stores.shots[weapon.id], 'shot')} left" if weapon.id in ship.stores.shots else ""
            detail = dotted(f"{length(distance(ship.at, contact.at))} of its {reach(weapon)}", left)
            for system in _systems(contact) if WEAPONS[weapon.kind].picks_system else [None]:
                shots = build_words(ship.design).loadings(Fire(ship.id, contact.id, (weapon.id,), system), weapon)
                for_odds = budget if len(options) < _WITH_ODDS else None
                options += filter(None, (shot_option(page, shot, "", detail, for_odds) for shot in shots))
    return page.menu("weapon", "One weapon at a time", options)


def _missiles_at(ship: Ship, contact: Contact) -> Iterator[tuple[LaunchOrdnance, str, str]]:
    for missile in ship.ready("missile"):
        for system in _systems(contact)[:2] if missile.variant == "needle" else [None]:
            order = LaunchOrdnance(ship.id, "missile", missile.id, target=contact.id, system=system)
            yield order, "", write_system(missile)


def _aims_at(page: Page, ship: Ship, kind: OrdnanceKind, contact: Contact) -> Iterator[tuple[LaunchOrdnance, str, str]]:
    """Its dead-reckoned place, and where it would be if it turned or changed speed."""
    label, motion = f"{kind.capitalize()} at {page.name(contact.id)}", contact.motion or Motion(contact.at)
    yield LaunchOrdnance(ship.id, kind, target=contact.id), label, "if it holds course"
    for guess, (pivot, extra) in _GUESSES.items():
        guessed = Motion(motion.at, turned(motion.clock_course, pivot), max(0, motion.velocity + extra))
        at = page.view.reckon(guessed).at
        yield LaunchOrdnance(ship.id, kind, at=rounded(at)), f"{label}, if it {guess}", f"aims at {place(at)}"


def _off_the_bow(points: int) -> str:
    """Not by the clock, which on the map is the table's and not the ship's."""
    side = "starboard" if points > 0 else "port"
    return {0: "dead ahead", 6: "dead astern"}.get(points, f"{30 * abs(points)}° to {side}")


def aim_menu(page: Page, ship: Ship) -> list[Row]:
    kinds = [kind for kind, launchers in LAUNCHERS.items() if ship.ready(*launchers)]
    aims: list[tuple[LaunchOrdnance, str, str]] = []
    for kind, contact in product(kinds, targets_of(page, ship)[:_NEAREST]):
        aims += _missiles_at(ship, contact) if kind == "missile" else _aims_at(page, ship, kind, contact)
    for kind, mu, points in product(kinds, (24, 18, 12), sorted(range(-5, 7), key=abs)):
        if kind != "missile":
            # Just short of the round figure, so that rounding the point never puts it out of reach.
            at = rounded(advance(ship.at, turned(ship.heading, points), mu - 0.1))
            label = f"{kind.capitalize()} {mu} mu off, {_off_the_bow(points)}"
            aims.append((LaunchOrdnance(ship.id, kind, at=at), label, f"aims at {place(at)}, not at a ship"))
    return page.menu("aim", "Launch ordnance", (page.option(*aim, adding=True) for aim in aims))


def repair_menu(page: Page, ship: Ship) -> list[Row]:
    return page.menu("repair", "Repair", map(page.offered, build_words(ship.design).repair_offers(ship)))
