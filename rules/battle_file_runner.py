"""Plays a battle file, and gives the outcome as `referee --json` prints it."""

from collections.abc import Callable, Iterator
from typing import Any

from rules.basics.dice import KINDS, ForcedDice
from rules.basics.errors import PlayFault, demand
from rules.basics.reasons import Reason
from rules.battle import Battle, Step
from rules.files.battle_file import DEPLOYMENT, BattleFile
from rules.orders.sheet import Refusal
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship
from rules.referee.hooks import procedures
from rules.views.view import PUBLIC, Contact


class BattleFileRunner:
    def __init__(self, file: BattleFile) -> None:
        self._file = file
        known = (*KINDS, *(kind for feature in procedures() for kind in feature.dice), "other")
        for kind in file.dice:
            demand(kind in known, PlayFault.NO_SUCH_DIE, kind=kind, known=known)
        self._forced = ForcedDice(file.dice)
        self.battle, self._opening = Battle.begin(file.setup, file.seed, self._forced)
        self.refused: list[tuple[str, str, Refusal]] = []
        """The window, the side and the refusal."""

    def steps(self) -> Iterator[Step]:
        yield self._opening
        while not self.battle.state.result:
            state = self.battle.state
            if state.moment.sequence() > self._file.until.sequence():
                return
            moment, window = (DEPLOYMENT, "deploy") if state.deploying else (state.moment, str(state.moment))
            for side, text in self._file.orders.get(moment, {}).items():
                if side in state.fighting and state.deploying in (None, side):
                    self.refused += [(window, side, one) for one in self.battle.write(side, text, bound=True).refused]
            step = self.battle.resolve(self._forced)
            opened = str(self.battle.state.moment)
            self.refused += [(opened, side, one) for side, refusals in step.refused.items() for one in refusals]
            yield step

    def _course(self, motion: Motion | None) -> dict[str, float]:
        return {"course": round(motion.course, 6) % 360} if motion and self.battle.state.field.is_vector else {}

    def _group(self, group: FighterGroup) -> dict[str, Any]:
        is_landed = group.fighters and not (group.flying or group.withdrawn)
        x, y = self.battle.state.ships[group.carrier].at if is_landed else group.at
        return {"x": x, "y": y, "fighters": group.fighters, "cef": group.cef}

    def outcome(self, worded: Callable[[Reason], str]) -> dict[str, Any]:
        state = self.battle.state
        sides = {name: {"score": side.score, "deploys": n} for n, (name, side) in enumerate(state.sides.items(), 1)}
        return {
            "rules": state.field.rule_choice.value,
            "sides": sides,
            "ships": {key: _ship(ship) | self._course(ship.motion) for key, ship in state.ships.items()},
            "groups": {key: self._group(group) for key, group in state.groups.items()},
            "views": {
                viewer: {
                    key: _contact(contact) | self._course(contact.motion)
                    for key, contact in self.battle.view(viewer).contacts.items()
                }
                for viewer in (*state.sides, PUBLIC)
            },
            "refused": [
                {"window": window, "side": side, "order": refusal.text, "reason": worded(refusal.reason)}
                for window, side, refusal in self.refused
            ],
            "result": state.result,
        }


def _ship(ship: Ship) -> dict[str, Any]:
    return {
        "status": ship.status,
        "x": ship.at[0],
        "y": ship.at[1],
        "heading": ship.heading,
        "velocity": ship.velocity,
        "thrust": ship.thrust,
        "hull": ship.hull,
        "rows": ship.design.rows,
        "armour": ship.armour,
        "crew": len(ship.crew),
        "control": ship.in_control,
        "down": ship.down,
        "shots": ship.stores.shots,
        "max_start": ship.max_start,
    }


def _contact(contact: Contact) -> dict[str, Any]:
    shown: dict[str, Any] = {"kind": contact.kind, "x": contact.at[0], "y": contact.at[1]}
    if contact.heading:
        shown |= {"heading": contact.heading, "velocity": contact.velocity}
    if contact.size:
        shown["size"] = contact.size
    if ship := contact.known:
        shown |= {"name": ship.design.name, "mass": ship.design.mass, "hull": ship.hull, "down": ship.down}
    return shown
