from rules.basics.rule_set import TurnStep
from rules.features.fronts.referee import make_front
from rules.features.nova.orders import Nova
from rules.orders.families.gunnery import Hold
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import Procedures
from rules.referee.steps.victory import end_stance


def _fire(ref: Referee, ship: Ship) -> None:
    if ship.stance and ship.readied == "nova" and ship.working("nova") and not ref.written(Hold, ship.id):
        make_front(ref, ship, "nova")


FEATURE = Procedures(
    {TurnStep.PLOTS: lambda ref: ref.carry_out(Nova), TurnStep.END_OF_TURN: lambda ref: end_stance(ref, "nova")},
    fires=_fire,
)
