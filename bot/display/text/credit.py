"""Whose a group, marker or weapon is, and whose dice did a deed, from facts that everyone saw."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.display.text.words import call, side_name
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.fighter_types import FIGHTER_TYPES, FighterType
from rules.designs.notation import kind_of
from rules.features.fighters.facts import Dogfight
from rules.mechanics.strike_dice import dogfight_bonus, dogfight_kills
from rules.views.fact import Origin, with_launches
from rules.views.listing import Fact
from rules.views.view import View

_TITLES = {
    "plasma": "plasma bolt",
    "emp missile": "EMP missile",
    "nova": "nova round",
    "wave": "wave gun",
    "reflex": "reflex field",
    "pds": "point defence gun",
}


def with_origins(view: View, facts: Sequence[Fact]) -> View:
    """A stored battle may hold no origin for a group that is in flight."""
    flying = {key: Origin(key[:-1], one.kind, one.pilots) for key, one in view.flights.items()}
    return replace(view, origins=with_launches(flying | view.origins, facts))


def is_gun(weapon: str) -> bool:
    return kind_of(weapon) in WEAPONS and "missile" not in weapon


def weapon_words(name: str) -> str:
    """From an attack's weapon: `beam`, `torpedo`, `needle missile`."""
    return CATALOGUE[kind_of(name)].title.removeprefix("pulse ") if is_gun(name) else _TITLES.get(name, name)


def owner(view: View, piece: str) -> str:
    """A ship itself, or the one that launched a group, marker or mine. Its side, where no launch is on record."""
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


def dogfight_style(view: View, fight: Dogfight) -> tuple[int, bool]:
    """The bonus on its dice, and whether it was weak. CEF is secret, and shows only in what the dice killed."""
    kind = fighter_type(view, fight.group) or FIGHTER_TYPES["standard"]
    bonus = dogfight_bonus(kind, view.origins[fight.group].pilots if fight.group in view.origins else "average")
    return bonus, kind.clumsy or sum(
        dogfight_kills(fight.dice, enemy_screens(view, fight), bonus, False)
    ) != fight.kills


def enemy_screens(view: View, fight: Dogfight) -> list[int]:
    return [(fighter_type(view, enemy) or FIGHTER_TYPES["standard"]).screen for enemy in fight.enemies]


def victims(view: View, fight: Dogfight) -> list[str]:
    """The enemies that its dice killed any of."""
    if len(fight.enemies) == 1:
        return list(fight.enemies) if fight.kills else []
    kills = dogfight_kills(fight.dice, enemy_screens(view, fight), *dogfight_style(view, fight))
    return [enemy for enemy, number in zip(fight.enemies, kills, strict=True) if number]
