"""The record of a battle: enough to check every die and to replay it. It holds nothing about the players."""

import hashlib
from typing import Any

import msgspec

from rules.basics.dice import Roll
from rules.basics.errors import InputError
from rules.orders.model import Order
from rules.pieces.setup import Setup
from rules.referee.state import Event

RECORD_FORMAT = 1


class Resolution(msgspec.Struct, frozen=True, omit_defaults=True):
    moment: str
    """`setup`, a window such as `3.fire1`, `concede.red`, or `stop.agreed`."""
    rules: int
    orders: dict[str, list[Order]]
    dice: list[Roll]
    events: list[Event]
    digest: str


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    commitment: str
    seed: str
    setup: Setup
    resolutions: list[Resolution]


def commitment(seed: bytes, setup: Setup) -> str:
    """SHA-256 of the seed and then the set-up, as compact JSON with sorted keys."""
    # Read back first, so that a 12 written for 12.0 hashes as it will in the record.
    as_read = msgspec.json.decode(msgspec.json.encode(setup), type=Setup)
    return hashlib.sha256(seed + msgspec.json.encode(as_read, order="sorted")).hexdigest()


def make_record(seed: bytes, setup: Setup, resolutions: list[Resolution]) -> Record:
    return Record(RECORD_FORMAT, commitment(seed, setup), seed.hex(), setup, resolutions)


def read_record(text: str) -> Record:
    try:
        raw = msgspec.json.decode(text, type=dict[str, Any])
        if isinstance(raw.get("format"), int) and raw["format"] > RECORD_FORMAT:
            raise InputError(f"this record has format {raw['format']}, from a newer Halfturn; upgrade to read it")
        if "dice" in raw:
            raise InputError("a battle with forced dice cannot be verified")
        return msgspec.convert(raw, Record)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"not a Halfturn record: {error}") from None
