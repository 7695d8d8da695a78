"""A record's frames hold only a rounded share of each hull. This gives them the battle's own pips and classes."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from bot.display.text.words import lit_pips
from rules.designs.design import ROWS
from rules.mechanics.sensors import size_class
from rules.pieces.ship import Ship
from rules.referee.record import Resolution
from rules.views.facts import Damaged, Frame, MapMark, Retracked
from rules.views.map_marks import hull_share
from rules.views.view import LIFTED


def _with_biomass_of(ship: Ship, mark: MapMark) -> Ship:
    """No fact counts what a bioship spends. Of the amounts that the frame allows, this is the nearest to its next."""
    if not ship.design.bioship:
        return ship
    whole = ship.design.boxes - ship.damage
    amounts = [spent for spent in range(whole + 1) if hull_share(whole - spent, ship.design) == mark.health]
    return replace(ship, spent=min(amounts, key=lambda spent: abs(spent - ship.spent), default=ship.spent))


def _hulls_backwards(at_the_end: Mapping[str, Ship], history: Sequence[Resolution]) -> Iterator[dict[str, Ship]]:
    ships = dict(at_the_end)
    for done in reversed(history):
        facts = done.facts(LIFTED)
        for mark in (mark for fact in facts if isinstance(fact, Frame) for mark in fact.marks):
            if mark.health is not None:
                ships[mark.id] = _with_biomass_of(ships[mark.id], mark)
        yield dict(ships)
        for fact in reversed(facts):
            if isinstance(fact, Damaged):
                ships[fact.ship] = replace(ships[fact.ship], damage=ships[fact.ship].damage - fact.hull)
            elif isinstance(fact, Retracked):
                ships[fact.was], ships[fact.ship] = ships[fact.ship], ships[fact.was]


def hulls_after_each(at_the_end: Mapping[str, Ship], history: Sequence[Resolution]) -> list[dict[str, Ship]]:
    """Every ship with the id and the hull that each resolution left it."""
    return list(_hulls_backwards(at_the_end, history))[::-1]


def as_in_battle(frame: Frame, ships: Mapping[str, Ship]) -> tuple[MapMark, ...]:
    """Only the marks of ships that the frame's viewer knew have a hull."""
    return tuple(
        mark
        if mark.health is None
        else replace(mark, size=size_class(ships[mark.id].design.mass), health=lit_pips(ships[mark.id]) / ROWS)
        for mark in frame.marks
    )
