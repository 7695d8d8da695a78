from collections.abc import Callable, Iterator

import msgspec

from rules.basics.dice import Faces
from rules.basics.errors import InputError, RecordFault, demand
from rules.basics.reasons import Reason
from rules.basics.windows import Concession, Stoppage
from rules.battle import Battle, Step
from rules.files.reasons import FaultAt
from rules.orders.sheet import reopen
from rules.pieces.battlefield import Result
from rules.referee.record import Record, Resolution, commitment, unseal
from rules.referee.state import State
from rules.referee.turn import RULES_VERSION
from rules.views.facts import Ended

UNPLAYABLE = (InputError, LookupError, ValueError, AssertionError, ArithmeticError)
"""A tampered record can name anything at all."""


class Verdict(msgspec.Struct):
    faults: list[Reason] = []
    dice: int = 0
    replayed: int = 0
    skipped: list[str] = []
    """From the first resolution that older rules played differently, only the dice can be checked."""
    result: Result | None = None


def verify(record: Record, keep: Callable[[State], None] = lambda _: None) -> Verdict:
    """`keep` is given the state after each resolution that plays again as it was recorded."""
    verdict = Verdict(dice=sum(len(resolution.dice) for resolution in record.resolutions))
    try:
        seed = bytes.fromhex(record.seed)
    except ValueError:
        return Verdict([RecordFault.BAD_SEED()])
    if commitment(seed, record.setup) != record.commitment:
        verdict.faults.append(RecordFault.COMMITMENT())
    if record.rule_set and record.rule_set is not record.played_under:
        verdict.faults.append(RecordFault.MISNAMED_RULES(named=record.rule_set.value, played=record.played_under.value))
    verdict.faults += _dice_faults(record, seed)
    if not verdict.faults:
        _replay(record, seed, verdict, keep)
    ends = [e.fact for one in record.resolutions[-1:] for e in one.events if isinstance(e.fact, Ended)]
    verdict.result = ends[0].result if ends else None
    if not ends:
        verdict.faults.append(RecordFault.UNFINISHED())
    return verdict


def _dice_faults(record: Record, seed: bytes) -> Iterator[Reason]:
    used = set()
    versions = [resolution.rules for resolution in record.resolutions]
    if versions != sorted(versions):
        yield RecordFault.RULES_GO_BACK()
    faces = Faces(seed)
    for resolution in record.resolutions:
        demand(resolution.rules <= RULES_VERSION, RecordFault.NEWER_RULES, version=resolution.rules)
        if resolution.rules < 1:
            yield RecordFault.NO_SUCH_RULES(moment=resolution.moment, version=resolution.rules)
        for roll in resolution.dice:
            if roll.key in used or not roll.key.startswith(f"{resolution.moment}/"):
                yield RecordFault.DIE_OUT_OF_PLACE(moment=resolution.moment, key=roll.key)
            elif not 0 < roll.sides < 2**32 or faces.of(roll.key, roll.sides) != roll.face:
                yield RecordFault.WRONG_FACE(moment=resolution.moment, face=roll.face, key=roll.key)
            used.add(roll.key)


def _replay(record: Record, seed: bytes, verdict: Verdict, keep: Callable[[State], None]) -> None:
    battle = None
    for place, stored in enumerate(record.resolutions):
        try:
            battle, step = (battle, _repeat(battle, stored)) if battle else Battle.begin(unseal(record.setup), seed)
            fault = _difference(step.resolution, stored)
        except UNPLAYABLE as error:
            cause = error.reason if isinstance(error, InputError) else str(error)
            fault = RecordFault.UNPLAYABLE(moment=stored.moment, cause=cause)
        if fault and stored.rules < RULES_VERSION:
            verdict.skipped = [later.moment for later in record.resolutions[place:]]
            return
        if fault:
            verdict.faults.append(fault)
            return
        assert battle
        keep(battle.state)
        verdict.replayed += 1


def _difference(played: Resolution, stored: Resolution) -> Reason | None:
    again = msgspec.json.decode(msgspec.json.encode(played), type=Resolution)
    parts = [part for part in ("moment", "orders", "dice", "events") if getattr(again, part) != getattr(stored, part)]
    if stored.digest and stored.digest != again.digest:
        parts.append("digest")
    return RecordFault.DIFFERS(moment=stored.moment, parts=parts) if parts else None


def _repeat(battle: Battle, stored: Resolution) -> Step:
    match stored.occasion:
        case Concession(side):
            return battle.concede(side)
        case Stoppage(cause):
            return battle.stop(cause)
    for side, orders in stored.orders.items():
        battle.sheets[side] = {battle.state.window: orders}
        if refused := reopen(battle.view(side), battle.sheets[side]).refused:
            raise InputError(FaultAt.AT(place=refused[0].text, cause=refused[0].reason))
    return battle.resolve()
