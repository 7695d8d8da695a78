"""A player's or a server's designs and fleets. A fleet holds its own copies, so deleting a design never breaks one."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain, repeat
from typing import Literal, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from bot.runtime.refusal import Refused
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from rules.basics.text import fold
from rules.designs.design import Design
from rules.files.design_file import write_design
from rules.files.fleet_file import write_kept_ship
from rules.files.imported import MAX_FLEET_NAME, MAX_NAME, Imported
from rules.files.stock import stock_designs
from rules.limits.model import NO_LIMITS, Limits
from rules.pickup import DEFAULT_SURCHARGE, FleetTerms

T = TypeVar("T")

MAX_DESIGNS = 400
MAX_FLEETS = 60
MAX_NAVIES = 60
MAX_SYSTEMS_IN_ALL = 100_000
"""Every request reads the whole library. This is 35 for each ship of a full one."""


class LibraryFull(Refused):
    pass


class SavedFleet(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    ships: list[Design]
    surcharge: int = DEFAULT_SURCHARGE
    """The one that it was built under, so that it keeps the total that the builder showed."""
    names: list[str] = []
    """Each ship's own name or "", in the order of `ships`. Empty if none has one."""

    @property
    def custom_designs(self) -> list[Design]:
        """Those of its ships that are not the catalogue's, each once and undamaged."""
        return [design for design in dict.fromkeys(ship.as_new for ship in self.ships) if not is_stock(design)]


class Purpose(NamedTuple):
    """What a fleet is being built or picked for."""

    kind: Literal["battle", "league"]
    id: int

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class FleetDraft(msgspec.Struct):
    """A fleet in the builder."""

    number: int
    name: str
    limit: int
    surcharge: int
    cloaks: bool = True
    battle: int | None = None
    ships: list[Design] = []
    shelf: str = "stock-0"
    names: list[str] = []
    replaces: str = ""
    """The name of the saved fleet that it was opened from."""
    limits: Limits = NO_LIMITS
    rules: RuleChoice = DEFAULT_RULES
    league: int | None = None

    @property
    def terms(self) -> FleetTerms:
        return FleetTerms(self.limit, self.surcharge, self.cloaks, self.limits, self.rules)

    @property
    def binding(self) -> FleetTerms | None:
        """Its terms, if they are a battle's or a league's and not the player's own."""
        return self.terms if self.purpose else None

    def take_terms(self, terms: FleetTerms) -> None:
        self.limit, self.surcharge, self.cloaks, self.limits, self.rules = terms

    @property
    def purpose(self) -> Purpose | None:
        if self.league:
            return Purpose("league", self.league)
        return Purpose("battle", self.battle) if self.battle else None


class Sketch(msgspec.Struct):
    """A ship in the designer."""

    number: int
    design: Design
    start: Design
    replaces: bool = False
    """Whether `start` was the player's own design, which saving changes."""
    surcharge: int = DEFAULT_SURCHARGE
    """That of the server where it was begun."""


class UnsavedText(msgspec.Struct, frozen=True):
    """The text of a box that could not be saved."""

    opened: str
    text: str


class Unopened(msgspec.Struct, frozen=True):
    """The good options of a battle or a league that was refused for its bad ones."""

    token: int
    command: str
    choices: str
    """As JSON. It may hold a server's scenario, with another's secrets."""
    title: str = ""


def with_names(fleet: SavedFleet | FleetDraft) -> list[tuple[Design, str]]:
    """Each ship's design, with its own name or an empty one."""
    return list(zip(fleet.ships, chain(fleet.names, repeat("")), strict=False))


def fielded(fleet: SavedFleet | FleetDraft) -> list[Design]:
    """A battle calls a ship by its design's name, so a named ship brings a copy under its own."""
    return [replace(design, name=name) if name else design for design, name in with_names(fleet)]


def with_latest(kept: dict[str, T], key: str, value: T, most: int) -> dict[str, T]:
    """That as the newest of at most so many."""
    earlier = [pair for pair in kept.items() if pair[0] != key]
    return dict([*earlier, (key, value)][-most:])


def fingerprint(thing: Design | SavedFleet | list[str]) -> str:
    """Names it in a button, and changes when it does."""
    return f"{zlib.crc32(msgspec.json.encode(thing)):08x}"


_folded = lru_cache(maxsize=2048)(fold)
"""An import compares each of its names with each of the library's."""

Named = TypeVar("Named", Design, SavedFleet)


def _place(name: str, shelf: list[Named], longest: int, same: Callable[[Named], bool]) -> tuple[str, Named | None]:
    """The name, numbered until it is free or belongs to the same thing; and that thing."""
    taken = {_folded(item.name): item for item in shelf}
    option, number = name, 1
    while True:
        holder = taken.get(_folded(option))
        if holder is None or same(holder):
            return option, holder
        number += 1
        suffix = f" ({number})"
        option = name[: longest - len(suffix)].rstrip() + suffix


def _systems(ships: Iterable[Design]) -> int:
    return sum(len(ship.systems) for ship in ships)


def is_stock(design: Design) -> bool:
    return stock_designs().get(fold(design.name)) == design


class Library(msgspec.Struct):
    designs: list[Design] = []
    fleets: list[SavedFleet] = []
    draft: FleetDraft | None = None
    """The one that was opened last."""
    earlier_drafts: list[FleetDraft] = []
    drafts_begun: int = 0
    refit_offers: dict[str, list[str]] = {}
    """For each refit button, the fingerprints of its designs."""
    navies: dict[str, list[str]] = {}
    """For each file or fleet that designs came in, their names."""
    sketches: list[Sketch] = []
    """Oldest first."""
    slips: dict[str, UnsavedText] = {}
    unopened: Unopened | None = None
    shared: "Library | None" = None
    """That of the server where the request was made. It is attached for the request, and never stored here."""
    rules: RuleChoice = DEFAULT_RULES
    """That server's default, attached likewise."""

    @property
    def server(self) -> "Library":
        """An empty one, outside a server or where nothing is shared."""
        return self.shared or Library()

    @property
    def drafts(self) -> list[FleetDraft]:
        """Oldest first."""
        return [*self.earlier_drafts, self.draft] if self.draft else list(self.earlier_drafts)

    def keep_drafts(self, drafts: list[FleetDraft]) -> None:
        self.earlier_drafts, self.draft = drafts[:-1], drafts[-1] if drafts else None

    def close(self, draft: FleetDraft) -> None:
        self.keep_drafts([other for other in self.drafts if other is not draft])

    def _require_room(self, more: int) -> None:
        held = _systems(self.designs) + sum(_systems(fleet.ships) for fleet in self.fleets)
        if more > 0 and held + more > MAX_SYSTEMS_IN_ALL:
            most = f"{MAX_SYSTEMS_IN_ALL:,} systems at most, over all its designs and fleets"
            raise LibraryFull(f"A library holds {most}. Make room with /fleet delete first.")

    def add_design(self, design: Design) -> Design:
        """Never overwrites: a different design with the same name gets a number."""
        name, held = _place(design.name, self.designs, MAX_NAME, lambda old: replace(old, name=design.name) == design)
        if held:
            return held
        if len(self.designs) >= MAX_DESIGNS:
            raise LibraryFull(f"A library holds {MAX_DESIGNS} designs at most. Make room with /fleet delete first.")
        self._require_room(len(design.systems))
        self.designs.append(replace(design, name=name))
        return self.designs[-1]

    def file_under(self, navy: str, designs: list[Design]) -> None:
        """Beyond the limit on navies, the designs are simply left among the player's others."""
        if not (navy and designs):
            return
        navy = next((known for known in self.navies if fold(known) == fold(navy)), navy)
        if navy in self.navies or len(self.navies) < MAX_NAVIES:
            self.navies[navy] = list(dict.fromkeys([*self.navies.get(navy, []), *(one.name for one in designs)]))

    def _refile(self, old: str, new: str | None) -> None:
        """With no new name it leaves its navies, and a navy that is left empty goes."""
        renamed = {navy: [new if name == old else name for name in names] for navy, names in self.navies.items()}
        self.navies = {navy: list(filter(None, names)) for navy, names in renamed.items() if any(names)}

    def free_name(self, item: Design | SavedFleet) -> str:
        if isinstance(item, Design):
            return _place(item.name, self.designs, MAX_NAME, lambda _: False)[0]
        return _place(item.name, self.fleets, MAX_FLEET_NAME, lambda _: False)[0]

    def remove(self, item: Design | SavedFleet) -> None:
        if isinstance(item, Design):
            self.designs.remove(item)
            self._refile(item.name, None)
            return
        self.fleets.remove(item)
        for draft in self.drafts:
            if draft.replaces == item.name:
                draft.replaces = ""

    def change_fleet(self, old: SavedFleet, new: SavedFleet) -> None:
        if any(fold(other.name) == fold(new.name) for other in self.fleets if other is not old):
            raise Refused(f'You already have a fleet called "{new.name}". Give this one another name.')
        self._require_room(_systems(new.ships) - _systems(old.ships))
        self.fleets[self.fleets.index(old)] = new
        for draft in self.drafts:
            if draft.replaces == old.name:
                draft.replaces = new.name
                draft.name = new.name if draft.name == old.name else draft.name

    def add_fleet(
        self, name: str, ships: list[Design], surcharge: int | None = None, names: Sequence[str] = ()
    ) -> SavedFleet:
        """Never overwrites: a different fleet with the same name gets a number."""
        names = list(names) if any(names) else []
        name, held = _place(name, self.fleets, MAX_FLEET_NAME, lambda old: (old.ships, old.names) == (ships, names))
        if held:
            fleet = held if surcharge is None else replace(held, surcharge=surcharge)
            self.fleets[self.fleets.index(held)] = fleet
            return fleet
        if len(self.fleets) >= MAX_FLEETS:
            raise LibraryFull(f"A library holds {MAX_FLEETS} fleets at most. Make room with /fleet delete first.")
        self._require_room(_systems(ships))
        surcharge = self.rules.rules.fighter_surcharge if surcharge is None else surcharge
        self.fleets.append(SavedFleet(name, list(ships), surcharge, names))
        return self.fleets[-1]

    def share(self, item: Design | SavedFleet) -> Design | SavedFleet:
        """Adds it to a server's library."""
        try:
            if isinstance(item, Design):
                return self.add_design(item)
            return self.add_fleet(item.name, item.ships, item.surcharge, item.names)
        except LibraryFull:
            most = f"{MAX_DESIGNS} designs, {MAX_FLEETS} fleets and {MAX_SYSTEMS_IN_ALL:,} systems"
            raise Refused(f"A server shares {most} at most. Make room with /fleet withdraw first.") from None

    def revise(self, old: Design, new: Design) -> list[SavedFleet]:
        """Changes a design, and gives the saved fleets that changed with it."""
        if any(fold(other.name) == fold(new.name) for other in self.designs if other != old):
            raise Refused(f'You already have a design called "{new.name}". Give this one another name.')
        # A fleet's copy of a stock design is the catalogue's, even if the library has its twin.
        fleets = [] if is_stock(old) else [fleet for fleet in self.fleets if old in fleet.ships]
        drafts = [] if is_stock(old) else self.drafts
        copies = 1 + sum(fleet.ships.count(old) for fleet in fleets)
        self._require_room(copies * (len(new.systems) - len(old.systems)))
        for ships in (self.designs, *(fleet.ships for fleet in fleets), *(draft.ships for draft in drafts)):
            ships[:] = [new if design == old else design for design in ships]
        self._refile(old.name, new.name)
        if new == replace(old, name=new.name):
            self._rename_in_designer(old, new)
        return fleets

    def _rename_in_designer(self, old: Design, new: Design) -> None:
        """So that saving unsaved changes still changes that design, and does not bring its old name back."""
        for sketch in self.sketches:
            if sketch.replaces and sketch.start == old:
                sketch.start = new
                if sketch.design.name == old.name:
                    sketch.design = replace(sketch.design, name=new.name)


def _decoded(body: bytes | None, shared: bytes | None = None, rules: RuleChoice = DEFAULT_RULES) -> Library:
    library = msgspec.json.decode(body, type=Library) if body else Library()
    library.shared = _decoded(shared) if shared else None
    library.rules = rules
    return library


def look(
    body: bytes | None, question: Callable[[Library], T], shared: bytes | None = None, rules: RuleChoice = DEFAULT_RULES
) -> T:
    return question(_decoded(body, shared, rules))


def edit(
    body: bytes | None, change: Callable[[Library], T], shared: bytes | None = None, rules: RuleChoice = DEFAULT_RULES
) -> tuple[T, bytes]:
    library = _decoded(body, shared, rules)
    return change(library), msgspec.json.encode(replace(library, shared=None, rules=DEFAULT_RULES))


def edit_shared(body: bytes | None, change: Callable[[Library, Library], T], shared: bytes | None) -> tuple[T, bytes]:
    """The change gets the player's library, which is not saved, and the server's, which is."""
    return edit(shared, partial(change, _decoded(body)))


def _ship_files(fleet: SavedFleet | FleetDraft) -> list[str]:
    return [write_kept_ship(Imported(design, called=name)) for design, name in with_names(fleet)]


def as_files(library: Library) -> tuple[list[str], dict[str, list[str]]]:
    """Its designs, unsaved ones too, and each fleet's."""
    fleets = {fleet.name: _ship_files(fleet) for fleet in library.fleets}
    fleets |= {f"{draft.name} (unsaved)": _ship_files(draft) for draft in library.drafts if draft.ships}
    designs = [*library.designs, *(sketch.design for sketch in library.sketches)]
    unsaved = [slip.text for slip in library.slips.values()] + ([library.unopened.command] if library.unopened else [])
    return [*map(write_design, designs), *unsaved], fleets
