"""B1, B2, B5 and B7: a bioship's power, its drones and its leeches."""

from itertools import count
from string import ascii_lowercase

from rules.designs.fighter_types import FIGHTER_TYPES, GROUP_SIZE
from rules.designs.hits import Hit
from rules.features.bioships import orders as bioships
from rules.features.bioships.facts import DronesAbsorbed, DronesGrown, GeneratorLost, LeechClung, LeechFed, PowerShared
from rules.features.bioships.model import drones_biomass
from rules.features.bioships.systems import LEECH_DAMAGE, generators
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.referee.context import Referee


def share_power(ref: Referee) -> None:
    """Once the plots are taken."""
    ships = [ship for _, ship in sorted(ref.state.ships.items()) if ship.design.bioship and ship.status == "active"]
    views = {side: ref.view(side) for side in {ship.side for ship in ships}}
    for ship in ships:
        view, orders = views[ship.side], ref.orders.get(ship.side, ())
        ref.tell(PowerShared(ship.id, bioships.intended_pools(view, view.ships[ship.id], orders)))
        bioships.share_power(view, ship, orders)
        for order in ref.written(bioships.Grow, ship.id):
            _grow(ref, ship, order.womb)


def _grow(ref: Referee, ship: Ship, womb: str) -> None:
    groups, wombs = ref.state.groups, [one.id for one in ship.design.fitted("womb")]
    # While a womb's last group is in flight, the next takes a letter that belongs to no womb if it can.
    letters = ascii_lowercase[wombs.index(womb)] + ascii_lowercase[len(wombs) :] + ascii_lowercase
    key = next(key for letter in letters if (key := ship.id + letter) not in groups or not groups[key].fighters)
    groups[key] = FighterGroup(
        id=key,
        side=ship.side,
        carrier=ship.id,
        bay=womb,
        kind="standard",
        fighters=GROUP_SIZE,
        full_strength=GROUP_SIZE,
        cef=FIGHTER_TYPES["standard"].cef * ref.state.field.rules.endurance,
        ready_from=ref.state.turn + 1,
        drones=True,
    )
    ref.tell(DronesGrown(ship.id, key))


def absorb(ref: Referee, group: FighterGroup) -> None:
    ship = ref.state.ships[group.carrier]
    biomass = min(ship.spent, drones_biomass(ship.design, group.fighters))
    ship.spent -= biomass
    group.flying, group.fighters, group.mission, group.attacked = False, 0, None, None
    ref.tell(DronesAbsorbed(ship.id, group.id, biomass))


def fail_generators(ship: Ship, rows: range) -> list[GeneratorLost]:
    """One goes with every second row."""
    lost = []
    for number, name in enumerate(generators(ship.design), 1):
        if 2 * number in rows and name not in ship.down:
            ship.down.append(name)
            lost.append(GeneratorLost(ship.id, name, ship.power))
    return lost


def attach_leech(ref: Referee, ship: Ship, side: str) -> None:
    if not ship.decoy:
        name = next(name for number in count(1) if (name := f"leech{number}") not in dict(ship.leeches))
        ship.leeches += ((name, side),)
        ref.tell(LeechClung(ship.id, name))


def feed_leeches(ref: Referee) -> list[tuple[Ship, str, list[Hit]]]:
    """Each bite: the ship, the side whose leech it is, and the damage."""
    hosts = [ship for _, ship in sorted(ref.state.ships.items()) if ship.leeches and ship.visible]
    for ship in hosts:
        ref.tell(LeechFed(ship.id, LEECH_DAMAGE * len(ship.leeches)))
    return [(ship, side, [Hit("plain", LEECH_DAMAGE)]) for ship in hosts for _, side in ship.leeches]
