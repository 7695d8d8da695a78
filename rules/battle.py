"""A battle in progress: the true state, each side's sheet, and the seed."""

import hmac
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from rules.advice.running_on import Run, worthwhile_run
from rules.advice.safety import rescues
from rules.basics.dice import Dice, ForcedDice
from rules.basics.errors import PlayFault, demand
from rules.basics.windows import Cause, Concession, Moment, Opening, Pace, Stoppage
from rules.orders import sheet as sheets
from rules.orders.listing import Order
from rules.orders.order import spell
from rules.orders.sheet import Echo, Refusal, Sheet
from rules.pieces.setup import Setup
from rules.referee import fog, turn
from rules.referee.context import Referee
from rules.referee.record import Resolution, digest
from rules.referee.state import State
from rules.referee.steps.scoring import known_scores, places, running_scores, spoils
from rules.referee.steps.set_up import set_up_fleets
from rules.views.awaited_sides import awaited
from rules.views.fact import with_launches
from rules.views.facts import Retracked
from rules.views.listing import Fact
from rules.views.scores import KnownScore, Spoil
from rules.views.tracks import new_ids, renamed
from rules.views.view import PUBLIC, View


class Step(NamedTuple):
    """What closing a window did."""

    resolution: Resolution
    refused: dict[str, list[Refusal]]
    """For each side, its early orders that failed their check as the next window opened."""
    before: State

    def facts(self, viewer: str = PUBLIC) -> list[Fact]:
        return self.resolution.facts(viewer)


class Battle(msgspec.Struct):
    seed: bytes
    state: State
    sheets: dict[str, Sheet] = {}
    paces: dict[str, Pace] = {}
    """A side that is not listed plays at `full`."""

    @classmethod
    def begin(cls, setup: Setup, seed: bytes, forced: ForcedDice | None = None) -> tuple["Battle", Step]:
        battle = cls(seed, State(field=setup.field))
        ref = Referee(battle.state, Dice(seed, Opening(), forced))
        set_up_fleets(ref, setup)
        return battle, battle._step(ref, {})

    def view(self, viewer: str = PUBLIC, commanded: tuple[str, ...] | None = None) -> View:
        scores = running_scores(self.state, viewer) if viewer in self.state.sides else {}
        pace = self.paces.get(viewer, "full")
        seen = fog.view(self.state, viewer)
        return replace(seen, pace=pace, commanded=commanded, scores=scores, origins=dict(self.state.origins))

    def known_scores(self, viewer: str = PUBLIC, maybe_secrets: bool = True) -> dict[str, KnownScore]:
        return known_scores(self.state, viewer, maybe_secrets)

    def spoils(self, side: str) -> list[Spoil]:
        return spoils(self.state, side)

    def turns_unopposed(self, side: str) -> int:
        return self.state.turns_unopposed.get(side, 0)

    def places(self) -> dict[str, int]:
        return places(self.state)

    def awaited(self) -> list[str]:
        """The sides that the open window waits for."""
        return awaited(self.view(), self.paces)

    def run_for(self, side: str) -> Run | None:
        """The run that the side could begin now. None where it would skip nothing."""
        return worthwhile_run(self.view(), side, self.paces.get(side, "full"))

    def secret(self, side: str) -> bytes:
        """For the side's computer captain, so that nobody can work out its moves. It tells nothing of the seed."""
        return hmac.digest(self.seed, f"captain/{side}".encode(), "sha256")

    def sheet(self, side: str) -> Sheet:
        return self.sheets.get(side, {})

    def write(
        self,
        side: str,
        message: str,
        *,
        whole: bool = False,
        bound: bool = False,
        commanded: tuple[str, ...] | None = None,
    ) -> Echo:
        """Adds orders to the side's sheet or, with `whole`, replaces it."""
        self._require_in_play(side)
        view, sheet = self.view(side, commanded), self.sheet(side)
        echo = sheets.rewrite(view, sheet, message) if whole else sheets.write(view, sheet, message, bound)
        self.sheets[side] = echo.sheet
        return echo

    def rescue(self, side: str, commanded: tuple[str, ...] | None = None) -> list[Order]:
        """Writes the moves that keep ships which have none clear of the table's edge and asteroids, and gives them."""
        view = self.view(side, commanded)
        fixes = (spell(fix) for fix in rescues(view, self.sheet(side).get(view.window, [])) if view.commands(fix.unit))
        return [line.order for line in self.write(side, "\n".join(fixes), commanded=commanded).accepted]

    def write_unadvised(self, side: str, message: str) -> Echo:
        """For a writer who will not read what a refusal offers, which takes time to find."""
        self._require_in_play(side)
        echo, _ = sheets.attempt(self.view(side), self.sheet(side), message)
        self.sheets[side] = echo.sheet
        return echo

    def resolve(self, forced: ForcedDice | None = None) -> Step:
        self._require_in_play()
        state = self.state
        acting = [state.deploying] if state.deploying else state.fighting
        written = {side: self.sheet(side).pop(state.window, []) for side in acting}
        orders = {side: orders for side, orders in written.items() if orders}
        ref = Referee(state.copy(), Dice(self.seed, state.moment, forced), orders)
        turn.resolve(ref)
        return self._step(ref, orders)

    def concede(self, side: str) -> Step:
        self._require_in_play(side)
        self.sheets.pop(side, None)
        ref = Referee(self.state.copy(), Dice(self.seed, Concession(side)))
        turn.concede(ref, side)
        return self._step(ref, {})

    def stop(self, cause: Cause) -> Step:
        self._require_in_play()
        ref = Referee(self.state.copy(), Dice(self.seed, Stoppage(cause)))
        turn.stop(ref, cause)
        return self._step(ref, {})

    def _require_in_play(self, side: str | None = None) -> None:
        demand(not self.state.result, PlayFault.OVER)
        demand(side is None or side in self.state.fighting, PlayFault.SIDE_OUT, side=side)

    def _step(self, ref: Referee, orders: dict[str, list[Order]]) -> Step:
        """Takes on the state that the referee has left."""
        before, self.state, events, dice = self.state, ref.state, ref.events, ref.dice
        self.state.origins = with_launches(self.state.origins, fog.witnessed(events, PUBLIC))
        for event in events:
            if isinstance(event.fact, Retracked):
                # Early orders go on meaning the ship.
                ids = new_ids(event.fact)
                for side in self.sheets.keys() & event.audience:
                    self.sheets[side] = {window: renamed(early, ids) for window, early in self.sheets[side].items()}
        refused = {}
        for side in [] if self.state.result else self.state.fighting:
            if self.state.window == "plot" and "deploy" in self.sheet(side):
                # Standing orders written after the side's own deployment had closed.
                self.sheets[side] = {"plot": self.sheets[side]["deploy"]}
            if self.sheet(side).get(self.state.window):
                echo = sheets.reopen(self.view(side), self.sheet(side), early=isinstance(dice.occasion, Moment))
                self.sheets[side], refused[side] = echo.sheet, echo.refused
        resolution = Resolution(str(dice.occasion), turn.RULES_VERSION, orders, dice.rolls, events, digest(self.state))
        return Step(resolution, refused, before)
