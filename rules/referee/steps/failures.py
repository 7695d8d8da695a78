"""H2: what is lost with a system, and with a ship."""

from rules.pieces.losses import emptied_with
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import procedures
from rules.views.facts import Destroyed, Hulked, KnockedOut


def fail(ref: Referee, ship: Ship, name: str) -> None:
    if ship.down.count(name) >= 1 + (name == "drive"):
        return
    ship.down.append(name)
    ship.stores.shots |= dict.fromkeys(emptied_with(ship.design, name), 0)
    for feature in procedures():
        feature.failed(ref, ship, name)


def wreck(ref: Referee, ship: Ship, name: str, weapon: str) -> None:
    """G4: a needle's kill, which nothing mends."""
    fail(ref, ship, name)
    if ship.wrecked.count(name) < ship.down.count(name):
        ship.wrecked.append(name)
    ref.tell(KnockedOut(ship.id, (name,), weapon))


def destroy(ref: Referee, ship: Ship) -> None:
    ship.status = "destroyed"
    ref.tell(Destroyed(ship.id, ship.side, ship.at))
    for feature in procedures():
        feature.destroyed(ref, ship)


def abandon(ref: Referee, ship: Ship, cause: str) -> None:
    ship.status = "hulk"
    for feature in procedures():
        feature.abandoned(ref, ship)
    ref.tell(Hulked(ship.id, cause))
