"""B2 to B7: what a bioship's pools pay for."""

from collections.abc import Iterable
from enum import auto

from msgspec.structs import replace

from rules.basics.reasons import Why
from rules.designs.design import Design
from rules.designs.fighter_types import GROUP_SIZE
from rules.designs.wear import Wear
from rules.features.bioships.systems import generators, is_bioship, organ_mass, thrust_bought, thrust_cost
from rules.mechanics.movement.helm import Movement
from rules.pieces.abilities import Act, Bar, Model
from rules.pieces.condition import Condition
from rules.pieces.feature_pieces import Pools
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.motion import Manoeuvre
from rules.pieces.ship import Ship

GROW_POWER = 6
LEECH_POWER = 3
ATTACK_POWER = {"spicule": 1, "pod": 3}


class Powerless(Why):
    NONE_FOR_FTL = auto()


def drones_biomass(design: Design, drones: int = GROUP_SIZE) -> int:
    return drones * design.rules.doubling


def power_of(ship: Condition) -> int:
    return sum(power for name, power in generators(ship.design).items() if name not in ship.down)


def move_cost(ship: Ship, thrust: int) -> int:
    return thrust_cost(ship.design, thrust, ship.down.count("drive"))


def thrust_needed(movement: Movement, ship: Ship, plot: Manoeuvre) -> int:
    """B3: what the plot commits, but 1 for whatever a rating of 1 allows, such as a pivot at rest."""
    thrust = movement.cost(ship, plot)
    feeble = replace(ship, design=replace(ship.design, thrust=1, systems=()), down=[])
    return 1 if thrust > 1 and not movement.plot_fault(feeble, ship.motion, plot) else thrust


def ftl_cost(ship: Ship) -> int:
    return organ_mass(ship.design, "ftl")


def nodes_powered(ship: Condition, power: int) -> tuple[str, ...]:
    nodes = ship.working("screennode")
    return tuple(node.id for node in nodes[: power // organ_mass(ship.design, "screennode")]) if nodes else ()


def default_pools(ship: Ship, move: int, groups_grown: int) -> Pools:
    """B2: the move, new drones and the screen nodes, as far as power lasts. Attack gets the rest."""
    move = min(move, power_of(ship))
    repair = GROW_POWER * min(groups_grown, (power_of(ship) - move) // GROW_POWER)
    left = power_of(ship) - move - repair
    defence = len(nodes_powered(ship, left)) * organ_mass(ship.design, "screennode")
    return Pools(move, left - defence, defence, repair)


def attack_pool(ship: Ship) -> int:
    """Before the plot, what it would be if the ship held its course."""
    return (ship.now.pools or default_pools(ship, 0, 0)).attack


def flat_cost(ship: Ship, weapons: Iterable[str]) -> int:
    """The attack power of these spicules and pods."""
    by_id = ship.design.by_id
    return sum(ATTACK_POWER.get(by_id[name].kind, 0) for name in weapons if name in by_id)


def pods_among(ship: Ship, weapons: Iterable[str]) -> int:
    pods = {pod.id for pod in ship.design.fitted("pod")}
    return sum(name in pods for name in weapons)


def affordable(ship: Ship, weapons: Iterable[str], power: int, biomass: int) -> list[str]:
    """Those that can be paid for, taken in order. Weapons with no flat cost always can."""
    paid: list[str] = []
    power, biomass = max(0, power), max(0, biomass)
    for name in weapons:
        cost, pods = flat_cost(ship, [name]), pods_among(ship, [name])
        if cost <= power and pods <= biomass:
            paid.append(name)
            power, biomass = power - cost, biomass - pods
    return paid


def repair_cost(ship: Ship, job: str) -> int:
    design = ship.design
    if job == "drive":
        return organ_mass(design, "drivenode")
    system = design.parts.get(job) or design.by_id.get(job)
    return design.mass_of(system) if system else LEECH_POWER


def repair_pool(ship: Ship) -> int:
    return ship.now.pools.repair if ship.now.pools else 0


def jobs_paid(ship: Ship, jobs: Iterable[str]) -> list[str]:
    """B6: taken in order, passing over any that is too dear."""
    paid, left = [], repair_pool(ship)
    for job in dict.fromkeys(jobs):
        if repair_cost(ship, job) <= left:
            paid.append(job)
            left -= repair_cost(ship, job)
    return paid


def _thrust(ship: Condition, usual: int) -> int:
    return thrust_bought(ship.design, power_of(ship), ship.down.count("drive")) if is_bioship(ship.design) else usual


def _thrust_now(ship: Ship, usual: int) -> int:
    pools = ship.now.pools
    return usual if pools is None else thrust_bought(ship.design, pools.move, ship.down.count("drive"))


def _screen(ship: Condition, usual: int) -> int:
    return sum(node.id in ship.powered for node in ship.working("screennode")) if ship.powered else usual


def _ftl_is_unpaid(ship: Ship) -> bool:
    """Before the plot, the move pool could have all its power."""
    return is_bioship(ship.design) and (ship.now.pools.move if ship.now.pools else power_of(ship)) < ftl_cost(ship)


def _wear(ship: Ship, groups: list[FighterGroup], wear: Wear) -> Wear:
    """The drones that live are absorbed again."""
    drones = sum(group.fighters for group in groups if group.drones)
    return replace(wear, biomass_spent=max(0, ship.spent - drones_biomass(ship.design, drones)))


FEATURE = Model(
    bars=(Bar(Powerless.NONE_FOR_FTL, (Act.USE_FTL,), _ftl_is_unpaid),),
    thrust=(_thrust,),
    thrust_now=(_thrust_now,),
    screen=(_screen,),
    afflictions=(lambda ship, others: [*others, *(name for name, _ in ship.leeches)],),
    jobs_paid=(jobs_paid,),
    wear=(_wear,),
)
