"""Fighters and ordnance that were shot down, and by whom."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.display.text.credit import owned, owner, victims
from bot.display.text.lines import Line, Weight
from bot.display.text.words import call, some_of
from rules.basics.text import count
from rules.features.fighters.facts import Dogfight
from rules.features.fronts.facts import FrontSwept, GroupSwept
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import View

_MOST_NAMED = 3


def _defender(view: View, shot: f.Defended) -> str:
    return f"group {shot.defender}" if shot.weapon == "fighters" else f"{call(view, shot.defender)}'s point defence"


def _named(killers: Sequence[str]) -> str:
    return some_of(list(dict.fromkeys(killers)), _MOST_NAMED)


def ordnance_lines(view: View, facts: Sequence[Fact]) -> Iterator[tuple[Fact, Line]]:
    killers: dict[str, list[str]] = defaultdict(list)
    for fact in facts:
        if isinstance(fact, f.Defended) and fact.kills:
            killers[fact.threat].append(_defender(view, fact))
        elif isinstance(fact, f.ShotDown) or (isinstance(fact, f.SalvoLock) and not fact.left):
            marker = owned(view, fact.marker, fact.kind if isinstance(fact, f.ShotDown) else "salvo")
            by = _named(killers.pop(fact.marker, ["point defence"]))
            yield fact, Line(f"{marker} is shot down by {by}.", Weight.USEFUL + 5)


def bloodless_lines(facts: Sequence[Fact]) -> Iterator[tuple[Fact, Line]]:
    """Without it, a half-turn with nothing but such a dogfight would pass for one with no shots."""
    hurt = {fact.group for fact in facts if isinstance(fact, f.Losses)}
    fights = [one for one in facts if isinstance(one, Dogfight) and hurt.isdisjoint((one.group, *one.enemies))]
    if fights:
        groups = list(dict.fromkeys(group for one in fights for group in (one.group, *one.enemies)))
        yield fights[0], Line(f"Groups {some_of(groups, 4)} dogfight, and lose nobody.", Weight.MINOR + 10)


def _with_killers(view: View, facts: Sequence[Fact]) -> Iterator[tuple[f.Losses, list[str]]]:
    """A group's losses follow the dice that caused them. Only a plasma bolt's are not told."""
    scoring: dict[str, list[str]] = defaultdict(list)
    front = ""
    for place, fact in enumerate(facts):
        match fact:
            case Dogfight():
                for enemy in victims(view, fact):
                    scoring[enemy].append(f"group {fact.group}")
            case f.Defended() if fact.kills:
                scoring[fact.threat].append(_defender(view, fact))
            case FrontSwept():
                front = owned(view, fact.front.ship, fact.front.kind)
            case GroupSwept():
                scoring[fact.group].append(front)
            case f.Losses():
                before = facts[place - 1]
                if isinstance(before, f.Defended) and before.defender == fact.group:
                    yield fact, [f"the blast of {owner(view, before.threat)}'s missiles"]
                else:
                    yield fact, scoring.pop(fact.group, ["a plasma burst"])


def loss_lines(view: View, facts: Sequence[Fact]) -> Iterator[tuple[Fact, Line]]:
    # A womb's next group can take the id of one that is gone, so each wiping out closes an account.
    open_accounts: dict[str, list[tuple[f.Losses, list[str]]]] = defaultdict(list)
    for fact, killers in _with_killers(view, facts):
        open_accounts[fact.group].append((fact, killers))
        if not fact.left:
            by = _named([killer for _, some in open_accounts.pop(fact.group) for killer in some])
            weight = Weight.VITAL - 2 if fact.group in view.groups else Weight.USEFUL + 14
            yield fact, Line(f"Group {fact.group} is wiped out by {by}.", weight)
    thinned: dict[str, list[f.Losses]] = defaultdict(list)
    for account in open_accounts.values():
        for fact, killers in account:
            thinned[_named(killers)].append(fact)
    for by, losses in thinned.items():
        groups = some_of(list(dict.fromkeys(fact.group for fact in losses)), 4)
        lost = sum(fact.lost for fact in losses)
        words = f"{count(lost, 'fighter')} of {groups} {'falls' if lost == 1 else 'fall'} to {by}."
        yield losses[0], Line(words, Weight.USEFUL + 6)
