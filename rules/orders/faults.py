"""Why an order is refused. A feature declares its own reasons."""

from enum import auto

from rules.basics.errors import IllegalOrder, MalformedOrder
from rules.basics.reasons import Why


class BadWords(Why):
    MESSAGE_TOO_LONG = auto()
    TOO_MANY_ORDERS = auto()
    MESSAGE_TOO_TANGLED = auto()
    ORDER_TOO_LONG = auto()
    COMMENT_OR_ORDER = auto()
    TWO_READINGS = auto()
    NO_ORDER = auto()
    NO_SHIP = auto()
    FOR_NOBODY = auto()
    NOT_YOURS = auto()
    UNKNOWN = auto()
    NO_SUCH_ID = auto()
    NO_SUCH_GROUP = auto()
    NOT_UNDERSTOOD = auto()
    NOT_AN_ORDER = auto()
    NO_NUMBER = auto()
    NO_VERB = auto()
    NO_GROUPS = auto()
    MAY_MEAN_READY = auto()
    FOR_ITS_GROUPS = auto()
    NOT_FOR_A_GROUP = auto()
    LEFT_OVER = auto()
    ATTACK_OR_SURRENDER = auto()
    TAKES_BACK = auto()
    NOT_A_SWITCH = auto()
    TOO_MUCH_TO_CUT = auto()
    SHIP_OR_MOVE = auto()
    ONE_ORDER_OR_TWO = auto()
    MAY_UNDO = auto()
    WHO_ELSE = auto()
    CONDITION = auto()
    NOT_THIS_TURN = auto()
    NEGATION = auto()
    LATE_EXCEPTION = auto()
    UNDER_A_HEDGE = auto()
    STANDS = auto()


class BadHabit(Why):
    """It is an order in some other game, or a job for a command."""

    DISTANCE = auto()
    FRACTION = auto()
    REGRET = auto()
    AMENDS = auto()
    BY_ITSELF = auto()
    EVASION = auto()
    TACTIC = auto()
    BACKWARDS = auto()
    HEIGHT = auto()
    RELOAD = auto()
    CONCEDE = auto()
    DRAW = auto()
    TIME = auto()
    FEWER_PROMPTS = auto()
    STAND_IN = auto()
    ABSENCE = auto()


class BadWindow(Why):
    OTHER = auto()
    NO_SUCH = auto()
    OTHER_TURN = auto()
    NOT_BEGUN = auto()
    DEPLOYED = auto()
    CLOSED = auto()
    TOO_LATE = auto()


class Unable(Why):
    HINDERED = auto()
    WOULD_BE_HINDERED = auto()
    CONFLICT = auto()
    DECOY = auto()
    GROUP_GONE = auto()
    GROUP_ABOARD = auto()
    A_TEAMMATES = auto()
    SHEET_FULL = auto()
    NONE_WORKING = auto()
    WRONG_SYSTEM = auto()
    SYSTEM_DOWN = auto()
    SYSTEM_SPENT = auto()


class BadSystem(Why):
    UNKNOWN = auto()
    NOT_FITTED = auto()
    TOO_MANY = auto()
    AMBIGUOUS = auto()
    PLACE_OR_CLASS = auto()
    TAKES_NO_ORDER = auto()


class BadTarget(Why):
    MISSING = auto()
    UNKNOWN = auto()
    AMBIGUOUS = auto()
    A_POINT = auto()
    AN_ENEMY = auto()
    NO_OWN_SHIP = auto()
    WHICH_ENEMY = auto()
    NO_ENEMY = auto()
    NO_SUCH_SHIP = auto()
    OWN_SHIP = auto()
    LEFT_OVER = auto()
    A_GROUP = auto()
    ORDNANCE = auto()
    CLOAKED = auto()
    HULK = auto()
    CORE_SYSTEM = auto()
    SYSTEMS_UNKNOWN = auto()
    NO_SUCH_SYSTEM = auto()


class BadPlace(Why):
    BOW_OR_MAP = auto()
    HOW_FAR = auto()
    FACES_NO_WAY = auto()


class BadDeployment(Why):
    TOO_LATE = auto()
    ALREADY_PLACED = auto()
    UNREADABLE = auto()
    STRANGE_WORDS = auto()
    CLOAKED_HOW_LONG = auto()
    SHAPE_WITHOUT_PLACE = auto()
    BESIDE_ITSELF = auto()
    DECOY_WITHOUT_PLACE = auto()
    OUTSIDE_ZONE = auto()
    TOO_FAST = auto()
    NO_SUCH_FORMATION = auto()
    NOTHING_TO_FORM = auto()
    NO_SUCH_SETTING = auto()


class BadMove(Why):
    MISSING = auto()
    TWO_MOVES = auto()
    NO_AMOUNTS = auto()
    HOW_FAR_TO_PORT = auto()
    HOW_FAR_TO_STARBOARD = auto()
    HOW_MUCH_SLOWER = auto()
    HOW_MUCH_FASTER = auto()
    WHICH_WAY_ROUND = auto()
    WHICH_WAY = auto()
    BARE_NUMBER = auto()
    ODD_DEGREES = auto()
    NOT_A_HEADING = auto()
    DEAD_ASTERN = auto()
    WRONG_SENSE = auto()
    NOT_A_CHANGE = auto()
    NOT_A_LIST = auto()
    TOO_EARLY_FOR_A_COURSE = auto()
    DOES_NOTHING = auto()
    NO_THRUSTERS = auto()
    THRUSTER_AMOUNT = auto()
    OTHER_START = auto()
    OTHER_END = auto()
    COMPUTER_WORKS = auto()
    FIXED = auto()
    FIXED_THRUST = auto()
    FIXED_BUT_FOR_AMOUNTS = auto()
    BEYOND_THE_SHIP = auto()
    BEYOND_A_DECOY = auto()


class BadLaunch(Why):
    MIXED = auto()
    MISSILE_AT_A_POINT = auto()
    NOT_A_MISSILE = auto()
    NOT_A_NEEDLE = auto()
    NONE_FITTED = auto()
    NONE_LEFT = auto()
    ALL_DOWN = auto()
    ALL_USED = auto()
    TWICE = auto()
    RECHARGING = auto()
    BLOCKED = auto()
    OUT_OF_ARC = auto()
    AFT_UNDER_THRUST = auto()
    MAGAZINES_EMPTY = auto()
    TOO_FAR = auto()
    NO_LAUNCHER_FOR_DECOY = auto()
    TOO_MANY = auto()
    WHICH_OR_HOW_MANY = auto()
    AIMS_AND_SHOTS = auto()
    NO_CHOICE_OF_LOAD = auto()
    MISSILE_IN_FLIGHT = auto()
    ALREADY_PLACED = auto()


class BadCover(Why):
    ITSELF = auto()
    TOO_MANY = auto()
    NO_SWITCH = auto()
    NOT_BY_GUNS = auto()
    JOINS_IN_UNASKED = auto()
    NO_WARD = auto()
    NO_SUCH_THREAT = auto()
    WHICH_THREAT = auto()
    TOO_FEW_PDS = auto()


class BadFire(Why):
    HOLD_IS_WHOLE = auto()
    NO_NEEDLE = auto()
    NO_CONTROL_FREE = auto()
    DEFENDING = auto()
    NO_GUN_LEFT = auto()
    SAME_GUNS = auto()
    NONE_OF_THOSE = auto()
    NO_SHOT = auto()
    NO_SHOT_AT_BEST = auto()
    BLOCKED = auto()
    TOO_FAR = auto()
    AFT_UNDER_THRUST = auto()
    OUT_OF_ARC = auto()
    NO_THREAT = auto()
    NO_FREE_PDS = auto()
    WRONG_WEAPON = auto()
    BUSY = auto()
    ONLY_ITS_OWN = auto()
    NO_ADFC = auto()


class BadRepair(Why):
    NOT_ONE_SYSTEM = auto()
    NO_PRIORITY = auto()
    NOTHING_DAMAGED = auto()
    HULL = auto()
    UNDAMAGED = auto()
    WRECKED = auto()
    AFTER_AN_EMERGENCY = auto()
    NO_EMERGENCIES = auto()
    NO_CORE = auto()
    TWICE = auto()
    TOO_MANY_PARTIES = auto()
    TOO_FEW_LEFT = auto()
    CORE_UNDAMAGED = auto()
    NO_CREW_NUMBER = auto()
    NOT_A_CORE_SYSTEM = auto()


class BadDoctrine(Why):
    NO_TARGETS = auto()
    NO_RANGE = auto()
    NO_SUCH_SIDE = auto()
    ALWAYS_ASKED = auto()
    NEVER_ASKED = auto()
    NOT_A_LIST = auto()
    NOT_A_NAME = auto()
    NAME_TAKEN = auto()
    FOLLOWS_ITSELF = auto()
    RING = auto()
    NOT_A_SHIP_NAME = auto()
    ALWAYS_ON = auto()
    ONE_TURN_ONLY = auto()
    CLEARS_ALL = auto()


class BadCourse(Why):
    NO_DRIVE = auto()
    NO_SPEED = auto()
    NO_RANGE = auto()
    BAD_RANGE = auto()
    NO_PLACE = auto()
    OFF_THE_TABLE = auto()
    WHICH_CIRCLE = auto()
    NO_EXIT = auto()
    NOT_ITS_EXIT = auto()
    NOT_A_FRIEND = auto()
    ON_ITSELF = auto()
    MATCH_HOW = auto()
    BACK_HOW = auto()
    RUN_HOW = auto()
    A_DECOY = auto()


def require(condition: object, fault: Why, /, **details: object) -> None:
    """The reason is made only if it is needed, since menus and the captain check thousands of orders."""
    if not condition:
        raise IllegalOrder(fault(**details))


def expect(condition: object, fault: Why, /, **details: object) -> None:
    """As `require`, of an order's words."""
    if not condition:
        raise MalformedOrder(fault(**details))
