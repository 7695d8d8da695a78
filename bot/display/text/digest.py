"""A story as a spectator wants it: the main events in full, and the small exchanges summed up."""

from collections.abc import Iterator, Sequence

from bot.display.text import credit, words
from bot.display.text.blows import blow_of
from bot.display.text.lines import Line, Weight
from bot.display.text.side_marks import side_mark
from bot.display.text.story import closes, story, subject
from bot.display.text.tellings import telling
from rules.basics.text import count, listed
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import View

_MOST_EXCHANGES, _MOST_REPAIRS = 3, 2
"""That are told in full, unless more ships than that are destroyed or crippled."""
_HEAVY = 10


def digest(view: View, facts: Sequence[Fact]) -> list[Line]:
    """All that it sums up is among the dice."""
    lines = story(view, facts)
    if minor := _minor_exchanges(view, facts, lines):
        grazed = {subject(line) for line in minor if _hurts(line)}
        with_them = [line for line in lines if isinstance(line.facts[0], f.CoreHit) and subject(line) in grazed]
        lines = [line for line in lines if line not in minor and line not in with_them]
        is_all = not any(_is_exchange(view, facts, line) for line in lines)
        text = f"{'Shots are fired' if is_all else 'Elsewhere'}: {'; '.join(_summed(view, facts, minor))}."
        lines = with_line(lines, Line(text, Weight.IMPORTANT, facts=_facts_of([*minor, *with_them])))
    repairs = [line for line in lines if isinstance(line.facts[0], f.Mended)]
    if len(repairs) > _MOST_REPAIRS:
        text = words.capitalised(f"{words.all_marked(view, sorted(map(subject, repairs)))} make repairs.")
        others = [line for line in lines if line not in repairs]
        lines = with_line(others, Line(text, Weight.MINOR, facts=_facts_of(repairs)))
    return lines


def with_line(lines: Sequence[Line], line: Line, after: float | None = None) -> list[Line]:
    """After all that weigh as much, or as much as `after`, but for those that close the story."""
    weighty = [place for place, one in enumerate(lines, 1) if one.weight >= (after or line.weight) and not closes(one)]
    place = max(weighty, default=0)
    return [*lines[:place], line, *lines[place:]]


def _facts_of(lines: Sequence[Line]) -> tuple[Fact, ...]:
    return tuple(fact for line in lines for fact in line.facts)


def _damage(view: View, facts: Sequence[Fact], line: Line) -> int:
    blows = (blow_of(fact, telling(view, facts, fact)) for fact in line.facts)
    return sum(blow.damage for blow in blows if blow)


def _is_exchange(view: View, facts: Sequence[Fact], line: Line) -> bool:
    """A hit or a miss."""
    first = line.facts[0]
    return (isinstance(first, f.Attack) and not telling(view, facts, first).line) or bool(_damage(view, facts, line))


def _minor_exchanges(view: View, facts: Sequence[Fact], lines: Sequence[Line]) -> list[Line]:
    """Not a heavy hit, one that led to something worse, or one that would be summed up alone."""
    exchanges = [line for line in lines if _is_exchange(view, facts, line)]
    if len(exchanges) <= _MOST_EXCHANGES:
        return []
    fateful = {subject(line) for line in lines if line.weight > Weight.IMPORTANT and line not in exchanges}
    hits = [line for line in exchanges if _hurts(line)]
    major = [
        hit
        for hit in hits
        if hit.weight >= Weight.VITAL or subject(hit) in fateful or _damage(view, facts, hit) >= _HEAVY
    ]
    told_too = [hit for hit in hits if hit not in major][: max(0, _MOST_EXCHANGES - len(major))]
    minor = [line for line in exchanges if line not in major and line not in told_too]
    return minor if minor[1:] else []


def _hurts(line: Line) -> bool:
    return line.weight > Weight.IMPORTANT


def _summed(view: View, facts: Sequence[Fact], minor: Sequence[Line]) -> Iterator[str]:
    taken = {subject(line): _damage(view, facts, line) for line in minor if _hurts(line)}
    parts: list[str] = []
    for side, ships in sorted(words.grouped(taken, lambda ship: words.side_of(view, ship)).items()):
        who = f"{side_mark(side)} {words.spelled(len(ships))} ships" if ships[1:] else words.marked(view, ships[0])
        damage = sum(taken[ship] for ship in ships)
        parts.append(f"{who} {words.agreeing(len(ships), 'take')} {damage}{'' if parts else ' damage'}")
    if parts:
        yield listed(parts)
    astray = credit.of_kind(_facts_of([line for line in minor if not _hurts(line)]), f.Attack)
    if attacks := len({(credit.owner(view, shot.source), shot.target) for shot in astray}):
        yield "one attack misses" if attacks == 1 else f"{words.spelled(attacks)} attacks miss"
    losses = words.grouped(credit.of_kind(_facts_of(minor), f.Losses), lambda loss: words.side_of(view, loss.group))
    if lost := [count(sum(one.lost for one in ours), f"{side_mark(side)} fighter") for side, ours in losses.items()]:
        yield f"point defence kills {listed(lost)}"
