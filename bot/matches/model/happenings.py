"""What an action can say has happened. `bot.matches.messages` puts each into words."""

import secrets
from typing import Literal, NamedTuple

import msgspec

from bot.display.taps import PagePath
from bot.matches.model.meeting import Proposal, Seat
from rules.advice.safety import Hazard
from rules.basics.reasons import Reason
from rules.designs.design import Design
from rules.orders.sheet import Echo

Enquiry = Literal["status", "picture", "briefing"]
HoldReason = Literal["window closed", "out of order", "sheet changed"]


class Incoming(NamedTuple):
    """A DM."""

    id: int
    user: int
    text: str
    written_at: float
    reply_to: int | None = None


class HeldOrders(NamedTuple):
    """Orders that count only once their writer confirms them."""

    token: str
    user: int
    text: str

    @classmethod
    def of(cls, user: int, text: str) -> "HeldOrders":
        return cls(secrets.token_hex(6), user, text.replace("\0", ""))


class LobbyOpened(msgspec.Struct, frozen=True):
    purpose: Literal["battle", "tutorial", "rematch"]
    asked_in: int | None = None
    """The channel in which it was asked for."""


class LobbyChanged(msgspec.Struct, frozen=True):
    pass


class LobbyClosed(msgspec.Struct, frozen=True):
    reason: Literal["idle", "cancelled", "manager", "empty"]


class ComputerSeated(msgspec.Struct, frozen=True):
    side: str


class FleetChosen(msgspec.Struct, frozen=True):
    designs: list[Design]


class BattleBegun(msgspec.Struct, frozen=True):
    by_organiser: bool
    commitment: str


class Paired(msgspec.Struct, frozen=True):
    """By a league."""


LobbyHappening = Paired | LobbyOpened | LobbyChanged | LobbyClosed | ComputerSeated | FleetChosen | BattleBegun


class Seated(msgspec.Struct, frozen=True):
    seat: Seat
    how: Literal["joined", "admitted", "inherited"]
    in_mid_battle: bool


class AskedToJoin(msgspec.Struct, frozen=True):
    user: int
    lead: Seat
    again: bool


class Declined(msgspec.Struct, frozen=True):
    user: int
    side: str


class Left(msgspec.Struct, frozen=True):
    seat: Seat


class SeatOffered(msgspec.Struct, frozen=True):
    seat: Seat
    heir: int


class HandedToComputer(msgspec.Struct, frozen=True):
    side: str


class WentMissing(msgspec.Struct, frozen=True):
    seat: Seat
    team_carries_on: bool


class Abandoned(msgspec.Struct, frozen=True):
    seat: Seat
    team_carries_on: bool


class Returned(msgspec.Struct, frozen=True):
    seat: Seat


class DmsClosed(msgspec.Struct, frozen=True):
    user: int


class ThreadLost(msgspec.Struct, frozen=True):
    pass


SeatHappening = (
    Seated | AskedToJoin | Declined | Left | SeatOffered | HandedToComputer | WentMissing | Abandoned | Returned
    | DmsClosed | ThreadLost
)  # fmt: skip


class Proposed(msgspec.Struct, frozen=True):
    side: str
    proposal: Proposal
    holding_out: list[str]
    first: bool


class Extended(msgspec.Struct, frozen=True):
    by: str | None
    """None where it was agreed."""


class Paused(msgspec.Struct, frozen=True):
    by: str | None


class Resumed(msgspec.Struct, frozen=True):
    on_request: bool


class Stopped(msgspec.Struct, frozen=True):
    manager: int | None = None
    """Who closed it, where it was not agreed."""


class Conceded(msgspec.Struct, frozen=True):
    pass


class Reminded(msgspec.Struct, frozen=True):
    seats: list[Seat]


class Faulted(msgspec.Struct, frozen=True):
    pass


class Forfeited(msgspec.Struct, frozen=True):
    sides: list[str]
    reason: Literal["left", "absent"]


VoteHappening = Forfeited | Proposed | Extended | Paused | Resumed | Stopped | Conceded | Reminded | Faulted


class LossWarning(msgspec.Struct, frozen=True):
    """Why a player has been left not ready."""

    hazards: list[Hazard]
    parting: list[str]
    """The ships whose orders give them up, or risk them in leaving."""
    whole_turn: bool
    """They had asked to pass the rest of the turn."""


class OrdersRead(msgspec.Struct, frozen=True):
    seat: Seat
    echo: Echo
    changed: bool
    held_back: bool
    """A refusal has left the player not ready."""
    held: HeldOrders | None = None
    """The message with its near misses corrected or, with a warning, the ships' ways out."""
    undone: bool = False
    in_thread: bool = False
    """It was a tap there, by someone who may not read their DMs."""
    warning: LossWarning | None = None


class HandedOver(msgspec.Struct, frozen=True):
    seat: Seat
    heir: int
    ships: tuple[str, ...]


class Signalled(msgspec.Struct, frozen=True):
    seat: Seat
    text: str


class Enquired(msgspec.Struct, frozen=True):
    seat: Seat
    about: Enquiry


class Tapped(msgspec.Struct, frozen=True):
    seat: Seat
    echo: Echo | None
    """None where the panel was of an earlier window."""
    page: PagePath
    warning: LossWarning | None = None


class SheetChanged(msgspec.Struct, frozen=True):
    seat: Seat
    echo: Echo


class OrdersHeld(msgspec.Struct, frozen=True):
    seat: Seat
    held: HeldOrders
    why: HoldReason


class Suggested(msgspec.Struct, frozen=True):
    seat: Seat
    held: HeldOrders | None
    reason: Reason


class ButtonWasStale(msgspec.Struct, frozen=True):
    seat: Seat


OrderHappening = (
    OrdersRead | HandedOver | Signalled | Enquired | Tapped | SheetChanged | OrdersHeld | Suggested | ButtonWasStale
)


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

Happening = LobbyHappening | SeatHappening | VoteHappening | OrderHappening | OrganiserHappening
