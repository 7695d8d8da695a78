"""TOML or JSON, as people save it, read into plain values with lower-case keys."""

import json
import re
import tomllib
from typing import Any, TypeVar

import msgspec

from rules.basics.errors import InputError
from rules.basics.text import encodable
from rules.files.curly_quotes import straightened
from rules.files.field_faults import in_words
from rules.files.toml_limits import longest_key

MAX_BYTES = 1_000_000
MAX_NESTING = 12
MAX_DIGITS = 100

T = TypeVar("T")

_TOO_LARGE = 10**MAX_DIGITS
_SPELLINGS = {"armor": "armour", "armor_lost": "armour_lost"}
_TOML_FAULTS = {
    ("Illegal character '\\n'", "Found invalid character '\\n'"): "has a quote that is never closed",
    ("Unterminated string", "Expected \"'"): "is reached with a quote still open",
    ("Invalid value",): "has a value that cannot be read; text needs quotes round it",
    ("Cannot overwrite a value",): "gives a field for the second time; each ship needs its own [[ship]] line",
    ("Unclosed array",): "is in a list that lacks a comma or its closing ]",
    ("Expected '=' after a key", "Invalid statement"): "is not a field and its value, such as mass = 30",
    ("Expected newline",): "goes on after its value; text needs quotes round all of it",
}
"""By how `tomllib` starts."""


def decode(data: bytes, limit: int = MAX_BYTES) -> str:
    if len(data) > limit:
        raise InputError(f"the file is larger than {limit // 1_000_000} MB")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("the file is not UTF-8 text; save it as UTF-8 and try again") from None


def unfenced(text: str) -> str:
    """As it was before it went through a chat: no code marks round it, and plain spaces and line ends."""
    text = re.sub(r"\r\n?", "\n", text).replace("\u00a0", " ").lstrip("\ufeff")
    return re.sub(r"\A\s*(```(?:json|toml|\w*(?=[ \t]*\n))|`+)", "", text, flags=re.IGNORECASE).rstrip("` \n\t")


def starts_as_json(text: str) -> bool:
    return bool(re.match(r"\s*(\{|\[\s*[{\]]|/[/*])", text))


def parse(text: str) -> Any:
    if not (text := unfenced(text)).strip():
        raise InputError("the file is empty")
    text, is_json = straightened(text), starts_as_json(text)
    try:
        if not is_json and longest_key(text) > MAX_NESTING:
            raise RecursionError
        return _tidied(json.loads(text, object_pairs_hook=_table) if is_json else tomllib.loads(text), 1)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {_json_fault(error)} (line {error.lineno}, column {error.colno})") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {_toml_fault(str(error))}") from None
    except ValueError as error:
        raise InputError(f"not valid {'JSON' if is_json else 'TOML'}: {error}") from None
    except RecursionError:
        raise InputError(f"the file is nested more than {MAX_NESTING} deep") from None


def _toml_fault(fault: str) -> str:
    line = re.search(r"\(at line (\d+)", fault)
    place = f"line {line[1]}" if line else "the last line"
    return next((f"{place} {words}" for starts, words in _TOML_FAULTS.items() if fault.startswith(starts)), fault)


def _json_fault(error: json.JSONDecodeError) -> str:
    before, found = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos : error.pos + 1]
    if found == "/":
        return "it cannot hold a comment"
    if before == "," and found in ("]", "}"):
        return f"remove the comma before the {found}"
    return error.msg.removesuffix(" at")


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for written, value in pairs:
        key = encodable(written).strip().lower()
        key = _SPELLINGS.get(key, key)
        if key in table:
            raise InputError(f"the field {key[:40]} is given twice")
        table[key] = value
    return table


def _tidied(value: Any, depth: int) -> Any:
    if depth > MAX_NESTING:
        raise RecursionError
    if isinstance(value, dict):
        return _table([(key, _tidied(item, depth + 1)) for key, item in value.items() if item is not None])
    if isinstance(value, list):
        return [_tidied(item, depth + 1) for item in value]
    if isinstance(value, int) and abs(value) >= _TOO_LARGE:
        raise InputError(f"the file has a number of more than {MAX_DIGITS} digits")
    return encodable(value).strip() if isinstance(value, str) else value


def convert(value: Any, kind: type[T], where: str = "", whole: str = "") -> T:
    """The value as that type, or an error that names the place, the field and the cause. `whole` names the value."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        fields = getattr(kind, "__struct_encode_fields__", ())
        fault = in_words(str(error), fields, whole or where or "the file")
        raise InputError(fault if fault.startswith(where) else f"{where}: {fault}") from None
