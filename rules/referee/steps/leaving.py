"""X9 and X10: a ship leaves the battle by jumping out, or by striking."""

from rules.basics.geometry import near
from rules.designs.hits import HULL_DEPTH, Hit
from rules.features.jump.facts import JUMP_SHOCK, JumpAnnounced, Jumped
from rules.features.jump.model import JUMP_DESTROYS_ON, JUMP_FAILS_ON, JUMP_RADIUS, asteroid_near_jump
from rules.features.jump.orders import Jump
from rules.features.surrender.facts import STRUCK
from rules.features.surrender.orders import Strike
from rules.orders.order import in_force
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps import detection, failures
from rules.referee.steps.damage import Volley
from rules.views.facts import Attack, Departed


def take_orders(ref: Referee) -> None:
    state = ref.state
    ref.orders = {side: in_force(orders) for side, orders in ref.orders.items()}
    for ship in (state.ships[key] for key in sorted(order.unit for order in ref.written(Strike))):
        if ship.cloaked:
            detection.reappear(ref, ship)
        detection.identify(ref, ship)
        failures.abandon(ref, ship, STRUCK)
    for ship in (state.ships[key] for key in sorted(order.unit for order in ref.written(Jump))):
        ship.stance, ship.jump_turn = "jump", state.turn + 1
        ref.tell(JumpAnnounced(ship.id))


def jump(ref: Referee) -> None:
    """One at a time, so a ship's jump can wreck the drive of the next."""
    for ship in _due(ref) if ref.state.window == "plot" else ():
        if ship.working("ftl") and ship.may(Act.USE_FTL):
            _jump(ref, ship)
        elif ship.on_table:
            ref.tell(Jumped(ship.id, "no drive"))


def end_turn(ref: Referee) -> None:
    for ship in _due(ref):
        _stand_down(ship)


def _due(ref: Referee) -> list[Ship]:
    return [ship for _, ship in sorted(ref.state.ships.items()) if ship.jump_turn == ref.state.turn]


def _stand_down(ship: Ship) -> None:
    ship.stance, ship.jump_turn = None, None


def _jump(ref: Referee, ship: Ship) -> None:
    state = ref.state
    _stand_down(ship)
    others = [one for _, one in sorted(state.ships.items()) if one is not ship and one.visible]
    close = [one for one in others if near(one.at, ship.at, JUMP_RADIUS)]
    ref.dice.step = f"jump {ship.id}"
    die = ref.dice.roll("jump") if close or asteroid_near_jump(state.field, ship.at) else None
    if die == JUMP_FAILS_ON:
        ref.tell(Jumped(ship.id, "stays", die))
    elif die and die >= JUMP_DESTROYS_ON:
        ref.tell(Jumped(ship.id, "destroyed", die))
        failures.destroy(ref, ship)
        _shock(ref, ship, close, 2)
    else:
        ref.tell(Jumped(ship.id, "gone", die))
        ref.tell(Departed(ship.id))
        ship.status = "departed"
        _shock(ref, ship, close, 1)


def _shock(ref: Referee, ship: Ship, victims: list[Ship], number: int) -> None:
    volley = Volley(ref)
    for victim in victims:
        dice = ref.dice.singles(number, "damage", victim.id)
        damage = volley.strike(victim, ship.side, [Hit("plain", sum(die for (die,) in dice), HULL_DEPTH)])
        ref.tell(Attack(ship.id, ship.side, JUMP_SHOCK, victim.id, ship.at, victim.at, dice, damage))
    volley.land()
