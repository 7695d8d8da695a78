"""One module for each family of orders, with its windows, reading, spelling, check, replacement and choices."""

from rules.orders.families import (
    bioships,
    close_action,
    concealment,
    defence,
    deployment,
    doctrine,
    fighters,
    gunnery,
    heavy,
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
    | heavy.HeavyOrder
    | sweeps.Sweep
    | close_action.CloseOrder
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
    heavy.FAMILY,
    sweeps.FAMILY,
    close_action.FAMILY,
    bioships.FAMILY,
    defence.FAMILY,
    repairs.FAMILY,
    doctrine.FAMILY,
    squadrons.FAMILY,
)
"""In the order that their choices are offered."""
