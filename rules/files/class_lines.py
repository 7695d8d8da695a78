"""A fleet typed as a list of classes: a title, then a line for each class."""

import re
from collections.abc import Iterator
from itertools import islice

from rules.basics.errors import InputError
from rules.designs.book_words import names_a_system
from rules.designs.synonyms import NUMBERS
from rules.files.class_list import Known, Listing, class_and_names, counted, listing, priced, ships_listed
from rules.files.imported import MAX_SHIPS_A_FILE, Fleet, Imported, check_ship_count
from rules.files.line_labels import FIELDS
from rules.files.ship_by_ship import with_stated_total
from rules.files.statements import MARKS

_MOST_LINES = 2 * MAX_SHIPS_A_FILE
_LONGEST_LINE = 2000
_NEXT_CLASS = re.compile(
    rf"(?:[,;:]| and| &| \+) (?=(?:\d+ ?[x×]|\d+ |(?:{'|'.join(NUMBERS)}) ) ?(?!pts|points)[^\W\d])"
)
_TITLE = re.compile(r"(?:fleet|fleet name|name|title) ?: ?(.+)", re.IGNORECASE)
_REMARK = re.compile(rf"(?:{'|'.join(FIELDS['remark'])}|admiral|limit|points limit) ?:", re.IGNORECASE)
_COLUMNS = re.compile(r"(?:(?:qty|quantity|number|count|class|ships?|points|pts|cost)\b[ ,;|]*+)++", re.IGNORECASE)
_TOTAL = re.compile(r"(?:total(?: points| cost)?|points|cost)[ :=]+(\d[\d,]{0,8}) ?(?:pts|points)?\.?", re.IGNORECASE)


def list_lines(text: str) -> Iterator[str]:
    """Without list marks or comments, and one class to each."""
    for written in text.splitlines():
        line = MARKS.sub("", " ".join(written[:_LONGEST_LINE].split())).partition(" # ")[0].rstrip("|*_=~,; ")
        if line and not line.startswith(("#", "//")) and not _COLUMNS.fullmatch(line):
            yield from [line] if _REMARK.match(line) else _NEXT_CLASS.split(line.replace(" | ", " "))


def is_a_class(line: str, known: Known) -> bool:
    """It names a known design, or counts something that is no system."""
    return bool(class_and_names(listing(line, known).words, known) or (counted(line) and not names_a_system(line)))


def read_class_lines(text: str, known: Known) -> Fleet | None:
    """None if no line names a class."""
    lines = list(islice(list_lines(text), _MOST_LINES + 1))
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
        elif is_a_class(line, known) and not line.endswith(":"):
            entries.append(listing(line, known))
        elif not place and not title and not _REMARK.match(line):
            title = line.rstrip(":")
        elif not (_REMARK.match(line) or line.endswith(":")):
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
