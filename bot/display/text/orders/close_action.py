"""Mines, rams, boardings, jumps and striking, in words."""

from collections.abc import Iterator

from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import call
from rules.advice.close_action import may_meet_mines
from rules.basics.geometry import near
from rules.basics.text import count
from rules.features.boarding.model import BOARDING_RANGE, boarding_factors
from rules.features.boarding.orders import Board
from rules.features.jump.orders import Jump
from rules.features.mines.model import MINE_RADIUS
from rules.features.mines.orders import LayMine, Minesweep
from rules.features.ramming.model import NERVE, RAM_RANGE
from rules.features.ramming.orders import Ram
from rules.features.surrender.orders import Strike
from rules.orders.family import targets_by_range
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.view import View

_MOST_RAMS = 3


CloseOrder = LayMine | Minesweep | Ram | Board | Jump | Strike


def phrase(view: View, order: CloseOrder) -> Phrase:
    match order:
        case LayMine():
            return Phrase("lays", "Lay", f"{mines(order.number)} where it is now")
        case Minesweep():
            return Phrase("sweeps", "Sweep", "for mines, and will fire at no ship in this turn")
        case Ram():
            return Phrase("tries", "Try", f"to ram {call(view, order.target)}")
        case Board():
            return Phrase("boards", "Board", f"{call(view, order.target)} after the fire")
        case Jump():
            return Phrase("prepares", "Prepare", "to jump out next turn, with no thrust, fire or launch until then")
        case Strike():
            return Phrase("surrenders", "Surrender", "before it moves, and is lost")


def mines(number: int) -> str:
    return "a mine" if number == 1 else count(number, "mine")


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    layers = ship.ready("minelayer")
    left = sum(ship.stores.shots[layer.id] for layer in layers)
    for number in range(1, len(layers) + 1):
        yield Offer(LayMine(ship.id, number), detail=f"attacks an enemy that passes within {MINE_RADIUS} · {left} left")
    if may_meet_mines(view):
        yield Offer(Minesweep(ship.id), "Sweep for mines", "it fires at no ship in this turn")
    contacts = [view.contacts[key] for key in targets_by_range(view, ship.at) if view.contacts[key].may_be_live]
    for contact in contacts:
        if contact.known and near(ship.at, contact.at, BOARDING_RANGE):
            odds = f"{count(boarding_factors(ship), 'die', 'dice')} against {boarding_factors(contact.known)}"
            yield Offer(Board(ship.id, contact.id), detail=f"{odds} · once in a battle")
    for contact in contacts[:_MOST_RAMS]:
        if near(ship.at, contact.at, ship.velocity + ship.thrust + contact.velocity + RAM_RANGE):
            risk = f"needs to end within {RAM_RANGE} and roll a {NERVE}; it may wreck both ships"
            yield Offer(Ram(ship.id, contact.id), detail=risk)
    yield Offer(Jump(ship.id), "Jump out of the battle", "leaves next turn, with no thrust, fire or launch until then")
    yield Offer(Strike(ship.id), "Surrender this ship", "it strikes its colours, and is lost")
