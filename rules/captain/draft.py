"""The captain's draft. It keeps only orders that the referee's own check accepts."""

from rules.orders.check import legal
from rules.orders.families import Order
from rules.orders.order import spell
from rules.orders.sheet import Sheet
from rules.views.view import View


class OrderDraft:
    def __init__(self, view: View) -> None:
        self.view = view
        self.orders: list[Order] = []

    def attempt(self, order: Order) -> bool:
        if checked := legal(self.view, order, self.orders):
            self.orders.append(checked)
        return checked is not None

    @property
    def sheet(self) -> Sheet:
        return {self.view.window: self.orders}

    @property
    def text(self) -> str:
        return "\n".join(map(spell, self.orders))
