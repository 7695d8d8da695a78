"""One ship from its typed statements, with what they leave unsaid."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules.basics.errors import InputError, demand
from rules.basics.reasons import Reason
from rules.basics.text import fold
from rules.designs.book_words import read_fittings
from rules.designs.design import USUAL_ROWS, Design
from rules.designs.notation import check_system_count
from rules.designs.synonyms import NONE, NUMBERS
from rules.designs.system_type import percent
from rules.files import line_labels as labels
from rules.files.design_file import read_ship
from rules.files.fields import without
from rules.files.imported import Imported, ship_label
from rules.files.reasons import Assumed, Typed, about
from rules.files.statements import COMMENT, GAP, PEOPLE, SYSTEM, UNKNOWN, Statement

_TRACK = re.compile(r"\d{1,9}(?: ?[/,-] ?\d{1,9})+|\d{1,9}(?: \d{1,9}){2,6}(?![\d/,-])")
_STATED_POINTS = re.compile(r"(\d{1,9}) ?(?:pts|points|npv)\b|\b(?:npv|cost|points):? (\d{1,9})")
_ASIDE = re.compile("|".join([r"\([^()]*\)", *map(re.escape, labels.PRICE_ASIDES)]))
_BILL = re.compile(r"\b(?:mass|cost):? \d+|\b\d+ (?:mass|pts|rows?|layers?)\b")
_ROWS = re.compile(r"\b(\d{1,9}) rows?\b")
_ROWS_OF = re.compile(r"\b([1-9]) rows (?:of|x) ?(\d{1,9})\b(?! ?[/,-] ?\d)")
_COUNTED_PARTS = re.compile(rf"\d+ ?x? (?:{labels.POWER_LABEL}|{labels.POWER_SYSTEM})")
"""A number before the label counts the parts that follow it."""
_TONNES = re.compile(r"[\d,. ]*+(?:tonnes|tons|t)\b")
_MASS_FACTOR = re.compile(r"[(\[]? ?(?:mass|tmf)(?: factor)?:? ?(\d{1,9}) ?[)\]]?")


def mass_in(one: Statement) -> int | None:
    """Of a data panel's `Displacement: 5000 tonnes (MASS factor 50)`."""
    found = _MASS_FACTOR.search(fold(one.text)) if one.kind == "displacement" else None
    return int(found[1]) if found else None


def _value(text: str) -> tuple[list[int], list[int], set[str]]:
    """Its lone numbers, its rows (a damage track, or layers of armour), and the words that matter."""
    text = _BILL.sub("", text)
    track = _TRACK.search(text)
    parts = re.findall(r"\d{1,9}%?|[^\W\d]+|\.\d|\+|^-", _TRACK.sub("", text, count=1))
    numbers = [int(part) for part in parts if part.isdecimal()]
    rows = [int(row) for row in re.findall(r"\d+", track[0])] if track else []
    return numbers, rows, {part for part in parts if not part.isdecimal()} - set(labels.ORDINARY)


class _Draft:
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
        elif one.kind not in (COMMENT, GAP, *labels.FREE_TEXT) and not self._understood(one):
            self.unread.append(Typed.NOT_UNDERSTOOD(text=one.text))

    def _understood(self, one: Statement) -> bool:
        text = "0" if one.value in NONE else one.value
        if one.kind == "hull":
            text = _ROWS_OF.sub(lambda found: f"({'/'.join([found[2]] * int(found[1]))})", text)
        numbers, rows, words = _value(text)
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
                return self._hull(numbers, rows, words)
            case "rows" if rows:
                return self._hull([number for number in numbers if number != len(rows)], rows, words)
            case "rows" if text in NUMBERS:
                self._set("rows", NUMBERS.index(text))
                return True
            case "rows":
                self._set("rows", *numbers)
                return len(numbers) == 1 and not words
            case "power" if _COUNTED_PARTS.match(fold(one.text)):
                return numbers[:1] == [len(rows)] and not words and self._total("power", numbers[1:], rows)
            case "power" | "armour":
                return not words and self._total(one.kind, numbers, rows)
            case "thrust" if text in labels.UNRATED:
                self.has_unrated_drive = True
                return True
            case "thrust":
                self.advanced |= bool(set(labels.ADVANCED) & set(fold(one.text).split()))
                if not rows and len(numbers) <= 1 and words <= set(labels.ADVANCED):
                    self.advanced |= bool(words)
                    self._set("thrust", *numbers)
                    return True
            case "sensors" if text == "0" or (not numbers and not rows and words <= set(labels.BETTER_SENSORS)):
                self.systems += sorted(words)
                return True
        return False

    def _set(self, figure: str, *values: int) -> None:
        for value in values:
            first = self.figures.setdefault(figure, value)
            demand(first == value, Typed.FIGURE_TWICE, figure=figure, a=first, b=value)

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

    def _hull(self, numbers: list[int], rows: list[int], words: set[str]) -> bool:
        if labels.ADVANCED_HULL in words:
            self._set("rows", labels.ADVANCED_HULL_ROWS)
            words = words - {labels.ADVANCED_HULL}
        shares = [int(word[:-1]) for word in words if "%" in word]
        shares += [share for word, share in labels.HULL_PERCENT.items() if word in words]
        # `9/9` is a state of damage, not a track.
        if len(shares) < len(words) or len(numbers) > 1 or (len(rows) == 2 and numbers != [sum(rows)]):
            return False
        # The total may come first, but `1/1/0/0` is a tiny ship's whole track.
        if len(rows) > 3 and rows[0] == sum(rows[1:]) and rows != [1, 1, 0, 0]:
            rows = rows[1:]
        # Numbers so uneven are something other than a rarer track.
        if rows and len(rows) != USUAL_ROWS and max(rows) - min(rows) > 1:
            return False
        self._set("hull", *numbers)
        if rows:
            self._set("hull", sum(rows))
            self._set("rows", len(rows))
        self._set("share", *shares)
        return True

    def _total(self, figure: str, numbers: list[int], rows: list[int]) -> bool:
        """Given whole, in parts, or both."""
        if len(numbers) > 1 or not (numbers or rows):
            return False
        self._set(figure, *numbers)
        if rows:
            self._set(figure, sum(rows))
            self.parts[figure] = rows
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
    draft = _Draft()
    figures = draft.figures
    with about(ship_label({"name": name}, number)):
        for one in said:
            draft.take(one)
        if "hull" not in figures and figures.keys() >= {"mass", "share"}:
            figures["hull"] = percent(figures["mass"], figures["share"])
            assumed.append(Assumed.HULL_BY_SHARE(hull=figures["hull"], share=figures["share"]))
        _fit_power(draft)
        if missing := [figure for figure in ("mass", "hull", "thrust") if figure not in figures]:
            raise InputError(Typed.FIGURES_MISSING(figures=missing, unread=draft.unread))
        table = without(figures, "share", "power", "crew")
        table["armour"] = draft.parts.get("armour") or figures.get("armour", 0)
        ship = read_ship({**table, "name": name, "advanced": draft.advanced, "systems": draft.systems})
    ship = ship.hindered(*draft.unread, *_power_obstacles(draft, ship.design))
    return replace(ship, assumed=(*ship.assumed, *assumed, *_unsaid(said, draft, ship.design)))


def _fit_power(draft: _Draft) -> None:
    """A ship that makes its own power has no thrust rating."""
    if "power" in draft.figures:
        draft.systems.insert(0, f"{labels.POWER_SYSTEM} {draft.figures['power']}")
    kinds = {fitting.kind for system in draft.systems for fitting in read_fittings(system)}
    if labels.POWER_SYSTEM in kinds:
        draft.figures.setdefault("thrust", 0)
        if draft.has_unrated_drive and labels.UNRATED_DRIVE not in kinds:
            draft.systems.append(labels.UNRATED_DRIVE)


def _power_obstacles(draft: _Draft, design: Design) -> Iterator[Reason]:
    even = [part.size for part in design.parts.values()]
    if len(design.fitted(labels.POWER_SYSTEM)) > 1 and "power" in draft.figures:
        yield Typed.POWER_TWICE()
    elif "power" in draft.parts and sorted(draft.parts["power"]) != even:
        yield Typed.POWER_UNEVEN(even=even)


def _unsaid(said: list[Statement], draft: _Draft, design: Design) -> list[Reason]:
    words = " ".join(fold(one.text) for one in said)
    assumptions = {
        Assumed.LAYER_ORDER(): "armour" in draft.parts,
        Assumed.NO_FTL(): not any(word in words for word in labels.FTL_WORDS),
        Assumed.NO_DRIVE(): design.fitted(labels.POWER_SYSTEM) and not design.has_drive,
        Assumed.ORDINARY_DRIVE(): design.fitted(labels.WITH_ADVANCED_DRIVE) and not design.advanced,
        Assumed.EMPTY_BAY(): any(system.kind == "bay" and not system.variant for system in design.systems),
    }
    return [assumption for assumption, holds in assumptions.items() if holds]
