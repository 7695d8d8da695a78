"""Mistakes in what people write. Any other exception is a fault of ours."""

from enum import auto

from rules.basics.reasons import Reason, Why


class InputError(Exception):
    """Bad input. Its reason is fit to show to whoever wrote it."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


def demand(condition: object, fault: Why, /, **details: object) -> None:
    if not condition:
        raise InputError(fault(**details))


class OrderError(InputError):
    """An order that is refused. Each guess is one thing that it may have meant, as orders that name their unit.

    Those that would be accepted are offered, side by side, and never acted on.
    """

    def __init__(self, reason: Reason, *guesses: str) -> None:
        super().__init__(reason)
        self.guesses = guesses


class MalformedOrder(OrderError):
    """The text is not an order, or names something that the side cannot see."""


class AmbiguousOrder(OrderError):
    """The text has more than one meaning."""


class IllegalOrder(OrderError):
    """The order is understood, and the rules forbid it."""


class PlayFault(Why):
    OVER = auto()
    SIDE_OUT = auto()
    NO_SUCH_DIE = auto()
    NO_FACE = auto()
    ENDLESS_REROLL = auto()
    NO_SUCH_FACE = auto()


class RecordFault(Why):
    UNREADABLE = auto()
    NEWER_FORMAT = auto()
    FORCED_DICE = auto()
    BAD_SEED = auto()
    COMMITMENT = auto()
    MISNAMED_RULES = auto()
    UNFINISHED = auto()
    RULES_GO_BACK = auto()
    NEWER_RULES = auto()
    NO_SUCH_RULES = auto()
    DIE_OUT_OF_PLACE = auto()
    WRONG_FACE = auto()
    UNPLAYABLE = auto()
    DIFFERS = auto()
    NOT_VERIFIED = auto()
