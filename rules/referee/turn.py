"""T1: runs the rule set's table of the turn."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.basics.rule_set import TurnStep
from rules.basics.windows import FIRING, Cause
from rules.referee.context import Referee
from rules.referee.hooks import Work, procedures
from rules.referee.steps import damage, damage_control, decoys, detection, gunnery, movement, ordnance, set_up, victory
from rules.referee.steps.standing_orders import take_orders
from rules.views.facts import Frame
from rules.views.map_marks import map_marks
from rules.views.view import LIFTED

RULES_VERSION = 2
"""Raise it with any change that could resolve the same orders differently."""

_WORK: dict[TurnStep, Work] = {
    TurnStep.PLOTS: movement.take_plots,
    TurnStep.CHANGES: movement.take_changes,
    TurnStep.INITIATIVE: movement.roll_initiative,
    TurnStep.LAUNCHES: ordnance.place_ordnance,
    TurnStep.DISGUISES: decoys.release_decoys,
    TurnStep.SHIPS_MOVE: movement.move_ships,
    TurnStep.SHIPS_MOVE_ON: movement.move_on,
    TurnStep.DAMAGE: damage.land_gathered,
    TurnStep.IDENTIFICATION: detection.scan,
    TurnStep.TARGETS_PICKED: ordnance.pick_targets,
    TurnStep.THREATS: ordnance.gather_threats,
    TurnStep.POINT_DEFENCE: ordnance.ships_defend,
    TurnStep.STRIKES: ordnance.ordnance_strikes,
    TurnStep.GROUP_LOSSES: ordnance.burn_groups,
    TurnStep.AUTO_FIRE: gunnery.add_auto_fire,
    TurnStep.SHIPS_FIRE: gunnery.ships_fire,
    TurnStep.LATE_FIRE: lambda ref: gunnery.fire_together(ref, ref.firing_late),
    TurnStep.DAMAGE_CONTROL: damage_control.repair_ships,
    TurnStep.OBJECTIVES: victory.score_holds,
    TurnStep.ARRIVALS: lambda ref: set_up.bring_in(ref, ref.state.turn + 1),
    TurnStep.END_OF_TURN: victory.end_turn,
    TurnStep.VICTORY: victory.judge_turn,
}
"""The other steps are left to features."""

_DICE_KEYS = {
    TurnStep.INITIATIVE: "fighters",
    TurnStep.SHIPS_MOVE: "move",
    TurnStep.SHIPS_MOVE_ON: "move on",
    TurnStep.THREATS: "strike",
    TurnStep.LINGERING_FIRE: "fire",
    TurnStep.LATE_FIRE: "late fire",
}
"""What the dice are keyed by from each of these steps on. Records hold them."""


def run(ref: Referee, steps: Iterable[TurnStep]) -> None:
    for step in steps:
        ref.dice.step = _DICE_KEYS.get(step, ref.dice.step)
        for table in (_WORK, *(feature.steps for feature in procedures())):
            if step in table:
                table[step](ref)


def resolve(ref: Referee) -> None:
    """Closes the open window. The orders must have been checked."""
    state = ref.state
    take_orders(ref)
    looks = detection.looks(ref)
    if state.window == "deploy":
        set_up.deploy(ref, state.deploying or "")
    else:
        run(ref, state.field.rules.turn[state.window])
    detection.tell_changed_looks(ref, looks)
    _open_next_window(ref)


def _open_next_window(ref: Referee) -> None:
    state, closed, windows = ref.state, ref.state.window, ref.state.field.rules.windows
    if closed == "deploy":
        order = list(state.sides)
        later = order[order.index(state.deploying or "") + 1 :]
        state.deploying = next((side for side in later if side in state.fighting), None)
        if not state.deploying:
            state.window = windows[0]
            set_up.bring_in(ref, 1)
            detection.scan(ref)
    elif not state.result:
        if closed == windows[-1]:
            state.turn += 1
        state.window = windows[(windows.index(closed) + 1) % len(windows)]
    if not state.field.standing_orders:
        for ship in state.ships.values():
            ship.standing = replace(ship.standing, sweep=False)
    if closed in FIRING or (closed == "deploy" and not state.deploying) or state.result:
        for viewer in (*state.sides, LIFTED):
            ref.tell(Frame(viewer, tuple(map_marks(ref.view(viewer)))))


def concede(ref: Referee, side: str) -> None:
    victory.withdraw(ref, side, conceded=True)
    victory.judge(ref, turns_played=ref.state.turn - 1)
    if ref.state.deploying == side and not ref.state.result:
        _open_next_window(ref)


def stop(ref: Referee, cause: Cause) -> None:
    """Ends the battle now: on points as they stand, or else with no winner."""
    leader = victory.leader(ref.state) if cause in ("agreed", "points") else None
    if cause == "agreed" and leader and leader not in ref.state.fighting:
        # Those still on the table cannot agree away the win of a side that has done its job and gone.
        cause = "points"
    victory.finish(ref, leader if cause == "points" else None, cause)
