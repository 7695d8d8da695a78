"""A league as it is stored. Fleets, refits, losses and dossiers hold the same designs, so each is written only once."""

from collections.abc import Iterable

import msgspec
from msgspec.json import decode, encode
from msgspec.structs import replace

from bot.leagues.league import League
from bot.leagues.views import Entrant, Toll
from rules.campaign.dossier import Dossier, Sighting
from rules.designs.design import Design
from rules.designs.wear import Wear

_Numbers = list[int]
"""Of ships in the register."""


class _Ship(msgspec.Struct, array_like=True):
    build: int
    name: str
    carried: Wear | None
    standard: bool


class _Dossier(msgspec.Struct, array_like=True):
    latest: _Numbers
    hulls: list[int | None]
    earlier: _Numbers


class _Holdings(msgspec.Struct, omit_defaults=True):
    """Every design in one entry."""

    fleet: _Numbers
    lost: _Numbers = []
    refit: tuple[_Numbers, _Numbers, _Numbers] | None = None
    dossiers: dict[int, _Dossier] = {}
    tolls: dict[int, tuple[_Numbers, _Numbers]] = {}


class _Stored(msgspec.Struct):
    league: League
    """With no design in any entry."""
    builds: list[Design]
    """As new, and with no name."""
    ships: list[_Ship]
    holdings: list[_Holdings]


class _Numbering:
    def __init__(self) -> None:
        self._ships: dict[Design, int] = {}

    def __call__(self, ships: Iterable[Design]) -> _Numbers:
        return [self._ships.setdefault(ship, len(self._ships)) for ship in ships]

    def register(self) -> tuple[list[Design], list[_Ship]]:
        builds: dict[Design, int] = {}
        ships = []
        for ship in self._ships:
            build = builds.setdefault(replace(ship.as_new, name=""), len(builds))
            ships.append(_Ship(build, ship.name, ship.carried, ship.standard))
        return list(builds), ships


def _holdings(entrant: Entrant, number: _Numbering) -> _Holdings:
    held = _Holdings(number(entrant.fleet), number(entrant.lost))
    if refit := entrant.refit:
        held.refit = number(refit.ships), number(refit.lost), number(refit.bought)
    for rival, known in entrant.dossiers.items():
        latest = number([seen.design for seen in known.latest])
        held.dossiers[rival] = _Dossier(latest, [seen.hull for seen in known.latest], number(known.earlier))
    held.tolls = {played: (number(toll.lost), number(toll.destroyed)) for played, toll in entrant.tolls.items()}
    return held


def _emptied(entrant: Entrant) -> Entrant:
    refit = entrant.refit and replace(entrant.refit, ships=[], lost=[], bought=[])
    return replace(entrant, fleet=[], lost=[], refit=refit, dossiers={}, tolls={})


def _fill(entrant: Entrant, held: _Holdings, ships: list[Design]) -> None:
    def named(numbers: _Numbers) -> list[Design]:
        return [ships[number] for number in numbers]

    entrant.fleet, entrant.lost = named(held.fleet), named(held.lost)
    if entrant.refit and held.refit:
        entrant.refit.ships, entrant.refit.lost, entrant.refit.bought = map(named, held.refit)
    for rival, known in held.dossiers.items():
        latest = tuple(map(Sighting, named(known.latest), known.hulls))
        entrant.dossiers[rival] = Dossier(latest, tuple(named(known.earlier)))
    entrant.tolls = {played: Toll(named(lost), named(destroyed)) for played, (lost, destroyed) in held.tolls.items()}


def write_league(league: League) -> bytes:
    number = _Numbering()
    holdings = [_holdings(entrant, number) for entrant in league.entrants]
    bare = replace(league, entrants=[_emptied(entrant) for entrant in league.entrants])
    return encode(_Stored(bare, *number.register(), holdings))


def read_league(snapshot: bytes) -> League:
    kept = decode(snapshot, type=_Stored)
    ships = [
        replace(kept.builds[one.build], name=one.name, carried=one.carried, standard=one.standard) for one in kept.ships
    ]
    for entrant, held in zip(kept.league.entrants, kept.holdings, strict=True):
        _fill(entrant, held, ships)
    return kept.league
