"""A finished battle, played back from its record."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.basics.errors import InputError, RecordFault
from rules.battle import Battle
from rules.pieces.ship import Ship
from rules.referee.reconstruction import reconstruct
from rules.referee.record import Record, Resolution, unseal
from rules.referee.state import State
from rules.verify import UNPLAYABLE, verify
from rules.viewed_step import ViewedStep
from rules.views.bluffs import with_bluffs
from rules.views.facts import Destroyed, Ended, Frame
from rules.views.listing import Fact
from rules.views.stand_ins import stand_in
from rules.views.view import LIFTED


class Playback(NamedTuple):
    history: list[Resolution]
    battles: list[Battle]
    """As each resolution left it."""
    replayed: int
    """How many resolutions the referee played again. The rest are reconstructed."""

    @property
    def at_the_end(self) -> Battle:
        return self.battles[-1]

    def seen_by(self, viewer: str, *, alone: bool = False) -> Iterator[ViewedStep]:
        """`alone` is for a reader who is given nothing else.

        The result then has no scores, which count unseen ships, and the running ones allow for secret objectives
        whether or not there were any.
        """
        maybe_secrets = any(alone or objective.secret for objective in self.at_the_end.state.objectives)
        before = None
        for place, (done, battle) in enumerate(zip(self.history, self.battles, strict=True)):
            after = battle.view(viewer)
            facts: list[Fact] = [fact for fact in done.facts(viewer) if not isinstance(fact, Frame)]
            if after.result and alone:
                result = replace(after.result, scores={})
                after = replace(after, result=result)
                facts = [Ended(result) if isinstance(fact, Ended) else fact for fact in facts]
            orders = {side: written for side, written in done.orders.items() if viewer in (side, LIFTED)}
            scores = battle.known_scores(viewer, maybe_secrets)
            before = before or after
            facts = with_bluffs(facts, before)
            is_reconstructed, awarded = place >= self.replayed, battle.state.turns_unopposed
            yield ViewedStep(done.occasion, before, after, facts, orders, scores, is_reconstructed, awarded)
            before = after

    def ships_seen_by(self, viewer: str) -> list[Ship]:
        """A side's own as they ended, and a stand-in for each contact as it was last seen. For `LIFTED`, all."""
        last = self.at_the_end
        if viewer == LIFTED:
            return [ship for side in last.state.sides for ship in last.view(side).ships.values()]
        seen: dict[str, Ship] = {}
        for done, battle in zip(self.history, self.battles, strict=True):
            view = battle.view(viewer)
            for fact in done.facts(viewer):
                if isinstance(fact, Destroyed) and fact.ship in seen:
                    seen[fact.ship].status = "destroyed"
            gone = {side.name for side in view.sides if side.beaten}
            for ship in seen.values():
                if ship.side in gone and ship.status == "active":
                    ship.status = "departed"
            # A sweep finds only a place, and takes nothing from what was known.
            in_sight = {key: one for key, one in view.contacts.items() if one.kind != "cloaked" or key not in seen}
            seen |= {key: stand_in(view, contact) for key, contact in in_sight.items()}
        return [*last.view(viewer).ships.values(), *seen.values()]


def play_back(record: Record) -> Playback:
    """Raises `InputError` for a record that is unfinished or has been tampered with."""
    states: list[State] = []
    verdict = verify(record, states.append)
    if verdict.faults:
        raise InputError(RecordFault.NOT_VERIFIED(cause=verdict.faults[0]))
    seed = bytes.fromhex(record.seed)
    try:
        start = states[-1] if states else Battle.begin(unseal(record.setup), seed)[0].state
        for state in reconstruct(start, record.resolutions[verdict.replayed :]):
            states.append(state)
    except UNPLAYABLE as error:
        fault = RecordFault.UNPLAYABLE(moment=record.resolutions[len(states)].moment, cause=str(error))
        raise InputError(RecordFault.NOT_VERIFIED(cause=fault)) from None
    return Playback(record.resolutions, [Battle(seed, state) for state in states], verdict.replayed)
