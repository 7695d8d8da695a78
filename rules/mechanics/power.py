"""B2 to B7: what a bioship's pools pay for."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.designs.biology import generators, organ_mass, thrust_cost
from rules.designs.catalogue import system_mass
from rules.mechanics.movement.protocol import Movement
from rules.pieces.condition import Condition
from rules.pieces.motion import Manoeuvre
from rules.pieces.pools import Pools
from rules.pieces.ship import Ship

GROW_POWER = 6
GROW_BIOMASS = 12
BIOMASS_A_DRONE = 2
LEECH_POWER = 3
ATTACK_POWER = {"spicule": 1, "pod": 3}


def with_pools(ship: Ship, pools: Pools) -> Ship:
    return replace(ship, now=replace(ship.now, pools=pools))


def move_cost(ship: Ship, thrust: int) -> int:
    return thrust_cost(ship.design, thrust, ship.down.count("drive"))


def thrust_needed(movement: Movement, ship: Ship, plot: Manoeuvre) -> int:
    """B3: what the plot commits, but 1 for whatever a rating of 1 allows, such as a pivot at rest."""
    thrust = movement.cost(ship, plot)
    feeble = replace(ship, design=replace(ship.design, thrust=1, systems=()), down=[])
    return 1 if thrust > 1 and not movement.plot_fault(feeble, ship.motion, plot) else thrust


def jump_cost(ship: Ship) -> int:
    return organ_mass(ship.design, "ftl")


def jump_is_paid(ship: Ship) -> bool:
    """Once its power is shared out. True of any other ship."""
    return ship.now.pools is None or ship.now.pools.move >= jump_cost(ship)


def nodes_powered(ship: Condition, power: int) -> tuple[str, ...]:
    nodes = ship.working("screennode")
    return tuple(node.id for node in nodes[: power // organ_mass(ship.design, "screennode")]) if nodes else ()


def expected_of(enemy: Condition | None) -> Condition | None:
    """Before a plot: an identified bioship is taken to power its screen nodes, as it does unless told otherwise."""
    return replace(enemy, powered=nodes_powered(enemy, enemy.power)) if enemy and enemy.design.bioship else enemy


def default_pools(ship: Ship, move: int, groups_grown: int) -> Pools:
    """B2: the move, new drones and the screen nodes, as far as power lasts. Attack gets the rest."""
    move = min(move, ship.power)
    repair = GROW_POWER * min(groups_grown, (ship.power - move) // GROW_POWER)
    left = ship.power - move - repair
    defence = len(nodes_powered(ship, left)) * organ_mass(ship.design, "screennode")
    return Pools(move, left - defence, defence, repair)


def take_pools(movement: Movement, ship: Ship, pools: Pools, groups_grown: int) -> None:
    """For a ship that has its plot. What is grown leaves the repair pool at once."""
    ship.now.committed = thrust_needed(movement, ship, ship.now.plot)
    ship.now.pools = replace(pools, repair=pools.repair - GROW_POWER * groups_grown)
    ship.powered = nodes_powered(ship, pools.defence)
    ship.spent += GROW_BIOMASS * groups_grown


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
        if (cost := flat_cost(ship, [name])) <= power and (pods := pods_among(ship, [name])) <= biomass:
            paid.append(name)
            power, biomass = power - cost, biomass - pods
    return paid


def repair_cost(ship: Ship, job: str) -> int:
    design = ship.design
    if job in (power := generators(design)):
        return power[job]
    if job == "drive":
        return organ_mass(design, "drivenode")
    return system_mass(design.by_id[job], design.mass) if job in design.by_id else LEECH_POWER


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
