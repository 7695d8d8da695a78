from enum import auto
from typing import Self

from rules.basics.reasons import Why
from rules.designs.synonyms import EVERY_NAME
from rules.orders.families.moves import Next, Stance
from rules.orders.family import Family
from rules.orders.faults import require
from rules.orders.idioms import refusing
from rules.orders.order import OrderContext
from rules.orders.verb_words import THE, phrases
from rules.pieces.motion import STEADY
from rules.pieces.ship import Ship


class BadJump(Why):
    NEXT_THRUST = auto()
    NO_STOPPING = auto()
    HOW_TO_LEAVE = auto()


class Jump(Stance, frozen=True):
    verb = "jump"
    system = "ftl"
    is_drastic = True

    def checked(self, context: OrderContext) -> Self:
        super().checked(context)
        coasts_next = all(order.manoeuvre == STEADY for order in context.written(Next, self.unit))
        require(coasts_next, BadJump.NEXT_THRUST, ship=self.unit)
        return self

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.stance, ship.leaves_in = "jump", turn + 1


_DRIVES = {*EVERY_NAME["ftl"], "ftl drives"}
_JUMPS = {
    *phrases({"engage", "activate", "spin up", "spool up", "power up"}, THE, _DRIVES),
    *phrases(
        {"", "ftl", "make the", "make an ftl", "prepare to", "prepare for", "initiate ftl", "begin ftl", "execute ftl"},
        {"jump"},
        {"", "out", "away"},
    ),
    *phrases({"jump to", "go to", "enter", "escape to"}, {"ftl", "hyperspace"}),
    *phrases({"leave", "withdraw", "escape", "disengage", "exit", "retreat"}, {"by", "via", "using"}, {"ftl"}),
    *("go ftl", "ftl out", "jumps", "jumps out"),
}
_STOPPING = phrases({"abort", "cancel", "stop", "belay"}, THE, {"jump", "ftl", "ftl jump"})
_VAGUE = {
    "withdraw",
    "disengage",
    "retreat",
    "flee",
    "escape",
    "bug out",
    "ftl",
    "warp out",
    "engage warp",
    "engage warp drive",
    "leave the battle",
}

FEATURE = Family(
    Jump,
    ship_verbs={"jump": Jump.read_bare},
    ship_synonyms={"jump": _JUMPS},
    idioms=(refusing(_VAGUE, BadJump.HOW_TO_LEAVE()), refusing(_STOPPING, BadJump.NO_STOPPING())),
)
