"""All that the readers have to say of a file."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import auto

from rules.basics.errors import InputError
from rules.basics.reasons import Reason, Why


class Place(Why):
    FILE = auto()
    LAST_LINE = auto()
    NUMBERED = auto()
    FIELD = auto()
    SHIP = auto()
    NAVY = auto()
    PART = auto()
    UNLISTED_PART = auto()
    GROUP = auto()


class FaultAt(Why):
    AT = auto()
    WITHIN = auto()
    SUBJECT = auto()


class Unplaced(Why):
    """Said as they are, whatever was being read."""

    BLANK_NAME = auto()
    TOO_MANY_FIELDS = auto()
    NO_SCENARIO = auto()
    NOT_IN_STOCK = auto()
    NOT_IN_FLEET_FILES = auto()
    NOT_IN_LIBRARIES = auto()
    NOT_IN_OWN_LIBRARY = auto()


class Trait(Why):
    """These read on from the name of a ship, a field or a line."""

    OPEN_QUOTE = auto()
    INSIDE_QUOTE = auto()
    UNQUOTED = auto()
    REPEATED_FIELD = auto()
    OPEN_LIST = auto()
    NO_FIELD = auto()
    RUNS_ON = auto()
    WRONG_LENGTH = auto()
    OUT_OF_RANGE = auto()
    WRONG_TYPE = auto()
    BAD_VALUE = auto()
    NAMELESS = auto()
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
    FIELD_TWICE = auto()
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


class WearFault(Why):
    DESTROYED = auto()
    NO_LAYER = auto()
    TOO_MUCH_ARMOUR = auto()
    NO_CREW = auto()
    NO_CREW_LEFT = auto()
    WRITTEN_DRIVE = auto()
    NO_SYSTEM = auto()
    TOO_OFTEN = auto()
    MORE_THAN_HELD = auto()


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


class Later(Why):
    """What other tools allow, and FT2.5 lacks."""

    SYSTEM = auto()
    SALVOS = auto()
    HULL_KIND = auto()
    BETA_ARCS = auto()
    FLAWED = auto()
    REGENERATION = auto()
    GUNBOATS = auto()
    EXTRAS = auto()
    ADVANCED_HULL = auto()
    ADVANCED_FTL = auto()
    STEALTH_HULL = auto()
    SMALL_CRAFT = auto()
    MODIFIED_GROUPS = auto()
    STAGED_SALVOS = auto()


class Foreign(Why):
    """Of another tool's file."""

    UNREAD_FIELD = auto()
    NOTHING_PLACED = auto()
    AS_PLACED = auto()
    HEAVIER_HERE = auto()
    BLANK_SYSTEM = auto()
    NOT_ONE_SYSTEM = auto()
    SEVERAL_DRIVES = auto()
    NO_SUCH_ARC = auto()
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
    UNKNOWN_RULES = auto()
    UNKNOWN_RACE = auto()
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


class BattleFault(Why):
    NO_WINDOW = auto()
    ORDERS_FOR_NO_SIDE = auto()
    BAD_ID = auto()
    ID_TWICE = auto()
    SIDE_COUNT = auto()
    SIDE_NAME = auto()
    SIDE_SIZE = auto()
    ZONE_OFF_TABLE = auto()
    NO_OPTION = auto()
    INITIATIVE = auto()
    TOO_MANY_OBJECTIVES = auto()
    NOT_ONE_OF = auto()
    OBJECTIVE_NEEDS = auto()
    OBJECTIVE_TAKES = auto()
    NO_EDGE = auto()
    NO_OWN_SHIP = auto()
    NO_ENEMY_SHIP = auto()


class ScenarioFault(Why):
    FIXES_PLAY = auto()
    FIXES_SCORE = auto()
    TABLE_SIZE = auto()
    OTHER_SIDE = auto()
    TOO_MANY_PIECES = auto()
    TOO_MANY_SYSTEMS = auto()
    SIGNATURE = auto()


class ScenarioDoubt(Why):
    ENDLESS = auto()
    NO_ZONE = auto()
    ZONES_OVERLAP = auto()
    IN_ASTEROID = auto()
    ARRIVES_LATE = auto()
    NO_OBJECTIVE = auto()
    CANNOT_LEAVE = auto()
    EXIT_AND_SURVIVE = auto()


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
