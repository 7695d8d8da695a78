"""W1: what a viewer can work out about the objectives. With the fog lifted, that is the true score."""

from rules.pieces.objective import FLEET, Objective
from rules.pieces.ship import Ship
from rules.referee.state import State
from rules.views.scores import Progress
from rules.views.view import LIFTED, PUBLIC


def progress(state: State, viewer: str, ended: bool = False) -> tuple[Progress, ...]:
    found = []
    for number, objective in enumerate(state.objectives):
        if not objective.secret or viewer in (objective.side, LIFTED):
            named = [ship for _, ship in sorted(state.ships.items()) if objective.names(ship)]
            known = [ship for ship in named if not ship.decoy and state.knows(viewer, ship)]
            scored = [ship for ship in known if _has_scored(state, viewer, objective, ship, ended)]
            by_price = sum(objective.points_for(ship.design) for ship in scored) if objective.by_price else 0
            turns = state.turns_held.get(viewer, {}).get(number, 0)
            holders = tuple((ship.id, role) for ship in known for role in objective.roles_of(ship) if role != FLEET)
            found.append(Progress(objective, len(scored) + turns, _ids(known), _ids(scored), by_price, holders))
    return tuple(found)


def _ids(ships: list[Ship]) -> tuple[str, ...]:
    return tuple(ship.id for ship in ships)


def _has_scored(state: State, viewer: str, objective: Objective, ship: Ship, ended: bool) -> bool:
    """For a ship that the viewer owns or has identified."""
    in_sight = not ship.cloaked or viewer in (ship.side, LIFTED)
    match objective.kind:
        case "exit":
            return in_sight and objective.edge in state.left_by.get(ship.id, ())
        case "destroy":
            return in_sight and ship.status in ("destroyed", "hulk")
        case "survive":
            return in_sight and ended and ship.status == "active"
        case "identify":
            told = viewer in (objective.side, ship.side, LIFTED) or state.knows(PUBLIC, ship)
            return told and state.knows(objective.side, ship)
        case "hold":
            return False


def got_through(seen: tuple[Progress, ...]) -> set[str]:
    """The ships that left by the edge that an objective named."""
    return {track for one in seen if one.objective.kind == "exit" for track in one.scored}


def is_held(state: State, viewer: str, objective: Objective) -> bool | None:
    """None if the viewer cannot tell, since a contact that it has not identified may be a decoy or a ship."""
    inside = [ship for ship in state.ships.values() if ship.visible and objective.encloses(ship.at)]
    unknown = {ship.side for ship in inside if not state.knows(viewer, ship)}
    sure = {ship.side for ship in inside if state.knows(viewer, ship) and ship.status == "active" and not ship.decoy}
    holder = {objective.side}
    if sure - holder or objective.side not in sure | unknown:
        return False
    return True if sure == holder and unknown <= holder else None
