"""Which groups a phrase stands for: a carrier's `torpedo bombers`, or `their nearest fighters`."""

import re
from enum import auto

from rules.basics.errors import AmbiguousOrder, IllegalOrder, MalformedOrder
from rules.basics.geometry import Point, distance
from rules.basics.reasons import Why
from rules.designs.fighter_types import GROUP_SIZE
from rules.features.fighters import wording
from rules.orders import collectives, naming
from rules.orders.faults import BadSystem, BadWords, require
from rules.orders.phrases import system_ids
from rules.orders.verb_words import counted
from rules.orders.vocabulary import EVERY_GROUP, EXCEPT, any_of
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.views.view import View

_MOST_OFFERED = 8


class BadGroups(Why):
    NONE_OF_THAT_SORT = auto()
    TOO_FEW_READY = auto()
    PART_OF_A_GROUP = auto()
    WHICH_ENEMY = auto()
    NO_ENEMY = auto()


def place_of(view: View, group: str) -> Point:
    own = view.groups[group]
    return own.at if own.flying else view.ships[own.carrier].at


def enemy_group(view: View, group: str, text: str) -> str | None:
    """None if the text does not describe one."""
    found = wording.ENEMY_GROUPS.fullmatch(text)
    if not found or naming.contact(view, text):
        return None
    owner, start = naming.enemy(view, found["owner"]) if found["owner"] else None, place_of(view, group)
    hostile = (one for one in view.flights.values() if one.side not in (view.viewer, *view.truces))
    gaps = {one.id: distance(start, one.at) for one in hostile if owner in (None, one.id[:-1])}
    ids = sorted(gaps, key=lambda key: gaps[key])[:_MOST_OFFERED]
    require(ids, BadGroups.NO_ENEMY)
    if len(ids) > 1 and not found["nearest"]:
        raise AmbiguousOrder(BadGroups.WHICH_ENEMY(ids=ids), *(f"{group} intercept {key}" for key in ids))
    return ids[0]


def carried(view: View, ship: Ship) -> list[FighterGroup]:
    return [group for group in view.groups.values() if group.carrier == ship.id]


def of_sort(view: View, ship: Ship, text: str) -> list[FighterGroup] | None:
    groups = collectives.of_sort(carried(view, ship), text)
    sorts = [*dict.fromkeys(group.kind for group in carried(view, ship) if group.fighters)]
    if groups == [] and sorts:
        raise IllegalOrder(BadGroups.NONE_OF_THAT_SORT(ship=ship.id, text=text, sorts=sorts))
    return groups


def is_a_sort(text: str) -> bool:
    so_many = wording.SO_MANY.fullmatch(text)
    return collectives.of_sort((), so_many["sort"] if so_many else text) is not None


def bays(view: View, ship: Ship, text: str) -> tuple[str, ...]:
    """Those that a launch names; none for all that are ready."""
    whole, *left_out = re.split(rf",? {any_of(EXCEPT)} ", text, maxsplit=1)
    if not left_out:
        return _listed_bays(view, ship, text)
    every = _listed_bays(view, ship, whole) or [one.bay for one in carried(view, ship) if view.can_launch(one)]
    staying = _listed_bays(view, ship, left_out[0]) or every
    require(set(every) - set(staying), BadGroups.TOO_FEW_READY, ship=ship.id, most=0)
    return tuple(bay for bay in every if bay not in staying)


def _listed_bays(view: View, ship: Ship, typed: str) -> tuple[str, ...]:
    text = re.sub("^(?:the )?(?:fighters|groups?) (?:from|in) ", "", typed)
    if text in wording.ALL_ABOARD or text in EVERY_GROUP:
        return ()
    parts = re.split(",? and |, ", text)
    if all(map(is_a_sort, parts)):
        return tuple(dict.fromkeys(bay for part in parts for bay in _bays_of_sort(view, ship, part)))
    if is_a_sort(parts[0]) and not wording.BAY_NUMBERS.fullmatch(text):
        raise MalformedOrder(BadWords.LEFT_OVER(text=text.removeprefix(parts[0]).lstrip(", ")))
    if numbered := wording.BAY_NUMBERS.fullmatch(text):
        text = re.sub("[0-9]+", r"bay\g<0>", numbered[1])
    if re.fullmatch("[a-z]-[a-z]", text):
        text = ship.id.lower() + text
    text = " ".join(collectives.run_together(view, text) or [text]).lower().removeprefix("from ")
    by_name = {name: group.bay for group in carried(view, ship) for name in (group.id.lower(), group.id[-1])}
    return system_ids(ship.design, re.sub(r"\b(?!a [a-z]{3,}$)\w+", lambda word: by_name.get(word[0], word[0]), text))


def _bays_of_sort(view: View, ship: Ship, text: str) -> list[str]:
    so_many = wording.SO_MANY.fullmatch(text)
    groups = of_sort(view, ship, so_many["sort"] if so_many else text) or []
    ready = [group for group in groups if view.can_launch(group)]
    if not ready or not so_many:
        return [group.bay for group in ready or groups]
    number, named = counted(so_many["count"]), [group.bay for group in ready]
    whole_launch = f"{ship.id} launch {' '.join(named)}"
    if not wording.OF_GROUPS.search(text):
        # It counts fighters, though it may have meant groups.
        as_groups = f"{ship.id} launch {number}x {so_many['sort']}"
        if number % GROUP_SIZE:
            raise IllegalOrder(BadGroups.PART_OF_A_GROUP(size=GROUP_SIZE), as_groups)
        number //= GROUP_SIZE
    if not 1 <= number <= len(ready):
        raise IllegalOrder(BadGroups.TOO_FEW_READY(ship=ship.id, most=len(ready)), whole_launch)
    if number < len(ready) and len({group.kind for group in ready}) > 1:
        guesses = (f"{ship.id} launch {bay}" for bay in named[:_MOST_OFFERED] if number == 1)
        raise AmbiguousOrder(BadSystem.AMBIGUOUS(text=text, ids=named[:_MOST_OFFERED]), *guesses)
    return named[:number]
