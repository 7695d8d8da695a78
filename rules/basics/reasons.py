"""Why something is refused, doubted or remarked on, as a value. Display makes the sentence."""

from enum import Enum

import msgspec


class Why(Enum):
    """A kind of reason. Each area declares its own, and calls a member with the details to make a `Reason`."""

    def __call__(self, /, **details: object) -> "Reason":
        frozen = {name: tuple(value) if isinstance(value, list) else value for name, value in details.items()}
        return Reason(self, tuple(sorted(frozen.items())))


class Reason(msgspec.Struct, frozen=True):
    kind: Why
    details: tuple[tuple[str, object], ...] = ()
    """Ids, numbers, names, what somebody typed, other reasons, and tuples of these. Never our own prose."""

    def __getitem__(self, name: str) -> object:
        return dict(self.details)[name]
