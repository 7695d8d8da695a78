"""T1: the turn sequence. Each function takes a state and gives a new one, with what happened."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.advice.auto_fire import with_auto_fire
from rules.basics.dice import Dice
from rules.basics.moments import Cause
from rules.basics.windows import FIRING, TURN
from rules.orders.listing import Order
from rules.pieces.setup import Setup
from rules.referee.context import Referee
from rules.referee.state import Event, State
from rules.referee.steps import (
    boarding,
    concealment,
    detection,
    fronts,
    launchers,
    leaving,
    mines,
    missions,
    movement,
    objectives,
    ramming,
    standing_orders,
    victory,
)
from rules.referee.steps.arrivals import bring_in
from rules.referee.steps.bioships import share_power
from rules.referee.steps.damage_control import damage_control
from rules.referee.steps.deployment import deploy
from rules.referee.steps.gunnery import ships_fire
from rules.referee.steps.set_up import set_up_fleets
from rules.referee.steps.strikes import defend_and_strike
from rules.views.facts import Frame
from rules.views.map_marks import map_marks
from rules.views.view import LIFTED

RULES_VERSION = 2
"""Raise it with any change that could resolve the same orders differently."""

Orders = Mapping[str, Sequence[Order]]
Resolved = tuple[State, list[Event]]


def begin(setup: Setup, dice: Dice) -> Resolved:
    given = tuple(piece.id for piece in setup.pieces if piece.id)
    ref = Referee(State(field=setup.field, fixed_initiative=setup.initiative, given_ids=given), dice)
    ref.state.objectives = setup.objectives
    set_up_fleets(ref, setup)
    return ref.state, ref.events


def resolve(state: State, orders: Orders, dice: Dice) -> Resolved:
    """Closes the open window. The orders must have been checked."""
    ref = Referee(state.copy(), dice, orders)
    standing_orders.note(ref)
    standing_orders.add_doctrine(ref)
    with detection.noting_changed_looks(ref):
        match state.window:
            case "deploy":
                deploy(ref, state.deploying or "")
            case "plot":
                leaving.take_orders(ref)
                movement.take_plots(ref)
                share_power(ref)
                _half_move(ref)
            case "adjust":
                movement.take_changes(ref)
                _half_move(ref)
            case "fire1" | "fire2":
                _fire_phase(ref)
            case "repair":
                damage_control(ref)
                detection.run_down_cloaks(ref)
                detection.scan(ref)
                objectives.score_holds(ref.state)
                bring_in(ref, state.turn + 1)
                leaving.end_turn(ref)
                victory.end_turn(ref)
    _open_next_window(ref)
    return ref.state, ref.events


def _half_move(ref: Referee) -> None:
    missions.fly_missions(ref)
    launchers.place_ordnance(ref)
    mines.take_orders(ref)
    ramming.take_orders(ref)
    concealment.release_decoys_and_cloak(ref)
    movement.move_ships(ref)
    leaving.jump(ref)
    detection.scan(ref)
    missions.follow_ships(ref)
    launchers.pick_targets(ref)


def _fire_phase(ref: Referee) -> None:
    fronts.ready_waves(ref)
    defended = defend_and_strike(ref)
    ref.orders = {
        side: with_auto_fire(ref.view(side), ref.orders.get(side, ()), defended) for side in ref.state.fighting
    }
    ships_fire(ref)
    boarding.board(ref)
    detection.sweep(ref)
    fronts.charge_waves(ref)


def _open_next_window(ref: Referee) -> None:
    state, closed = ref.state, ref.state.window
    if closed == "deploy":
        order = list(state.sides)
        later = order[order.index(state.deploying or "") + 1 :]
        state.deploying = next((side for side in later if side in state.fighting), None)
        if not state.deploying:
            state.window = "plot"
            bring_in(ref, 1)
            detection.scan(ref)
    elif not state.result:
        if closed == "repair":
            state.turn += 1
        state.window = TURN[(TURN.index(closed) + 1) % len(TURN)]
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
    if cause == "agreed" and (leader := victory.leader(state)) and leader not in state.fighting:
        # Those still on the table cannot agree away the win of a side that has done its job and gone.
        cause = "points"
    victory.finish(ref, victory.leader(ref.state) if cause == "points" else None, cause)
    return ref.state, ref.events
