"""A fleet typed as a list of classes: a title, then a line for each class."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from rules.basics.errors import InputError
from rules.designs.book_words import names_a_system
from rules.designs.synonyms import NUMBERS
from rules.files.class_list import (
    Known,
    Listing,
    class_and_names,
    counted,
    listing,
    nearest_design,
    priced,
    ships_listed,
)
from rules.files.imported import MAX_SHIPS_A_FILE, Fleet, Imported, check_ship_count
from rules.files.line_labels import FIELDS
from rules.files.ship_by_ship import with_stated_total
from rules.files.statements import MARKS

_MOST_LINES = 2 * MAX_SHIPS_A_FILE
_LONGEST_LINE = 2000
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
    return is_a_class(line, known) or bool(nearest_design(listing(line, known).words, known, _A_SLIP))


def list_lines(text: str, known: Known) -> Iterator[str]:
    """Without list marks or comments, and one class to each."""
    for written in text.splitlines():
        line = MARKS.sub("", " ".join(written[:_LONGEST_LINE].split())).partition(" # ")[0].rstrip("|*_=~,; ")
        if _REMARK.match(line):
            yield line
        elif line and not line.startswith(("#", "//")) and not _COLUMNS.fullmatch(line):
            for part in _NEXT_CLASS.split(line.replace(" | ", " ")):
                yield from _one_class_each(part, known)


def is_a_class(line: str, known: Known) -> bool:
    """It names a known design, or counts something that is no system."""
    return bool(class_and_names(listing(line, known).words, known) or (counted(line) and not names_a_system(line)))


def read_class_lines(text: str, known: Known) -> Fleet | None:
    """None if no line names a class."""
    lines = list(islice(list_lines(text, known), _MOST_LINES + 1))
    if not any(is_a_class(line, known) for line in lines):
        return None
    if len(lines) > _MOST_LINES:
        raise InputError(f"a list of classes has at most {_MOST_LINES} lines")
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
            entries.append(listing(line, known))
    check_ship_count(sum(entry.number for entry in entries))
    return with_stated_total(fleet_listed(priced(title)[0], entries, known), total)


def fleet_listed(name: str, entries: list[Listing], known: Known) -> Fleet:
    ships: list[Imported] = []
    left_out: list[str] = []
    for entry in entries:
        try:
            ships += ships_listed(entry, known)
        except InputError as error:
            left_out += [str(error)] * entry.number
    return Fleet(name, ships, left_out=tuple(left_out), navy=False)
