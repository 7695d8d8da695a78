"""What a viewer had taken a contact for, until it was identified."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.views.facts import Identified
from rules.views.listing import Fact
from rules.views.view import View


def _with_its_bluff(fact: Identified, before: View) -> Identified:
    contact = before.contacts.get(fact.ship)
    return replace(fact, seemed=contact.size) if contact and (fact.decoy or contact.size != fact.size) else fact


def with_bluffs(facts: Iterable[Fact], before: View) -> list[Fact]:
    """One viewer's facts of a resolution, from their view before it."""
    return [_with_its_bluff(fact, before) if isinstance(fact, Identified) else fact for fact in facts]
