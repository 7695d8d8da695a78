"""Whose a group, marker or weapon is, and whose dice did a deed, from facts that everyone saw."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import takewhile
from typing import TypeVar

from msgspec.structs import replace

from bot.display.hooks import AttackWords, added
from bot.display.text.words import all_marked, grouped, marked, marked_side, side_of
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


def launcher(view: View, piece: str) -> str:
    """The id of a ship itself, or of the one that launched a piece. Empty where no launch is on record."""
    if piece in view.names or piece in view.contacts:
        return piece
    if piece in view.origins:
        return view.origins[piece].ship
    return piece[:-1] if piece[:-1] in view.names else ""


def owner(view: View, piece: str) -> str:
    """Its `launcher`, or else its side."""
    ship = launcher(view, piece)
    return marked(view, ship) if ship else marked_side(side_of(view, piece))


def owned(view: View, piece: str, weapon: str) -> str:
    """`🟦 Corsair's missile`."""
    return f"{owner(view, piece)}'s {weapon_words(weapon)}"


def group_named(view: View, group: str) -> str:
    """`🟦 Rookery's group B1a`, for where one must be told from another."""
    return f"{owner(view, group)}'s group {group}"


def fighter_type(view: View, group: str) -> FighterType | None:
    return FIGHTER_TYPES.get(view.origins[group].kind) if group in view.origins else None


def defenders(view: View, shots: Iterable[Defended]) -> list[str]:
    """`🟥 Lantern's point defence`, and the like."""
    named = []
    for by_fighters, alike in grouped(shots, lambda shot: shot.weapon == "fighters").items():
        ships = list(dict.fromkeys(launcher(view, shot.defender) or shot.defender for shot in alike))
        what, who = "fighters" if by_fighters else "point defence", all_marked(view, ships, 3)
        named.append(f"{what} from {who}" if ships[1:] else f"{who}'s {what}")
    return named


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
