from rules.advice.hooks import AdviceHooks
from rules.features.surrender.facts import STRUCK
from rules.views.facts import Hulked

FEATURE = AdviceHooks(throws_away=lambda fact: fact.ship if isinstance(fact, Hulked) and fact.cause == STRUCK else None)
