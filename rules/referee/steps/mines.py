"""X5 and X6: mines are laid before a half-move, and are swept or go off during a later one."""

from rules.basics.geometry import Point, within
from rules.designs.hits import beam_hits
from rules.features.mines.facts import MINE, MineLaid, MineSwept
from rules.features.mines.model import MINE_DICE, SWEEP_LETS_BY, passing_distance, trips
from rules.features.mines.orders import LayMine, Minesweep
from rules.mechanics.shots import average_beam_die
from rules.pieces.mine import Mine
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.state import State
from rules.referee.steps import detection
from rules.referee.steps.damage import Volley
from rules.views.facts import Attack


def take_orders(ref: Referee) -> None:
    state = ref.state
    for sweep in ref.written(Minesweep):
        state.ships[sweep.unit].now.minesweeping = True
    for order in sorted(ref.written(LayMine), key=lambda order: order.unit):
        ship = state.ships[order.unit]
        detection.identify(ref, ship)
        for layer in ship.ready("minelayer")[: order.number]:
            ship.spend(layer.id)
            track = ref.new_track(ship.side, ship.id, layer.id, ordnance=True)
            state.mines[track] = Mine(track, ship.side, ship.at, state.half_turn)
            ref.tell(MineLaid(ship.id, track))


def at_risk(state: State) -> dict[str, Point]:
    """Where each contact that a mine could attack begins its half-move."""
    return {key: ship.at for key, ship in sorted(state.ships.items()) if ship.visible and ship.status == "active"}


def go_off(ref: Referee, starts: dict[str, Point], volley: Volley) -> None:
    state = ref.state
    ships = [state.ships[key] for key in starts if state.ships[key].status != "destroyed"]
    let_by = {
        ship.id: _sweep(ref, volley, ship, starts[ship.id])
        for ship in ships
        if ship.now.minesweeping and ship.in_control and ship.working("minesweeper")
    }
    for mine in _live(state):
        gaps = {
            ship.id: passing_distance(starts[ship.id], ship.at, mine.at)
            for ship in ships
            if _trips(ship, starts[ship.id], mine) and mine not in let_by.get(ship.id, ())
        }
        if nearest := [key for key, gap in gaps.items() if within(gap, min(gaps.values()))]:
            _attack(ref, volley, mine, state.ships[ref.dice.rank(nearest, "tie", mine.id)[0]])


def _live(state: State) -> list[Mine]:
    return [mine for mine in state.mines.values() if mine.laid < state.half_turn]


def _trips(ship: Ship, start: Point, mine: Mine) -> bool:
    return mine.side != ship.side and trips(start, ship.at, mine.at)


def _sweep(ref: Referee, volley: Volley, ship: Ship, start: Point) -> list[Mine]:
    """Returns the mines that let it by."""
    passed = []
    for mine in (mine for mine in _live(ref.state) if _trips(ship, start, mine)):
        die = ref.dice.roll("minesweep", ship.id, mine.id)
        ref.tell(MineSwept(ship.id, mine.id, die))
        if die < SWEEP_LETS_BY:
            _attack(ref, volley, mine, ship)
        elif die == SWEEP_LETS_BY:
            passed.append(mine)
        else:
            del ref.state.mines[mine.id]
    return passed


def _attack(ref: Referee, volley: Volley, mine: Mine, ship: Ship) -> None:
    del ref.state.mines[mine.id]
    dice = ref.dice.chains(MINE_DICE, "beam", mine.id)
    damage = volley.strike(ship, mine.side, beam_hits(dice, ship.screen), MINE_DICE * average_beam_die(ship.screen))
    ref.tell(Attack(mine.id, mine.side, MINE, ship.id, mine.at, ship.at, dice, damage))
