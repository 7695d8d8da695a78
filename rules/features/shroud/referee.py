from rules.basics.rule_set import TurnStep
from rules.features.shroud.orders import Shroud
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import Procedures


def _disperse(ref: Referee) -> None:
    for ship in ref.ships:
        ship.shrouded = False


def _needs_its_gland(_: Referee, ship: Ship, _failed: str = "") -> None:
    ship.shrouded = ship.shrouded and bool(ship.working("shroud"))


FEATURE = Procedures(
    {TurnStep.PLOTS: lambda ref: ref.carry_out(Shroud), TurnStep.END_OF_TURN: _disperse},
    failed=_needs_its_gland,
    abandoned=_needs_its_gland,
)
