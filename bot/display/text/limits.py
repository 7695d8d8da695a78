"""An organiser's limits, in words."""

from rules.basics.text import count, listed
from rules.designs.system_type import Race
from rules.limits.model import LARGEST_CRUISER, Limits, points_in_share
from rules.limits.names import name_of
from rules.limits.technology import RACES

LIMITS_HELP = "Limits on fleets, such as: no fighters, humans only, max mass 120, capitals 50%"
"""For an option's description."""
CAPITAL_SHIPS = f"capital ships (over mass {LARGEST_CRUISER})"
RACE_TITLES: dict[Race, str] = {"human": "human", "kravak": "Kra'Vak", "phalon": "Phalon", "savasku": "Sa'Vasku"}


def _share(share: int, what: str, budget: int) -> str:
    figure = f" ({count(points_in_share(share, budget), 'point')})" if budget else ""
    return f"at most {share}% of the budget{figure} in {what}" if share else f"no {what}"


def limit_phrases(limits: Limits, budget: int = 0) -> list[str]:
    """Plain text that holds nothing of a user's."""
    phrases = []
    allowed = [RACE_TITLES[race] for race in RACES if race not in limits.races]
    if len(allowed) == 1:
        phrases.append(f"{allowed[0]} technology only")
    elif limits.races:
        phrases.append(f"no {listed([RACE_TITLES[race] for race in limits.races], 'or')} technology")
    if limits.systems:
        phrases.append(f"no {listed([name_of(barred) for barred in limits.systems], 'or')}")
    if limits.bars_later:
        phrases.append("no later systems")
    if limits.most_mass:
        phrases.append(f"no ship over mass {limits.most_mass}")
    if limits.capital_share is not None:
        phrases.append(_share(limits.capital_share, CAPITAL_SHIPS, budget))
    if limits.fighter_share is not None:
        phrases.append(_share(limits.fighter_share, "fighters", budget))
    return phrases


def limit_lines(limits: Limits, budget: int = 0) -> list[str]:
    """One line, or with no limits none. The budget is 0 where it is not known."""
    return [f"Fleet limits: {'; '.join(limit_phrases(limits, budget))}."] if limits else []
