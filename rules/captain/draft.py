"""The captain's draft. It keeps only orders that the referee's own check accepts."""

import hashlib
import math
from functools import cached_property

import numpy as np

from rules.basics.geometry import distance
from rules.captain.actors import Actor, enemy_actors
from rules.captain.poses import Floats
from rules.captain.skill import Skill
from rules.orders.check import legal
from rules.orders.families.moves import Move
from rules.orders.listing import Order
from rules.orders.order import spell
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.view import View


class OrderDraft:
    def __init__(self, view: View, secret: bytes, skill: Skill, runs_on: bool = False) -> None:
        self.view, self._secret, self.skill, self.runs_on = view, secret, skill, runs_on
        self.orders: list[Order] = []

    @cached_property
    def foes(self) -> list[Actor]:
        return enemy_actors(self.view)

    def gap(self, ship: Ship) -> float:
        """To the nearest enemy."""
        return min((distance(foe.ship.at, ship.at) for foe in self.foes), default=math.inf)

    def called(self, track: str) -> str:
        return self.view.names.get(track, track)

    def afresh(self, view: View) -> "OrderDraft":
        return OrderDraft(view, self._secret, self.skill)

    def draws(self, number: int, *about: object) -> Floats:
        """From 0 to 1. They are the same each time, and nobody without the secret can foresee them."""
        key = "/".join(map(str, (self.view.moment, *about))).encode()
        drawn = np.frombuffer(hashlib.shake_256(self._secret + key).digest(2 * number), "<u2")
        return drawn.astype(np.float32) / np.float32(2**16)

    def draw(self, *about: object) -> float:
        return float(self.draws(1, *about)[0])

    def attempt(self, order: Order) -> bool:
        checked = legal(self.view, order, self.orders) if self.view.commands(order.unit) else None
        if checked:
            self.orders.append(checked)
        return checked is not None

    def attempt_without_moving(self, order: Order) -> bool:
        """In place of the ship's move."""
        drafted = self.orders
        self.orders = [one for one in drafted if not (isinstance(one, Move) and one.unit == order.unit)]
        accepted = self.attempt(order)
        if not accepted:
            self.orders = drafted
        return accepted

    @property
    def sheet(self) -> Sheet:
        return {self.view.window: self.orders}

    @property
    def text(self) -> str:
        return "\n".join(map(spell, self.orders))
