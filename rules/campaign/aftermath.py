"""What a side takes home from a finished battle: its survivors, and what it learned of the enemy."""

from collections import Counter
from string import ascii_lowercase

import msgspec

from rules.battle import Battle
from rules.campaign.dossier import Sighting
from rules.designs.design import Design
from rules.designs.system import CORE
from rules.designs.wear import Wear
from rules.pieces.abilities import hooks
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.losses import settled
from rules.pieces.objective import FLEET
from rules.pieces.ship import Ship
from rules.referee.state import State


class Homecoming(msgspec.Struct, frozen=True):
    survivors: list[Design]
    casualties: list[Design]
    sightings: list[Sighting]


def homecoming(battle: Battle, side: str) -> Homecoming:
    seen = [one for other in battle.state.sides if other != side for one in sightings(battle, side, other)]
    return Homecoming(survivors(battle, side), casualties(battle, side), seen)


def survivors(battle: Battle, side: str) -> list[Design]:
    """Each with its wear, largest first."""
    state = battle.state
    home = [ship for ship in _ships_of(state, side) if _comes_home(state, ship)]
    return [ship.design.with_wear(_wear(ship, list(state.groups.values()))) for ship in home]


def casualties(battle: Battle, side: str) -> list[Design]:
    return [ship.design.as_new for ship in _ships_of(battle.state, side) if not _comes_home(battle.state, ship)]


def sightings(battle: Battle, viewer: str, side: str) -> list[Sighting]:
    """The ships of that side that the viewer identified. What befell one under its cloak stays unknown."""
    state = battle.state
    return [
        Sighting(ship.design, None if ship.cloaked else ship.hull if _comes_home(state, ship) else 0)
        for ship in _ships_of(state, side)
        if ship.id in state.sides[viewer].identified
    ]


def _ships_of(state: State, side: str) -> list[Ship]:
    """In a mission, only those that its player brought."""
    is_mission = any(FLEET in ship.roles for ship in state.ships.values())
    ships = [ship for ship in state.ships.values() if ship.side == side and not ship.decoy]
    ships = [ship for ship in ships if FLEET in ship.roles or not is_mission]
    return sorted(ships, key=lambda ship: (-ship.design.mass, ship.name, ship.id))


def _comes_home(state: State, ship: Ship) -> bool:
    if ship.status != "hulk":
        return ship.status != "destroyed"
    winner = state.result.winner if state.result else None
    holds_the_field = ship.side == winner if winner else ship.side in state.fighting
    return holds_the_field and ship.id not in state.captors


def _wear(ship: Ship, groups: list[FighterGroup]) -> Wear:
    design, own = ship.design, [group for group in groups if group.carrier == ship.id]
    # A group's letter is that of its own bay, whichever it last landed in.
    bays = dict(zip(ascii_lowercase, (bay.id for bay in design.fitted("bay")), strict=False))
    fighters = Counter({bays.get(group.id[-1], ""): group.fighters for group in own})
    armour = [design.rules.doubling * boxes for boxes in design.armour]
    wear = Wear(
        damage=ship.damage,
        armour_lost=tuple(full - left for full, left in zip(armour, ship.armour, strict=True)),
        down=tuple(name for name in ship.down if name not in CORE),
        wrecked=tuple(name for name in ship.wrecked if name not in CORE),
        crew_lost=max(0, len(design.crew_boxes) - max(1, len(ship.crew))),
        shots_spent=tuple((Counter(design.full_loads) - Counter(ship.stores.shots)).items()),
        fighters_lost=tuple((Counter(design.full_groups) - fighters).items()),
        standard=design.standard,
    )
    for add in hooks().wear:
        wear = add(ship, own, wear)
    return settled(design, wear)
