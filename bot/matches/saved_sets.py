"""A server's named sets of rules and limits, and reading a `rules` option that may name one."""

from bot.display.text.limits import limit_phrases
from bot.display.text.markup import escape, small
from bot.display.text.rule_sets import rules_label, rules_name
from bot.matches.model.terms import SavedSet, ServerSettings
from bot.runtime.refusal import Refused
from rules.basics.errors import InputError
from rules.basics.points import MOST_POINTS
from rules.basics.rule_choice import RuleChoice, RulesFault, read_rules
from rules.basics.text import fold, listed, tidy
from rules.drafting import open_navies
from rules.limits.model import NO_LIMITS, Limits
from rules.limits.typed import read_limits
from rules.pickup import FleetTerms

MOST_SETS = 20
"""With the four choices of rules, they fit one menu."""
LONGEST_NAME = 40
_LONGEST_LABEL = 100
_VALUES = listed([choice.value for choice in RuleChoice], "or")
_HOW_TO_USE = small("An organiser picks a set by its name, under `rules` or on the set-up panel.")


def set_words(one: SavedSet) -> str:
    """Plain text, with nothing of a user's."""
    return "; ".join([rules_name(one.rules), *(limit_phrases(one.limits) or ["no limits"])])


def _label(one: SavedSet) -> str:
    return f"{one.name}: {set_words(one)}"[:_LONGEST_LABEL]


def set_offers(sets: list[SavedSet], typed: str) -> list[tuple[str, str]]:
    """Each label and value, for an option's suggestions."""
    wanted = fold(typed[:_LONGEST_LABEL])
    return [(_label(one), one.name) for one in sets if wanted in fold(one.name)]


def rule_offers(sets: list[SavedSet], typed: str) -> list[tuple[str, str]]:
    """The four choices, and then those sets."""
    wanted = fold(typed[:_LONGEST_LABEL])
    choices = [(rules_label(choice), choice.value) for choice in RuleChoice]
    return [*(offer for offer in choices if wanted in fold(" ".join(offer))), *set_offers(sets, typed)]


def saved_set(server: ServerSettings, name: str) -> SavedSet | None:
    """A client may submit a suggestion's label in place of its value."""
    wanted = fold(name[: 2 * _LONGEST_LABEL])
    return next((one for one in server.sets if wanted in (fold(one.name), fold(_label(one)))), None)


def _read_choice(text: str) -> RuleChoice:
    labelled = (choice for choice in RuleChoice if text.strip() == rules_label(choice))
    return next(labelled, None) or read_rules(text)


def _names(server: ServerSettings) -> str:
    return listed([f'"{one.name}"' for one in server.sets], "or")


def read_rules_or_set(text: str, server: ServerSettings) -> tuple[RuleChoice, Limits | None]:
    """The limits are None unless it names a saved set."""
    if found := saved_set(server, text):
        return found.rules, found.limits
    try:
        return _read_choice(text), None
    except InputError as error:
        if error.reason.kind != RulesFault.UNKNOWN or not server.sets:
            raise
    raise Refused(f'I know no rules called "{text[:40]}". Choose {_VALUES}; or a saved set: {_names(server)}.')


def read_default(text: str, server: ServerSettings) -> RuleChoice:
    if found := saved_set(server, text):
        raise Refused(f'"{found.name}" is a saved set, which an organiser picks. The default is {_VALUES}.')
    return _read_choice(text)


def _read_name(text: str) -> str:
    name = tidy(text)
    if not fold(name) or len(name) > LONGEST_NAME:
        raise Refused(f"A set's name has 1 to {LONGEST_NAME} characters.")
    if any(fold(name) in (choice.value, fold(rules_name(choice))) for choice in RuleChoice):
        raise Refused(f'"{name}" already names a choice of rules. Call the set something else.')
    return name


def read_set(server: ServerSettings, name: str, rules: str | None, limits: str | None) -> SavedSet:
    """What is not given stays as the set has it; a new set has the server's rules and no limits."""
    old = saved_set(server, name) or SavedSet(_read_name(name), server.rules, NO_LIMITS)
    if not rules and not limits:
        raise Refused("Give the set its rules, its limits, or both.")
    choice, copied = read_rules_or_set(rules, server) if rules else (old.rules, None)
    kept = old.limits if copied is None else copied
    new = SavedSet(old.name, choice, read_limits(limits) if limits else kept)
    open_navies(FleetTerms(MOST_POINTS, choice.rules.fighter_surcharge, True, new.limits, choice))
    return new


def _line(one: SavedSet) -> str:
    return f"**{escape(one.name)}**: {set_words(one)}."


def save(server: ServerSettings, new: SavedSet) -> str:
    if old := saved_set(server, new.name):
        server.sets[server.sets.index(old)] = new
        was = small(f"It was: {set_words(old)}. Battles and leagues that were set up with it keep their terms.")
        return f"Changed {_line(new)}\n{was}"
    if len(server.sets) >= MOST_SETS:
        raise Refused(f"A server keeps {MOST_SETS} sets at most. Make room with /admin delete-set first.")
    server.sets.append(new)
    return f"Saved {_line(new)}\n{_HOW_TO_USE}"


def delete(server: ServerSettings, name: str) -> str:
    found = saved_set(server, name)
    if not found:
        others = f"Choose {_names(server)}." if server.sets else "It has saved none."
        raise Refused(f'This server has no set called "{name[:LONGEST_NAME]}". {others}')
    server.sets.remove(found)
    return f"Deleted {_line(found)}\n{small('Battles and leagues that were set up with it keep their terms.')}"


def listing(server: ServerSettings) -> str:
    if not server.sets:
        return "This server has saved no sets of rules and limits. `/admin save-set` makes one."
    return "\n".join([*map(_line, server.sets), _HOW_TO_USE])
