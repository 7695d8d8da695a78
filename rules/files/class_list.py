"""Ships named by their class alone, such as `2x Lancer`, whose designs are already known."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.text import count, fold, shortened
from rules.designs.book_words import names_a_system
from rules.designs.design import Design
from rules.designs.pricing import points
from rules.designs.synonyms import NUMBERS
from rules.files.design_file import MAX_NAME
from rules.files.imported import Imported
from rules.files.line_labels import SHIP_TYPES

Known = Mapping[str, Design]
"""By folded name."""

_LONGEST = 400
_TIMES_BEFORE = re.compile(r"(\d{1,6}) ?(?:[x*] |×|x(?=(?-i:[A-Z]))) ?(.+)", re.IGNORECASE)
_TIMES_AFTER = re.compile(r"(.+?),? ?(?:\(|(?<= )|(?=×))[x×] ?(\d{1,6})\b\)?(.*)", re.IGNORECASE)
_NUMBER_BEFORE = re.compile(rf"(\d{{1,6}}|{'|'.join(NUMBERS)})(?:, ?| )(.+)", re.IGNORECASE)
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


class Listing(NamedTuple):
    """One line of such a list."""

    number: int
    words: str
    """What is left of it without its count and its price."""
    stated_points: int = 0


def counted(text: str) -> Listing | None:
    """If it has a count that can be nothing else: `2x Lancer`, `Lancer x2`."""
    text, price = priced(text)
    if before := _TIMES_BEFORE.fullmatch(text):
        return Listing(int(before[1]), before[2], price)
    if after := _TIMES_AFTER.fullmatch(text):
        return Listing(int(after[2]), after[1] + after[3], price)
    return None


def starts_with_a_number(text: str) -> bool:
    return bool(_NUMBER_BEFORE.match(text))


def priced(text: str) -> tuple[str, int]:
    """Without the price at its end, and that price."""
    if len(text) > _LONGEST:
        return text[:_LONGEST] + "…", 0
    price = 0
    # `2x Lancer @ 123 = 246` gives two.
    for _ in range(2):
        if found := _PRICE.search(text):
            text, price = text[: found.start()], price or int((found[1] or found[2]).replace(",", ""))
    return text, price


def listing(text: str, known: Known) -> Listing:
    """A design may itself be called `Type 2` or `Two Rivers`, so a whole name comes first."""
    words, price = priced(text)
    if fold(text) in known or fold(words) in known:
        return Listing(1, text) if fold(text) in known else Listing(1, words, price)
    if found := counted(text):
        return _less_bare_price(found, known)
    if before := _NUMBER_BEFORE.fullmatch(words):
        number = int(before[1]) if before[1].isdecimal() else NUMBERS.index(fold(before[1]))
        return _less_bare_price(Listing(number, before[2], price), known)
    if after := _NUMBER_AFTER.fullmatch(words):
        return Listing(int(after[2]), after[1], price)
    return Listing(1, words, price)


def _less_bare_price(entry: Listing, known: Known) -> Listing:
    """Where a line has its count already, a number at its end is a price."""
    found = _BARE_PRICE.fullmatch(entry.words)
    if not found or design_called(entry.words, known) or not class_and_names(found[1], known):
        return entry
    return Listing(entry.number, found[1], entry.stated_points or int(found[2]))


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
    if not (parts := _ASIDE.fullmatch(words)):
        return None
    first, second = parts[1], parts[parts.lastindex or 0]
    if design := design_called(first, known):
        return design, [name for name in re.split(r", ?(?:and )?| and | & ", second) if name]
    design = design_called(second, known)
    return (design, [first]) if design else None


def ships_listed(entry: Listing, known: Known) -> list[Imported]:
    if not (found := class_and_names(entry.words, known)):
        raise InputError(no_such_design(entry.words, known))
    design, names = found
    if not entry.number:
        return []
    if len(names) > entry.number:
        raise InputError(f'"{entry.words[:60]}" gives {len(names)} names for {count(entry.number, "ship")}')
    for name in names:
        if name[0] not in _QUOTES and (name[0].islower() or name[0] in "0123456789+" or names_a_system(name)):
            raise InputError(
                f'"{name[:40]}" after {design.name} is not understood. A list cannot change a design; '
                "if that is the ship's own name, put it in quotes"
            )
    each, uneven = divmod(entry.stated_points, entry.number)
    is_each = uneven or abs(entry.stated_points - points(design)) < abs(each - points(design))
    ship = Imported(design, fleet_only=True, stated_points=entry.stated_points if is_each else each)
    return [_named(ship, name) for name in names] + [ship] * (entry.number - len(names))


def _named(ship: Imported, name: str) -> Imported:
    called = shortened(name.strip(_QUOTES), MAX_NAME)
    assumed = () if name[0] in _QUOTES else (f'"{called}" is the name of one ship',)
    return replace(ship, called=called, assumed=assumed, name_was_cut=len(name.strip(_QUOTES)) > MAX_NAME)


def nearest_design(words: str, known: Known, likeness: float = 0.6) -> Design | None:
    guesses = get_close_matches(fold(words[:60]), known, 1, likeness)
    return known[guesses[0]] if guesses else None


def no_such_design(words: str, known: Known) -> str:
    guess = nearest_design(words, known)
    hint = f"; did you mean {guess.name}?" if guess else ""
    return f'there is no design called "{words[:60]}"{hint}'
