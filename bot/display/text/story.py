"""What happened, from one viewer's facts, in the order that it happened."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from bot.display.hooks import added
from bot.display.text.builds import build_words
from bot.display.text.credit import defender, killers_named, owned, weapon_words, with_origins
from bot.display.text.lines import Line, Weight
from bot.display.text.markup import escape
from bot.display.text.story_fire import hit_lines, miss_lines
from bot.display.text.tellings import telling
from bot.display.text.words import a, call, design_of, ship_class, side_names, some_of
from rules.basics.text import count, listed
from rules.mechanics.ordnance import LAUNCHERS
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import View


def story(view: View, facts: Sequence[Fact]) -> list[Line]:
    view = with_origins(view, facts)
    told = [
        *hit_lines(view, facts),
        *miss_lines(view, facts),
        *added(lambda feature: feature.summaries(view, facts)),
        *_ordnance_stopped(view, facts),
        *_sightings(view, facts),
        *_launches(view, facts),
    ]
    for fact in facts:
        alone = telling(view, facts, fact)
        if alone.line:
            told.append((fact, Line(alone.line, alone.weight)))
    places = {id(fact): place for place, fact in enumerate(facts)}
    return [line for _, line in sorted(told, key=lambda pair: places[id(pair[0])])]


def _class_of(view: View, fact: f.Identified) -> str:
    design = design_of(view, fact.ship)
    return ship_class(design) if design else "ship"


def _sightings(view: View, facts: Sequence[Fact]) -> Iterator[tuple[Fact, Line]]:
    identified = [fact for fact in facts if isinstance(fact, f.Identified)]
    for fact in (fact for fact in identified if fact.decoy):
        yield fact, Line(f"{fact.ship} turns out to be **a decoy**.", Weight.IMPORTANT)
    if ships := [fact for fact in identified if not fact.decoy]:
        names = [f"{fact.ship} is the {_class_of(view, fact)} {escape(view.names[fact.ship])}" for fact in ships]
        wanted = {track for one in view.own_objectives for track in one.tracks}
        weight = Weight.VITAL if wanted & {fact.ship for fact in ships} else Weight.USEFUL + 10
        yield ships[0], Line(f"Identified: {some_of(names, 4)}.", weight)
    exposed: dict[tuple[str, ...], list[f.Exposed]] = defaultdict(list)
    for one in facts:
        if isinstance(one, f.Exposed):
            exposed[one.to].append(one)
    for sides, seen in exposed.items():
        yours = some_of([call(view, one.ship) for one in seen], 4)
        have = "has" if len(sides) == 1 else "have"
        yield seen[0], Line(f"{side_names(sides)} {have} identified your {yours}.", Weight.MINOR)


def _launches(view: View, facts: Sequence[Fact]) -> Iterator[tuple[Fact, Line]]:
    launched: dict[str, list[f.Launched]] = defaultdict(list)
    for fact in facts:
        if isinstance(fact, f.Launched):
            launched[fact.ship].append(fact)
    for ship, pieces in launched.items():
        kinds = Counter(weapon_words(one.kind) if one.kind in LAUNCHERS else "fighter group" for one in pieces)
        what = listed([a(kind) if number == 1 else count(number, kind) for kind, number in kinds.items()])
        design = design_of(view, ship)
        source = build_words(design).launch_note if design else ""
        yield pieces[0], Line(f"{call(view, ship)} launches {what}{source}.", Weight.USEFUL)
    if missed := [fact for fact in facts if isinstance(fact, f.Spent)]:
        lost = [owned(view, fact.marker, fact.kind) for fact in missed]
        yield missed[0], Line(f"No target is found by {some_of(list(dict.fromkeys(lost)), 3)}.", Weight.MINOR + 10)


def _ordnance_stopped(view: View, facts: Sequence[Fact]) -> Iterator[tuple[Fact, Line]]:
    killers: dict[str, list[str]] = defaultdict(list)
    for fact in facts:
        if isinstance(fact, f.Defended) and fact.kills:
            killers[fact.threat].append(defender(view, fact))
        elif isinstance(fact, f.ShotDown) or (isinstance(fact, f.SalvoLock) and not fact.left):
            marker = owned(view, fact.marker, fact.kind if isinstance(fact, f.ShotDown) else "salvo")
            by = killers_named(killers.pop(fact.marker, ["point defence"]))
            yield fact, Line(f"{marker} is shot down by {by}.", Weight.USEFUL + 5)
