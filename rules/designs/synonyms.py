"""What players call each system, in orders and in designs. Each phrase is as `fold` leaves it."""

from rules.designs.catalogue import CATALOGUE

_SYNONYMS = {
    "beam": ("battery", "batteries", "beam battery", "beam batteries"),
    "torpedo": ("torp", "pulse torp", "ptorp", "p-torp", "pt", "ptl", "tube", "torpedo tube"),
    "kgun": ("k gun", "kinetic gun", "railgun"),
    "subpack": ("submunition", "sub pack", "sub"),
    "fc": ("firecon", "fire con", "fire-con", "fcs", "firecontrol", "fire control system"),
    "pds": ("pd", "point defense", "pdaf"),
    "screen": ("shield", "screen generator"),
    "nova": ("spinal nova", "spinal nova cannon"),
    "wave": ("wavegun", "spinal wave", "spinal wave gun"),
    "sml": ("salvo missile launcher",),
    "smr": ("salvo missile rack", "rack"),
    "plasma": ("plasma bolt", "bolt", "pbl", "plasma bolt launcher"),
    "bay": ("hangar",),
    "stinger": ("stinger node",),
    "cortex": ("cortex node",),
}
SYSTEM_NAMES = {kind: (kind, item.title.lower(), *_SYNONYMS.get(kind, ())) for kind, item in CATALOGUE.items()}

DESIGN_ONLY_NAMES = {
    "ftl": (
        "jump drive",
        "jump engine",
        "ftl engine",
        "hyperdrive",
        "ftl capable",
        "ftl jump drive",
        "ftl node",
        "ftl drive node",
    ),
    "streamlining": ("streamlined", "streamline", "strm"),
    "adfc": ("area defence fire control", "area defense fire control", "area defense control", "adfcs"),
    "beam": ("b", "batt", "bat", "beam weapon"),
    "torpedo": ("torpedo launcher", "pulse torpedo launcher", "pulse torpedo tube", "ptt"),
    "kgun": ("k", "rail gun"),
    "subpack": ("submunitions pack", "sub munition", "sub munition pack", "smp"),
    "sml": ("sm launcher",),
    "smr": ("sm rack",),
    "magazine": ("mag", "sm magazine", "sml magazine", "salvo magazine", "salvo missile magazine", "missile magazine"),
    "missile": ("mt missile", "more thrust missile", "mtm", "heavy missile"),
    "bay": ("hanger", "fighter hangar", "fighter hanger"),
    "cargo": ("hold", "cargo bay", "cargo space", "passenger space", "troop space", "passenger", "troop", "berth"),
    "cloak": ("cloaking device", "cloaking field", "cloaking"),
    "enhanced": ("enhanced sensor", "enh sensor", "enh"),
    "superior": ("superior sensor", "sup sensor", "sup"),
    "ecm": ("individual ecm", "ecm jammer", "electronic countermeasures"),
    "areaecm": ("area effect ecm", "aecm"),
    "weasel": ("weasel emitter",),
    "minelayer": ("mine layer", "mine", "mine rack"),
    "minesweeper": ("mine sweeper",),
    "ortillery": ("orbital artillery",),
    "stealth": ("stealth hull",),
    "mkp": ("mkp pack", "multiple kinetic penetrator", "multiple kinetic penetrator pack"),
    "scattergun": ("scatter gun", "scatterpack", "scatter pack"),
    "pulser": ("pulser battery", "pulser batteries", "pulsar"),
    "drivenode": ("main drive node",),
    "pod": ("pod launcher node", "pod node"),
    "spicule": ("pd spicule", "point defence spicule", "point defense spicule", "spicule node"),
    "womb": ("drone womb node",),
    "shroud": ("vapor shroud", "shroud gland", "vapour shroud gland", "vapor shroud gland"),
}
"""In an order some of these would mean something else: `hold`, `B2`."""

GROUP_NAMES = ("fighter", "group", "squadron", "flight", "wing", "bomber")
AMBIGUOUS_NAMES = {"salvo missile": ("sml", "smr"), "salvo": ("sml", "smr"), "sm": ("sml", "smr")}

VARIANT_NAMES = {
    "er": ("extended range",),
    "longrange": ("long range", "lr"),
    "standard": ("std", "multirole", "multi role", "regular", "normal"),
    "interceptor": ("interceptors", "int"),
    "partial": ("partially", "part", "semi"),
    "full": ("fully",),
    "l": ("long", "long range"),
    "m": ("medium", "medium range"),
    "c": ("close", "short", "close range", "short range"),
}

ARC_NAMES = {
    "F": ("fore", "forward", "fwd", "front", "bow"),
    "A": ("aft", "rear", "stern"),
    "FP": ("pf", "fore port", "forward port", "front port", "port fore", "port bow"),
    "FS": ("sf", "fore starboard", "fore stbd", "forward starboard", "front starboard", "starboard bow"),
    "AP": ("pa", "aft port", "rear port", "port aft", "port quarter"),
    "AS": ("sa", "aft starboard", "aft stbd", "rear starboard", "starboard aft", "starboard quarter"),
}
EVERY_ARC = ("all", "all round", "all around", "360", "360 degrees", "360 degree", "360 deg", "turret")
NONE = ("none", "no", "non", "nil", "n/a", "false", "0", "-")
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
