"""B1, B2, B5 and B7: a bioship's power, its drones and its leeches."""

from itertools import count
from string import ascii_lowercase

from msgspec.structs import replace

from rules.basics.rule_set import TurnStep
from rules.designs.fighter_types import GROUP_SIZE
from rules.designs.system import System
from rules.designs.weapon import Hit
from rules.features.bioships.facts import DronesAbsorbed, DronesGrown, GeneratorLost, LeechClung, LeechFed, PowerShared
from rules.features.bioships.model import GROW_POWER, drones_biomass, nodes_powered, power_of, thrust_needed
from rules.features.bioships.orders import Grow, intended_pools
from rules.features.bioships.systems import LEECH_DAMAGE, is_bioship
from rules.features.fighters.referee import stow
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import Procedures
from rules.views.facts import Attack


def _share_power(ref: Referee) -> None:
    """Once the plots are taken. What is grown leaves the repair pool at once."""
    ships = [ship for ship in ref.ships if is_bioship(ship.design) and ship.status == "active"]
    views = {side: ref.view(side) for side in {ship.side for ship in ships}}
    for ship in ships:
        view, growing = views[ship.side], ref.written(Grow, ship.id)
        pools = intended_pools(view, view.ships[ship.id], ref.orders_of(ship.side))
        ref.tell(PowerShared(ship.id, pools))
        ship.now.committed = thrust_needed(view.movement, ship, ship.now.plot)
        ship.now.pools = replace(pools, repair=pools.repair - GROW_POWER * len(growing))
        ship.powered = nodes_powered(ship, pools.defence)
        for order in growing:
            _grow(ref, ship, order.womb)


def _grow(ref: Referee, ship: Ship, womb: str) -> None:
    groups, wombs = ref.state.groups, [one.id for one in ship.design.fitted("womb")]
    # While a womb's last group is in flight, the next takes a letter that belongs to no womb if it can.
    letters = ascii_lowercase[wombs.index(womb)] + ascii_lowercase[len(wombs) :] + ascii_lowercase
    keys = (ship.id + letter for letter in letters)
    key = next(key for key in keys if key not in groups or not groups[key].fighters)
    group = stow(ref, ship, key, womb, "standard", GROUP_SIZE)
    group.ready_from, group.drones = ref.state.turn + 1, True
    ship.spent += drones_biomass(ship.design)
    ref.tell(DronesGrown(ship.id, key))


def _absorb(ref: Referee, group: FighterGroup) -> None:
    if group.drones:
        ship = ref.state.ships[group.carrier]
        biomass = min(ship.spent, drones_biomass(ship.design, group.fighters))
        ship.spent -= biomass
        group.fighters = 0
        ref.tell(DronesAbsorbed(ship.id, group.id, biomass))


def _starved(ship: Ship) -> list[str]:
    return [name for name, row in ship.design.part_rows.items() if row <= ship.rows_lost and name not in ship.down]


def _start_starved(ref: Referee) -> None:
    for ship in ref.ships:
        ship.down += _starved(ship)


def _lose_generators(ref: Referee, ship: Ship, rows: range) -> None:
    for name in _starved(ship):
        if ship.design.part_rows[name] in rows:
            ship.down.append(name)
            ref.tell(GeneratorLost(ship.id, name, power_of(ship)))


def _attach_leech(ref: Referee, attack: Attack, weapon: System) -> None:
    ship = ref.state.ships[attack.target]
    if weapon.variant == "leech" and not ship.decoy:
        names = (f"leech{number}" for number in count(1))
        name = next(name for name in names if name not in dict(ship.leeches))
        ship.leeches += ((name, attack.side),)
        ref.tell(LeechClung(ship.id, name))


def _feed_leeches(ref: Referee) -> None:
    for ship in (ship for ship in ref.ships if ship.leeches and ship.visible):
        ref.tell(LeechFed(ship.id, LEECH_DAMAGE * len(ship.leeches)))
        for _, side in ship.leeches:
            ref.volley.strike(ship, side, [Hit("plain", LEECH_DAMAGE)])


def _remove_leech(ship: Ship, job: str) -> None:
    ship.leeches = tuple(leech for leech in ship.leeches if leech[0] != job)


def _lower_screens(ref: Referee) -> None:
    for ship in ref.ships:
        ship.powered = ()


FEATURE = Procedures(
    {TurnStep.PLOTS: _share_power, TurnStep.LINGERING_FIRE: _feed_leeches, TurnStep.END_OF_TURN: _lower_screens},
    fleets_ready=_start_starved,
    scored=_attach_leech,
    rows_lost=_lose_generators,
    mended=_remove_leech,
    landed=_absorb,
)
