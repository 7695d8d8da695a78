"""What the readers have to say of any file and of its ships, and where in it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import auto

from rules.basics.errors import InputError
from rules.basics.reasons import Reason, Why


class Place(Why):
    FILE = auto()
    NUMBERED = auto()
    FIELD = auto()
    SHIP = auto()
    PART = auto()
    UNLISTED_PART = auto()


class FaultAt(Why):
    AT = auto()
    WITHIN = auto()
    SUBJECT = auto()


class Unplaced(Why):
    """Said as they are, whatever was being read."""

    NO_SCENARIO = auto()
    NOT_IN_STOCK = auto()
    NOT_IN_FLEET_FILES = auto()
    NOT_IN_LIBRARIES = auto()
    NOT_IN_OWN_LIBRARY = auto()


class Trait(Why):
    """These read on from the name of a ship, a field or a line."""

    BAD_VALUE = auto()
    ARCS_UNSAID = auto()
    HULL_ROWS = auto()
    OTHER_PRICE = auto()
    NO_FIGURES = auto()
    UNUSABLE = auto()
    ILLEGAL = auto()
    DESIGN_AND_FIGURES = auto()
    NO_SIGNATURE = auto()
    NO_WORKING_CLOAK = auto()
    NO_ARRIVAL_TURN = auto()
    NO_ARRIVAL_PLACE = auto()
    NEEDLESS_COURSE = auto()
    OFF_TABLE = auto()


class FileFault(Why):
    TOO_LARGE = auto()
    NOT_UTF8 = auto()
    EMPTY = auto()
    TOO_DEEP = auto()
    TOO_MANY_WORDS = auto()
    NUMBER_TOO_LONG = auto()
    INVALID = auto()
    INVALID_JSON = auto()
    BLANK_NAME = auto()
    TOO_MANY = auto()
    NOT_ONE_OF = auto()
    GIVEN_TWICE = auto()
    FIELD_MISSING = auto()
    NO_SUCH_FIELD = auto()
    NOT_A_FLEET = auto()
    LINK = auto()
    SHIP_COUNT = auto()
    NO_SHIP_READ = auto()
    FIELD_OF_NO_SHIP = auto()
    STRAY_SHIP = auto()
    FIELD_LEFT_OUT = auto()
    OTHER_TOTAL = auto()


class Typed(Why):
    """Of ships and classes in plain lines."""

    TOO_LONG = auto()
    TOO_MANY_CLASSES = auto()
    NO_MASS = auto()
    WHOSE_SYSTEM = auto()
    FIGURES_MISSING = auto()
    FIGURE_TWICE = auto()
    NOT_UNDERSTOOD = auto()
    POWER_TWICE = auto()
    POWER_UNEVEN = auto()
    NO_DESIGN = auto()
    TOO_MANY_NAMES = auto()
    CHANGES_DESIGN = auto()


class Assumed(Why):
    REMARK = auto()
    SHIP_NAME = auto()
    HULL_BY_SHARE = auto()
    LAYER_ORDER = auto()
    NO_FTL = auto()
    NO_DRIVE = auto()
    ORDINARY_DRIVE = auto()
    EMPTY_BAY = auto()
    ONE_ER_SALVO = auto()
    MORE_SALVOS = auto()
    SMALLER_MAGAZINE = auto()


class Foreign(Why):
    """Of another tool's file."""

    UNREAD_FIELD = auto()
    LACKED = auto()
    MASSLESS_STEALTH = auto()
    NOTHING_PLACED = auto()
    AS_PLACED = auto()
    HEAVIER_HERE = auto()
    BLANK_SYSTEM = auto()
    NOT_ONE_SYSTEM = auto()
    SEVERAL_DRIVES = auto()
    ARCS_IGNORED = auto()
    AHEAD_ONLY = auto()
    PILOT = auto()
    GROUP_SIZE = auto()
    GROUP_TYPE = auto()
    NO_HANGAR = auto()
    GROWN_IN_BATTLE = auto()
    NOT_GROWN = auto()
    MAGAZINE_OVERFULL = auto()
    MAGAZINE_TOO_SMALL = auto()
    AGED = auto()
    SECOND_EDITION = auto()
    LATER_RULES = auto()
    ARMOUR_DIFFERS = auto()
    DESIGNS_TOO_LARGE = auto()
    DESIGN_MISSING = auto()
    BOGEYS_LEFT_OUT = auto()
    GUNBOATS_LEFT_OUT = auto()
    DESTROYED = auto()
    HULK = auto()
    NO_HULL_LEFT = auto()
    ARMOUR_OVERSPENT = auto()
    OVERSPENT = auto()
    CANNOT_FAIL = auto()


def located(place: Reason | str, cause: Reason) -> Reason:
    if isinstance(cause.kind, Unplaced):
        return cause
    if isinstance(cause.kind, Trait):
        return FaultAt.SUBJECT(place=place, cause=cause)
    return (FaultAt.WITHIN if cause.kind is FaultAt.AT else FaultAt.AT)(place=place, cause=cause)


@contextmanager
def about(place: Reason | str) -> Iterator[None]:
    """Any complaint from inside names that place."""
    try:
        yield
    except InputError as error:
        raise InputError(located(place, error.reason)) from None


def refuse_first(faults: Iterable[Reason]) -> None:
    for fault in faults:
        raise InputError(fault)
