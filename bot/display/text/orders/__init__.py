"""One module for each family of orders: its phrases, and what it offers in a ship's menu."""

from collections.abc import Iterator

from bot.display.text.orders import (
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
from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import call
from rules.features.bioships.orders import BioshipOrder
from rules.features.cloaks.orders import Sweep
from rules.features.fighters.orders import FighterOrder
from rules.orders.families.defence import DefenceOrder
from rules.orders.families.deployment import DeploymentOrder
from rules.orders.families.doctrine import DoctrineOrder
from rules.orders.families.gunnery import GunneryOrder
from rules.orders.families.moves import Move, Next
from rules.orders.families.ordnance import LaunchOrdnance
from rules.orders.families.repairs import RepairOrder
from rules.orders.families.squadrons import SquadronOrder
from rules.orders.listing import Order
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.view import View

_OFFERING = (
    deployment.offers,
    fighters.offers,
    next_move.offers,
    concealment.offers,
    moves.offers,
    ordnance.offers,
    gunnery.offers,
    heavy.offers,
    sweeps.offers,
    bioships.offers,
    defence.offers,
    doctrine.offers,
    squadrons.offers,
    repairs.offers,
    close_action.offers,
)


def phrase(view: View, order: Order) -> Phrase:
    """Of a checked order of the open window."""
    if isinstance(order, DeploymentOrder):
        return deployment.phrase(order)
    if isinstance(order, Move):
        return moves.phrase(view, order)
    if isinstance(order, Next):
        return next_move.phrase(order)
    if isinstance(order, FighterOrder):
        return fighters.phrase(view, order)
    if isinstance(order, concealment.ConcealmentOrder):
        return concealment.phrase(view, order)
    if isinstance(order, LaunchOrdnance):
        return ordnance.phrase(view, order)
    if isinstance(order, GunneryOrder):
        return gunnery.phrase(view, order)
    if isinstance(order, heavy.HeavyOrder):
        return heavy.phrase(order)
    if isinstance(order, BioshipOrder):
        return bioships.phrase(order)
    if isinstance(order, Sweep):
        return sweeps.phrase(order)
    if isinstance(order, close_action.CloseOrder):
        return close_action.phrase(view, order)
    if isinstance(order, DefenceOrder):
        return defence.phrase(view, order)
    if isinstance(order, RepairOrder):
        return repairs.phrase(view, order)
    if isinstance(order, DoctrineOrder):
        return doctrine.phrase(view, order)
    if isinstance(order, SquadronOrder):
        return squadrons.phrase(view, order)
    raise TypeError(order)


def describe(view: View, order: Order) -> str:
    return f"{phrase(view, order).subject or call(view, order.unit)} {predicate(view, order)}"


def predicate(view: View, order: Order) -> str:
    said = phrase(view, order)
    return f"{said.does} {said.rest}".rstrip()


def command(view: View, order: Order) -> str:
    said = phrase(view, order)
    return f"{said.do} {said.rest}".rstrip()


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    for family in _OFFERING:
        yield from family(view, sheet, ship)
