"""One ship from its typed statements, with what they leave unsaid."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.reasons import Reason
from rules.basics.text import fold
from rules.designs.book_words import read_fittings
from rules.designs.design import Design
from rules.designs.notation import check_system_count
from rules.designs.synonyms import NONE
from rules.designs.system_type import percent
from rules.files.design_file import read_ship
from rules.files.imported import Imported, ship_label
from rules.files.line_labels import (
    ADVANCED,
    BETTER_SENSORS,
    FREE_TEXT,
    FTL_WORDS,
    HULL_PERCENT,
    ORDINARY,
    POWER_LABEL,
    POWER_SYSTEM,
    PRICE_ASIDES,
    UNRATED,
    UNRATED_DRIVE,
    WITH_ADVANCED_DRIVE,
)
from rules.files.reasons import Assumed, Typed, about
from rules.files.statements import COMMENT, GAP, PEOPLE, SYSTEM, UNKNOWN, Statement

_TRACK = re.compile(r"\d{1,9}(?: ?[/,-] ?\d{1,9})+|\d{1,9}(?: \d{1,9}){3}")
_STATED_POINTS = re.compile(r"(\d{1,9}) ?(?:pts|points|npv)\b|\b(?:npv|cost|points):? (\d{1,9})")
_ASIDE = re.compile("|".join([r"\([^()]*\)", *map(re.escape, PRICE_ASIDES)]))
_BILL = re.compile(r"\b(?:mass|cost):? \d+|\b\d+ (?:mass|pts|rows?|layers?)\b")
_ROWS = re.compile(r"\b(\d{1,9}) rows?\b")
_TONNES = re.compile(r"[\d,. ]*+(?:tonnes|tons|t)\b")
_MASS_FACTOR = re.compile(r"[(\[]? ?(?:mass|tmf)(?: factor)?:? ?(\d{1,9}) ?[)\]]?")


class _Value(NamedTuple):
    numbers: list[int]
    rows: list[int]
    """A damage track, or layers of armour."""
    words: set[str]


def mass_in(one: Statement) -> int | None:
    """Of a data panel's `Displacement: 5000 tonnes (MASS factor 50)`."""
    found = _MASS_FACTOR.search(fold(one.text)) if one.kind == "displacement" else None
    return int(found[1]) if found else None


def _value(text: str) -> _Value:
    text = _BILL.sub("", text)
    track = _TRACK.search(text)
    parts = re.findall(r"\d{1,9}%?|[^\W\d]+|\.\d|\+|^-", _TRACK.sub("", text, count=1))
    return _Value(
        [int(part) for part in parts if part.isdecimal()],
        [int(row) for row in re.findall(r"\d+", track[0])] if track else [],
        {part for part in parts if not part.isdecimal()} - set(ORDINARY),
    )


class _Draft:
    """One ship's figures and systems, as they are gathered."""

    def __init__(self) -> None:
        self.figures: dict[str, int] = {}
        self.parts: dict[str, list[int]] = {}
        self.advanced = False
        self.has_unrated_drive = False
        self.systems: list[str] = []
        self.unread: list[Reason] = []

    def take(self, one: Statement) -> None:
        if one.kind == SYSTEM:
            check_system_count(len(self.systems) + 1)
            self.systems.append(one.text)
        elif one.fault:
            self.unread.append(one.fault)
        elif one.kind not in (COMMENT, GAP, *FREE_TEXT) and not self._understood(one):
            self.unread.append(Typed.NOT_UNDERSTOOD(text=one.text))

    def _understood(self, one: Statement) -> bool:
        text = "0" if one.value in NONE else one.value
        match one.kind:
            case "mass" | "points":
                return self._plain_figure(one.kind, text)
            case "crew":
                return self._plain_figure(one.kind, PEOPLE.sub("", text))
            case "displacement":
                self._set("mass", *filter(None, [mass_in(one)]))
                return not _TONNES.sub("", _MASS_FACTOR.sub("", text)).strip("0123456789, ")
            case "hull":
                self._set("rows", *map(int, _ROWS.findall(text)))
                return self._hull(_value(text))
            case "rows":
                return self._rows(_value(text))
            case "power":
                return self._power(one, _value(text))
            case "armour":
                return self._total("armour", _value(text))
            case "thrust" if text in UNRATED:
                self.has_unrated_drive = True
                return True
            case "thrust":
                self.advanced |= bool(set(ADVANCED) & set(fold(one.text).split()))
                return self._thrust(_value(text))
            case "sensors":
                return text == "0" or self._sensors(_value(text))
        return False

    def _set(self, figure: str, *values: int) -> None:
        for value in values:
            if self.figures.setdefault(figure, value) != value:
                raise InputError(Typed.FIGURE_TWICE(figure=figure, a=self.figures[figure], b=value))

    def _plain_figure(self, figure: str, text: str) -> bool:
        """A price often follows the mass. Price and crew are worked out afresh, so they need no number."""
        text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
        if stated := _STATED_POINTS.search(text):
            self.figures["points"] = int(stated[1] or stated[2])
        numbers, rows, words = _value(_ASIDE.sub("", _STATED_POINTS.sub("", text).lstrip("(")))
        if words or (figure == "mass" and (rows or len(numbers) != 1)):
            return False
        if figure == "mass":
            self._set(figure, *numbers)
        elif numbers:
            self.figures[figure] = numbers[0]
        return True

    def _hull(self, value: _Value) -> bool:
        numbers, rows, words = value
        shares = [HULL_PERCENT.get(word) or int(word[:-1]) for word in words if word in HULL_PERCENT or "%" in word]
        # `9/9` is a state of damage, not a track.
        if len(shares) < len(words) or len(numbers) > 1 or len(rows) == 2:
            return False
        if len(rows) == 5 and rows[0] == sum(rows[1:]):
            rows = rows[1:]
        self._set("hull", *numbers)
        if rows:
            self._set("hull", sum(rows))
            self._set("rows", len(rows))
        self._set("share", *shares)
        return True

    def _rows(self, value: _Value) -> bool:
        """How many, or the damage track itself."""
        if value.rows:
            return self._hull(value)
        self._set("rows", *value.numbers)
        return len(value.numbers) == 1 and not value.words

    def _power(self, one: Statement, value: _Value) -> bool:
        # A number before the label counts the parts that follow it.
        if re.match(rf"\d+ ?x? (?:{POWER_LABEL}|{POWER_SYSTEM})", fold(one.text)):
            if value.numbers[:1] != [len(value.rows)]:
                return False
            value = value._replace(numbers=value.numbers[1:])
        return self._total("power", value)

    def _total(self, figure: str, value: _Value) -> bool:
        """Given whole, in parts, or both."""
        numbers, rows, words = value
        if words or len(numbers) > 1 or not (numbers or rows):
            return False
        self._set(figure, *numbers)
        if rows:
            self._set(figure, sum(rows))
            self.parts[figure] = rows
        return True

    def _thrust(self, value: _Value) -> bool:
        numbers, rows, words = value
        if rows or len(numbers) > 1 or words - set(ADVANCED):
            return False
        self.advanced |= bool(words)
        self._set("thrust", *numbers)
        return True

    def _sensors(self, value: _Value) -> bool:
        numbers, rows, words = value
        if numbers or rows or words - set(BETTER_SENSORS):
            return False
        self.systems += sorted(words)
        return True


def title_name(text: str) -> str:
    return re.split(r"(?<=\w)[ -]class\b", text, maxsplit=1, flags=re.IGNORECASE)[0].strip("\"“”'[]: ")


def named(said: list[Statement]) -> tuple[str, list[Statement], list[Reason]]:
    """Its name, the statements after its title, and what else stood above them."""
    first = next(place for place, one in enumerate(said) if one.kind not in (UNKNOWN, COMMENT, GAP))
    above = [one for one in said[:first] if one.text]
    above.sort(key=lambda one: (one.kind == COMMENT, one.text[-1] in ":.!?"))
    name = next((one.value.strip('"“”') for one in said if one.kind == "name" and one.value), "")
    if not name and above:
        name = title_name(above.pop(0).text)
    name = name or next((title_name(one.value) for one in said if one.kind == "class"), "")
    assumed = [Assumed.REMARK(text=one.text) for one in above if one.kind == UNKNOWN]
    return name or "Unnamed", said[first:], assumed


def read_typed_ship(said: list[Statement], number: int) -> Imported:
    name, said, assumed = named(said)
    place, draft = ship_label({"name": name}, number), _Draft()
    with about(place):
        for one in said:
            draft.take(one)
    figures = draft.figures
    if "hull" not in figures and figures.keys() >= {"mass", "share"}:
        figures["hull"] = percent(figures["mass"], figures["share"])
        assumed.append(Assumed.HULL_BY_SHARE(hull=figures["hull"], share=figures["share"]))
    _fit_power(draft)
    with about(place):
        if missing := [figure for figure in ("mass", "hull", "thrust") if figure not in figures]:
            raise InputError(Typed.FIGURES_MISSING(figures=missing, unread=draft.unread))
        table = {
            figure: figures[figure] for figure in ("mass", "hull", "thrust", "points", "rows") if figure in figures
        }
        armour = draft.parts.get("armour") or figures.get("armour", 0)
        ship = read_ship(
            {**table, "name": name, "armour": armour, "advanced": draft.advanced, "systems": draft.systems}
        )
    ship = ship.hindered(*draft.unread, *_power_obstacles(draft, ship.design))
    return replace(ship, assumed=(*ship.assumed, *assumed, *_unsaid(said, draft, ship.design)))


def _fit_power(draft: _Draft) -> None:
    """A ship that makes its own power has no thrust rating."""
    if "power" in draft.figures:
        draft.systems.insert(0, f"{POWER_SYSTEM} {draft.figures['power']}")
    kinds = {fitting.kind for system in draft.systems for fitting in read_fittings(system)}
    if POWER_SYSTEM in kinds:
        draft.figures.setdefault("thrust", 0)
        if draft.has_unrated_drive and UNRATED_DRIVE not in kinds:
            draft.systems.append(UNRATED_DRIVE)


def _power_obstacles(draft: _Draft, design: Design) -> Iterator[Reason]:
    even = [part.size for part in design.parts.values()]
    if len(design.fitted(POWER_SYSTEM)) > 1 and "power" in draft.figures:
        yield Typed.POWER_TWICE()
    elif "power" in draft.parts and sorted(draft.parts["power"]) != even:
        yield Typed.POWER_UNEVEN(even=even)


def _unsaid(said: list[Statement], draft: _Draft, design: Design) -> list[Reason]:
    words = " ".join(fold(one.text) for one in said)
    assumptions = {
        Assumed.LAYER_ORDER(): "armour" in draft.parts,
        Assumed.NO_FTL(): not any(word in words for word in FTL_WORDS),
        Assumed.NO_DRIVE(): design.fitted(POWER_SYSTEM) and not design.has_drive,
        Assumed.ORDINARY_DRIVE(): design.fitted(WITH_ADVANCED_DRIVE) and not design.advanced,
        Assumed.EMPTY_BAY(): any(system.kind == "bay" and not system.variant for system in design.systems),
    }
    return [assumption for assumption, holds in assumptions.items() if holds]
