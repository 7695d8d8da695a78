"""The captain's draft. It keeps only orders that the referee's own check accepts."""

import hmac

from rules.orders.check import legal
from rules.orders.families import Order
from rules.orders.order import spell
from rules.orders.sheet import Sheet
from rules.views.view import View


class OrderDraft:
    def __init__(self, view: View, secret: bytes) -> None:
        self.view, self._secret = view, secret
        self.orders: list[Order] = []

    def whim(self, *about: object) -> float:
        """From 0 to 1. It is the same each time, and nobody without the secret can foresee it."""
        key = "/".join(map(str, (self.view.moment, *about)))
        return int.from_bytes(hmac.digest(self._secret, key.encode(), "sha256")[:4]) / 2**32

    def attempt(self, order: Order) -> bool:
        checked = legal(self.view, order, self.orders) if self.view.commands(order.unit) else None
        if checked:
            self.orders.append(checked)
        return checked is not None

    @property
    def sheet(self) -> Sheet:
        return {self.view.window: self.orders}

    @property
    def text(self) -> str:
        return "\n".join(map(spell, self.orders))
