"""Each built-in mission and scenario, in a line that a phone's menu shows whole."""

_LINES = {
    "meeting": "Fight for a beacon, and hunt flagships",
    "breakthrough": "Red must get past blue",
    "escort": "Red guards freighters from raiders",
    "raid": "Red must wreck blue's station",
    "ground": "Blue holds a point, outnumbered",
    "duel": "One cruiser each: the place to start",
    "skirmish": "Four escorts each",
    "melee": "Two to six cruisers, and one prize",
    "convoy": "Freighters run past raiders",
    "hunt": "Cloaked raiders stalk one ship",
    "nebula": "A search through dust for a derelict",
    "station": "Scout or seize a listening post",
    "carriers": "Fighters and missiles",
    "clans": "Against guns that ignore screens",
    "broods": "Missiles against shells and plasma",
    "vector": "A duel with vector movement",
    "asteroids": "Minelayers among asteroids",
    "recon": "Find two transports among decoys",
    "relief": "A garrison bluffs until help comes",
}


def stock_line(key: str, about: str) -> str:
    """One that has none here is described by its file."""
    return _LINES.get(key, about)
