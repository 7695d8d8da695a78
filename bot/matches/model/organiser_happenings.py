"""What an organiser can do to a battle, and the answer that an invitation can get."""

from typing import Literal

import msgspec


class Invited(msgspec.Struct, frozen=True):
    guest: int
    side: str


class SeatFreed(msgspec.Struct, frozen=True):
    guest: int
    side: str
    declined: bool
    """Otherwise the organiser took the invitation back."""


class ClockRuled(msgspec.Struct, frozen=True):
    ruling: Literal["extend", "pause", "resume"]


class Announced(msgspec.Struct, frozen=True):
    text: str


class SteppedDown(msgspec.Struct, frozen=True):
    user: int


OrganiserHappening = Invited | SeatFreed | ClockRuled | Announced | SteppedDown
