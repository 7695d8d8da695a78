"""Keyed dice: each face comes from the seed and the roll's own path, so a hidden roll never shifts a visible one."""

import hmac
from collections.abc import Mapping, Sequence
from itertools import count

import msgspec

from rules.basics.errors import PlayFault, demand
from rules.basics.windows import Occasion

KINDS = (
    *("beam", "reroll", "hit", "damage", "cloud", "strain", "threshold", "core", "altcore", "which", "effect"),
    *("repair", "casualty", "revival", "lock", "pd", "sensor", "scatter", "bearing", "dodge"),
)
"""Those that a battle file can force. Features add their own."""
_NEVER_FORCED = ("track", "tie", "initiative")
"""They are rolled again until they differ."""

AVERAGE_DIE = 3.5

Chain = tuple[int, ...]
"""One die, followed by the rerolls that it earned."""


class Roll(msgspec.Struct, frozen=True, array_like=True):
    key: str
    sides: int
    face: int


class Faces:
    """Of every die that one seed can roll."""

    def __init__(self, seed: bytes) -> None:
        self._keyed = hmac.new(seed, digestmod="sha256")

    def of(self, key: str, sides: int) -> int:
        """A value past the last whole multiple of `sides` is drawn again, against modulo bias."""
        attempt = 0
        while True:
            mac = self._keyed.copy()
            mac.update(f"{key}#{attempt}".encode())
            value = int.from_bytes(mac.digest()[:8])
            if value < 2**64 - 2**64 % sides:
                return value % sides + 1
            attempt += 1


def derive(seed: bytes, key: str, sides: int) -> int:
    return Faces(seed).of(key, sides)


class ForcedDice:
    """A battle file's faces by kind, used up in rolling order; the last face repeats."""

    def __init__(self, faces: Mapping[str, int | Sequence[int]]) -> None:
        self._faces = {kind: [given] if isinstance(given, int) else list(given) for kind, given in faces.items()}
        for kind, given in self._faces.items():
            demand(given, PlayFault.NO_FACE, kind=kind)

    def take(self, kind: str, sides: int) -> int | None:
        name = kind if kind in self._faces else "other"
        if kind in _NEVER_FORCED or name not in self._faces:
            return None
        faces = self._faces[name]
        demand(kind != "reroll" or faces != [6], PlayFault.ENDLESS_REROLL, name=name)
        face = faces.pop(0) if len(faces) > 1 else faces[0]
        demand(1 <= face <= sides, PlayFault.NO_SUCH_FACE, name=name, face=face, kind=kind, sides=sides)
        return face


class Dice:
    """The dice of one resolution."""

    def __init__(self, seed: bytes, occasion: Occasion, forced: ForcedDice | None = None) -> None:
        self.occasion = occasion
        self.step = ""
        self._faces = Faces(seed)
        self._prefix = str(occasion)
        self._forced = forced
        self._rolls: dict[str, Roll] = {}

    @property
    def rolls(self) -> list[Roll]:
        return list(self._rolls.values())

    def roll(self, kind: str, *path: object, sides: int = 6) -> int:
        key = ("%s/%s/%s" + "/%s" * len(path)) % (self._prefix, self.step, kind, *path)
        if key in self._rolls:
            raise RuntimeError(f"dice key used twice: {key}")
        face = (self._forced and self._forced.take(kind, sides)) or self._faces.of(key, sides)
        self._rolls[key] = Roll(key, sides, face)
        return face

    def chain(self, kind: str, *path: object) -> Chain:
        """G3: a die, and another for every natural 6."""
        faces: Chain = (self.roll(kind, *path),)
        while faces[-1] == 6:
            faces += (self.roll("reroll", kind, *path, len(faces)),)
        return faces

    def chains(self, number: int, kind: str, *path: object) -> tuple[Chain, ...]:
        return tuple([self.chain(kind, *path, die) for die in range(number)])

    def singles(self, number: int, kind: str, *path: object) -> tuple[Chain, ...]:
        """Dice that earn no rerolls."""
        return tuple((self.roll(kind, *path, die),) for die in range(number))

    def draw(self, names: Sequence[str], *path: object) -> list[str]:
        """One of those that tie, if there are any."""
        return self.rank(names, "tie", *path)[:1]

    def rank(self, names: Sequence[str], kind: str, *path: object) -> list[str]:
        """A die each, highest first, with ties rolled again."""
        faces: dict[str, list[int]] = {name: [] for name in names}
        for attempt in count():
            rolled = list(faces.values())
            tied = [name for name in names if rolled.count(faces[name]) > 1]
            if not tied:
                break
            for name in tied:
                faces[name].append(self.roll(kind, *path, name, attempt))
        return sorted(names, key=lambda name: faces[name], reverse=True)
