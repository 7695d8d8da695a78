"""Reading orders to fire, hold and defend, and offering them."""

import re
from collections.abc import Iterator
from contextlib import suppress

from rules.basics.errors import AmbiguousOrder, MalformedOrder, OrderError
from rules.basics.geometry import distance
from rules.basics.windows import FIRING
from rules.designs.catalogue import WEAPONS
from rules.mechanics.weapons import unasked
from rules.orders import naming
from rules.orders.families.doctrine import AutoFire, Prefer
from rules.orders.families.gunnery import AutoDefend, DefenceOrder, Defend, Fire, FireAtWill, GunneryOrder, Hold
from rules.orders.family import Family, targets_by_range
from rules.orders.faults import BadFire, BadTarget, expect, require
from rules.orders.order import BaseOrder, spell
from rules.orders.phrases import (
    ids_of,
    is_a_list_of_systems,
    leading_kinds,
    read_target_and_system,
    read_weapons_and_aim,
    starts_with_weapons,
    terms,
)
from rules.orders.verb_words import SHIP_SYNONYMS
from rules.orders.vocabulary import AT, AT_WILL, EVERY_WEAPON, EXCEPT, PRONOUNS, THAT_CAN, any_of
from rules.pieces.ship import Ship
from rules.views.view import View

_THAT_CAN = re.compile(rf" {any_of(THAT_CAN)}(?= {any_of(AT)} )")
_WEAPONS_IN_BRACKETS = re.compile(r" \((?:with )?([^()]+)\)$")
_SPARING = re.compile(
    rf"(?:(?:,|,? but|,? and) (?:save|keep|hold)|,? {any_of((*EXCEPT, 'but not'))})"
    rf" (?P<weapons>.+?)(?= {any_of(AT)} |$)"
)
_UNTIL_TOLD = re.compile(
    rf"{any_of(('hold', *SHIP_SYNONYMS['hold']))} (?:(?:just )?yet|(?:until|till|til|unless) "
    r"(?:i (?:say(?: so)?|tell (?:you|it|them)(?: to)?|give the (?:word|order))|told(?: to)?|ordered|further notice))"
)
_MAY_FIRE = re.compile(r"(?:you )?(?:can|may|are free to) (?:shoot|fire|open fire)")
_MOST_GUESSES = 4
_ALL_ITS_GUNS = ("all weapons", "all guns", "guns", "everything")


def with_its_target(ship: Ship, text: str, target: str) -> str:
    """What follows `fire`, with that target added if it names only weapons, or nothing."""
    weapons = text.removeprefix("with ")
    with suppress(OrderError):
        if weapons in ("", *EVERY_WEAPON) or terms(ship.design, weapons):
            return f"{weapons} at {target.lower()}".strip()
    return text


def read_fire(view: View, ship: Ship, text: str) -> Fire | FireAtWill | list[BaseOrder]:
    if text in AT_WILL:
        return FireAtWill(ship.id)
    expect(text not in EVERY_WEAPON or naming.contact(view, text), BadTarget.MISSING)
    text, spared = _split_off_spared(ship, text)
    plain = _without_those_able(text)
    loosely = plain != text
    named, aim = read_weapons_and_aim(view, ship, _WEAPONS_IN_BRACKETS.sub(_with_the_weapons, plain))
    if not named and not spared and (preferred := _left_to_auto_fire(view, aim)):
        # At full pace, a fire window that is still to come asks for its own orders.
        fires = view.window in FIRING or view.pace != "full"
        return [Prefer(ship.id, (preferred,)), *([FireAtWill(ship.id)] if fires else [])]
    try:
        target, system = read_target_and_system(view, aim, ship.at)
    except MalformedOrder as error:
        # `fire at B7 then B2` is doctrine.
        raise MalformedOrder(error.reason, f"{ship.id} target {aim}") from None
    except AmbiguousOrder as error:
        if error.reason.kind is not BadTarget.WHICH_ENEMY:
            raise
        nearest_first = sorted(naming.enemies(view), key=lambda one: distance(ship.at, one.at))
        guesses = (spell(Fire(ship.id, one.id, ids_of(named))) for one in nearest_first[:_MOST_GUESSES])
        raise AmbiguousOrder(error.reason, *guesses) from None
    those_able = any(loosely or term.number is None for term in named)
    if not spared:
        return Fire(ship.id, target, ids_of(named), system, those_able)
    others = tuple(name for name in ids_of(named) or [one.id for one in unasked(ship)] if name not in spared)
    require(others, BadFire.NO_GUN_LEFT, ship=ship.id)
    return Fire(ship.id, target, others, system, those_able or not named)


def _split_off_spared(ship: Ship, text: str) -> tuple[str, tuple[str, ...]]:
    """`everything except the torpedo at B1`, or `B1 but save the torpedo`."""
    found = _SPARING.search(text)
    if not found or not is_a_list_of_systems(found["weapons"]):
        return text, ()
    named, head, tail = terms(ship.design, found["weapons"]), text[: found.start()], text[found.end() :]
    # In `B1 but the torpedo at B2`, it is not spared.
    if not named or (tail and head not in EVERY_WEAPON) or any(term.kinds[0] not in WEAPONS for term in named):
        return text, ()
    return head + tail, ids_of(named)


def _without_those_able(text: str) -> str:
    """`any beam1 beam2 at B1` and `beams that bear at B1` mean those of them that can fire."""
    if text.startswith("any ") and leading_kinds(text[4:]):
        return text[4:]
    return _THAT_CAN.sub("", text) if starts_with_weapons(text) else text


def _with_the_weapons(brackets: re.Match[str]) -> str:
    return f" with {brackets[1]}" if starts_with_weapons(brackets[1]) else brackets[0]


def _left_to_auto_fire(view: View, aim: str) -> str | None:
    """Which enemy will be the nearest is not known until the ships have moved, and auto fire judges the weakest."""
    preferred = naming.preference(aim)
    is_settled = len(naming.enemies(view)) == 1 or (preferred == "nearest" and view.window in FIRING)
    return None if is_settled or naming.contact(view, aim) else preferred


def _read_hold(view: View, ship: Ship, text: str) -> Hold:
    if text in _ALL_ITS_GUNS:
        return Hold(ship.id)
    spares = starts_with_weapons(text) or text.partition(" ")[0] in (*AT, *PRONOUNS) or naming.contact(view, text)
    expect(not spares, BadFire.HOLD_IS_WHOLE)
    return Hold.read_bare(view, ship, text)


def _read_until_told(view: View, ship: Ship, text: str) -> list[BaseOrder] | None:
    """`don't shoot yet`, or `you can shoot`. Each also takes back the other's order for this turn."""
    is_freed = bool(_MAY_FIRE.fullmatch(text))
    if not (is_freed or _UNTIL_TOLD.fullmatch(text)):
        return None
    may_fire = view.window != "deploy" and set(FIRING) & set(view.field.rules.remaining(view.window))
    now = FireAtWill(ship.id) if is_freed else Hold(ship.id)
    return [AutoFire(ship.id, is_freed), *([now] if may_fire else [])]


def _choices(view: View, ship: Ship) -> Iterator[GunneryOrder]:
    if view.window in FIRING:
        targets, weapons = targets_by_range(view, ship.at), ship.ready(*WEAPONS)
        yield from (Fire(ship.id, target) for target in targets)
        yield from (Fire(ship.id, target, (weapon.id,)) for target in targets for weapon in weapons)
        yield from (Hold(ship.id), FireAtWill(ship.id))


def _read_defend(view: View, ship: Ship, text: str) -> DefenceOrder:
    if text in ("on", "off"):
        return AutoDefend.read(view, ship, text)
    named, threat = read_weapons_and_aim(view, ship, text)
    return Defend(ship.id, naming.enemy(view, threat), ids_of(named))


def _defences(view: View, ship: Ship) -> Iterator[DefenceOrder]:
    yield from (Defend(ship.id, threat) for threat in (*view.markers, *view.flights))
    if not ship.standing.auto_defend or view.incoming(ship):
        yield AutoDefend(ship.id, not ship.standing.auto_defend)


FAMILY = Family(
    GunneryOrder,
    ship_verbs={"fire": read_fire, "hold": _read_hold, "weapons free": FireAtWill.read_bare},
    idioms=(_read_until_told,),
    ship_choices=_choices,
)
DEFENCE = Family(DefenceOrder, ship_verbs={"defend": _read_defend}, ship_choices=_defences)
