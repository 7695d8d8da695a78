"""T1: runs the rule set's table of the turn. Each function takes a state and gives a new one, with what happened."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from rules.basics.dice import Dice
from rules.basics.rule_set import TurnStep
from rules.basics.windows import FIRING, Cause
from rules.orders.listing import Order
from rules.pieces.setup import Setup
from rules.referee.context import Referee
from rules.referee.hooks import Work, procedures
from rules.referee.state import Event, State
from rules.referee.steps import (
    damage,
    damage_control,
    decoys,
    detection,
    gunnery,
    movement,
    ordnance,
    set_up,
    standing_orders,
    victory,
)
from rules.referee.steps.set_up import set_up_fleets
from rules.views.facts import Frame
from rules.views.map_marks import map_marks
from rules.views.view import LIFTED

RULES_VERSION = 2
"""Raise it with any change that could resolve the same orders differently."""

Orders = Mapping[str, Sequence[Order]]
Resolved = tuple[State, list[Event]]

_WORK: dict[TurnStep, Work] = {
    TurnStep.PLOTS: movement.take_plots,
    TurnStep.CHANGES: movement.take_changes,
    TurnStep.INITIATIVE: movement.roll_initiative,
    TurnStep.LAUNCHES: ordnance.place_ordnance,
    TurnStep.DISGUISES: decoys.release_decoys,
    TurnStep.SHIPS_MOVE: movement.move_ships,
    TurnStep.DAMAGE: damage.land_gathered,
    TurnStep.IDENTIFICATION: detection.scan,
    TurnStep.TARGETS_PICKED: ordnance.pick_targets,
    TurnStep.THREATS: ordnance.gather_threats,
    TurnStep.POINT_DEFENCE: ordnance.ships_defend,
    TurnStep.STRIKES: ordnance.ordnance_strikes,
    TurnStep.GROUP_LOSSES: ordnance.burn_groups,
    TurnStep.AUTO_FIRE: gunnery.add_auto_fire,
    TurnStep.SHIPS_FIRE: gunnery.ships_fire,
    TurnStep.LATE_FIRE: gunnery.late_ships_fire,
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
    TurnStep.THREATS: "strike",
    TurnStep.LINGERING_FIRE: "fire",
    TurnStep.LATE_FIRE: "late fire",
}
"""What the dice are keyed by from each of these steps on. Records hold them."""


def take_orders(ref: Referee) -> None:
    """Before any window's steps."""
    standing_orders.note(ref)
    standing_orders.add_doctrine(ref)


def run(ref: Referee, steps: Iterable[TurnStep]) -> None:
    for step in steps:
        ref.dice.step = _DICE_KEYS.get(step, ref.dice.step)
        for table in (_WORK, *(feature.steps for feature in procedures())):
            if step in table:
                table[step](ref)


def begin(setup: Setup, dice: Dice) -> Resolved:
    given = tuple(piece.id for piece in setup.pieces if piece.id)
    ref = Referee(State(field=setup.field, fixed_initiative=setup.initiative, given_ids=given), dice)
    ref.state.objectives = setup.objectives
    set_up_fleets(ref, setup)
    return ref.state, ref.events


def resolve(state: State, orders: Orders, dice: Dice) -> Resolved:
    """Closes the open window. The orders must have been checked."""
    ref = Referee(state.copy(), dice, orders)
    take_orders(ref)
    with detection.noting_changed_looks(ref):
        if state.window == "deploy":
            set_up.deploy(ref, state.deploying or "")
        else:
            run(ref, state.field.rules.turn[state.window])
    _open_next_window(ref)
    return ref.state, ref.events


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
        _keep_frames(ref)


def _keep_frames(ref: Referee) -> None:
    for viewer in (*ref.state.sides, LIFTED):
        ref.tell(Frame(viewer, tuple(map_marks(ref.view(viewer)))))


def concede(state: State, side: str, dice: Dice) -> Resolved:
    ref = Referee(state.copy(), dice)
    victory.withdraw(ref, side, conceded=True)
    victory.judge(ref, turns_played=state.turn - 1)
    if state.deploying == side and not ref.state.result:
        _open_next_window(ref)
    return ref.state, ref.events


def stop(state: State, cause: Cause, dice: Dice) -> Resolved:
    """Ends the battle now: on points as they stand, or else with no winner."""
    ref = Referee(state.copy(), dice)
    leader = victory.leader(state) if cause in ("agreed", "points") else None
    if cause == "agreed" and leader and leader not in state.fighting:
        # Those still on the table cannot agree away the win of a side that has done its job and gone.
        cause = "points"
    victory.finish(ref, leader if cause == "points" else None, cause)
    return ref.state, ref.events
