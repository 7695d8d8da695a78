"""A server's named sets of rules and limits, and reading a `rules` option that may name one."""

from bot.matches.model.terms import SavedSet, ServerSettings
from bot.runtime.refusal import Refused
from rules.basics.errors import InputError
from rules.basics.rule_choice import RuleChoice, RulesFault, read_rules
from rules.basics.text import fold, listed
from rules.limits.model import Limits

MOST_SETS = 20
"""With the four choices of rules, they fit one menu."""


def saved_set(server: ServerSettings, name: str) -> SavedSet | None:
    return next((one for one in server.sets if fold(one.name) == fold(name)), None)


def read_rules_or_set(text: str, server: ServerSettings) -> tuple[RuleChoice, Limits | None]:
    """The limits are None unless it names a saved set."""
    if found := saved_set(server, text):
        return found.rules, found.limits
    try:
        return read_rules(text), None
    except InputError as error:
        if error.reason.kind != RulesFault.UNKNOWN or not server.sets:
            raise
    choices = listed([choice.value for choice in RuleChoice], "or")
    sets = listed([f'"{one.name}"' for one in server.sets], "or")
    raise Refused(f'I know no rules called "{text[:40]}". Choose {choices}; or a set of this server\'s: {sets}.')
