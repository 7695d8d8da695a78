"""The manual's pages, cut into topics and laid out for a phone."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

GLOSSARY = "Words"
_RULES = ("rules", "special", "ordnance", "sensors", "prices")
_PAGES = (*_RULES, "orders", "fog", "battles", "turns", "fleets", "limits", "leagues")
_LINK = re.compile(r"\[([^]]+)\]\([^)]+\)")
_TABLE = re.compile(r"(?:^\|.*\|\n)+", re.MULTILINE)
_ASKED_AS = re.compile(r"<!-- Asked as: (.+) -->\n")
_RULE_CODES = re.compile(r"\A\s*(?:[A-Z][0-9]+(?:, | to )?)+\. ")
_SOFT_BREAK = re.compile(r"(?<=\S)\n *(?![-\n]|\d\. |$)")


class Definition(NamedTuple):
    names: list[str]
    meaning: str
    topic: str
    """The one that says more."""


@cache
def _sections() -> dict[str, str]:
    found = {}
    for page in _PAGES:
        text = files("halfturn_manual").joinpath(f"{page}.md").read_text(encoding="utf-8")
        for section in re.split(r"^###? ", text, flags=re.MULTILINE)[1:]:
            title, _, body = section.partition("\n")
            found[title] = body
    return found


@cache
def topics() -> dict[str, str]:
    """Each section, by its heading."""
    return {title: _for_a_phone(body) for title, body in _sections().items()}


def listed_phrases(title: str) -> list[str]:
    """How newcomers ask for a topic, where its section lists that in a comment."""
    found = _ASKED_AS.search(_sections()[title])
    return found[1].split(", ") if found else []


@cache
def glossary() -> list[Definition]:
    _, *rows = _rows(_sections()[GLOSSARY])
    return [Definition(names.split(", "), meaning, _LINK.sub(r"\1", more)) for names, meaning, more in rows]


def _rows(text: str) -> list[list[str]]:
    """Of a table, with its headings first."""
    return [line[2:-2].split(" | ") for line in text.splitlines() if line.startswith("| ")]


def _as_list(table: re.Match[str]) -> str:
    """Two columns are named once, at the top. With more, each cell needs its own heading."""
    (first, *headings), *rows = _rows(table[0])
    if len(headings) == 1:
        lines = [f"**{first}: {headings[0]}**", *(f"- {name}: {cell}" for name, cell in rows)]
    else:
        lines = [f"**{first}**"]
        for name, *cells in rows:
            labelled = (f"*{heading}:* {cell}" for heading, cell in zip(headings, cells, strict=True))
            lines.append(f"- {name} · {' · '.join(labelled)}")
    return "\n".join(lines) + "\n"


def _for_a_phone(body: str) -> str:
    """Discord draws no tables and keeps every line break, so rows become list items and paragraphs are unwrapped."""
    text = _RULE_CODES.sub("", _ASKED_AS.sub("", body))
    text = _LINK.sub(r"\1", _TABLE.sub(_as_list, text))
    return _SOFT_BREAK.sub(" ", text).strip()
