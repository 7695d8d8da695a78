from rules.basics.rule_set import TurnStep
from rules.features.cloaks.referee import reappear
from rules.features.surrender.orders import STRUCK, Strike
from rules.referee.context import Referee
from rules.referee.hooks import Procedures
from rules.referee.steps.damage import abandon


def _strike_colours(ref: Referee) -> None:
    for ship, _ in ref.ordered(Strike):
        if ship.cloaked:
            reappear(ref, ship)
        ref.identify(ship)
        abandon(ref, ship, STRUCK)


FEATURE = Procedures({TurnStep.ANNOUNCEMENTS: _strike_colours})
