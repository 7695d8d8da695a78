"""Fills in a sentence. A field takes Python's own format specs and these, joined by `|`:

{names:and} {names:or} {names:commas}   A, B and C
{names:quoted|or}                       "A" or "B"; any other spec also applies to each of a list
{number:#ship} {number:#die/dice}       1 ship, 2 dice, no dice
{number:is/are}                         by the number, or by the length of a list
{cause:capital}                         with its first letter raised
{length:up|.1f}                         rounded up, as every range is
{guess:?; did you mean %?}              nothing if the value is empty
"""

from collections.abc import Callable
from string import Formatter

from rules.basics.reasons import Why
from rules.basics.text import count, listed, tenths_up

Sentences = dict[Why, str | Callable[..., str]]
"""A function takes the details as keywords, with any reasons among them already worded."""


class _Template(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        for spec in format_spec.split("|"):
            value = _formatted(value, spec)
        return str(value)


def _formatted(value: object, spec: str) -> object:
    if spec.startswith("?"):
        return spec[1:].replace("%", str(value)) if value else ""
    if spec.startswith("#") and isinstance(value, int):
        counted = count(value, *spec[1:].split("/"))
        return counted if value else counted.replace("0", "no", 1)
    if "/" in spec:
        one, many = spec.split("/")
        return one if (len(value) if isinstance(value, tuple) else value) == 1 else many
    if isinstance(value, tuple):
        words = [str(item) for item in value]
        if spec == "commas":
            return ", ".join(words)
        return listed(words, spec) if spec in ("and", "or") else tuple(_formatted(item, spec) for item in value)
    if spec == "quoted":
        return f'"{value}"'
    if spec == "up" and isinstance(value, float | int):
        return tenths_up(value)
    if spec == "capital":
        return str(value)[:1].upper() + str(value)[1:]
    return format(value, spec)


filled = _Template().format
