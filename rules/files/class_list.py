"""Ships named by their class alone, such as `2x Lancer`, and a fleet typed as a list of those."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from itertools import islice, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from rules.basics.errors import InputError, demand
from rules.basics.reasons import Reason
from rules.basics.text import fold
from rules.designs.book_words import names_a_system
from rules.designs.design import Design
from rules.designs.pricing import points
from rules.designs.synonyms import NUMBERS
from rules.files.imported import MAX_SHIPS, Fleet, Imported, check_ship_count
from rules.files.line_labels import FIELDS, SHIP_TYPES
from rules.files.reasons import Assumed, Typed
from rules.files.statements import LONGEST_LINE, MARKS

Known = Mapping[str, Design]
"""By folded name."""

_LONGEST = 400
_TIMES_BEFORE = re.compile(r"(\d{1,6}) ?(?:[x*] |×|x(?=(?-i:[A-Z]))) ?(.+)", re.IGNORECASE)
_TIMES_AFTER = re.compile(r"(.+?),? ?(?:\(|(?<= )|(?=×))[x×] ?(\d{1,6})\b\)?(.*)", re.IGNORECASE)
NUMBER_BEFORE = re.compile(rf"(\d{{1,6}}|{'|'.join(NUMBERS)})(?:, ?| )(.+)", re.IGNORECASE)
_NUMBER_AFTER = re.compile(r"(.+?) ?[:,] ?(1?\d)")
_PRICE = re.compile(
    r"(?:[ ,:–—-]*+[(\[]? ?[@=]? ?(\d[\d,]{0,8}) ?(?:pts?|points?|npv)\.?(?: each)?[)\]]?"
    r"| ?[@=] ?(\d{1,9})(?: each)?)$",
    re.IGNORECASE,
)
_BARE_PRICE = re.compile(r"(.+?)[ ,:–—-]++\(?(\d{2,5})\)?")
_ASIDE = re.compile(r"(.+?)(?: ?[(\[](.+)[)\]]|(?::| [-–—]|,| named| called) (.+)| ([\"“'‘].+))")
_TYPE = re.compile(rf"(?:[ -]class)?(?: \(?(?:{'|'.join(SHIP_TYPES)})s?\)?){{0,3}}$")
_QUOTES = "\"“”'‘’"
_MOST_LINES = 2 * MAX_SHIPS
_NEXT_CLASS = re.compile(
    rf"(?:[,;:]| and| &| \+) (?=(?:\d+ ?[x×]|\d+ |(?:{'|'.join(NUMBERS)}) ) ?(?!pts|points)[^\W\d])"
)
_BETWEEN = re.compile(r"[,;] (?:and )?| and | & | \+ ")
_ENCLOSED = re.compile(r'\([^()]*\)|\[[^][]*\]|"[^"]*"|“[^“”]*”')
_A_SLIP = 0.75
"""How like a class a word must be, to be taken for a try at it and not for a title or a ship's name."""
_TITLE = re.compile(r"(?:fleet|fleet name|name|title) ?: ?(.+)", re.IGNORECASE)
_REMARK = re.compile(rf"(?:{'|'.join(FIELDS['remark'])}|admiral|limit|points limit) ?:", re.IGNORECASE)
_COLUMNS = re.compile(r"(?:(?:qty|quantity|number|count|class|ships?|points|pts|cost)\b[ ,;|]*+)++", re.IGNORECASE)
_TOTAL = re.compile(r"(?:total(?: points| cost)?|points|cost)[ :=]+(\d[\d,]{0,8}) ?(?:pts|points)?\.?", re.IGNORECASE)


class ClassLine(NamedTuple):
    number: int
    words: str
    """What is left of it without its count and its price."""
    stated_points: int = 0


def counted(text: str) -> ClassLine | None:
    """If it has a count that can be nothing else: `2x Lancer`, `Lancer x2`."""
    text, price = _priced(text)
    if before := _TIMES_BEFORE.fullmatch(text):
        return ClassLine(int(before[1]), before[2], price)
    if after := _TIMES_AFTER.fullmatch(text):
        return ClassLine(int(after[2]), after[1] + after[3], price)
    return None


def _priced(text: str) -> tuple[str, int]:
    """Without the price at its end, and that price."""
    if len(text) > _LONGEST:
        return text[:_LONGEST] + "…", 0
    price = 0
    # `2x Lancer @ 123 = 246` gives two.
    for _ in range(2):
        if found := _PRICE.search(text):
            text, price = text[: found.start()], price or int((found[1] or found[2]).replace(",", ""))
    return text, price


def class_line(text: str, known: Known) -> ClassLine:
    """A design may itself be called `Type 2` or `Two Rivers`, so a whole name comes first."""
    words, price = _priced(text)
    if fold(text) in known:
        return ClassLine(1, text)
    if fold(words) in known:
        return ClassLine(1, words, price)
    if found := counted(text):
        return _less_bare_price(found, known)
    if before := NUMBER_BEFORE.fullmatch(words):
        number = int(before[1]) if before[1].isdecimal() else NUMBERS.index(fold(before[1]))
        return _less_bare_price(ClassLine(number, before[2], price), known)
    if after := _NUMBER_AFTER.fullmatch(words):
        return ClassLine(int(after[2]), after[1], price)
    return ClassLine(1, words, price)


def _less_bare_price(entry: ClassLine, known: Known) -> ClassLine:
    """Where a line has its count already, a number at its end is a price."""
    found = _BARE_PRICE.fullmatch(entry.words)
    if not found or design_called(entry.words, known) or not class_and_names(found[1], known):
        return entry
    return ClassLine(entry.number, found[1], entry.stated_points or int(found[2]))


def design_called(words: str, known: Known) -> Design | None:
    """`Lancer`, `Lancers`, `Lancer-class destroyers`."""
    name = fold(words[:_LONGEST]).strip(f" .{_QUOTES}")
    # The type comes off a word at a time, as a design may be called `Honest Trader`.
    stems = [name[:end] for end in range(len(name), len(_TYPE.sub("", name, count=1)) - 1, -1)]
    whole_words = [stem for stem in stems if name[len(stem) : len(stem) + 1] in ("", " ", "-")]
    guesses = [one for stem in whole_words for one in (stem, stem.removesuffix("s"), stem.removesuffix("es"))]
    return next((known[guess] for guess in (fold(words), *guesses) if guess in known), None)


def class_and_names(words: str, known: Known) -> tuple[Design, list[str]] | None:
    """`Lancer (Pike, Javelin)`, `Kiln "Old Smoky"`, `Old Smoky - Kiln class`."""
    if design := design_called(words, known):
        return design, []
    parts = _ASIDE.fullmatch(words)
    if not parts:
        return None
    first, second = parts[1], parts[parts.lastindex or 0]
    if design := design_called(first, known):
        return design, [name for name in re.split(r", ?(?:and )?| and | & ", second) if name]
    design = design_called(second, known)
    return (design, [first]) if design else None


def _ships_listed(entry: ClassLine, known: Known) -> list[Imported]:
    found = class_and_names(entry.words, known)
    if not found:
        raise InputError(no_such_design(entry.words, known))
    design, names = found
    if not entry.number:
        return []
    demand(len(names) <= entry.number, Typed.TOO_MANY_NAMES, text=entry.words, names=len(names), ships=entry.number)
    for name in names:
        if name[0] not in _QUOTES and (name[0].islower() or name[0] in "0123456789+" or names_a_system(name)):
            raise InputError(Typed.CHANGES_DESIGN(text=name, design=design.name))
    each, uneven = divmod(entry.stated_points, entry.number)
    is_each = uneven or abs(entry.stated_points - points(design)) < abs(each - points(design))
    ship = Imported(design, fleet_only=True, stated_points=entry.stated_points if is_each else each)
    return [_named(ship, name) for name in names] + [ship] * (entry.number - len(names))


def _named(ship: Imported, name: str) -> Imported:
    ship = ship.named(name.strip(_QUOTES))
    return ship if name[0] in _QUOTES else replace(ship, assumed=(Assumed.SHIP_NAME(name=ship.called),))


def _nearest_design(words: str, known: Known, likeness: float = 0.6) -> Design | None:
    guesses = get_close_matches(fold(words[:60]), known, 1, likeness)
    return known[guesses[0]] if guesses else None


def no_such_design(words: str, known: Known) -> Reason:
    guess = _nearest_design(words, known)
    return Typed.NO_DESIGN(name=words, guess=guess.name if guess else "")


def _one_class_each(line: str, known: Known) -> Iterator[str]:
    """`Lancer x2, Wren, Kiln`. From the first part that is no class, the rest stays together, as ships' names may."""
    masked = _ENCLOSED.sub(lambda found: "_" * len(found[0]), line)
    cuts = [*(found.span() for found in _BETWEEN.finditer(masked)), (len(line), len(line))]
    start = 0
    if len(cuts) > 1 and _means_a_class(line[: cuts[0][0]], known):
        for (end, next_start), (next_end, _) in pairwise(cuts):
            if not _means_a_class(line[next_start:next_end], known):
                break
            yield line[start:end]
            start = next_start
    yield line[start:]


def _means_a_class(line: str, known: Known) -> bool:
    """It is one, or a slip for one."""
    return is_a_class(line, known) or bool(_nearest_design(class_line(line, known).words, known, _A_SLIP))


def list_lines(text: str, known: Known) -> Iterator[str]:
    """Without list marks or comments, and one class to each."""
    for written in text.splitlines():
        line = MARKS.sub("", " ".join(written[:LONGEST_LINE].split())).partition(" # ")[0].rstrip("|*_=~,; ")
        if _REMARK.match(line):
            yield line
        elif line and not line.startswith(("#", "//")) and not _COLUMNS.fullmatch(line):
            for part in _NEXT_CLASS.split(line.replace(" | ", " ")):
                yield from _one_class_each(part, known)


def is_a_class(line: str, known: Known) -> bool:
    """It names a known design, or counts something that is no system."""
    return bool(class_and_names(class_line(line, known).words, known) or (counted(line) and not names_a_system(line)))


def read_class_lines(text: str, known: Known) -> Fleet:
    """For a text that gives no ship's mass."""
    lines = list(islice(list_lines(text, known), _MOST_LINES + 1))
    demand(any(is_a_class(line, known) for line in lines), Typed.NO_MASS)
    demand(len(lines) <= _MOST_LINES, Typed.TOO_MANY_CLASSES, most=_MOST_LINES)
    heading = re.match(r"\s*#+ (.+)", text)
    title = heading[1] if heading else ""
    entries, total = [], 0
    for place, line in enumerate(lines):
        if named := _TITLE.fullmatch(line):
            title = named[1]
        elif stated := _TOTAL.fullmatch(line):
            total = int(stated[1].replace(",", ""))
        elif _REMARK.match(line):
            continue
        elif not place and not title and (line.endswith(":") or not _means_a_class(line, known)):
            title = line.rstrip(":")
        elif not line.endswith(":"):
            entries.append(class_line(line, known))
    check_ship_count(sum(entry.number for entry in entries))
    return fleet_listed(_priced(title)[0], entries, known).with_stated_total(total)


def fleet_listed(name: str, entries: list[ClassLine], known: Known) -> Fleet:
    ships, left_out = [], []
    for entry in entries:
        try:
            ships += _ships_listed(entry, known)
        except InputError as error:
            left_out += [error.reason] * entry.number
    return Fleet(name, ships, left_out=tuple(left_out), navy=False)
