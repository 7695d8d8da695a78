"""A finished battle, frame by frame. Frames hold only a rounded share of each hull, so its pips are worked out."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from bot.display.text.words import lit_pips
from bot.matches.model.views import Replay, Scene
from rules.battle import Battle
from rules.mechanics.sensors import size_class
from rules.pieces.ship import Ship
from rules.referee.record import Resolution
from rules.views.facts import Damaged, Frame, MapMark, Retracked
from rules.views.listing import Fact
from rules.views.map_marks import hull_share
from rules.views.view import LIFTED


def _with_hull_spent(ship: Ship, mark: MapMark) -> Ship:
    """No fact counts the hull that a ship spends. Of the amounts that fit the frame, this is the nearest to its next."""
    if not ship.design.build.repair_hull_cost:
        return ship
    whole = ship.design.boxes - ship.damage
    amounts = [spent for spent in range(whole + 1) if hull_share(whole - spent, ship.design) == mark.health]
    return replace(ship, spent=min(amounts, key=lambda spent: abs(spent - ship.spent), default=ship.spent))


def _hulls_backwards(at_the_end: Mapping[str, Ship], history: Sequence[Resolution]) -> Iterator[dict[str, Ship]]:
    """Every ship with the id and the hull that each resolution left it."""
    ships = dict(at_the_end)
    for done in reversed(history):
        facts = done.facts(LIFTED)
        for mark in (mark for fact in facts if isinstance(fact, Frame) for mark in fact.marks):
            if mark.health is not None:
                ships[mark.id] = _with_hull_spent(ships[mark.id], mark)
        yield dict(ships)
        for fact in reversed(facts):
            if isinstance(fact, Damaged):
                ships[fact.ship] = replace(ships[fact.ship], damage=ships[fact.ship].damage - fact.hull)
            elif isinstance(fact, Retracked):
                ships[fact.was], ships[fact.ship] = ships[fact.ship], ships[fact.was]


def _as_in_battle(mark: MapMark, ships: Mapping[str, Ship]) -> MapMark:
    """Only the marks of ships that the frame's viewer knew have a hull."""
    if mark.health is None:
        return mark
    ship = ships[mark.id]
    return replace(mark, size=size_class(ship.design.mass), health=lit_pips(ship) / ship.design.rules.rows)


def replay_of(battle: Battle, history: Sequence[Resolution], viewer: str) -> Replay:
    at_the_end = {key: ship for side in battle.state.sides for key, ship in battle.view(side).ships.items()}
    hulls = reversed(list(_hulls_backwards(at_the_end, history)))
    scenes: list[Scene] = []
    lately: list[Fact] = []
    for done, ships in zip(history, hulls, strict=True):
        for fact in done.facts(viewer):
            if isinstance(fact, Frame):
                scenes.append(Scene(done.occasion, tuple(_as_in_battle(mark, ships) for mark in fact.marks), lately))
                lately = []
            elif fact.is_drawn:
                lately.append(fact)
    return Replay(viewer, scenes, tuple(one.objective for one in battle.view(viewer).objectives))
