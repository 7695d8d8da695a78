"""One module for each family of orders, with its windows, reading, spelling, check, replacement and choices."""

from rules.orders.families import (
    bioships,
    concealment,
    defence,
    deployment,
    doctrine,
    fighters,
    gunnery,
    moves,
    next_move,
    ordnance,
    repairs,
    squadrons,
    sweeps,
)
from rules.orders.family import Family

Order = (
    deployment.DeploymentOrder
    | moves.Move
    | next_move.Next
    | fighters.FighterOrder
    | concealment.ConcealmentOrder
    | ordnance.LaunchOrdnance
    | gunnery.GunneryOrder
    | sweeps.Sweep
    | bioships.BioshipOrder
    | defence.DefenceOrder
    | repairs.RepairOrder
    | doctrine.DoctrineOrder
    | squadrons.SquadronOrder
)

FAMILIES: tuple[Family[Order], ...] = (
    deployment.FAMILY,
    moves.FAMILY,
    next_move.FAMILY,
    fighters.FAMILY,
    concealment.FAMILY,
    ordnance.FAMILY,
    gunnery.FAMILY,
    sweeps.FAMILY,
    bioships.FAMILY,
    defence.FAMILY,
    repairs.FAMILY,
    doctrine.FAMILY,
    squadrons.FAMILY,
)
"""In the order that their choices are offered."""
