"""What happened, from one viewer's facts. What matters most comes first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from bot.display.hooks import Tellings, added
from bot.display.text import blows, credit, words
from bot.display.text.builds import build_words
from bot.display.text.core_hits import core_hits
from bot.display.text.lines import Line, Weight
from bot.display.text.markup import escape
from bot.display.text.scores import role_beside_class, role_note
from bot.display.text.side_marks import side_mark
from bot.display.text.tellings import lasting_failures, telling
from rules.basics.geometry import distance
from rules.basics.text import count, listed
from rules.mechanics.ordnance import LAUNCHERS
from rules.mechanics.ship_class import ship_class
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import LIFTED, PUBLIC, View

_MOST_IDENTIFIED = 4


def story(view: View, facts: Sequence[Fact]) -> list[Line]:
    view = credit.with_origins(view, facts)
    told = [(fact, telling(view, facts, fact)) for fact in facts]
    lines = [
        *blows.hits(view, facts, told),
        *blows.misses(view, facts),
        *added(lambda feature: feature.summaries(view, told)),
        *_ordnance_stopped(view, facts),
        *_sightings(view, facts),
        *_launches(view, facts),
        *core_hits(view, facts),
        *_repairs(view, facts),
        *_alone(view, told),
    ]
    return [line._replace(text=words.capitalised(line.text)) for line in _ranked(lines, facts)]


def lull(view: View, after_a_move: bool) -> str:
    """For where there is no story."""
    places = {ship.id: ship.at for ship in view.fleet if ship.placed and not ship.decoy}
    places |= {contact.id: contact.at for contact in view.live_contacts}
    pairs = [pair for pair in combinations(places, 2) if len({words.side_of(view, track) for track in pair}) > 1]
    if not pairs:
        seen = [f"Only {words.marked_side(words.side_of(view, track))}" for track in places]
        return f"All is quiet. {seen[0] if seen else 'No side'} is seen to have ships in action."
    one, other = min(pairs, key=lambda pair: distance(places[pair[0]], places[pair[1]]))
    gap = words.length(distance(places[one], places[other]))
    closest = f"The closest are {words.marked(view, one)} and {words.marked(view, other)}, {gap} apart."
    return f"No shots. {closest}" if after_a_move else closest


def subject(line: Line) -> str:
    """The one ship that it befell, if there is one."""
    ships = {getattr(fact, "target", getattr(fact, "ship", "")) for fact in line.facts} - {""}
    return ships.pop() if len(ships) == 1 else ""


def _time_of(line: Line) -> Fact:
    return next(iter(credit.of_kind(line.facts, f.Destroyed)), line.facts[0])


def closes(line: Line) -> bool:
    return isinstance(line.facts[0], f.Beaten | f.Ended)


def _episode(line: Line) -> str | int:
    """The ship, for what is important to it. Its capture heads the news, whatever hits came before."""
    is_a_capture = getattr(line.facts[0], "captured", False)
    return (line.weight >= Weight.IMPORTANT and not is_a_capture and subject(line)) or id(line)


def _ranked(lines: list[Line], facts: Sequence[Fact]) -> list[Line]:
    """The important things that befell one ship stay together, in their order. The outcome closes it all."""
    places = {id(fact): place for place, fact in enumerate(facts)}
    in_order = sorted(lines, key=lambda line: places[id(_time_of(line))])
    episodes = words.grouped(in_order, _episode)
    ranked = sorted(episodes.values(), key=lambda episode: -max(line.weight for line in episode))
    told = (line for episode in ranked for line in episode)
    return sorted(told, key=lambda line: (closes(line), isinstance(line.facts[0], f.Ended)))


def _alone(view: View, told: Tellings) -> Iterator[Line]:
    """The facts that have a line of their own. Ships of a side that do the same thing share one."""
    covered = {alone.covers for _, alone in told}
    left = [(fact, one) for fact, one in told if one.line and (type(fact), getattr(fact, "ship", "")) not in covered]
    for alike in words.grouped(left, lambda pair: (pair[1].shared or pair[1].line, _side(pair[0]))).values():
        first, ships = alike[0][1], list(dict.fromkeys(getattr(fact, "ship", "") for fact, _ in alike))
        if first.shared and ships[1:]:
            text = first.shared.format(ships=words.all_marked(view, ships))
            yield Line(text, first.weight, facts=tuple(fact for fact, _ in alike))
            continue
        for text, same in words.grouped(alike, lambda pair: pair[1].line).items():
            yield Line(text, first.weight, facts=tuple(fact for fact, _ in same))


def _side(fact: Fact) -> str:
    return str(getattr(fact, "ship", ""))[:1]


def _as_it_showed(fact: f.Identified) -> str:
    return f", which showed as {words.a(fact.seemed)}," if fact.seemed else ""


def _what_it_is(view: View, fact: f.Identified) -> str:
    track, design = fact.ship, words.design_of(view, fact.ship)
    note = role_note(view, track) if role_beside_class(view, track) else ""
    kind, name = ship_class(design) if design else fact.size, escape(view.names[track])
    what = words.a(f"{name}-class {kind}") if words.has_namesake(view, track) else f"the {kind} {name}"
    return what + note


def _identity(view: View, fact: f.Identified) -> str:
    """A player is told which contact it was, since their orders may name it."""
    mark, what = side_mark(words.side_of(view, fact.ship)), _what_it_is(view, fact)
    return f"{mark} {what}" if view.viewer == PUBLIC else f"{mark} {fact.ship} is {what}"


def _counted(names: Iterable[str]) -> list[str]:
    return [name + (f" ×{number}" if number > 1 else "") for name, number in Counter(names).items()]


def _fleet(view: View, side: str, ships: list[f.Identified]) -> str:
    if len(ships) == 1:
        return _identity(view, ships[0])
    names = words.some_of(_counted(escape(view.names[fact.ship]) for fact in ships))
    return f"{side_mark(side)} {words.spelled(len(ships))} ships ({names})"


def _identities(view: View, ships: list[f.Identified]) -> str:
    """Many are counted by side."""
    if len(ships) <= _MOST_IDENTIFIED:
        return listed(_counted(_identity(view, fact) for fact in ships))
    fleets = words.grouped(ships, lambda fact: words.side_of(view, fact.ship))
    return listed([_fleet(view, side, fleet) for side, fleet in fleets.items()])


def _sightings(view: View, facts: Sequence[Fact]) -> Iterator[Line]:
    real = [fact for fact in credit.of_kind(facts, f.Identified) if not fact.decoy]
    unmasked = [fact for fact in real if fact.seemed][:_MOST_IDENTIFIED]
    for fact in unmasked:
        truth = f"{fact.ship}{_as_it_showed(fact)} is **{_what_it_is(view, fact)}**"
        yield Line(f"{side_mark(words.side_of(view, fact.ship))} {truth}.", Weight.VITAL, facts=(fact,))
    if ships := [fact for fact in real if fact not in unmasked]:
        wanted = {track for one in view.own_objectives for track in one.tracks}
        weight = Weight.VITAL if wanted & {fact.ship for fact in ships} else Weight.USEFUL + 10
        yield Line(f"Identified: {_identities(view, ships)}.", weight, facts=tuple(ships))
    decoys = (fact for fact in credit.of_kind(facts, f.Identified) if fact.decoy)
    for side, found in words.grouped(decoys, lambda fact: words.side_of(view, fact.ship)).items():
        ids = words.some_of([fact.ship for fact in found])
        alone = f"Contact {ids}{_as_it_showed(found[0])} proves to be **a decoy**"
        truth = f"Contacts {ids} prove to be **decoys**" if found[1:] else alone
        yield Line(f"{side_mark(side)} {truth}.", Weight.VITAL, facts=tuple(found))
    for sides, seen in words.grouped(credit.of_kind(facts, f.Exposed), lambda fact: fact.to).items():
        who = f"{listed([words.marked_side(side) for side in sides])} {words.agreeing(len(sides), 'have')}"
        yield Line(f"{who} identified {_exposed(view, seen)}.", Weight.MINOR, facts=tuple(seen))


def _exposed(view: View, seen: Sequence[f.Exposed]) -> str:
    if view.viewer == LIFTED:
        return words.all_marked(view, [one.ship for one in seen])
    names = [words.described(view, one.ship).removeprefix("the ") for one in seen]
    return f"your {words.some_of(names, _MOST_IDENTIFIED)}"


def _launched(view: View, pieces: Sequence[f.Launched]) -> str:
    kinds = Counter(credit.weapon_words(one.kind) for one in pieces)
    design = words.design_of(view, pieces[0].ship)
    what = listed([words.a(kind) if number == 1 else count(number, kind) for kind, number in kinds.items()])
    return what + (build_words(design).launch_note if design else "")


def _launches(view: View, facts: Sequence[Fact]) -> Iterator[Line]:
    """Of ordnance, unless its end is told too."""
    ended = {fact.source for fact in credit.of_kind(facts, f.Attack)}
    ended |= {fact.marker for fact in facts if isinstance(fact, f.Spent | f.ShotDown | f.SalvoLock)}
    fired = (one for one in credit.of_kind(facts, f.Launched) if one.kind in LAUNCHERS and one.piece not in ended)
    by_ship = words.grouped(fired, lambda fact: fact.ship)
    for (_, what), ships in words.grouped(by_ship, lambda ship: (ship[0], _launched(view, by_ship[ship]))).items():
        text = f"{words.all_marked(view, ships)} {'each launch' if ships[1:] else 'launches'} {what}."
        yield Line(text, Weight.USEFUL, facts=tuple(fact for ship in ships for fact in by_ship[ship]))
    if missed := credit.of_kind(facts, f.Spent):
        text = f"{_ordnance(view, missed)} {words.agreeing(len(missed), 'find')} no target."
        yield Line(text, Weight.MINOR + 10, facts=tuple(missed))


def _ordnance(view: View, pieces: Sequence[f.Spent | f.ShotDown | f.SalvoLock]) -> str:
    """`🟥 Flint's 2 missiles and 🟥 Ember's salvo`."""
    kinds = (credit.weapon_words("salvo" if isinstance(one, f.SalvoLock) else one.kind) for one in pieces)
    owned = Counter(zip((credit.owner(view, one.marker) for one in pieces), kinds, strict=True))
    return words.some_of([f"{ship}'s {words.several(number, kind)}" for (ship, kind), number in owned.items()], 3)


def _ordnance_stopped(view: View, facts: Sequence[Fact]) -> Iterator[Line]:
    killers: dict[str, list[f.Defended]] = defaultdict(list)
    stopped: dict[str, list[f.ShotDown | f.SalvoLock]] = defaultdict(list)
    for fact in facts:
        if isinstance(fact, f.Defended) and fact.kills:
            killers[fact.threat].append(fact)
        elif isinstance(fact, f.ShotDown) or (isinstance(fact, f.SalvoLock) and not fact.left):
            stopped[listed(credit.defenders(view, killers.pop(fact.marker, []))) or "point defence"].append(fact)
    for by, pieces in stopped.items():
        text = f"{_ordnance(view, pieces)} {words.agreeing(len(pieces), 'are')} shot down by {by}."
        yield Line(text, Weight.USEFUL + 5, facts=tuple(pieces))


def _is_news(facts: Sequence[Fact], job: f.Mended | f.RepairFailed) -> bool:
    """Not what was mended as soon as it failed, nor a bridge that came back by itself."""
    if isinstance(job, f.Mended):
        return job.system not in lasting_failures(credit.before(facts, job), job.ship)
    recovered = job.system == "bridge" and f.BridgeRecovered(job.ship) in facts
    mended = any((one.ship, one.system) == (job.ship, job.system) for one in credit.of_kind(facts, f.Mended))
    return not (recovered or mended)


def _repairs(view: View, facts: Sequence[Fact]) -> Iterator[Line]:
    lost = {fact.ship for fact in credit.of_kind(facts, f.Destroyed)}
    jobs = [job for job in facts if isinstance(job, f.Mended | f.RepairFailed) and job.ship not in lost]
    for ship, tried in words.grouped((job for job in jobs if _is_news(facts, job)), lambda job: job.ship).items():
        design = words.design_of(view, ship)
        mended = words.system_names((job.system for job in tried if isinstance(job, f.Mended)), design)
        failed = words.system_names({job.system: job for job in tried if isinstance(job, f.RepairFailed)}, design)
        if failed and failed == mended:
            failed = "another" if len(tried) == 2 else "as many more"
        does = ", but ".join(words.applying({f"mends {mended}": mended, f"fails to mend {failed}": failed}))
        weight = (Weight.USEFUL if mended else Weight.MINOR) + 12
        yield Line(f"{words.marked(view, ship)} {does}.", weight, facts=tuple(tried))
