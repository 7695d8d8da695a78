"""S4 and S5: what sensors make of each contact."""

from rules.basics.geometry import near
from rules.mechanics.sensors import area_jammers, identification_range, signature
from rules.referee.context import Referee
from rules.views.facts import LookChanged
from rules.views.view import PUBLIC


def scan(ref: Referee) -> None:
    state, ships = ref.state, ref.ships
    ranges = {ship.id: identification_range(ship) for ship in ships}
    watchers = [ship for ship in ships if ranges[ship.id]]
    for target in ships:
        if target.visible and not state.knows(PUBLIC, target):
            close = (ship for ship in watchers if near(ship.at, target.at, ranges[ship.id]))
            seeing = {ship.side for ship in close if not state.field.blocked(ship.at, target.at)}
            ref.identify(target, [side for side in state.sides if side in seeing])


def looks(ref: Referee) -> dict[str, str | None]:
    ships = ref.ships
    jammers = area_jammers(ships)
    return {ship.id: signature(ship, jammers) for ship in ships if ship.visible}


def tell_changed_looks(ref: Referee, before: dict[str, str | None]) -> None:
    """To those who have not identified the contact."""
    for key, size in looks(ref).items():
        if before.get(key, size) != size:
            for viewer in ref.state.viewers:
                if not ref.state.knows(viewer, ref.state.ships[key]):
                    ref.tell(LookChanged(viewer, key, size))
