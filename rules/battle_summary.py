"""How a battle stands, as `referee --json` prints it."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.basics.reasons import Reason
from rules.battle import Battle
from rules.orders.sheet import Refusal
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship
from rules.referee.state import State
from rules.views.view import PUBLIC, Contact


def _course(state: State, motion: Motion | None) -> dict[str, float]:
    return {"course": round(motion.course, 6) % 360} if motion and state.field.is_vector else {}


def _group(state: State, group: FighterGroup) -> dict[str, Any]:
    is_landed = group.fighters and not (group.flying or group.withdrawn)
    x, y = state.ships[group.carrier].at if is_landed else group.at
    return {"x": x, "y": y, "fighters": group.fighters, "cef": group.cef}


def summary(
    battle: Battle, refused: Sequence[tuple[str, str, Refusal]], worded: Callable[[Reason], str]
) -> dict[str, Any]:
    """Each refusal comes after its window and its side."""
    state = battle.state
    sides = {name: {"score": side.score, "deploys": n} for n, (name, side) in enumerate(state.sides.items(), 1)}
    return {
        "rules": state.field.rule_choice.value,
        "sides": sides,
        "ships": {key: _ship(ship) | _course(state, ship.motion) for key, ship in state.ships.items()},
        "groups": {key: _group(state, group) for key, group in state.groups.items()},
        "views": {
            viewer: {
                key: _contact(contact) | _course(state, contact.motion)
                for key, contact in battle.view(viewer).contacts.items()
            }
            for viewer in (*state.sides, PUBLIC)
        },
        "refused": [
            {"window": window, "side": side, "order": refusal.text, "reason": worded(refusal.reason)}
            for window, side, refusal in refused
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
