"""A jump is announced with one plot, and made after the first leg of the next."""

from msgspec.structs import replace

from rules.basics.geometry import Point, near
from rules.basics.rule_set import TurnStep
from rules.designs.weapon import HULL_DEPTH, Hit
from rules.features.jump.facts import JUMP_SHOCK, JumpAnnounced, Jumped
from rules.features.jump.model import JUMP_DESTROYS_ON, JUMP_FAILS_ON, JUMP_RADIUS, asteroid_near_jump
from rules.features.jump.orders import Jump
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import Procedures
from rules.referee.state import State
from rules.referee.steps.damage import destroy, land
from rules.referee.volley import Volley
from rules.views.facts import Attack, Departed
from rules.views.view import View


def _announce(ref: Referee) -> None:
    ref.carry_out(Jump)
    for ship, _ in ref.ordered(Jump):
        ref.tell(JumpAnnounced(ship.id))


def _depart(ref: Referee) -> None:
    """One at a time, so a ship's jump can wreck the drive of the next."""
    due = [ship for ship in ref.ships if ship.leaves_in == ref.state.turn and ref.state.window == "plot"]
    for ship in due:
        if ship.may(Act.USE_FTL):
            _jump(ref, ship)
        elif ship.on_table:
            ref.tell(Jumped(ship.id, "no drive"))


def _give_up(ref: Referee) -> None:
    for ship in ref.ships:
        if ship.leaves_in == ref.state.turn:
            ship.stance, ship.leaves_in = None, None


def _after_first_leg(ref: Referee, ship: Ship) -> Point:
    """N8: where it was at the moment of the jump, though it may have flown a whole move."""
    return ref.routes[ship.id][1]


def _jump(ref: Referee, ship: Ship) -> None:
    ship.stance, ship.leaves_in = None, None
    others = (one for one in ref.ships if one is not ship and one.visible)
    close = [one for one in others if near(_after_first_leg(ref, one), ship.at, JUMP_RADIUS)]
    ref.dice.step = f"jump {ship.id}"
    die = ref.dice.roll("jump") if close or asteroid_near_jump(ref.state.field, ship.at) else None
    if die == JUMP_FAILS_ON:
        ref.tell(Jumped(ship.id, "stays", die))
    elif die and die >= JUMP_DESTROYS_ON:
        ref.tell(Jumped(ship.id, "destroyed", die))
        destroy(ref, ship)
        _shock(ref, ship, close, 2)
    else:
        ref.tell(Jumped(ship.id, "gone", die))
        ref.tell(Departed(ship.id))
        ship.status = "departed"
        _shock(ref, ship, close, 1)


def _shock(ref: Referee, ship: Ship, victims: list[Ship], number: int) -> None:
    volley = Volley()
    for victim in victims:
        dice = ref.dice.singles(number, "damage", victim.id)
        damage = volley.strike(victim, ship.side, [Hit("plain", sum(die for (die,) in dice), HULL_DEPTH)])
        struck_at = _after_first_leg(ref, victim)
        ref.tell(Attack(ship.id, ship.side, JUMP_SHOCK, victim.id, ship.at, struck_at, dice, damage))
    land(ref, volley)


def _show(state: State, view: View) -> View:
    jumping = [key for key in view.contacts if state.ships[key].stance == "jump"]
    contacts = {key: replace(view.contacts[key], jumping=True) for key in jumping}
    return replace(view, contacts=view.contacts | contacts) if jumping else view


FEATURE = Procedures(
    {TurnStep.ANNOUNCEMENTS: _announce, TurnStep.DEPARTURES: _depart, TurnStep.END_OF_TURN: _give_up},
    shown=_show,
    dice={"jump": JUMP_FAILS_ON + 1},
)
