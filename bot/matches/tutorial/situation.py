"""What has just happened to a learner, so that a step is shown only where it is true."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from bot.display.panel.helm_buttons import turn_label
from bot.display.text.words import chance, marked
from bot.matches.tutorial.syllabus import Cue, Step, Syllabus
from rules.advice.forecast import forecast
from rules.advice.picking import message_for
from rules.basics.windows import MOVING
from rules.mechanics.movement import helm
from rules.mechanics.sensors import size_class
from rules.orders.families.moves import Move
from rules.orders.listing import Order
from rules.orders.order import of_type, spell
from rules.orders.picks import Pick
from rules.orders.sheet import Sheet, write
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import View

F = TypeVar("F")


@dataclass
class Situation:
    view: View
    facts: Sequence[Fact]
    orders: Sequence[Order]
    """The learner's, which led to those facts."""
    obeyed: bool
    """Whether they were what the last step asked for."""

    def steps_due(self, syllabus: Syllabus, last_due: Collection[str], taught: Collection[str]) -> list[Step]:
        """Those that tell, and then one that asks."""
        fresh = [step for step in syllabus.steps if step.again or step.name not in taught]
        in_turn = [step for step in fresh if step.turn in (None, self.view.turn)]
        due = [step for step in in_turn if (not step.after or step.after in last_due) and self._is_true(step)]
        asking = [step for step in due if step.taps is not None and not self.view.result]
        return [step for step in due if step.taps is None] + asking[:1]

    def filled(self, text: str) -> str:
        return text.format(it=self)

    def orders_for(self, step: Step) -> list[Order]:
        return [line.order for line in write(self.view, {}, self.filled(step.order)).accepted] if step.order else []

    def _is_true(self, step: Step) -> bool:
        if not all(self._cues[cue] for cue in step.when) or any(self._cues[cue] for cue in step.unless):
            return False
        return not step.order or bool(self.orders_for(step))

    @cached_property
    def _cues(self) -> dict[Cue, object]:
        view, ship = self.view, self._ship
        window = None if view.result else view.window
        checks = self._told(f.DriveChecked)
        return {
            "sensors": view.field.has_sensors,
            "deploy": window == "deploy",
            "plot": window == "plot",
            "adjust": window == "adjust",
            "moving": window in MOVING,
            "over": view.result,
            "won": view.result and view.result.winner == view.viewer,
            "several ships": len(view.fleet) > 1,
            "has groups": view.groups,
            "unknown contact": any(contact.kind == "signature" for contact in view.contacts.values()),
            "cloak": view.last_known,
            "enemy left": view.live_contacts,
            "found decoy": self._decoys_found,
            "found ship": self._found,
            "own decoy": any(one.decoy for one in view.fleet),
            "has a shot": self._damage_with({}),
            "should turn": self._best_turn,
            "can steer": ship.thrust,
            "steered": any(move.manoeuvre != STEADY for move in of_type(self.orders, Move)),
            "changed": any(check.die < check.fails_on for check in checks),
            "change failed": any(check.die >= check.fails_on for check in checks),
            "fired": self._shots,
            "did damage": any(shot.damage for shot in self._shots),
            "was hit": any(hit.ship == ship.id for hit in self._told(f.Damaged)),
            "lost a row": self._lost_a_row,
            "groups out": any(group.flying for group in view.groups.values()),
            "salvo arrived": self._told(f.SalvoLock),
            "salvo struck": any(attack.weapon == "salvo" and attack.damage for attack in self._told(f.Attack)),
            "obeyed": self.obeyed,
        }

    def _told(self, kind: type[F]) -> list[F]:
        return [fact for fact in self.facts if isinstance(fact, kind)]

    @property
    def _ship(self) -> Ship:
        return next(ship for ship in self.view.ships.values() if not ship.decoy)

    @property
    def _lost_a_row(self) -> bool:
        """No threshold is rolled for the fire that ends a battle."""
        ship = self._ship
        harm = sum(hit.hull for hit in self._told(f.Damaged) if hit.ship == ship.id)
        return ship.rows_lost > replace(ship, damage=ship.damage - harm).rows_lost

    @property
    def _shots(self) -> list[f.Attack]:
        return [attack for attack in self._told(f.Attack) if attack.source == self._ship.id and attack.dice]

    @property
    def _found(self) -> list[f.Identified]:
        return [found for found in self._told(f.Identified) if not found.decoy and found.ship in self.view.contacts]

    @property
    def _decoys_found(self) -> list[f.Identified]:
        return [found for found in self._told(f.Identified) if found.decoy]

    def _damage_with(self, sheet: Sheet) -> float:
        """What the ship can expect to do to a known ship, when it next fires."""
        if self.view.result or self.view.window not in MOVING:
            return 0
        own = [blow for blow in forecast(self.view, sheet).blows if blow.source == self._ship.id]
        return sum(blow.average for blow in own if blow.target in self.view.names)

    @cached_property
    def _best_turn(self) -> int:
        """The turn that gives a shot to a ship that has none, and of equals the sharpest; otherwise 0."""
        view, ship = self.view, self._ship
        if view.field.is_vector or view.result or view.window not in MOVING or view.own_fleet != [ship]:
            return 0
        if self._damage_with({}):
            return 0
        legal = helm.legal_manoeuvres(view.movement, ship, view.window)
        turns = [one for one in legal if one.turn and one == replace(STEADY, turn=one.turn)]
        damage = {one.turn: self._damage_with({view.window: [Move(ship.id, one)]}) for one in turns}
        return max(filter(damage.get, damage), key=lambda turn: (damage[turn], abs(turn)), default=0)

    # The rest are what a step's text may name, as in `{it.ship}`.

    @property
    def ship(self) -> str:
        return marked(self.view, self._ship.id)

    @property
    def speed(self) -> int:
        return self._ship.velocity

    @property
    def enemy_id(self) -> str:
        return next((contact.id for contact in self.view.live_contacts), "")

    @property
    def found(self) -> str:
        contact = self.view.contacts[self._found[0].ship]
        assert contact.known
        return f"{marked(self.view, contact.id)}, a {size_class(contact.known.design.mass)}"

    @property
    def found_tag(self) -> str:
        return self._found[0].ship

    @property
    def decoy_tag(self) -> str:
        return self._decoys_found[0].ship

    @property
    def own_decoy_tag(self) -> str:
        return next(one.id for one in self.view.fleet if one.decoy)

    @property
    def turn_order(self) -> str:
        return spell(Move(self._ship.id, Manoeuvre(self._best_turn)))

    @property
    def push_order(self) -> str:
        return message_for(self.view, {}, Pick(f"{self._ship.id} 12", part="towards"))

    @property
    def way(self) -> str:
        return "right" if self._best_turn > 0 else "left"

    @property
    def turn(self) -> str:
        return turn_label(self._best_turn)

    @property
    def risk(self) -> str:
        return chance(helm.drive_risk(self._ship))
