"""Measures TOML before it is parsed: `tomllib` needs memory for the square of a dotted key's length."""

import re

from rules.basics.errors import InputError

MAX_WORDS = 100_000
"""Keys and values. Each part of a key can cost the parser a kilobyte."""

# A string's closing quotes are optional, so no attempt fails and has to be made again further on.
_TOKEN = re.compile(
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


def longest_key(text: str) -> int:
    """In parts, whether it names a value or a table. Too long a file is refused."""
    longest = parts = words = 0
    for token in _TOKEN.finditer(text):
        if not token["word"]:
            continue
        words, parts = words + 1, parts + 1
        if words > MAX_WORDS:
            raise InputError(f"the file has more than {MAX_WORDS:,} keys and values")
        longest = max(longest, parts)
        if not token["dot"]:
            parts = 0
    return longest
