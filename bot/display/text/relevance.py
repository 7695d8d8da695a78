"""A story as it matters to one player: by whose ships each line is about, and whether it may call for a decision."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto

import msgspec

from bot.display.hooks import Harm, added
from bot.display.text.advice import shown_in
from bot.display.text.blows import blow_of
from bot.display.text.credit import launcher, of_kind, with_origins
from bot.display.text.lines import Line, Need, Weight, block, fitted, texts
from bot.display.text.markup import small
from bot.display.text.story import story
from bot.display.text.tellings import telling
from bot.display.text.words import (
    a_few,
    agreeing,
    all_marked,
    applying,
    capitalised,
    described,
    grouped,
    marked,
    side_name,
    some_of,
    spelled,
)
from rules.basics.text import count, listed
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import View

_THREATS = (f.Appeared, f.Arrived, f.Asked)
_ROUTINE = (f.Launched, f.Appeared, f.DecoyLaunched, f.Asked, f.SensorDice, f.Exposed, f.Identified, f.LookChanged)
_GUNNERY = (f.Attack, f.Spent, f.ShotDown, f.SalvoLock, f.CloudLock)
_MOST_NAMED = 4
_Blows = list[f.Attack | Harm]


class Concern(Enum):
    """What a line is to its reader."""

    ENDING = auto()
    LOSS = auto()
    """Of a ship of theirs."""
    OUTCOME = auto()
    """Of a risk that they took, or whatever else befell their ships. A new kind of fact is this until it is listed."""
    THREAT = auto()
    LAUNCH = auto()
    """An enemy's. What it launched is also listed with the contacts."""
    REPAIRS = auto()
    HARM = auto()
    KILL = auto()
    BLOWS = auto()
    GUNNERY = auto()
    """Their own fire or the enemy's at them, where it hurt no ship."""
    ROUTINE = auto()
    ELSEWHERE = auto()


_WEIGHTS = {
    Concern.ENDING: Weight.ALWAYS,
    Concern.LOSS: Need.STANDING - 1,
    Concern.OUTCOME: Need.OUTCOME,
    Concern.THREAT: Need.STANDING + 1,
    Concern.LAUNCH: Need.OUTCOME - 1,
    Concern.REPAIRS: Need.OUTCOME,
    Concern.HARM: Need.OUTCOME + 1,
    Concern.KILL: Need.HARM,
    Concern.BLOWS: Need.HARM - 2,
    Concern.GUNNERY: Weight.IMPORTANT + 8,
    Concern.ROUTINE: Weight.MINOR,
}


def _named_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, msgspec.Struct | tuple):
        for part in value if isinstance(value, tuple) else msgspec.structs.astuple(value):
            yield from _named_in(part)


def _is_own(view: View, fact: Fact) -> bool:
    """Whether it names the viewer's side, one of its ships, or anything that they launched."""
    names = set(_named_in(fact)) - {getattr(fact, "viewer", "")}
    return any(name == view.viewer or name in view.groups or launcher(view, name) in view.ships for name in names)


def _blows(view: View, facts: Sequence[Fact], line: Line) -> _Blows:
    return [blow for fact in line.facts if (blow := blow_of(fact, telling(view, facts, fact)))]


def _concern_of_blows(view: View, line: Line, blows: _Blows) -> Concern:
    is_ours = blows[0].target in view.ships
    if of_kind(line.facts, f.Destroyed):
        return Concern.LOSS if is_ours else Concern.KILL
    if is_ours:
        return Concern.OUTCOME if any(isinstance(blow, Harm) for blow in blows) else Concern.HARM
    return Concern.BLOWS if any(_is_own(view, fact) for fact in line.facts) else Concern.ELSEWHERE


def _concern(view: View, facts: Sequence[Fact], line: Line) -> Concern:
    first = line.facts[0]
    if isinstance(first, f.Ended | f.Beaten):
        return Concern.ENDING
    if blows := _blows(view, facts, line):
        return _concern_of_blows(view, line, blows)
    if not any(_is_own(view, fact) for fact in line.facts):
        if isinstance(first, (*_THREATS, *added(lambda feature: feature.threats))):
            return Concern.THREAT
        return Concern.LAUNCH if isinstance(first, f.Launched) else Concern.ELSEWHERE
    if isinstance(first, (*_ROUTINE, *added(lambda feature: feature.routine))):
        return Concern.ROUTINE
    if isinstance(first, f.Mended | f.RepairFailed):
        return Concern.REPAIRS
    return Concern.GUNNERY if isinstance(first, _GUNNERY) else Concern.OUTCOME


def _weight(line: Line, its_concern: Concern) -> float:
    """Among lines of one concern, the story's own order holds."""
    if its_concern in _WEIGHTS:
        return _WEIGHTS[its_concern] + line.weight / Weight.ALWAYS
    is_an_event = line.weight >= Weight.VITAL and not of_kind(line.facts, f.Attack)
    return Need.BLOWS if is_an_event else min(line.weight, Weight.IMPORTANT)


def _cause(view: View, blow: f.Attack | Harm) -> str:
    if isinstance(blow, Harm):
        return blow.cause
    ship = launcher(view, blow.source)
    return described(view, ship) if ship else side_name(blow.side)


def _damage_in_sum(view: View, blows: _Blows) -> str:
    """`🟥 Lantern takes 12 and Flint 8 from Corsair.`"""
    taken: Counter[str] = Counter()
    for blow in blows:
        taken[blow.target] += blow.damage
    (worst, most), *others = taken.most_common()
    named = others if len(others) < _MOST_NAMED else others[: _MOST_NAMED - 2]
    shares = [f"{marked(view, worst)} takes {most}", *(f"{described(view, key)} {damage}" for key, damage in named)]
    if rest := others[len(named) :]:
        shares.append(f"{spelled(len(rest))} others {sum(damage for _, damage in rest)}")
    return capitalised(f"{listed(shares)} from {a_few(_cause(view, blow) for blow in blows)}.")


def _deaths_in_sum(view: View, blows: _Blows) -> str:
    ships, by = list(dict.fromkeys(blow.target for blow in blows)), a_few(_cause(view, blow) for blow in blows)
    return capitalised(f"**{all_marked(view, ships)} {agreeing(len(ships), 'are')} destroyed** by {by}.")


def _own_fighters_lost(view: View, facts: Sequence[Fact]) -> str:
    lost = sum(loss.lost for loss in of_kind(facts, f.Losses) if launcher(view, loss.group) in view.ships)
    return f" You lose {count(lost, 'fighter')}." if lost else ""


def _repairs_in_sum(facts: Sequence[Fact]) -> str:
    mended, failed = len(of_kind(facts, f.Mended)), len(of_kind(facts, f.RepairFailed))
    does = applying({f"mend {count(mended, 'system')}": mended, f"fail to mend {count(failed, 'system')}": failed})
    return f"Your crews {', but '.join(does)}."


_SUMS: dict[Concern, Callable[[View, _Blows], str]] = {
    Concern.LOSS: _deaths_in_sum,
    Concern.KILL: _deaths_in_sum,
    Concern.HARM: _damage_in_sum,
    Concern.BLOWS: _damage_in_sum,
}


def _together(view: View, facts: Sequence[Fact], lines: Sequence[Line], its_concern: Concern) -> Line:
    told = tuple(fact for line in lines for fact in line.facts)
    blows = [blow for line in lines for blow in _blows(view, facts, line)]
    if its_concern is Concern.REPAIRS:
        summary = _repairs_in_sum(told)
    elif blows:
        summary = _SUMS.get(its_concern, _damage_in_sum)(view, blows) + _own_fighters_lost(view, told)
    else:
        summary = lines[0].brief or lines[0].text
    return block(texts(lines), _weight(lines[0], its_concern), summary)._replace(facts=told)


def story_for_player(view: View, facts: Sequence[Fact]) -> list[Line]:
    """Lines of a kind that can be summed up stand together, and give way to their sum where room is short."""
    view = with_origins(view, facts)
    concerns = [(_concern(view, facts, line), line) for line in story(view, facts)]
    kinds = grouped(concerns, lambda pair: pair[0] if pair[0] in (*_SUMS, Concern.REPAIRS) else id(pair[1]))
    return [_together(view, facts, [line for _, line in alike], alike[0][0]) for alike in kinds.values()]


def fitted_for_player(view: View, paragraphs: Sequence[Sequence[Line]], room: int) -> str:
    """Where even news of their own ships must wait for More, the last line says whose."""
    pressing = [line for lines in paragraphs for line in lines if line.weight >= Need.OUTCOME]
    untold: list[str] = []
    while True:
        whose = f", with news of {some_of([described(view, ship) for ship in untold], _MOST_NAMED)}" if untold else ""
        text = fitted(paragraphs, room, small(f"More has the rest{whose}."))
        named = {name for line in pressing if not shown_in(text, [line]) for name in _named_in(line.facts)}
        fresh = [ship for ship in view.ships if ship in named and ship not in untold]
        if not fresh:
            return text
        untold += fresh
