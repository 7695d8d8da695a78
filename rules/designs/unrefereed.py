"""The FT2.5 systems that Halfturn does not referee, so that a refusal can say so."""

UNREFEREED = {
    "generator": "a Sa'Vasku power generator",
    "drivenode": "a Sa'Vasku drive node",
    "stinger": "a Sa'Vasku stinger",
    "pod": "a Sa'Vasku pod launcher",
    "spicule": "a Sa'Vasku spicule",
    "cortex": "a Sa'Vasku cortex",
    "womb": "a Sa'Vasku drone womb",
    "screennode": "a Sa'Vasku screen node",
}


def not_refereed(what: str) -> str:
    return f"{what}, which is in FT2.5 but is not refereed by Halfturn yet"
