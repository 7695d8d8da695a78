"""TOML or JSON, as people save it, read into plain values with lower-case keys."""

import json
import re
import tomllib
from typing import Any

from rules.basics.errors import InputError, demand
from rules.basics.text import encodable
from rules.files.reasons import FileFault

MAX_BYTES = 1_000_000
MAX_NESTING = 12
MAX_DIGITS = 100
MAX_WORDS = 100_000
"""Keys and values. Each part of a key can cost the parser a kilobyte."""

_TOO_LARGE = 10**MAX_DIGITS
_SPELLINGS = {"armor": "armour", "armor_lost": "armour_lost"}
# A string's closing quotes are optional, so no attempt fails and has to be made again further on.
_WORD = re.compile(
    r"""
      \#[^\n]*
    | (?P<word>
          "{3} (?:[^"\\]+ | \\[\s\S] | "(?!""))* "{0,5}
        | '{3} (?:[^']+ | '(?!''))* '{0,5}
        | " (?:[^"\\\n]+ | \\.)* "?
        | ' [^'\n]* '?
        | [\w-]+
      ) (?P<dot>[ \t]*\.(?=[ \t]*[\w"'-]))?
    """,
    re.VERBOSE,
)
_DOUBLE, _SINGLE = '["“”„]', "['‘’‚]"
_END = r"""(?=[ \t]*+(?:[,:=\]}\#]|\.[\w"'“‘]|$))"""
"""Only a quote that stands before one of these can close a text."""

# Sound text and comments are matched so that they are passed over. A curly text need not close, so that no attempt
# fails and has to be made again further on.
_QUOTED = re.compile(
    rf"""
      \#[^\n]* | \\.
    | "{{3}} (?:[^"\\]++ | \\[\s\S] | "(?!""))*+ "{{3,5}}
    | '{{3}} (?:[^']++ | '(?!''))*+ '{{3,5}}
    | {_DOUBLE}{{3}} (?P<lines>[\s\S]*?) (?: {_DOUBLE}{{3}} {_END} | (?P<endless>\Z) )
    | " (?:[^"\\\n]++ | \\.)*+ " {_END}
    | ' [^'\n]*+ ' {_END}
    | {_DOUBLE} (?P<double>(?:“[^"“”\n]*+” | \\. | [^\n])*?) (?: {_DOUBLE} {_END} | (?P<open_double>$) )
    | {_SINGLE} (?P<single>[^\n]*?) (?: {_SINGLE} {_END} | (?P<open_single>$) )
    """,
    re.VERBOSE | re.MULTILINE,
)


def decode(data: bytes, limit: int = MAX_BYTES) -> str:
    demand(len(data) <= limit, FileFault.TOO_LARGE, megabytes=limit // 1_000_000)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(FileFault.NOT_UTF8()) from None


def unfenced(text: str) -> str:
    """As it was before it went through a chat: no code marks round it, and plain spaces and line ends."""
    return without_code_marks(re.sub(r"\r\n?", "\n", text).replace("\u00a0", " ").lstrip("\ufeff"))


def without_code_marks(text: str) -> str:
    opening = re.match(r"\s*(```(?:json|toml|\w*(?=[ \t\r]*\n))|`+)", text, flags=re.IGNORECASE)
    return text[opening.end() if opening else 0 :].rstrip("` \r\n\t")


def starts_as_json(text: str) -> bool:
    return bool(re.match(r"\s*(\{|\[\s*[{\]]|/[/*])", text))


def parse(text: str) -> Any:
    text = unfenced(text)
    demand(text.strip(), FileFault.EMPTY)
    is_json = starts_as_json(text)
    if re.search("[“”„‘’‚]", text):
        text = _QUOTED.sub(_straightened, text)
    try:
        if not is_json:
            _check_size(text)
        return _tidied(json.loads(text, object_pairs_hook=_table) if is_json else tomllib.loads(text), 1)
    except json.JSONDecodeError as error:
        before, found = text[: error.pos].rstrip()[-1:], text[error.pos : error.pos + 1]
        fault = FileFault.INVALID_JSON(message=error.msg, around=(before, found), line=error.lineno, column=error.colno)
        raise InputError(fault) from None
    except ValueError as error:
        raise InputError(FileFault.INVALID(language="JSON" if is_json else "TOML", message=str(error))) from None
    except RecursionError:
        raise InputError(FileFault.TOO_DEEP(most=MAX_NESTING)) from None


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for written, value in pairs:
        key = encodable(written).strip().lower()
        key = _SPELLINGS.get(key, key)
        demand(key not in table, FileFault.GIVEN_TWICE, what="field", name=key)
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
        raise InputError(FileFault.NUMBER_TOO_LONG(most=MAX_DIGITS))
    return encodable(value).strip() if isinstance(value, str) else value


def _check_size(toml: str) -> None:
    """Before it is parsed: `tomllib` needs memory for the square of a key's parts."""
    dots = 0
    for number, token in enumerate((token for token in _WORD.finditer(toml) if token["word"]), 1):
        demand(number <= MAX_WORDS, FileFault.TOO_MANY_WORDS, most=MAX_WORDS)
        dots = dots + 1 if token["dot"] else 0
        if dots >= MAX_NESTING:
            raise RecursionError


def _straightened(token: re.Match[str]) -> str:
    """A phone puts curly quotes round text. Those inside the text stay."""
    if token.lastgroup == "lines":
        return f'"""{token["lines"]}"""'
    if token.lastgroup == "double":
        return '"' + re.sub(r'(\\.)|"', lambda found: found[1] or '\\"', token["double"]) + '"'
    if token.lastgroup == "single":
        return json.dumps(token["single"], ensure_ascii=False)
    return token[0]
