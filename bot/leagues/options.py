from msgspec.structs import replace

from bot.leagues.views import Campaign, Format
from bot.matches.arranging import terms_of
from bot.matches.model.choices import Choices
from bot.matches.model.terms import ServerSettings, Terms
from bot.runtime.durations import DAY
from bot.runtime.refusal import Refused
from rules.basics.text import shortened

LONGEST_TITLE = 50
USUAL_TITLE = "Club league"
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


def arrange(choices: Choices) -> Terms:
    """A scenario that was saved with no deadline takes the usual one."""
    terms = terms_of(choices)
    if not terms.deadline and choices.deadline is None:
        terms = replace(terms, deadline=choices.usual.deadline.seconds, schedule=choices.usual.deadline.schedule)
    return league_terms(terms)


def schedule_of(choices: Choices, terms: Terms) -> tuple[Format, int | None, Campaign | None]:
    """The format, the rounds of a round robin, and what makes it a campaign."""
    campaign = None
    if choices.allowance is not None and terms.points:
        campaign = Campaign(choices.allowance, _DEADLINES_A_REFIT * (terms.deadline or DAY))
    return ("knockout", None, campaign) if choices.knockout else ("round robin", choices.rounds, campaign)
