from bot.display.text.templates import Sentences
from rules.captain.rationale import Rationale

_UNCOUNTED = "{in_flight:? Fighters and ordnance in flight are not counted.}"
_UNDER_FIRE = "Expect to come under fire{frail:?, which could cost you a ship}." + _UNCOUNTED

SENTENCES: Sentences = {
    Rationale.DEPLOYING: (
        "The place is left partly to chance, so that it cannot be foreseen. Ships keep close, to cover each other."
    ),
    Rationale.MENDING: "Crews see to a threat to the ship first, and then to its guns.",
    Rationale.NO_SHIPS: "You have no ship here to steer.",
    Rationale.NOTHING_TO_SHOOT: "Nothing is worth a shot.",
    Rationale.BEST_TARGET: "Damage counts for most against {target}.",
    Rationale.KEEPING_CLEAR: "You are ahead on points, and need only keep out of harm's way.",
    Rationale.GOOD_TRADE: "This should deal the most damage for the least taken." + _UNCOUNTED,
    Rationale.BAD_TRADE: "Expect to take more damage than you deal. This move should cost least." + _UNCOUNTED,
    Rationale.NO_SHOT_YET: "This move gives you no good shot yet. " + _UNDER_FIRE,
    Rationale.UNARMED: "You have no gun that works. " + _UNDER_FIRE,
    Rationale.LEAVING: "The mission is to get off the {edge} edge.",
    Rationale.WAITING: "Do not rush in before they show how they fly: a slow ship can stop and pivot to face them.",
    Rationale.SNIPING: "The enemy is waiting for you, so creep up to the edge of range, ready to draw off.",
    Rationale.HOLDING_A_CIRCLE: "Nothing is in reach yet, so play for the circle.",
    Rationale.SEARCHING: "No enemy is in sight, so go looking.",
    Rationale.CLOSING: "No gun can hit yet, so close on {target}.",
    Rationale.RULED_OUT: "This plan may replace orders of yours, and leaves out what the others forbid.",
}
