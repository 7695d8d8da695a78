"""H2: what is lost with a system, and with a ship."""

from collections.abc import Callable

from rules.features.fighters.facts import LostAboard
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.losses import emptied_with
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps import detection
from rules.views.facts import Destroyed, Hulked, KnockedOut


def fail(ref: Referee, ship: Ship, name: str) -> None:
    if ship.down.count(name) >= 1 + (name == "drive"):
        return
    ship.down.append(name)
    design = ship.design
    kind = design.by_id[name].kind if name in design.by_id else name
    ship.stores.shots |= dict.fromkeys(emptied_with(design, name), 0)
    if kind in ("bay", "womb"):
        _lose_aboard(ref, ship, lambda group: group.bay == name)
    elif kind == "shroud":
        ship.shrouded = ship.shrouded and bool(ship.working("shroud"))
    elif kind == "cloak" and ship.cloaked and ship.on_table and not ship.working("cloak"):
        detection.reappear(ref, ship)


def wreck(ref: Referee, ship: Ship, name: str, weapon: str) -> None:
    """G4: a needle's kill, which nothing mends."""
    fail(ref, ship, name)
    if ship.wrecked.count(name) < ship.down.count(name):
        ship.wrecked.append(name)
    ref.tell(KnockedOut(ship.id, (name,), weapon))


def _lose_aboard(ref: Referee, ship: Ship, chosen: Callable[[FighterGroup], bool]) -> None:
    for group in ref.state.groups.values():
        if group.carrier == ship.id and group.fighters and not group.flying and chosen(group):
            group.fighters = 0
            ref.tell(LostAboard(group.id))


def destroy(ref: Referee, ship: Ship) -> None:
    ship.status = "destroyed"
    ref.tell(Destroyed(ship.id, ship.side, ship.at))
    _lose_aboard(ref, ship, lambda _: True)


def abandon(ref: Referee, ship: Ship, cause: str) -> None:
    ship.status, ship.shrouded = "hulk", False
    ref.tell(Hulked(ship.id, cause))
