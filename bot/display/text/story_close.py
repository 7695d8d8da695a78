"""Mines, rams, boardings and jumps: their lines in a report, and among the dice."""

from collections.abc import Sequence
from typing import assert_never

from bot.display.text.lines import Line, Weight
from bot.display.text.words import call
from rules.basics.text import count
from rules.features.boarding.facts import Boarded, BoardingFact, BoardingRound
from rules.features.jump.facts import JUMP_SHOCK, JumpAnnounced, Jumped, JumpFact, JumpOutcome
from rules.features.jump.model import JUMP_DESTROYS_ON, JUMP_FAILS_ON, JUMP_RADIUS
from rules.features.mines.facts import MineFact, MineLaid, MineSwept
from rules.features.mines.model import SWEEP_LETS_BY
from rules.features.ramming.facts import COLLISION, Impact, RamFact, Rammed, RamNotTried, RamRolled
from rules.features.ramming.model import NERVE
from rules.views.facts import Attack
from rules.views.listing import Fact
from rules.views.view import View

CloseFact = MineFact | RamFact | BoardingFact | JumpFact
_JUMPS: dict[JumpOutcome, str] = {
    "gone": "jumps out of the battle",
    "stays": "fails to jump, and stays",
    "destroyed": "is torn apart by its jump",
    "no drive": "does not jump",
}


def jumped_out(facts: Sequence[Fact], ship: str) -> bool:
    return any(isinstance(fact, Jumped) and fact.ship == ship and fact.outcome == "gone" for fact in facts)


def close_line(view: View, fact: CloseFact) -> Line | None:
    ship, target = call(view, fact.ship), call(view, getattr(fact, "target", ""))
    match fact:
        case MineLaid():
            return Line(f"{ship} lays mine {fact.mine}.", Weight.USEFUL + 5)
        case MineSwept():
            did = "clears" if fact.die > SWEEP_LETS_BY else "slips past" if fact.die == SWEEP_LETS_BY else "sets off"
            return Line(f"{ship} {did} mine {fact.mine}.", Weight.USEFUL + 5)
        case RamNotTried(nerve=None):
            return Line(f"{ship} gets no chance to ram {target}.", Weight.IMPORTANT)
        case RamNotTried():
            return Line(
                f"{ship}'s crew lose their nerve, and do not ram {target}: it takes a {NERVE}.", Weight.IMPORTANT
            )
        case Rammed():
            return Line(f"**{ship} rams {target}.**" if fact.hit else f"{target} evades {ship}'s ram.", Weight.VITAL)
        case Boarded():
            return Line(
                f"**{ship} boards {target}, and {'captures it' if fact.captured else 'is repelled'}.**", Weight.VITAL
            )
        case JumpAnnounced():
            return Line(f"**{ship} prepares to jump out**, half-way through next turn.", Weight.VITAL)
        case Jumped():
            return Line(f"**{ship} {_JUMPS[fact.outcome]}.**", Weight.VITAL)
        case RamRolled() | Impact() | BoardingRound():
            return None  # among the dice
        case _:
            assert_never(fact)


def _total(dice: Sequence[int]) -> str:
    return f"{', '.join(map(str, dice))} for {sum(dice)}"


def close_dice(view: View, fact: Fact) -> str | None:
    ship = call(view, getattr(fact, "ship", ""))
    match fact:
        case MineSwept():
            needs = f"needs {SWEEP_LETS_BY + 1}+ to clear mine {fact.mine}, and below {SWEEP_LETS_BY} sets it off"
            return f"{ship} {needs}: rolls {fact.die}."
        case RamNotTried() if fact.nerve:
            return f"{ship}'s crew need a {NERVE} to ram: they roll {fact.nerve}."
        case RamRolled():
            return f"A rammer needs the higher total: {ship} rolls {fact.die}, and adds thrust {fact.thrust}."
        case Impact():
            return f"{ship} rolls {fact.die}, times its {count(fact.boxes, 'hull box', 'hull boxes')}."
        case BoardingRound():
            return (
                f"{ship}'s boarders roll {_total(fact.attack)}, and {call(view, fact.target)}'s crew "
                f"{_total(fact.defence)}. More than double wins; otherwise the lower loses a die, "
                "or on a tie the boarders."
            )
        case Jumped() if fact.die:
            risks = f"a {JUMP_FAILS_ON} fails and {JUMP_DESTROYS_ON}+ destroys it"
            return f"{ship} jumps within {JUMP_RADIUS} of something, so {risks}: rolls {fact.die}."
        case Attack() if fact.weapon == COLLISION:
            return f"{call(view, fact.source)} collides with {call(view, fact.target)} for **{fact.damage} damage**."
        case Attack() if fact.weapon == JUMP_SHOCK:
            return (
                f"{call(view, fact.source)}'s jump shakes {call(view, fact.target)}'s hull: rolls "
                f"{', '.join(str(die) for (die,) in fact.dice)} for **{fact.damage} damage**."
            )
    return None
