"""Checks a finished battle's record."""

from dataclasses import dataclass, field

import msgspec

from rules.basics.dice import Faces
from rules.basics.errors import InputError
from rules.basics.moments import Concession, Stoppage
from rules.battle import Battle, Step
from rules.orders.sheet import reopen
from rules.pieces.battlefield import Result
from rules.referee.record import Record, Resolution, commitment, unseal
from rules.referee.turn import RULES_VERSION
from rules.views.facts import Ended


@dataclass
class Verdict:
    faults: list[str] = field(default_factory=list)
    dice: int = 0
    replayed: int = 0
    skipped: list[str] = field(default_factory=list)
    """From the first resolution that older rules played differently, only the dice can be checked."""
    result: Result | None = None


def verify(record: Record) -> Verdict:
    verdict = Verdict()
    try:
        seed = bytes.fromhex(record.seed)
    except ValueError:
        return Verdict(["the seed is not hexadecimal"])
    if commitment(seed, record.setup) != record.commitment:
        verdict.faults.append("the seed and set-up do not match the commitment")
    _check_dice(record, seed, verdict)
    if not verdict.faults:
        _replay(record, seed, verdict)
    ends = [e.fact for one in record.resolutions[-1:] for e in one.events if isinstance(e.fact, Ended)]
    verdict.result = ends[0].result if ends else None
    if not ends:
        verdict.faults.append("the record stops before the end of the battle")
    return verdict


def _check_dice(record: Record, seed: bytes, verdict: Verdict) -> None:
    used = set()
    if (versions := [resolution.rules for resolution in record.resolutions]) != sorted(versions):
        verdict.faults.append("it goes back to older rules part of the way through")
    faces = Faces(seed)
    for resolution in record.resolutions:
        if resolution.rules > RULES_VERSION:
            raise InputError(
                f"this battle was played under newer rules (version {resolution.rules}); upgrade to check it"
            )
        if resolution.rules < 1:
            verdict.faults.append(f"{resolution.moment}: there never was a rules version {resolution.rules}")
        for roll in resolution.dice:
            verdict.dice += 1
            if roll.key in used or not roll.key.startswith(f"{resolution.moment}/"):
                verdict.faults.append(f"{resolution.moment}: the die {roll.key} is out of place")
            elif not 0 < roll.sides < 2**32 or faces.of(roll.key, roll.sides) != roll.face:
                verdict.faults.append(f"{resolution.moment}: the seed does not give {roll.face} for {roll.key}")
            used.add(roll.key)


def _replay(record: Record, seed: bytes, verdict: Verdict) -> None:
    battle = None
    for place, stored in enumerate(record.resolutions):
        try:
            battle, step = (battle, _repeat(battle, stored)) if battle else Battle.begin(unseal(record.setup), seed)
            fault = _difference(step.resolution, stored)
        # A tampered record can name anything at all.
        except (InputError, LookupError, ValueError, AssertionError, ArithmeticError) as error:
            fault = f"cannot be played as recorded ({error})"
        if fault and stored.rules < RULES_VERSION:
            verdict.skipped = [later.moment for later in record.resolutions[place:]]
            return
        if fault:
            verdict.faults.append(f"{stored.moment}: {fault}")
            return
        verdict.replayed += 1


def _difference(played: Resolution, stored: Resolution) -> str | None:
    again = msgspec.json.decode(msgspec.json.encode(played), type=Resolution)
    parts = [part for part in ("moment", "orders", "dice", "events") if getattr(again, part) != getattr(stored, part)]
    if stored.digest and stored.digest != again.digest:
        parts.append("digest")
    return f"played again, it differs in its {' and '.join(parts)}" if parts else None


def _repeat(battle: Battle, stored: Resolution) -> Step:
    match stored.occasion:
        case Concession(side):
            return battle.concede(side)
        case Stoppage(cause):
            return battle.stop(cause)
    for side, orders in stored.orders.items():
        battle.sheets[side] = {battle.state.window: orders}
        if refused := reopen(battle.view(side), battle.sheets[side]).refused:
            raise InputError(f"{refused[0].text}: {refused[0].reason}")
    return battle.resolve()
