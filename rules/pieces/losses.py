"""A ship's wear as so many losses of each kind, and the losses that others bring with them."""

from collections import Counter
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.designs.design import Design
from rules.designs.wear import Tally, Wear

Kind = Literal["hull", "biomass", "armour", "failed", "wrecked", "crew", "shots", "fighters"]


class Loss(NamedTuple):
    kind: Kind
    system: str = ""
    layer: int = 0


def losses_in(wear: Wear) -> Counter[Loss]:
    losses = Counter({Loss("hull"): wear.damage, Loss("biomass"): wear.biomass_spent, Loss("crew"): wear.crew_lost})
    losses.update({Loss("armour", layer=layer): boxes for layer, boxes in enumerate(wear.armour_lost)})
    losses.update(Loss("failed", name) for name in wear.down)
    losses.subtract(Loss("failed", name) for name in wear.wrecked)
    losses.update(Loss("wrecked", name) for name in wear.wrecked)
    losses.update({Loss("shots", name): shots for name, shots in wear.shots_spent})
    losses.update({Loss("fighters", bay): fighters for bay, fighters in wear.fighters_lost})
    return +losses


def wear_from(design: Design, losses: Counter[Loss]) -> Wear:
    def tally(kind: Kind) -> Tally:
        return tuple(sorted((loss.system, number) for loss, number in (+losses).items() if loss.kind == kind))

    def names(*kinds: Kind) -> tuple[str, ...]:
        return tuple(sorted(loss.system for loss in losses.elements() if loss.kind in kinds))

    armour = tuple(losses[Loss("armour", layer=layer)] for layer in range(len(design.armour)))
    return Wear(
        damage=losses[Loss("hull")],
        armour_lost=armour if any(armour) else (),
        down=names("failed", "wrecked"),
        wrecked=names("wrecked"),
        crew_lost=losses[Loss("crew")],
        shots_spent=tally("shots"),
        fighters_lost=tally("fighters"),
        biomass_spent=losses[Loss("biomass")],
        standard=design.standard,
    )


def emptied_with(design: Design, name: str) -> list[str]:
    """H2: the systems whose shots are lost when this one fails."""
    magazines = [magazine.id for magazine in design.fitted("magazine")]
    if name not in magazines:
        return [decoy for decoy, bay in design.decoy_bays.items() if bay == name]
    decoys = [decoy.id for decoy in design.fitted("decoy") if decoy.variant == "magazine"]
    return [name, *decoys] if name == magazines[0] else [name]


def entailed(design: Design, wear: Wear) -> Counter[Loss]:
    """What stays lost for as long as the hull boxes or the failed systems that held it do."""
    starved = design.parts_lost(wear.damage)
    losses = Counter(Loss("failed", name) for name in starved if name not in wear.wrecked)
    losses[Loss("crew")] = design.crew_within(wear.damage)
    for name in wear.down:
        losses |= Counter({Loss("shots", held): design.full_loads[held] for held in emptied_with(design, name)})
        losses[Loss("fighters", name)] = design.full_groups.get(name, 0)
    return +losses


def settled(design: Design, wear: Wear) -> Wear:
    """With all that it entails, and written in the one way, so that equal wear compares equal."""
    design = replace(design, standard=wear.standard)
    return wear_from(design, losses_in(wear) | entailed(design, wear))
