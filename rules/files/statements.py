"""Cuts plain lines into statements: a field and its value, a system, or words that are neither."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.basics.errors import InputError
from rules.basics.reasons import Reason
from rules.basics.text import fold
from rules.designs.book_words import names_a_system, read_fittings
from rules.designs.synonyms import NONE, NUMBERS
from rules.files import line_labels as labels

SYSTEM, UNKNOWN, COMMENT, GAP = "system", "unknown", "comment", "gap"
LONGEST_LINE = 2000

_FIELD_OF = {label: field for field, phrases in labels.FIELDS.items() for label in phrases}
_LABEL = "|".join(sorted(_FIELD_OF, key=len, reverse=True))
_FIGURES = "|".join(label for label, field in _FIELD_OF.items() if field not in labels.FREE_TEXT)
_HULL_WORD = "|".join(labels.HULL_PERCENT)
_LABELLED = re.compile(rf"({_LABEL})(?![a-z])[ .]*+([:=])?(?: ?-(?= )|-)? ?(.*)")
_VALUE = re.compile(rf"\(?(?:\d|(?:{_HULL_WORD}|none|thrust|rating|grade|advanced|standard|basic|enhanced|superior)\b)")
_VALUE_FIRST = re.compile(rf"(?:grade[ -])?(\d++|{_HULL_WORD}|standard|basic|no) ?x? ({_LABEL})( ?\(.*\))?")
_ROW_COUNT = re.compile(rf"\b(\d|{'|'.join(NUMBERS)})[ -]?(?=(?:hull )?rows?\b)")
_HEADINGS = "|".join(labels.HEADINGS)
_HEADING = re.compile(rf"(?:{_HEADINGS}) ?(?::|$)", re.IGNORECASE)
_TITLED = re.compile(r"([^:(,]{1,80}?)(?:: | \(| (?=\w+:))((?:mass|tmf)\b.*)", re.IGNORECASE)
PEOPLE = re.compile(rf"(?:(?:plus|and|\+) ?)?(?:\b\d{{1,9}} )?\b(?:{'|'.join(labels.RANKS)})\b")
MARKS = re.compile(r"^(?:[-*•·>+|=_~ ]++|\d{1,2}[.)] )+|\*\*|__|`")
# Asides and labels are matched only so that no break is found inside one.
_BREAK = re.compile(
    rf"\([^()]*\)|\[[^\[\]]*\]|^[a-z /]+:|\b(?:{_LABEL}):"
    rf"|(?P<gap>[,;|]|\. | [-–—/+&] | (?:with|and) | (?=(?:{_LABEL}|{_HEADINGS}):)"
    rf"|(?<=[\d)]) (?=(?:{_FIGURES})[ -]?\d|ftl\b))",
    re.IGNORECASE,
)


class Statement(NamedTuple):
    kind: str
    """A key of `FIELDS`, or one of the four kinds above."""
    text: str
    value: str = ""
    fault: Reason | None = None
    """Why the text is not a system."""


def statements(text: str) -> Iterator[Statement]:
    after_gap = True
    for written in text.splitlines():
        said = list(_statements_in(written, after_gap))
        is_gap = [one.kind for one in said] == [GAP]
        if not (is_gap and after_gap):
            yield from said
        after_gap = is_gap


def _statements_in(written: str, may_be_titled: bool) -> Iterator[Statement]:
    line = " ".join(written.split())
    if len(line) > LONGEST_LINE:
        yield Statement(UNKNOWN, line)
        return
    line = MARKS.sub("", line)
    if line.startswith(("#", "//")):
        yield Statement(COMMENT, line.lstrip("#/ "))
        return
    line = line.partition(" # ")[0].rstrip("|*_=~ ")
    if not line:
        yield Statement(GAP, "")
        return
    if line.count("|") == 1 and written.lstrip().startswith("|"):
        line = re.sub(r" ?\| ?", ": ", line)
    titled = may_be_titled and _TITLED.fullmatch(line)
    if titled and not (_field(line) or names_a_system(titled[1])):
        yield Statement(UNKNOWN, titled[1])
        in_brackets = line[titled.start(2) - 1] == "("
        line = titled[2].replace(")", ",", 1) if in_brackets else titled[2]
    yield from map(_statement, filter(None, map(_without_heading, _pieces(line))))


def _in_digits(count: re.Match[str]) -> str:
    """`five rows` and `5-row` are `5 rows` and `5 row`."""
    return f"{NUMBERS.index(count[1]) if count[1] in NUMBERS else count[1]} "


def _field(text: str) -> Statement | None:
    folded = _ROW_COUNT.sub(_in_digits, fold(text).rstrip("."))
    if re.search(rf"{labels.POWER_LABEL}\b", folded) and _is_plainly_a_system(text):
        return None
    if folded == "main drive":
        return Statement("thrust", text, "yes")
    if folded == f"{labels.ADVANCED_HULL} hull":
        return Statement("hull", text, labels.ADVANCED_HULL)
    found = _VALUE_FIRST.fullmatch(folded)
    if found and _FIELD_OF[found[2]] not in labels.FREE_TEXT:
        return Statement(_FIELD_OF[found[2]], text, found[1] + (found[3] or ""))
    found = _LABELLED.fullmatch(folded)
    if not found:
        return None
    field, colon, value = _FIELD_OF[found[1]], found[2], found[3]
    if field in labels.FREE_TEXT:
        return Statement(field, text, _after_colon(text)) if colon else None
    if colon and field in ("thrust", "sensors"):
        if not value:
            return Statement("remark", text)
        if _is_plainly_a_system(_after_colon(text)):
            return Statement(SYSTEM, _after_colon(text))
    return Statement(field, text, value) if colon or _VALUE.match(value) else None


def _after_colon(text: str) -> str:
    return re.split("[:=]", text, maxsplit=1)[-1].strip()


def _is_plainly_a_system(text: str) -> bool:
    try:
        return bool(read_fittings(text))
    except InputError:
        return False


def _without_heading(text: str) -> str:
    heading = _HEADING.match(text)
    if not heading:
        return text
    rest = text[heading.end() :].strip()
    if rest.lower().rstrip(".") in ("", *NONE):
        return ""
    noun = labels.HEADING_NOUNS.get(heading[0].lower().rstrip(" :"), "")
    return rest if noun in rest.lower() else f"{rest} {noun}s"


def _pieces(line: str) -> list[str]:
    """A comma ends a statement only if another starts after it, so arcs and damage tracks stay whole."""
    breaks = [found.span() for found in _BREAK.finditer(line) if found["gap"]]
    start, pieces = 0, []
    for (end, resume), (stop, _) in zip(breaks, [*breaks[1:], (len(line), 0)], strict=False):
        if _starts_afresh(line[start:end].strip(), line[resume:stop].strip()):
            pieces.append(line[start:end])
            start = resume
    return [piece.strip(" ,;|") for piece in (*pieces, line[start:])]


def _starts_afresh(before: str, text: str) -> bool:
    if not text or not before or before.isdecimal():
        return False
    earlier, field = _field(before[:100]), _field(text)
    heading = _HEADING.match(text)
    if heading and ":" in heading[0]:
        return True
    if earlier and earlier.kind == SYSTEM:
        earlier = None
    if earlier and earlier.kind == "crew" and PEOPLE.match(fold(text)):
        return False
    if earlier and earlier.kind == "remark":
        return bool(field) and ":" in text
    if earlier and earlier.kind in labels.FREE_TEXT:
        return _statement(text).kind != UNKNOWN or bool(re.match(r"\d+ ?x? [^\W\d]", text))
    if field:
        # After a system, these are that system's own.
        return bool(earlier) or field.kind not in ("mass", "points") or not names_a_system(before)
    if earlier and (not earlier.value or text.lower() in labels.ORDINARY):
        return False
    return names_a_system(text) and not re.fullmatch(r"\d+ (?:\w+ )?salvoe?s?", text, re.IGNORECASE)


def _statement(text: str) -> Statement:
    if field := _field(text):
        return field
    system = re.sub(r"^(?:and|an?) ", "", text.rstrip("."))
    try:
        read_fittings(system)
    except InputError as error:
        return Statement(UNKNOWN, text, fault=error.reason)
    return Statement(SYSTEM, system)
