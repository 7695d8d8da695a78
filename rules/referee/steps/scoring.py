"""T4 and W1: the true score, the part of it that a viewer can be sure of, and where each side finished."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.designs.pricing import points
from rules.pieces.ship import Ship
from rules.referee.objective_fog import got_through, progress
from rules.referee.state import Side, State
from rules.views.scores import Doubt, Fate, KnownScore, Progress, Spoil
from rules.views.view import LIFTED, PUBLIC


class _Share(NamedTuple):
    """What one side takes from one enemy ship, in hull boxes."""

    side: str
    ship: Ship
    damage: float = 0
    remains: float = 0
    """Of a ship that is lost, gone or cloaked."""
    mishaps: float = 0
    """What it lost to no enemy, or spent."""
    sharers: int = 1
    """The sides that split those two."""

    def worth(self, boxes: float) -> float:
        return points(self.ship.design) * boxes / self.ship.design.boxes

    @property
    def points(self) -> float:
        return self.worth(self.damage + (self.remains + self.mishaps) / self.sharers)


def _remains(ship: Ship, ended: bool) -> float:
    if ship.status in ("hulk", "destroyed"):
        return ship.hull
    return ship.hull / 2 if ship.status == "departed" or (ship.cloaked and ended) else 0


def _shares(state: State, ships: list[Ship], safe: set[str], ended: bool) -> Iterator[_Share]:
    for ship in ships:
        untouched = ship.status == "active" and not (ship.id in state.credit or ship.cloaked or ship.spent)
        if untouched or ship.decoy or ship.status == "due":
            continue
        credit = state.credit.get(ship.id, {})
        remains = _remains(ship, ended)
        mishaps = credit.get(ship.side, 0) + max(0, ship.spent - ship.spent_before)
        if captor := state.captors.get(ship.id):
            yield _Share(captor, ship, remains=remains)
            remains = 0
        if ship.id in safe:
            remains = mishaps = 0
        enemies = [side for side in state.sides if side != ship.side]
        for side in enemies:
            yield _Share(side, ship, credit.get(side, 0), remains, mishaps, len(enemies))


def _totals(state: State, seen: tuple[Progress, ...], shares: Iterator[_Share]) -> dict[str, float]:
    totals = dict.fromkeys(state.sides, 0.0)
    for one in seen:
        totals[one.objective.side] += one.points
    for share in shares:
        totals[share.side] += share.points
    return {side: round(total, 6) for side, total in totals.items()}


def _estimate(state: State, viewer: str, ended: bool) -> dict[str, float]:
    seen = progress(state, viewer, ended)
    ships = [one for one in state.ships.values() if viewer == LIFTED or (state.knows(viewer, one) and not one.cloaked)]
    return _totals(state, seen, _shares(state, ships, got_through(seen), ended))


def scores(state: State) -> dict[str, float]:
    """The true ones, were the battle to end now."""
    return _estimate(state, LIFTED, ended=True)


def running_scores(state: State, viewer: str = PUBLIC) -> dict[str, float]:
    """The viewer's best estimate, which a secret exit can make too high. Readers get `known_scores`."""
    return _estimate(state, viewer, ended=state.result is not None)


def known_scores(state: State, viewer: str, maybe_secrets: bool = True) -> dict[str, KnownScore]:
    """Of a battle in progress. Both the points and the doubts come from what the viewer knows.

    It is not `maybe_secrets` only where everyone knows that no objective is secret.
    """
    seen = progress(state, viewer)
    known = [ship for ship in state.ships.values() if state.knows(viewer, ship)]
    in_sight = [ship for ship in known if not ship.cloaked or viewer in (ship.side, LIFTED)]
    safe = got_through(seen)
    # Another side's ship that flew off may have had a secret exit, and would then cost nothing.
    flown_off = [ship for ship in in_sight if maybe_secrets and ship.id in state.left_by and not ship.decoy]
    perhaps_safe = [ship for ship in flown_off if ship.id not in safe and viewer not in (ship.side, LIFTED)]
    shares = _shares(state, in_sight, safe | {ship.id for ship in perhaps_safe}, ended=False)
    doubts = {side: _doubts(state, viewer, side, perhaps_safe, maybe_secrets) for side in state.sides}
    return {
        side: KnownScore(total, _unsure_holds(state, viewer, side), doubts[side])
        for side, total in _totals(state, seen, shares).items()
    }


def _unsure_holds(state: State, viewer: str, side: str) -> int:
    held, denied = state.turns_held.get(viewer, {}), state.turns_denied.get(viewer, {})
    return sum(
        objective.points * (state.turn - 1 - held.get(number, 0) - denied.get(number, 0))
        for number, objective in enumerate(state.objectives)
        if objective.kind == "hold" and objective.side == side and (not objective.secret or viewer == side)
    )


def _has_unknown_ships(state: State, viewer: str, side: str) -> bool:
    """A side with none known has some unknown, wherever they are. Otherwise those still due must not show."""
    ships = [one for one in state.ships.values() if one.side == side and one.status != "due"]
    if not state.field.has_sensors:
        # Only by conceding before it deploys can a side take ships away unseen.
        return any(one.status == "departed" and not state.knows(viewer, one) for one in ships)
    return not (ships and all(state.knows(viewer, one) for one in ships))


def _doubts(state: State, viewer: str, side: str, perhaps_safe: list[Ship], maybe_secrets: bool) -> tuple[Doubt, ...]:
    # With objectives, a side's own ships can score for it too.
    sources = [other for other in state.sides if other != viewer and (other != side or state.objectives)]
    doubts: list[Doubt] = []
    vanished = any(one.cloaked and state.knows(viewer, one) for one in state.ships.values() if one.side in sources)
    # Where cloaks are allowed a ship can start under one, so nobody can be sure that they have seen them all.
    if vanished or (sources and "cloaks" in state.field.options):
        doubts.append("cloaked")
    elif any(_has_unknown_ships(state, viewer, other) for other in sources):
        doubts.append("unidentified")
    if any(ship.side != side for ship in perhaps_safe):
        doubts.append("left")
    if maybe_secrets and state.objectives and side != viewer:
        doubts.append("secret")
    return tuple(doubts)


def _fate(state: State, ship: Ship) -> Fate:
    if ship.id in state.captors:
        return "captured"
    if ship.status in ("hulk", "destroyed"):
        return "lost"
    return "left" if ship.status == "departed" else "cloaked"


def spoils(state: State, side: str) -> list[Spoil]:
    """All of the side's final score that is not from objectives."""
    safe = got_through(progress(state, LIFTED, ended=True))
    found = []
    for share in _shares(state, list(state.ships.values()), safe, ended=True):
        parts: dict[Fate, float] = {"damaged": share.damage, "mishap": share.mishaps / share.sharers}
        parts[_fate(state, share.ship)] = share.remains / share.sharers
        if share.side == side:
            found += [Spoil(fate, share.ship.name, share.worth(boxes)) for fate, boxes in parts.items() if boxes]
    return found


def places(state: State) -> dict[str, int]:
    """From 1, best first. Sides that tie share a place, and use up those below it: 1, 1, 3."""
    totals = state.result.scores if state.result else scores(state)
    merits = {name: _merit(state, side, totals[name]) for name, side in state.sides.items()}
    found = {name: 1 + sum(other > merit for other in merits.values()) for name, merit in merits.items()}
    return dict(sorted(found.items(), key=lambda pair: pair[1]))


def _merit(state: State, side: Side, score: float) -> tuple[float, ...]:
    """The greater places higher."""
    if _conceded(state, side):
        return 0, side.out_in
    if state.result and state.result.cause in ("agreed", "closed") and not side.beaten:
        return (3,)
    if state.objectives or not side.beaten:
        return 2, score
    # Those who were the last to fall, with nobody left, have drawn.
    if not state.fighting and side.out_in == max(other.out_in for other in state.sides.values()):
        return (3,)
    return 1, side.out_in, score


def _conceded(state: State, side: Side) -> bool:
    if side.out_in or not side.beaten:
        return side.conceded
    # Where the state does not say how a side went out, its ships do: a concession takes them from where they stand.
    # So does leaving by FTL, which is then taken for one.
    return any(
        ship.status == "due" or (ship.status == "departed" and state.field.holds(ship.at))
        for ship in state.ships.values()
        if ship.side == side.name and not ship.decoy
    )
