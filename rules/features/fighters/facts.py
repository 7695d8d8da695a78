from collections.abc import Mapping

from msgspec.structs import replace

from rules.basics.dice import Chain
from rules.pieces.fighter_group import Pilots
from rules.views.fact import Audience, BaseFact, Origin, Public, Witnesses
from rules.views.map_marks import Facts


class _ForGroupsOwner(BaseFact, frozen=True):
    group: str

    def audience(self, witnesses: Witnesses) -> Audience:
        return witnesses.owner(self.group)


class Engaged(Public, frozen=True):
    group: str
    enemy: str


class BrokeOff(Public, frozen=True):
    group: str


class Dogfight(Public, frozen=True):
    group: str
    enemies: tuple[str, ...]
    dice: tuple[Chain, ...]
    kills: int

    is_fighting = True


class Morale(Public, frozen=True):
    group: str
    die: int
    held: bool
    modifier: int = 0


class Landed(Public, frozen=True):
    group: str


class Rearming(_ForGroupsOwner, frozen=True):
    die: int
    ready_from: int | None


class LostAboard(_ForGroupsOwner, frozen=True):
    pass


class PilotsRolled(_ForGroupsOwner, frozen=True):
    die: int
    pilots: Pilots


class PilotsShown(Public, frozen=True):
    group: str
    pilots: Pilots

    def origins(self, known: Mapping[str, Origin]) -> dict[str, Origin]:
        return {self.group: replace(known[self.group], pilots=self.pilots)} if self.group in known else {}


FighterFact = Engaged | BrokeOff | Dogfight | Morale | Landed | Rearming | LostAboard | PilotsRolled | PilotsShown
FEATURE = Facts(FighterFact)
