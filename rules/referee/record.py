"""The record of a battle: enough to check every die and to replay it. It holds nothing about the players."""

import hashlib
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.basics.dice import Roll
from rules.basics.errors import InputError, RecordFault, demand
from rules.basics.geometry import Point
from rules.basics.rule_choice import RuleChoice
from rules.basics.windows import Occasion, read_occasion
from rules.orders.listing import Order
from rules.pieces.setup import Setup
from rules.referee import fog
from rules.referee.state import Event, State
from rules.views.facts import Luck
from rules.views.listing import Fact

RECORD_FORMAT = 2


class Resolution(msgspec.Struct, frozen=True, omit_defaults=True):
    moment: str
    """The text of its `occasion`."""
    rules: int
    orders: dict[str, list[Order]]
    dice: list[Roll]
    events: list[Event]
    digest: str = ""
    """Of the state that it left. Those resolved under format 1 have none that can still be checked."""

    @property
    def occasion(self) -> Occasion:
        return read_occasion(self.moment)

    def facts(self, viewer: str) -> list[Fact]:
        return fog.witnessed(self.events, viewer)


class Record(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    format: int
    rule_set: RuleChoice | None = None
    """For a reader of the file. The set-up decides, so this is outside the commitment, and a record may lack it."""
    commitment: str
    seed: str
    setup: msgspec.Raw
    resolutions: list[Resolution]

    @property
    def played_under(self) -> RuleChoice:
        return unseal(self.setup).field.rule_choice


def digest(state: State) -> str:
    """Of a summary that is part of the record format, so that `State` can be laid out in any way."""
    ships = [
        [key, ship.status, _thousandths(ship.at), ship.heading, ship.velocity, ship.hull, ship.armour, len(ship.crew),
         sorted(ship.down), sorted(ship.stores.shots.items()), ship.cloak.turns]
        for key, ship in sorted(state.ships.items())
    ]  # fmt: skip
    groups = [[key, _thousandths(group.at), group.fighters, group.cef] for key, group in sorted(state.groups.items())]
    ordnance = [[key, _thousandths(marker.at)] for key, marker in sorted(state.ordnance.items())]
    return hashlib.sha256(msgspec.json.encode([str(state.moment), ships, groups, ordnance])).hexdigest()


def _thousandths(at: Point) -> list[int]:
    return [round(1000 * value) for value in at]


def seal(setup: Setup) -> msgspec.Raw:
    """The set-up as text, which is kept and never encoded again: fields that are added later cannot alter it."""
    return msgspec.Raw(msgspec.json.encode(setup))


def unseal(sealed: msgspec.Raw) -> Setup:
    return msgspec.json.decode(sealed, type=Setup)


def commitment(seed: bytes, sealed: msgspec.Raw) -> str:
    """SHA-256 of the seed and then the set-up, as compact JSON with sorted keys."""
    written = _with_typed_numbers(msgspec.json.decode(sealed), unseal(sealed))
    return hashlib.sha256(seed + msgspec.json.encode(written, order="sorted")).hexdigest()


def _with_typed_numbers(written: Any, read: Any) -> Any:
    """Just the fields that were written. A length is always 12.0, since JSON tools may save it as 12."""
    if isinstance(written, dict):
        fields = msgspec.structs.asdict(read) if isinstance(read, msgspec.Struct) else read
        return {key: _with_typed_numbers(value, fields.get(key, value)) for key, value in written.items()}
    if isinstance(written, list):
        return list(map(_with_typed_numbers, written, read))
    return float(written) if isinstance(read, float) else written


def make_record(seed: bytes, sealed: msgspec.Raw, resolutions: list[Resolution]) -> Record:
    return Record(
        format=RECORD_FORMAT,
        rule_set=unseal(sealed).field.rule_choice,
        commitment=commitment(seed, sealed),
        seed=seed.hex(),
        setup=sealed,
        resolutions=resolutions,
    )


class _Header(msgspec.Struct):
    format: int = 0
    dice: Any = None


def read_record(text: str) -> Record:
    try:
        header = msgspec.json.decode(text, type=_Header)
        demand(header.format <= RECORD_FORMAT, RecordFault.NEWER_FORMAT, format=header.format)
        demand(header.dice is None, RecordFault.FORCED_DICE)
        record = msgspec.json.decode(text, type=Record)
        unseal(record.setup)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(RecordFault.UNREADABLE(cause=str(error))) from None
    if record.format == 1:
        return replace(record, resolutions=[replace(one, digest="") for one in record.resolutions])
    return record


def luck(history: Sequence[Resolution], side: str) -> tuple[float, int]:
    """The damage that the side's dice should have scored on average, and what they did."""
    facts = [e.fact for done in history for e in done.events if isinstance(e.fact, Luck) and e.fact.side == side]
    return sum(fact.expected for fact in facts), sum(fact.scored for fact in facts)
