"""Straightens the curly quotes that a phone puts round text in TOML or JSON. Those inside the text stay."""

import json
import re

_DOUBLE, _SINGLE = '["“”„]', "['‘’‚]"
_END = r"""(?=[ \t]*+(?:[,:=\]}\#]|\.[\w"'“‘]|$))"""
"""Only a quote that stands before one of these can close a text."""

# Sound text and comments are matched so that they are passed over. A curly text need not close, so that no attempt
# fails and has to be made again further on.
_TOKEN = re.compile(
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


def straightened(text: str) -> str:
    return _TOKEN.sub(_straight, text) if re.search("[“”„‘’‚]", text) else text


def _straight(token: re.Match[str]) -> str:
    if token.lastgroup == "lines":
        return f'"""{token["lines"]}"""'
    if token.lastgroup == "double":
        return '"' + re.sub(r'(\\.)|"', lambda found: found[1] or '\\"', token["double"]) + '"'
    if token.lastgroup == "single":
        return json.dumps(token["single"], ensure_ascii=False)
    return token[0]
