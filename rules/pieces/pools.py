"""B2: how a bioship has shared out its power for a turn."""

import msgspec

POOL_NAMES = ("move", "attack", "defence", "repair")


class Pools(msgspec.Struct, frozen=True, omit_defaults=True):
    move: int = 0
    attack: int = 0
    defence: int = 0
    repair: int = 0

    @property
    def total(self) -> int:
        return self.move + self.attack + self.defence + self.repair

    def __str__(self) -> str:
        return " ".join(f"{name} {getattr(self, name)}" for name in POOL_NAMES if getattr(self, name)) or "move 0"
