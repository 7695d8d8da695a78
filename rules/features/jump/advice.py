from rules.advice.hooks import AdviceHooks
from rules.features.jump.facts import Jumped

# Only a jump that is close to something rolls a die.
FEATURE = AdviceHooks(throws_away=lambda fact: fact.ship if isinstance(fact, Jumped) and fact.die else None)
