from msgspec.structs import replace

from bot.leagues.views import Campaign, Format
from bot.matches.model.terms import ServerSettings, Terms
from bot.runtime.durations import DAY
from bot.runtime.refusal import Refused
from rules.basics.text import shortened

LONGEST_TITLE = 50
_TURNS = 12
_DEADLINES_A_REFIT = 2


def read_title(text: str) -> str:
    title = shortened(text, LONGEST_TITLE)
    if not title:
        raise Refused("Give the league a name.")
    return title


def with_deadline(server: ServerSettings) -> ServerSettings:
    """A server's default may be to have none."""
    return replace(server, deadline=server.deadline or DAY)


def league_terms(terms: Terms) -> Terms:
    """For two sides, and sure to end with nobody tending it."""
    scenario = terms.scenario
    if not terms.deadline:
        raise Refused("A league needs a deadline, or one absent player would hold everyone up.")
    if scenario.least_sides > 2:
        raise Refused(f"{scenario.name} needs {scenario.least_sides} sides, and a league's battles have two.")
    setup = scenario.for_sides(terms.sides[:2])
    setup = replace(setup, field=replace(setup.field, turns=setup.field.turns or _TURNS))
    return replace(terms, scenario=replace(scenario, setup=setup))


def read_rounds(rounds: int | None, kind: Format) -> int | None:
    if rounds and kind == "knockout":
        raise Refused("A knockout has as many rounds as its players need. Leave out rounds, or play a round robin.")
    return rounds


def read_campaign(allowance: int | None, terms: Terms) -> Campaign | None:
    if allowance is None:
        return None
    if not terms.points:
        raise Refused("A campaign needs a points limit for its fleets. Add the points option, such as points:600.")
    return Campaign(allowance, _DEADLINES_A_REFIT * (terms.deadline or DAY))
