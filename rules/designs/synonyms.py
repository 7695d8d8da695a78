"""What players call each system, in orders and in designs. Each phrase is as `fold` leaves it."""

from rules.designs.catalogue import CATALOGUE

SYSTEM_NAMES = {kind: (kind, item.title.lower(), *item.names) for kind, item in CATALOGUE.items()}
EVERY_NAME = {kind: (*names, *CATALOGUE[kind].design_names) for kind, names in SYSTEM_NAMES.items()}
FORM_NAMES = {
    name: (kind, variant)
    for kind, item in CATALOGUE.items()
    for variant, form in item.forms.items()
    for name in (f"{kind} {variant}", form.title.lower(), *form.names)
}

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
