"""An order picked from a menu, and the message that it stands for."""

from typing import Literal, NamedTuple

from rules.orders import grammar
from rules.orders.families.gunnery import Fire
from rules.orders.families.ordnance import LaunchOrdnance
from rules.orders.order import spell
from rules.orders.sheet import Sheet, write
from rules.views.view import View


class Pick(NamedTuple):
    text: str
    scope: Literal["alone", "adding", "all"] = "alone"
    """As a message of its own; on top of the unit's other fire and ordnance; or for every ship that can take it."""


def message_for(view: View, sheet: Sheet, pick: Pick) -> str:
    match pick.scope:
        case "alone":
            return pick.text
        case "all":
            texts = [f"{ship.id} {pick.text}" for ship in view.fleet]
            refused = {refusal.text for refusal in write(view, sheet, "\n".join(texts)).refused}
            return "\n".join([text for text in texts if text not in refused] or texts[:1])
        case "adding":
            # It repeats what a new message would replace.
            units = {line.unit for line in grammar.read(view, pick.text)}
            orders = sheet.get(view.window, [])
            kept = [spell(one) for one in orders if one.unit in units and isinstance(one, Fire | LaunchOrdnance)]
            return "\n".join([*kept, pick.text])
