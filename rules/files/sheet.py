"""One ship's figures and systems, gathered from its statements."""

import re
from typing import NamedTuple

from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.designs.notation import MAX_SYSTEMS
from rules.designs.synonyms import NONE
from rules.files.line_labels import ADVANCED, BETTER_SENSORS, FREE_TEXT, HULL_PERCENT, ORDINARY
from rules.files.statements import COMMENT, GAP, PEOPLE, SYSTEM, UNKNOWN, Statement

_TRACK = re.compile(r"\d{1,9}(?: ?[/,-] ?\d{1,9})+|\d{1,9}(?: \d{1,9}){3}")
_STATED_POINTS = re.compile(r"(\d{1,9}) ?(?:pts|points|npv)\b|\b(?:npv|cost|points):? (\d{1,9})")
_ASIDE = re.compile(r"\([^()]*\)|(?:\+|plus|with|without|including) fighters")
_BILL = re.compile(r"\b(?:mass|cost):? \d+|\b\d+ (?:mass|pts|rows?|layers?)\b")
_ROWS = re.compile(r"\b(\d{1,9}) rows?\b")
_UNRATED = ("yes", "node", "1 node", "variable")
"""What a bioship's sheet says of its drive."""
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
    track = _TRACK.search(text := _BILL.sub("", text))
    parts = re.findall(r"\d{1,9}%?|[^\W\d]+|\.\d|\+|^-", _TRACK.sub("", text, count=1))
    return _Value(
        [int(part) for part in parts if part.isdecimal()],
        [int(row) for row in re.findall(r"\d+", track[0])] if track else [],
        {part for part in parts if not part.isdecimal()} - set(ORDINARY),
    )


class Sheet:
    def __init__(self) -> None:
        self.figures: dict[str, int] = {}
        self.layers: list[int] = []
        self.generators: list[int] = []
        self.advanced = False
        self.has_unrated_drive = False
        self.systems: list[str] = []
        self.unread: list[str] = []

    def take(self, one: Statement) -> None:
        if one.kind == SYSTEM:
            if len(self.systems) == MAX_SYSTEMS:
                raise InputError(f"a ship may carry at most {MAX_SYSTEMS} systems")
            self.systems.append(one.text)
        elif one.kind == UNKNOWN and one.value:
            self.unread.append(one.value)
        elif one.kind not in (COMMENT, GAP, *FREE_TEXT) and not self._understood(one):
            self.unread.append(f'"{one.text[:60]}" is not understood')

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
                self._set("number of hull rows", *map(int, _ROWS.findall(text)))
                return self._hull(_value(text))
            case "rows":
                return self._rows(_value(text))
            case "power":
                return self._power(one, _value(text))
            case "armour":
                return self._armour(_value(text))
            case "thrust" if text in _UNRATED:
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
                raise InputError(f"its {figure} is given as both {self.figures[figure]} and {value}")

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
        self._set("hull", *numbers, *([sum(rows)] if rows else []))
        self._set("number of hull rows", *([len(rows)] if rows else []))
        self._set("hull percentage", *shares)
        return True

    def _rows(self, value: _Value) -> bool:
        """How many, or the damage track itself."""
        if value.rows:
            return self._hull(value)
        self._set("number of hull rows", *value.numbers)
        return len(value.numbers) == 1 and not value.words

    def _power(self, one: Statement, value: _Value) -> bool:
        numbers, rows, words = value
        # In `4 power generators (3/3/3/3)`, the first number counts them.
        if re.match(r"\d+ ?x? (?:power )?generator", fold(one.text)):
            if numbers[:1] != [len(rows)]:
                return False
            numbers = numbers[1:]
        if words or len(numbers) > 1 or not (numbers or rows):
            return False
        self._set("power", *numbers, *([sum(rows)] if rows else []))
        self.generators = rows or self.generators
        return True

    def _armour(self, value: _Value) -> bool:
        numbers, rows, words = value
        if words or len(numbers) > 1 or not (numbers or rows):
            return False
        self._set("armour", *numbers, *([sum(rows)] if rows else []))
        self.layers = rows or self.layers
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
