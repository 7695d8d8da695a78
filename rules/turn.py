"""T1: the turn sequence. Each function takes a state and gives a new one, with what happened."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.auto_fire import auto_fire
from rules.blips import blips
from rules.dice import Dice
from rules.facts import Frame
from rules.orders.model import Order
from rules.setup import Setup
from rules.state import Event, State
from rules.steps import ending, launchers, missions, movement, scanning
from rules.steps.damage_control import damage_control
from rules.steps.deployment import deploy
from rules.steps.gunnery import ships_fire
from rules.steps.muster import muster
from rules.steps.referee import Referee
from rules.steps.strikes import defend_and_strike
from rules.view import LIFTED
from rules.windows import FIRING, TURN

RULES_VERSION = 1
"""Raise it with any change that could resolve the same orders differently."""

Orders = Mapping[str, Sequence[Order]]
Outcome = tuple[State, list[Event]]


def begin(setup: Setup, dice: Dice) -> Outcome:
    ref = Referee(State(field=setup.field, fixed_initiative=setup.initiative), dice)
    muster(ref, setup)
    return ref.state, ref.events


def resolve(state: State, orders: Orders, dice: Dice) -> Outcome:
    """Closes the open window. The orders must have been checked."""
    ref = Referee(state.copy(), dice, orders)
    movement.note_standing_orders(ref)
    with scanning.noting_changed_looks(ref):
        match state.window:
            case "deploy":
                deploy(ref, state.deploying or "")
            case "plot":
                movement.take_plots(ref)
                _half_move(ref)
            case "adjust":
                movement.take_changes(ref)
                _half_move(ref)
            case "fire1" | "fire2":
                _fire_phase(ref)
            case "repair":
                damage_control(ref)
                scanning.run_down_cloaks(ref)
                scanning.scan(ref)
                ending.end_turn(ref)
    _open_next_window(ref)
    return ref.state, ref.events


def _half_move(ref: Referee) -> None:
    missions.fly_missions(ref)
    launchers.place_ordnance(ref)
    movement.release_decoys_and_cloak(ref)
    movement.move_ships(ref)
    scanning.scan(ref)
    missions.follow_ships(ref)
    launchers.pick_targets(ref)


def _fire_phase(ref: Referee) -> None:
    written = {side: ref.orders.get(side, ()) for side in ref.state.fighting}
    ref.orders = {side: [*orders, *auto_fire(ref.view(side), orders)] for side, orders in written.items()}
    defend_and_strike(ref)
    ships_fire(ref)
    scanning.sweep(ref)


def _open_next_window(ref: Referee) -> None:
    state, closed = ref.state, ref.state.window
    if closed == "deploy":
        order = list(state.sides)
        later = order[order.index(state.deploying or "") + 1 :]
        state.deploying = next((side for side in later if side in state.fighting), None)
        if not state.deploying:
            state.window = "plot"
            scanning.scan(ref)
    elif not state.result:
        state.turn += closed == "repair"
        state.window = TURN[(TURN.index(closed) + 1) % len(TURN)]
    if not state.field.standing_orders:
        for ship in state.ships.values():
            ship.standing = replace(ship.standing, sweep=False)
    if closed in FIRING or (closed == "deploy" and not state.deploying) or state.result:
        _keep_frames(ref)


def _keep_frames(ref: Referee) -> None:
    for viewer in (*ref.state.sides, LIFTED):
        ref.tell(Frame(viewer, tuple(blips(ref.view(viewer)))))


def concede(state: State, side: str, dice: Dice) -> Outcome:
    ref = Referee(state.copy(), dice)
    ending.withdraw(ref, side, conceded=True)
    ending.judge(ref)
    if state.deploying == side and not ref.state.result:
        _open_next_window(ref)
    return ref.state, ref.events


def stop(state: State, cause: str, dice: Dice) -> Outcome:
    """Ends the battle with no winner."""
    ref = Referee(state.copy(), dice)
    ending.finish(ref, None, cause)
    return ref.state, ref.events
