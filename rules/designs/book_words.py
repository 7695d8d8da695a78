"""Systems in the book's words, such as `2 x Class 2 Beam (FP,F,FS)`, put into our notation."""

import re
from collections import deque
from collections.abc import Iterable, Mapping
from enum import auto
from typing import NamedTuple

from rules.basics.errors import InputError, demand
from rules.basics.geometry import ARCS, arc_run
from rules.basics.reasons import Reason, Why
from rules.basics.text import fold
from rules.designs import synonyms
from rules.designs.catalogue import CATALOGUE
from rules.designs.fighter_types import GROUP_SIZE
from rules.designs.notation import check_system_count, example_of, quoting, read_entry, read_systems
from rules.designs.system import System

GROUP = "group"
"""Fighters that are listed apart from their bay."""

_LONGEST = 200
_FORWARD = {1: "F", 2: "F", 3: "FP", 4: "FP", 5: "AP", 6: "F"}
"""Where a run of so many arcs starts, if it faces ahead."""


class Fitting(NamedTuple):
    kind: str
    number: int
    text: str
    """One of them in our notation; for a group, its type."""
    assumed: tuple[Reason, ...] = ()


class Unclear(Why):
    """The system is known, and what is said of it is not enough."""

    SEVERAL_ARC_SETS = auto()
    NAMED_TWICE = auto()
    AMBIGUOUS = auto()
    IN_PART = auto()
    NEEDS_CLASS = auto()
    WHOSE_SALVOS = auto()
    NEEDS_SALVOS = auto()
    PART_SALVO = auto()
    GROUPS_OR_NOT = auto()
    ARC_COUNT = auto()
    TOO_MANY_GROUPS = auto()


class Unsaid(Why):
    """How it was taken instead."""

    IN_ENTRY = auto()
    STANDARD_GROUP = auto()
    GROUPS = auto()
    TOTAL_MASS = auto()
    ARCS = auto()


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+|[^\s_,/()\[\]:;=.'\"&+°-]", text))


class _Phrases:
    """Finds whole phrases and their plurals, the longest first."""

    def __init__(self, table: Mapping[str, Iterable[str]], plural: str = "") -> None:
        self.meanings = {_spaced(one): key for key, phrases in table.items() for one in (key.lower(), *phrases)}
        self.pattern = re.compile(rf"\b({'|'.join(sorted(self.meanings, key=len, reverse=True))}){plural}\b")

    def found(self, text: str) -> list[str]:
        return list(dict.fromkeys(self.meanings[phrase] for phrase in self.pattern.findall(text)))

    def without(self, text: str, *meanings: str) -> str:
        return self.pattern.sub(lambda one: "@" if self.meanings[one[1]] in meanings else one[0], text)


_KINDS = _Phrases(
    {
        **synonyms.EVERY_NAME,
        **dict.fromkeys(synonyms.AMBIGUOUS_NAMES, ()),
        GROUP: synonyms.GROUP_NAMES,
    },
    plural="(?:e?s)?",
)
_FORM_NAMES = {_spaced(name): form for name, form in synonyms.FORM_NAMES.items() if name != " ".join(form)}
_KIND_OR_FORM = _Phrases(dict.fromkeys([*_KINDS.meanings, *_FORM_NAMES], ()), plural="(?:e?s)?")
_ARCS = _Phrases({**synonyms.ARC_NAMES, "ALL": synonyms.EVERY_ARC})
_VARIANTS = {
    kind: _Phrases(
        {variant: synonyms.VARIANT_NAMES.get(variant, ()) for variant in item.variants if variant}
        | {variant: form.words for variant, form in item.forms.items()}
    )
    for kind, item in CATALOGUE.items()
    if any(item.variants)
}
_ARC = "|".join(ARCS).lower()
_ARC_RANGE = re.compile(rf"(?<![\w-])({_ARC})(?: ?- ?| to |\.\.)({_ARC})(?![\w-]| -)")
_ARC_SET = re.compile(rf"\((?:(?:{_ARC})\b[ ,-]*+)+\)|\b(?:{_ARC})(?:/(?:{_ARC}))+\b")
_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi")
_ROMAN = re.compile(rf"\bclass[ -]({'|'.join(_NUMERALS)})\b")
_NUMBER_WORD = re.compile(rf"\b({'|'.join(synonyms.NUMBERS)})\b(?! shot)")
_CLASS = re.compile(r"\b(?:class|cl|c|type|level|lvl|lv|l|size|signature|sig) (\d+)(?: s)?\b")
_POINTS = re.compile(r"\b\d+ (?:points?|pts?)\b(?! defen)|\b(?:cost|points|pts) \d+")
_MASS = re.compile(r"\bmass (\d+)|\b(\d+) mass\b")
_SALVOS = re.compile(r"\b(\d+) (?:x )?(?:(?:standard|std|er) )?(?:salvoe?s?|loads?|shots?|rounds?)\b(?! [mlr])")
_ARC_COUNT = re.compile(r"\b([1-6]) arcs?\b")
_FULL_GROUP = re.compile(rf"(?<=. ){GROUP_SIZE} (?:x )?(?=(?:\w+ ){{0,2}}fighters)")
_BAYS_HOLDING = re.compile(
    r"^(?:(?:hangar|fighter) bays? )?(\d+) (?:x )?(?:(?:hangar|fighter) )?bays? "
    r"(?:holding|carrying) (\d+) (.*fighters)$"
)
_TIMES = re.compile(r"^(\d+)(?: [x×*])?(?= )|(?<= )(\d+) [x×](?= @)|(?:\bx|[×*]) (\d+)\b")
_BARE = re.compile(r"(?<![\d.])\d+(?![\d.])")
_FILLERS = re.compile(
    r"@|\b(?:systems?|arcs?|standard|std|yes|true|each|and|with|of|only|capacity|warhead|one shot|mounts?|firing)\b"
)


def names_a_system(text: str) -> bool:
    words = _spaced(fold(text[:_LONGEST]))
    return bool(_KIND_OR_FORM.pattern.search(words) or _implied_kinds(words))


def read_outfit(entries: Iterable[str]) -> tuple[tuple[System, ...], tuple[Reason, ...]]:
    """A ship's systems, and what was assumed. Groups fill the empty bays, or bring their own if no bay is listed."""
    fitted: list[Fitting] = []
    assumed = []
    for entry in entries:
        for fitting in read_fittings(entry):
            check_system_count(len(fitted) + fitting.number)
            fitted += [fitting] * fitting.number
            assumed += [Unsaid.IN_ENTRY(assumed=what, text=entry) for what in fitting.assumed]
    groups = deque(f"bay {fitting.text}" for fitting in fitted if fitting.kind == GROUP)
    systems = [fitting for fitting in fitted if fitting.kind != GROUP]
    written = [groups.popleft() if system.text == "bay" and groups else system.text for system in systems]
    demand(not groups or all(system.kind != "bay" for system in systems), Unclear.TOO_MANY_GROUPS)
    return read_systems([*written, *groups]), tuple(dict.fromkeys(assumed))


def read_fittings(entry: str) -> list[Fitting]:
    """Raises with the reason unless every word is understood, and in only one way."""
    with quoting(entry):
        try:
            number, system = read_entry(entry)
        except InputError:
            fittings = _translated(entry) if len(entry) <= _LONGEST else None
            if fittings is None:
                raise
            return fittings
    return [Fitting(system.kind, number, re.sub(r"^\d+ ?[x×*] ?", "", fold(entry)))]


def _translated(entry: str) -> list[Fitting] | None:
    demand(len(_ARC_SET.findall(fold(entry))) <= 1, Unclear.SEVERAL_ARC_SETS)
    text = _KIND_OR_FORM.pattern.sub(_as_variant_and_kind, _in_digits_and_arcs(fold(entry)))
    kinds, phrases = _KINDS.found(text), _KINDS.pattern.findall(text)
    demand(len(set(phrases)) == len(phrases) or GROUP in kinds, Unclear.NAMED_TWICE)
    for kind in kinds or _implied_kinds(text):
        fittings = _read_as(kind, text) if kind in CATALOGUE or kind == GROUP else None
        if fittings is not None:
            return fittings
    if kinds and kinds[0] in synonyms.AMBIGUOUS_NAMES:
        raise InputError(Unclear.AMBIGUOUS(kinds=synonyms.AMBIGUOUS_NAMES[kinds[0]]))
    if kinds and fold(entry).split()[0] not in CATALOGUE and kinds[0] in CATALOGUE:
        raise InputError(Unclear.IN_PART(example=example_of(kinds[0])))
    return None


def _as_variant_and_kind(name: re.Match[str]) -> str:
    """The kind comes last, since its name may run on, as in `torpedo launcher`."""
    return " ".join(reversed(_FORM_NAMES[name[1]])) if name[1] in _FORM_NAMES else name[0]


def _implied_kinds(text: str) -> list[str]:
    """A bare `class 2` is a beam, and bare `interceptors` are a group."""
    if _CLASS.search(text):
        return ["beam"]
    return [GROUP] if "interceptor" in text else []


def _in_digits_and_arcs(text: str) -> str:
    text = _ARC_RANGE.sub(_arcs_between, re.sub(r"^(\d+)x", r"\1 x ", text))
    text = _ROMAN.sub(lambda found: f"class {_NUMERALS.index(found[1]) + 1}", text)
    text = re.sub(r"\b(?:front|forward|fore) (?:3|three)(?: arcs)?\b", "fp f fs", text)
    text = _NUMBER_WORD.sub(lambda word: str(synonyms.NUMBERS.index(word[1])), text)
    return _BAYS_HOLDING.sub(_full_bays, _POINTS.sub("", _spaced(text)).strip())


def _full_bays(found: re.Match[str]) -> str:
    """A data panel's `2 bays holding 12 fighters`."""
    return f"{found[1]} bays {found[3]}" if int(found[2]) == GROUP_SIZE * int(found[1]) else found[0]


def _arcs_between(ends: re.Match[str]) -> str:
    """Only `FP-FS` and its like: a longer way round could as well be meant the other way."""
    run = arc_run(ends[1].upper(), 3)
    return " ".join(run).lower() if run[-1] == ends[2].upper() else ends[0]


class _Words:
    """What is left of an entry, as its parts are taken out."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.assumed: list[Reason] = []

    def number(self, pattern: re.Pattern[str]) -> int | None:
        found = pattern.search(self.text)
        if not found:
            return None
        self.text = f"{self.text[: found.start()]}@{self.text[found.end() :]}"
        return int(found[found.lastindex or 0])

    def take(self, phrases: _Phrases) -> list[str]:
        found = phrases.found(self.text)
        self.text = phrases.without(self.text, *found)
        return found


def _read_as(kind: str, text: str) -> list[Fitting] | None:
    item = CATALOGUE["bay" if kind == GROUP else kind]
    words = _Words(_FULL_GROUP.sub("", text) if kind in ("bay", GROUP) else text)
    manned = kind == GROUP or (kind == "bay" and GROUP in _KINDS.found(text) and "empty" not in text)
    salvos = words.number(_SALVOS) if kind in ("magazine", "sml") else None
    mass = words.number(_MASS)
    arc_count = words.number(_ARC_COUNT) if item.arcs else None
    words.text = _KINDS.without(words.text, kind, *([GROUP] if kind == "bay" else []))
    sized = item.classes or item.amounts or kind == "screen"
    size = words.number(_CLASS) if sized else None
    number = words.number(_TIMES)
    variants = words.take(_VARIANTS["bay" if kind == GROUP else kind]) if any(item.variants) else []
    arcs = _arcs_named(words) if item.arcs else []
    bare = words.number(_BARE)
    left = " ".join(_FILLERS.sub("", words.text).split())
    if left in synonyms.NONE or 0 in (number, bare, size):
        return [] if left in ("", *synonyms.NONE) and not (bare or number) else None
    if left not in ("", "empty" if kind == "bay" else "") or len(variants) > 1:
        return None
    if bare and sized and not size:
        size = bare
    elif bare and not number:
        number = bare
    elif bare:
        return None
    variant = "".join(variants)
    if manned and not variant:
        variant = "standard"
        words.assumed.append(Unsaid.STANDARD_GROUP())
    if kind == GROUP:
        if number and number > 1 and not re.search("group|squadron|flight|wing", text):
            demand(number < GROUP_SIZE, Unclear.GROUPS_OR_NOT)
            words.assumed.append(Unsaid.GROUPS(number=number))
        return [Fitting(GROUP, number or 1, variant, tuple(words.assumed))]
    if kind == "screen":
        number, size = (number or 1) * (size or 1), None
    elif kind == "magazine":
        variant = "er" if "er" in text.split() else variant
        size = _salvos(salvos, mass, size, variant)
    elif kind in ("cargo", "tender"):
        size = size or mass
        if number and not size:
            number, size = 1, number
            words.assumed.append(Unsaid.TOTAL_MASS(mass=size))
    demand(size or not item.classes, Unclear.NEEDS_CLASS, example=item.example)
    covered = _arcs(System("", kind, size or 0), arcs, arc_count, words.assumed)
    written = " ".join(str(part) for part in (kind, size, variant, *covered) if part)
    read_entry(written)
    fittings = [Fitting(kind, number or 1, written, tuple(words.assumed))]
    if kind == "sml" and salvos:
        demand((number or 1) == 1 or "each" in text, Unclear.WHOSE_SALVOS)
        fittings.append(Fitting("magazine", number or 1, f"magazine {salvos}"))
    return fittings


def _salvos(salvos: int | None, mass: int | None, bare: int | None, variant: str) -> int:
    if salvos:
        return salvos
    if bare or not mass:
        raise InputError(Unclear.NEEDS_SALVOS())
    salvos, spare = divmod(mass, CATALOGUE["magazine"].mass(System("", "magazine", 1, variant), 0))
    demand(not spare, Unclear.PART_SALVO)
    return salvos


def _arcs_named(words: _Words) -> list[str]:
    words.text, excepting = re.subn(r"\ball (?:arcs )?(?:but|except)\b", "@", words.text)
    named = words.take(_ARCS)
    if excepting:
        return [arc for arc in ARCS if arc not in named]
    return list(ARCS) if "ALL" in named else named


def _arcs(system: System, named: list[str], count: int | None, assumed: list[Reason]) -> tuple[str, ...]:
    allowed = CATALOGUE[system.kind].arcs
    demand(not (named and count) or count == len(named), Unclear.ARC_COUNT, said=count, named=len(named))
    if named or not allowed:
        return tuple(named)
    count = count or min(allowed(system))
    run = arc_run(_FORWARD[count], count)
    if run != ARCS:
        assumed.append(Unsaid.ARCS(arcs=run))
    return run
