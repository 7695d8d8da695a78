"""Whose a group, marker or weapon is, and whose dice did a deed, from facts that everyone saw."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import takewhile
from typing import TypeVar

from msgspec.structs import replace

from bot.display.hooks import AttackWords, added
from bot.display.text.words import call, side_name
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.fighter_types import FIGHTER_TYPES, FighterType
from rules.designs.notation import gun_of, kind_of
from rules.views.fact import Origin, with_launches
from rules.views.facts import Damaged, Defended
from rules.views.listing import Fact
from rules.views.view import View

T = TypeVar("T")
_ORDNANCE = {
    "salvo": AttackWords("salvo", mark="salvo", dice_note="a die of damage for each missile"),
    "missile": AttackWords("missile", mark="missile", dice_note="each die is damage"),
    "emp missile": AttackWords("EMP missile", mark="missile"),
    "needle missile": AttackWords("needle missile", mark="missile"),
    "plasma": AttackWords("plasma bolt", mark="plasma"),
    "pds": AttackWords("point defence gun"),
}


@cache
def attack_words(weapon: str) -> AttackWords:
    known = _ORDNANCE | dict(added(lambda feature: feature.attacks.items()))
    return known.get(weapon) or AttackWords(weapon)


def with_origins(view: View, facts: Sequence[Fact]) -> View:
    """A stored battle may hold no origin for a group that is in flight."""
    flying = {key: Origin(key[:-1], one.kind, one.pilots) for key, one in view.flights.items()}
    return replace(view, origins=with_launches(flying | view.origins, facts))


def is_gun(weapon: str) -> bool:
    return kind_of(weapon) in WEAPONS and "missile" not in weapon


def weapon_words(name: str) -> str:
    """From an attack's weapon: `beam`, `torpedo`, `needle missile`."""
    if not is_gun(name):
        return attack_words(name).title
    gun = gun_of(name)
    return CATALOGUE[gun.kind].title_of(gun.variant).removeprefix("pulse ")


def owner(view: View, piece: str) -> str:
    """A ship itself, or the one that launched a piece. Its side, where no launch is on record."""
    if piece in view.names or piece in view.contacts:
        return call(view, piece)
    if piece in view.origins:
        return call(view, view.origins[piece].ship)
    if piece[:-1] in view.names:
        return call(view, piece[:-1])
    return next((side_name(side.name) for side in view.sides if side.name[0].upper() == piece[0]), piece)


def owned(view: View, piece: str, weapon: str) -> str:
    """`Corsair's missile`."""
    return f"{owner(view, piece)}'s {weapon_words(weapon)}"


def fighter_type(view: View, group: str) -> FighterType | None:
    return FIGHTER_TYPES.get(view.origins[group].kind) if group in view.origins else None


def defender(view: View, shot: Defended) -> str:
    return f"group {shot.defender}" if shot.weapon == "fighters" else f"{call(view, shot.defender)}'s point defence"


def shot_down(facts: Sequence[Fact]) -> set[str]:
    """The ships seen to lose their last hull box. Of any other, the viewer cannot say that damage ended it."""
    return {fact.ship for fact in facts if isinstance(fact, Damaged) and not fact.left}


def of_kind(facts: Iterable[Fact], kind: type[T]) -> list[T]:
    return [fact for fact in facts if isinstance(fact, kind)]


def before(facts: Sequence[Fact], fact: Fact) -> list[Fact]:
    """By identity, since two may be equal."""
    return list(takewhile(lambda other: other is not fact, facts))


def blunted(facts: Sequence[Fact]) -> dict[int, str]:
    """By the `id` of each shot, what more its damage had to get past."""
    return {id(shot): barrier for shot, barrier in added(lambda feature: feature.blunted(facts))}
