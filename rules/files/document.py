"""TOML or JSON, as people save it, read into plain values with lower-case keys."""

import json
import re
import tomllib
from typing import Any

from rules.basics.errors import InputError
from rules.basics.reasons import Reason
from rules.basics.text import encodable
from rules.files.reasons import FileFault, Place, Trait, located

MAX_BYTES = 1_000_000
MAX_NESTING = 12
MAX_DIGITS = 100
MAX_WORDS = 100_000
"""Keys and values. Each part of a key can cost the parser a kilobyte."""

_TOO_LARGE = 10**MAX_DIGITS
_SPELLINGS = {"armor": "armour", "armor_lost": "armour_lost"}
_TOML_FAULTS = {
    ("Illegal character '\\n'", "Found invalid character '\\n'"): Trait.OPEN_QUOTE(),
    ("Unterminated string", "Expected \"'"): Trait.INSIDE_QUOTE(),
    ("Invalid value",): Trait.UNQUOTED(),
    ("Cannot overwrite a value",): Trait.REPEATED_FIELD(),
    ("Unclosed array",): Trait.OPEN_LIST(),
    ("Expected '=' after a key", "Invalid statement"): Trait.NO_FIELD(),
    ("Expected newline",): Trait.RUNS_ON(),
}
"""By how `tomllib` starts."""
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
    if len(data) > limit:
        raise InputError(FileFault.TOO_LARGE(megabytes=limit // 1_000_000))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(FileFault.NOT_UTF8()) from None


def unfenced(text: str) -> str:
    """As it was before it went through a chat: no code marks round it, and plain spaces and line ends."""
    text = re.sub(r"\r\n?", "\n", text).replace("\u00a0", " ").lstrip("\ufeff")
    return re.sub(r"\A\s*(```(?:json|toml|\w*(?=[ \t]*\n))|`+)", "", text, flags=re.IGNORECASE).rstrip("` \n\t")


def starts_as_json(text: str) -> bool:
    return bool(re.match(r"\s*(\{|\[\s*[{\]]|/[/*])", text))


def parse(text: str) -> Any:
    text = unfenced(text)
    if not text.strip():
        raise InputError(FileFault.EMPTY())
    is_json = starts_as_json(text)
    if re.search("[“”„‘’‚]", text):
        text = _QUOTED.sub(_straightened, text)
    try:
        if not is_json and _longest_key(text) > MAX_NESTING:
            raise RecursionError
        return _tidied(json.loads(text, object_pairs_hook=_table) if is_json else tomllib.loads(text), 1)
    except json.JSONDecodeError as error:
        raise InputError(_json_fault(error)) from None
    except ValueError as error:
        raise InputError(FileFault.INVALID(language="JSON" if is_json else "TOML", cause=_cause(str(error)))) from None
    except RecursionError:
        raise InputError(FileFault.TOO_DEEP(most=MAX_NESTING)) from None


def _cause(message: str) -> Reason | str:
    """The parser's own words, unless we have plainer ones."""
    line = re.search(r"\(at line (\d+)", message)
    place = Place.NUMBERED(what="line", number=int(line[1])) if line else Place.LAST_LINE()
    return next(
        (located(place, fault) for starts, fault in _TOML_FAULTS.items() if message.startswith(starts)), message
    )


def _json_fault(error: json.JSONDecodeError) -> Reason:
    before, found = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos : error.pos + 1]
    return FileFault.INVALID_JSON(message=error.msg, before=before, found=found, line=error.lineno, column=error.colno)


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for written, value in pairs:
        key = encodable(written).strip().lower()
        key = _SPELLINGS.get(key, key)
        if key in table:
            raise InputError(FileFault.FIELD_TWICE(field=key))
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


def _longest_key(text: str) -> int:
    """In parts: `tomllib` needs memory for the square of that. Too long a file is refused."""
    longest = parts = words = 0
    for token in _WORD.finditer(text):
        if not token["word"]:
            continue
        words, parts = words + 1, parts + 1
        if words > MAX_WORDS:
            raise InputError(FileFault.TOO_MANY_WORDS(most=MAX_WORDS))
        longest = max(longest, parts)
        if not token["dot"]:
            parts = 0
    return longest


def _straightened(token: re.Match[str]) -> str:
    """A phone puts curly quotes round text. Those inside the text stay."""
    if token.lastgroup == "lines":
        return f'"""{token["lines"]}"""'
    if token.lastgroup == "double":
        return '"' + re.sub(r'(\\.)|"', lambda found: found[1] or '\\"', token["double"]) + '"'
    if token.lastgroup == "single":
        return json.dumps(token["single"], ensure_ascii=False)
    return token[0]
