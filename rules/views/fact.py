"""What every fact is. Each is small enough to be known whole or not at all, and says by whom."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import ClassVar, Protocol

import msgspec

from rules.pieces.fighter_group import Pilots

Audience = tuple[str, ...]


class Witnesses(Protocol):
    """The viewers who stand in some way to a unit, as things are when the fact is told."""

    def everyone(self) -> Audience: ...

    def owner(self, unit: str) -> Audience: ...

    def seeing(self, ship: str) -> Audience: ...

    def knowing(self, ship: str) -> Audience:
        """Those who see it, and have identified it."""

    def knowing_its_exit(self, ship: str) -> Audience: ...


class Origin(msgspec.Struct, frozen=True, array_like=True):
    """Where a piece came from. Everyone saw it launched, and may need to be told again later."""

    ship: str
    kind: str
    """Of ordnance, or a group's type."""
    pilots: Pilots = "average"
    """As far as its dice have shown."""


class BaseFact(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    """Its class name and field names are stored."""

    is_drawn: ClassVar[bool] = False
    """It leaves a mark on a map."""
    is_fighting: ClassVar[bool] = False
    """It can only be one side's blow at another."""

    @abstractmethod
    def audience(self, witnesses: Witnesses) -> Audience: ...

    def thrown_away(self) -> str:
        """In the forecast of a move: the ship that its own orders give up, or may destroy."""
        return ""

    def origins(self, known: Mapping[str, Origin]) -> dict[str, Origin]:
        """What it adds to those."""
        return {}


class Public(BaseFact, frozen=True):
    def audience(self, witnesses: Witnesses) -> Audience:
        return witnesses.everyone()


class ForOnlookers(BaseFact, frozen=True):
    ship: str

    def audience(self, witnesses: Witnesses) -> Audience:
        return witnesses.seeing(self.ship)


class ForIdentifiers(BaseFact, frozen=True):
    ship: str

    def audience(self, witnesses: Witnesses) -> Audience:
        return witnesses.knowing(self.ship)


class ForOwner(BaseFact, frozen=True):
    ship: str

    def audience(self, witnesses: Witnesses) -> Audience:
        return witnesses.owner(self.ship)


class ForSide(BaseFact, frozen=True):
    side: str

    def audience(self, witnesses: Witnesses) -> Audience:
        return (self.side,)


class ForViewer(BaseFact, frozen=True):
    viewer: str

    def audience(self, witnesses: Witnesses) -> Audience:
        return (self.viewer,)


def with_launches(origins: Mapping[str, Origin], facts: Iterable[BaseFact]) -> dict[str, Origin]:
    known = dict(origins)
    for fact in facts:
        known |= fact.origins(known)
    return known
