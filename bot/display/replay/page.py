"""Puts the page together: its template, styles and scripts, the battle's data, and a version that needs no script."""

import base64
import hashlib
import zlib
from collections.abc import Iterable, Mapping
from html import escape
from importlib.resources import files
from string import Template

import msgspec

from bot.display.maps.draw import draw_for_a_page
from bot.display.replay.gathering import Gathered, gather
from bot.display.replay.spans import as_html
from bot.display.text.markup import plain, well_formed
from bot.display.text.rule_sets import rules_name, turn_words
from bot.display.text.words import outcome
from rules.viewed_step import ViewedStep
from rules.views.view import LIFTED

_SCRIPTS = (
    "data", "figures", "tableau", "camera", "gestures", "ground", "fire", "labels", "map", "charts", "key", "panels",
    "playhead", "address", "main",
)  # fmt: skip
"""Each uses only those before it."""


def _source(*path: str) -> str:
    return files(__package__).joinpath(*path).read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _policy(style: str, script: str) -> str:
    """Nothing may be fetched or sent, and only this style and this script may run."""
    style_hash, script_hash = (_base64(hashlib.sha256(text.encode()).digest()) for text in (style, script))
    allowed = f"style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'; img-src data:"
    return f"default-src 'none'; {allowed}; base-uri 'none'; form-action 'none'"


def _chapters(gathered: Gathered) -> Iterable[str]:
    for title, story in gathered.chapters:
        yield f"<h2>{escape(title)}</h2>"
        yield from (f"<p>{as_html(line)}</p>" for line in story)


def replay_page(title: str, seen: Mapping[str, Iterable[ViewedStep]]) -> bytes:
    """`title` is plain text. `seen` has one viewer, or the truth and then every other."""
    gathered = gather(seen)
    replay, view, climax = gathered.replay, gathered.at_the_end, draw_for_a_page(gathered.climax)
    colours = "".join(f"--{name}: {colour}; " for name, colour in replay.colours.items())
    style = f"\n:root {{ {colours}}}\n{_source('page.css')}"
    script = "\n".join(['"use strict";', *(_source("scripts", f"{name}.js") for name in _SCRIPTS)])
    assert view.result
    words = {
        "title": title,
        "whose": "" if view.viewer == LIFTED else replay.viewpoints[0].about,
        "verdict": plain(outcome(view.result)),
        "rules": rules_name(view.field.rule_choice),
        "phase": turn_words(view.field.rules).phase,
        "climax_words": climax.description,
    }
    page = Template(_source("page.html")).substitute(
        {name: escape(text) for name, text in words.items()},
        policy=_policy(style, script),
        style=style,
        script=script,
        climax=_base64(climax.data),
        chapters="\n".join(_chapters(gathered)),
        data=_base64(zlib.compress(msgspec.json.encode(replay))),
    )
    return well_formed(page).encode()
