"""What became of each ship in a finished battle, and what it did. It needs the facts with the fog lifted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.display.hooks import Deed, added
from bot.display.message import pages
from bot.display.text.markup import escape
from bot.display.text.side_marks import side_mark
from bot.display.text.words import applying, dotted, grouped, pips
from rules.basics.text import count, listed
from rules.basics.windows import Moment, Occasion
from rules.mechanics.repairs import POWER_BLOWS_ON
from rules.pieces.ship import Ship
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.tracks import renamed

_MOST_IN_A_LINE = 12
_DESTROYED, _CAPTURED, _HULKED, _LEFT = "destroyed", "captured", "reduced to a hulk", "left the table"


@dataclass(eq=False)
class Career:
    ship: Ship
    name: str
    fate: str = ""
    """Empty for a ship that was still in the battle."""
    turn: int = 0
    by: "Career | str" = ""
    """The ship, or else the mishap, that put it out of action."""
    damage: int = 0
    """The armour and hull that enemy ships lost to it, its fighters and its ordnance."""
    victims: Counter[str] = field(default_factory=Counter)
    """How many enemy ships it brought to each fate."""
    fighters: int = 0


_Blows = Counter[Career | str]
_History = Sequence[tuple[Occasion, Sequence[Fact]]]


def _name(ship: Ship, fleet: Iterable[Ship]) -> str:
    has_namesake = sum((other.side, other.name) == (ship.side, ship.name) for other in fleet) > 1
    return f"{ship.id} {escape(ship.name)}" if has_namesake else escape(ship.name)


def _under_last_ids(history: _History) -> list[list[Fact]]:
    """Each resolution's facts, with ships under the ids that they ended with."""
    later: dict[str, str] = {}
    resolutions = []
    for _, facts in reversed(history):
        backwards = []
        for fact in reversed(facts):
            if isinstance(fact, f.Retracked):
                later[fact.was] = later.get(fact.ship, fact.ship)
            elif not isinstance(fact, f.Frame):
                backwards.append(renamed(fact, later) if later else fact)
        resolutions.append(backwards[::-1])
    return resolutions[::-1]


def _shared(blows: _Blows, total: int) -> _Blows:
    """In proportion and in whole numbers: one at a time, each to whoever is owed most."""
    shares: _Blows = Counter()
    owed = Counter({doer: number * total for doer, number in blows.items()})
    for _ in range(total if blows else 0):
        doer = max(owed, key=owed.__getitem__)
        owed[doer] -= blows.total()
        shares[doer] += 1
    return shares


def _core_deeds(fact: Fact) -> list[Deed]:
    match fact:
        case f.Attack():
            return [Deed(fact.target, fact.source, fact.damage)]
        case f.Defended():
            return [Deed(fact.threat, fact.defender, fact.kills)]
        case f.Scraped():
            return [Deed(fact.ship, damage=fact.damage, mishap="dust")]
        case f.Jolted():
            return [Deed(fact.ship, damage=fact.damage, mishap="an FTL arrival")]
        case f.Dodged(crashed=True):
            return [Deed(fact.ship, fate=_DESTROYED, mishap="an asteroid")]
        case f.Arrived(lost=True):
            return [Deed(fact.ship, fate=_DESTROYED, mishap="its FTL arrival")]
        case f.GotThrough():
            return [Deed(fact.ship, fate="got through")]
    return []


class _Chronicle:
    def __init__(self, ships: Sequence[Ship]) -> None:
        self.careers = {ship.id: Career(ship, _name(ship, ships)) for ship in ships}
        self._turn = 1
        self._launchers: dict[str, str] = {}
        self._in_the_air: dict[str, _Blows] = defaultdict(Counter)
        """On each ship or group, in the volley that is about to land."""
        self._landed: dict[str, _Blows] = defaultdict(Counter)
        """On each ship, in this window. A post tells them as one."""
        self._core_hits: dict[tuple[str, str], Career | str] = {}

    def begin(self, occasion: Occasion) -> None:
        self._turn = occasion.turn if isinstance(occasion, Moment) else self._turn
        self._in_the_air.clear()
        self._landed.clear()

    def _doer(self, deed: Deed) -> Career | str:
        piece = deed.by
        owners = (piece, self._launchers.get(piece, ""), piece[:-1] if piece[-1:].islower() else "")
        return next((self.careers[key] for key in owners if key in self.careers), deed.mishap)

    def _heaviest(self, ship: str) -> Career | str:
        return max(self._landed[ship], key=self._landed[ship].__getitem__, default="")

    def _settle(self, ship: str, fate: str, by: Career | str = "") -> None:
        """A ship is lost once, whatever befalls its hulk."""
        career = self.careers.get(ship)
        if not career or career.fate not in ("", _LEFT):
            return
        career.fate, career.turn, career.by = fate, self._turn, by
        if isinstance(by, Career) and by.ship.side != career.ship.side:
            by.victims[fate] += 1

    def note_deed(self, deed: Deed) -> None:
        if deed.fate:
            self._settle(deed.target, deed.fate, self._doer(deed))
        if deed.damage:
            self._in_the_air[deed.target][self._doer(deed)] += deed.damage

    def _enemies_shares(self, victim: str, loss: int) -> list[tuple[Career, int]]:
        """Of what a volley cost a ship or a group. Every id begins with its side's initial."""
        shares = _shared(self._in_the_air.pop(victim, Counter()), loss).items()
        return [(doer, share) for doer, share in shares if isinstance(doer, Career) and doer.ship.id[0] != victim[0]]

    def note(self, fact: Fact) -> None:
        self._launchers |= {piece: origin.ship for piece, origin in fact.origins({}).items()}
        match fact:
            case f.Damaged():
                self._landed[fact.ship] += self._in_the_air[fact.ship]
                for career, share in self._enemies_shares(fact.ship, fact.armour + fact.hull):
                    career.damage += share
            case f.Losses():
                for career, share in self._enemies_shares(fact.group, fact.lost):
                    career.fighters += share
            case f.CoreHit():
                self._core_hits[fact.ship, fact.system] = self._heaviest(fact.ship)
            case f.CoreEffect(system="power") if fact.die >= POWER_BLOWS_ON:
                self._settle(fact.ship, _DESTROYED, self._core_hits.get((fact.ship, "power")) or "its power core")
            case f.Hulked():
                self._settle(fact.ship, _HULKED, self._core_hits.get((fact.ship, fact.cause), ""))
            case f.Destroyed():
                self._settle(fact.ship, _DESTROYED, self._heaviest(fact.ship))
            case f.Departed():
                self._settle(fact.ship, _LEFT)


def careers(ships: Iterable[Ship], history: _History) -> dict[str, list[Career]]:
    """By side, the largest first. `ships` are those of every side's own view at the end."""
    real = sorted((ship for ship in ships if not ship.decoy), key=lambda one: (-one.design.mass, one.name, one.id))
    chronicle, resolutions = _Chronicle(real), _under_last_ids(history)
    every_fact = [fact for facts in resolutions for fact in facts]
    of_features = grouped(added(lambda feature: feature.deeds(every_fact)), lambda pair: id(pair[0]))
    for (occasion, _), facts in zip(history, resolutions, strict=True):
        chronicle.begin(occasion)
        for fact in facts:
            for deed in [*_core_deeds(fact), *(deed for _, deed in of_features.get(id(fact), []))]:
                chronicle.note_deed(deed)
            chronicle.note(fact)
    return grouped(chronicle.careers.values(), lambda career: career.ship.side)


def destroyed_by(side: str, fleets: dict[str, list[Career]]) -> list[str]:
    lost = (one for other, fleet in fleets.items() if other != side for one in fleet if one.fate == _DESTROYED)
    return [one.ship.id for one in lost if isinstance(one.by, Career) and one.by.ship.side == side]


def _hurt(ship: Ship) -> str:
    return f"{pips(ship)} hull {ship.hull} of {ship.design.boxes}" if ship.hull < ship.design.boxes else ""


def _fate(career: Career) -> str:
    ship, by = career.ship, career.by
    if not career.fate:
        if ship.status == "due":
            return "never arrived"
        how = "left when its side conceded" if ship.status == "departed" else "survived"
        return f"{how}, {_hurt(ship) or 'hull intact'}"
    culprit = f"{side_mark(by.ship.side)} {by.name}" if isinstance(by, Career) else by
    story = f"{career.fate}{f' by {culprit}' if culprit else ''} in turn {career.turn}"
    if ship.status == "departed":
        return ", ".join(filter(None, [story, _hurt(ship)]))
    return f"{story}, then destroyed" if ship.status == "destroyed" and career.fate != _DESTROYED else story


def _deeds(career: Career) -> str:
    kills, captures, hulks = (career.victims[fate] for fate in (_DESTROYED, _CAPTURED, _HULKED))
    done = {
        f"dealt {career.damage}": career.damage,
        f"**{count(kills, 'kill')}**": kills,
        f"**{count(captures, 'capture')}**": captures,
        f"**{count(hulks, 'ship')} {_HULKED}**": hulks,
        f"downed {count(career.fighters, 'fighter')}": career.fighters,
    }
    return ", ".join(applying(done))


def career_lines(fleet: Sequence[Career]) -> list[str]:
    """One side's, as the items of a list. Those that did nothing, and fared alike, share one."""
    alike = grouped(fleet, lambda career: career if _deeds(career) else _fate(career))
    return [
        f"- {listed([f'**{one.name}**' for one in ships])}: {dotted(_fate(ships[0]), _deeds(ships[0]))}"
        for same in alike.values()
        for ships in pages(same, _MOST_IN_A_LINE)
    ]
