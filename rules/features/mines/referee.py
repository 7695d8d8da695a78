"""Mines are laid before a move, and are swept or go off during a later one."""

from functools import partial

from msgspec.structs import replace

from rules.basics.geometry import within
from rules.basics.rule_set import LEGS, TurnStep
from rules.designs.weapon import beam_hits
from rules.features.mines.facts import MINE, MineLaid, MineSwept
from rules.features.mines.model import MINE_DICE, SWEEP_LETS_BY, passing_distance, trips
from rules.features.mines.orders import LayMine, Minesweep
from rules.mechanics.shots import average_beam_die
from rules.pieces.abilities import Act
from rules.pieces.feature_pieces import Mine
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import Procedures
from rules.referee.state import State
from rules.views.facts import Attack
from rules.views.view import View


def _lay(ref: Referee) -> None:
    state = ref.state
    ref.carry_out(Minesweep)
    for ship, order in ref.ordered(LayMine):
        ref.identify(ship)
        for layer in ship.ready("minelayer")[: order.number]:
            ship.spend(layer.id)
            track = ref.new_track(ship.side, ship.id, layer.id, ordnance=True)
            state.mines[track] = Mine(track, ship.side, ship.at, state.move_number)
            ref.tell(MineLaid(ship.id, track))


def _go_off(ref: Referee, is_resumed: bool = False) -> None:
    """A move is resumed by a ship that paused after its first leg."""
    state = ref.state
    moved = (state.ships[key] for key in ref.routes)
    ships = [ship for ship in moved if ship.status in ("active", "departed") and not ship.cloaked]
    sweepers = (ship for ship in ships if ship.now.minesweeping and ship.may(Act.OBEY) and ship.working("minesweeper"))
    let_by = {ship.id: _sweep(ref, ship, is_resumed) for ship in sweepers}
    for mine in _live(state):
        exposed = [ship for ship in ships if _trips(ref, ship, mine) and mine not in let_by.get(ship.id, ())]
        gaps = {ship.id: passing_distance(ref.routes[ship.id], mine.at) for ship in exposed}
        nearest = [key for key, gap in gaps.items() if within(gap, min(gaps.values()))]
        if nearest:
            _attack(ref, mine, state.ships[ref.dice.draw(nearest, mine.id)[0]])


def _live(state: State) -> list[Mine]:
    return [mine for mine in state.mines.values() if mine.laid < state.move_number]


def _trips(ref: Referee, ship: Ship, mine: Mine) -> bool:
    return mine.side != ship.side and trips(ref.routes[ship.id], mine.at)


def _sweep(ref: Referee, ship: Ship, is_resumed: bool) -> list[Mine]:
    """Returns the mines that let it by. It rolls for each only once in a move."""
    passed = [mine for mine in _live(ref.state) if is_resumed and trips(ship.trail[-LEGS:], mine.at)]
    for mine in (mine for mine in _live(ref.state) if _trips(ref, ship, mine) and mine not in passed):
        die = ref.dice.roll("minesweep", ship.id, mine.id)
        ref.tell(MineSwept(ship.id, mine.id, die))
        if die < SWEEP_LETS_BY:
            _attack(ref, mine, ship)
        elif die == SWEEP_LETS_BY:
            passed.append(mine)
        else:
            del ref.state.mines[mine.id]
    return passed


def _attack(ref: Referee, mine: Mine, ship: Ship) -> None:
    del ref.state.mines[mine.id]
    dice = ref.dice.chains(MINE_DICE, "beam", mine.id)
    damage = ref.volley.strike(ship, mine.side, beam_hits(dice, ship.screen), MINE_DICE * average_beam_die(ship.screen))
    ref.tell(Attack(mine.id, mine.side, MINE, ship.id, mine.at, ship.at, dice, damage))


def _assume(view: View, world: State) -> None:
    world.mines = {mine.id: mine for mine in view.mines}


FEATURE = Procedures(
    {
        TurnStep.LAUNCHES: _lay,
        TurnStep.SHIPS_MOVE: _go_off,
        TurnStep.SHIPS_MOVE_ON: partial(_go_off, is_resumed=True),
    },
    tracks=lambda state: state.mines,
    shown=lambda state, view: replace(view, mines=tuple(state.mines.values())),
    assumed=_assume,
    dice={"minesweep": SWEEP_LETS_BY + 1},
)
