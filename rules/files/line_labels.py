"""The labels in a design that is posted as plain lines. Each phrase is as `fold` leaves it."""

FIELDS = {
    "name": ("name", "ship", "ship name", "design", "design name", "class name", "vessel"),
    "class": (
        *("class", "clas", "ship class", "type", "ship type", "classification", "hull class"),
        "human class equivalent",
    ),
    "mass": ("mass", "tmf", "total mass", "ship mass", "hull mass", "hull size", "total mass factor", "size"),
    "displacement": ("displacement", "mass factor"),
    "points": (
        *("cost", "points", "pts", "npv", "point cost", "points cost", "total cost", "points value", "total points"),
    ),
    "hull": (
        *("hull", "hull boxes", "hull points", "hull integrity", "hull strength", "hull type", "integrity", "hits"),
        *("damage", "damg", "dmg", "damage points", "damage track", "damage boxes", "dp", "hp"),
        *("biomass", "bio mass", "bio-mass", "biomass boxes"),
    ),
    "rows": ("hull rows", "rows", "damage rows", "row hull", "number of rows"),
    "power": (
        *("power", "power points", "power generation", "power generators", "generators", "total power"),
        *("power generator", "power output", "pg", "pp"),
    ),
    "armour": (
        *("armour", "armor", "armr", "armour boxes", "armor boxes", "armour points", "armor points"),
        *("hull armour", "hull armor", "shell", "carapace", "carapace boxes", "carapace armour", "carapace armor"),
    ),
    "thrust": (
        *("thrust", "thrust rating", "thrust factor", "md", "main drive", "main drives", "main drive rating"),
        *("main drive thrust", "drive", "drives", "drive rating", "engine", "engines", "main engines", "max thrust"),
        *("advanced drive", "advanced thrust", "advanced grav drive", "grav drive"),
    ),
    "sensors": ("sensors", "sens", "sensor", "sensor suite"),
    "crew": ("crew", "crew factors", "crew factor", "cf", "dcp", "dcps", "damage control", "damage control parties"),
    "remark": (
        *("tech", "technology", "govt", "government", "race", "nation", "nationality", "faction", "navy", "fleet"),
        *("note", "notes", "description", "comment", "comments", "history", "role", "designer", "designed by"),
        *("author", "captain", "commander", "owner", "player", "source", "date", "model", "miniature", "rules"),
        *("cpv", "mass used", "used mass", "core systems"),
    ),
}
FREE_TEXT = ("name", "class", "remark")
"""Fields that need their colon, since any words may follow."""

HEADINGS = (
    *("systems", "other systems", "ship systems", "weapons", "weapon systems", "weaponry", "armament", "armaments"),
    *("defences", "defenses", "defence", "defense", "defensive systems", "offensive systems", "ordnance"),
    *("equipment", "fittings", "electronics", "other", "misc", "loadout", "fighters", "small craft", "specs"),
    *("weapons and systems", "internal configuration", "internal configuration/status", "configuration", "stats"),
    *("drive systems", "drive system", "propulsion", "technical specifications", "specifications", "nodes", "organs"),
)
HEADING_NOUNS = {"fighters": "fighter"}
"""What the entries under a heading are, though they need not say so."""
RANKS = ("officer", "officers", "ratings", "fighter pilots", "pilots")
PRICE_ASIDES = ("+ fighters", "plus fighters", "with fighters", "without fighters", "including fighters")
FTL_WORDS = ("ftl", "jump", "hyperdrive")
UNRATED = ("yes", "node", "1 node", "variable")
"""What a bioship's sheet says of its drive."""
POWER_LABEL, POWER_SYSTEM, UNRATED_DRIVE = "power generator", "generator", "drivenode"
WITH_ADVANCED_DRIVE = "kgun"
"""Its builders' ships usually have one."""
HULL_PERCENT = {"fragile": 10, "weak": 20, "average": 30, "avg": 30, "strong": 40, "super": 50}
ADVANCED_HULL, ADVANCED_HULL_ROWS = "advanced", 3
"""What the later editions call a hull of so many rows."""
ORDINARY = (
    *("standard", "std", "basic", "normal", "military", "merchant", "civilian", "warship", "hull", "boxes", "box"),
    *("points", "thrust", "rating", "rows", "row", "layers", "layer", "drive", "in", "of", "sensors", "total", "tons"),
    *("mass", "crew", "factors", "cf", "dcp", "parties", "integrity", "factor", "grade", "main", "biomass", "power"),
    *("generators", "pp"),
)
"""Words in a value that change nothing."""
BETTER_SENSORS = ("enhanced", "enh", "superior", "sup")
ADVANCED = ("advanced", "adv", "a", "grav")
SHIP_TYPES = (
    *("light", "heavy", "escort", "patrol", "fleet", "attack", "strike", "super", "battle", "missile", "class"),
    *("ship", "scout", "scoutship", "courier", "corvette", "frigate", "destroyer", "cruiser", "battlecruiser"),
    *("battleship", "dreadnought", "superdreadnought", "carrier", "freighter", "merchant", "bioship", "station"),
    *("sc", "ct", "ff", "dd", "dh", "cl", "ce", "ca", "ch", "bc", "bb", "bdn", "dn", "sdn", "cv", "cve", "cvl", "cva"),
)
"""Words after a class's name that change nothing."""
