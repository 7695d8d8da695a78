"""Deployment, in words."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import place
from rules.basics.geometry import Point
from rules.basics.text import count
from rules.mechanics.sensors import MAX_CLOAK
from rules.orders.families.deployment import Deploy, DeploymentOrder, Tune, deployments
from rules.orders.formation import zone_of
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(order: DeploymentOrder) -> Phrase:
    if isinstance(order, Tune):
        return Phrase("sets", "Set", f"{order.system} to {order.setting.upper()}")
    start = f"at {place(order.at or (0, 0))}, heading {order.heading}, speed {order.velocity}"
    if order.decoy:
        return Phrase("places", "Place", f"{order.decoy} {start}")
    if order.cloaked:
        start += f", cloaked for {count(order.cloaked, 'turn')}"
    return Phrase("starts", "Start", start)


def starting_spots(view: View) -> list[Point]:
    left, bottom, right, top = zone_of(view) or (0, 0, 60, 60)
    columns, rows = (3, 7) if top - bottom > right - left else (7, 3)
    return [
        (round(left + (right - left) * column / (columns - 1), 1), round(top - (top - bottom) * row / (rows - 1), 1))
        for row in range(rows)
        for column in range(columns)
    ]


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    if view.window != "deploy":
        return
    if not ship.placed and ship.working("cloak"):
        now = deployments(view, sheet.get("deploy", []))[ship.id]
        for turns in range(MAX_CLOAK + 1):
            yield Offer(
                replace(now, cloaked=turns),
                f"Start cloaked for {turns}" if turns else "Start uncloaked",
                part="cloaked",
            )
    for pulser in ship.design.fitted("pulser"):
        for setting, meaning in (("l", "1 die to 36 mu"), ("m", "2 dice to 24 mu"), ("c", "6 dice to 12 mu")):
            detail = f"{meaning} (as built)" if setting == pulser.variant else meaning
            yield Offer(Tune(ship.id, pulser.id, setting), detail=detail)
    for decoy in ship.ready("decoy"):
        yield from (Offer(Deploy(ship.id, at, decoy=decoy.id)) for at in starting_spots(view)[1::3])
