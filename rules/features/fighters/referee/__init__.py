from rules.basics.rule_set import TurnStep
from rules.features.fighters.referee import attacks, flight_deck, missions, pilots
from rules.referee.hooks import Procedures

FEATURE = Procedures(
    {
        TurnStep.GROUPS_MOVE: missions.fly_missions,
        TurnStep.TARGETS_PICKED: missions.follow_ships,
        TurnStep.THREATS: attacks.pick_ships,
        TurnStep.DOGFIGHTS: attacks.fight_and_screen,
        TurnStep.POINT_DEFENCE: attacks.take_losses,
        TurnStep.STRIKES: attacks.strike_ships,
    },
    commissioned=flight_deck.embark,
    fleets_ready=pilots.roll_pilots,
    failed=flight_deck.lose_aboard,
    destroyed=flight_deck.lose_aboard,
    dice={"rearm": 1, "morale": 1, "dogfight": 1, "pilots": 1},
)
