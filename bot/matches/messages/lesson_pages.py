"""Lays a window's steps out as pages that fit a phone, and explains each word and sign where it is first met."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.display.message import Layer, MapPicture
from bot.display.panel.fitting import text_height
from bot.display.text.dice import dice_lines
from bot.display.text.legend import Legend, legend
from bot.display.text.lines import Line
from bot.display.text.markup import small
from bot.display.text.side_marks import side_mark
from bot.display.text.story import story
from bot.display.text.words import call, capitalised, condition_of
from bot.matches.messages import prompts
from bot.matches.model.lesson_page import LessonPage
from bot.matches.model.views import Reader
from bot.matches.tutorial.situation import Situation
from bot.matches.tutorial.syllabus import Step, glossary, syllabus, words_in
from rules.basics.windows import Moment
from rules.orders.families.moves import Move
from rules.orders.order import of_type, spell
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import View

_WORD, _SIGN = "word:", "sign:"
_ROOM, _ROW, _STRIP = 240, 38, 39
"""Pixels: what a phone has left beside the sender's name, a page's heading and its map; and what is taken of that by a
row of buttons, and by the strip with the inset."""
_MAP_WITHOUT_STRIP = 784
_NEWS_LINES, _NEWS_ROOM = 3, 154
_NO_NEWS = (
    f.Identified, f.Exposed, f.LookChanged, f.DriveChecked, f.SensorDice, f.Scored, f.Deployed, f.Beaten, f.Ended,
    f.RepairFailed, f.Mended,
)  # fmt: skip
"""The steps tell of these in their own words, or a learner can do without them."""
_OF_PARTS = (f.Threshold, f.CoreHit, f.CoreEffect, f.EmergencyRepair, f.KnockedOut, f.BridgeRecovered)
_NO_STOP = "With nothing to decide, there was no mid-turn stop."
_NO_STEP = Step("", "")
_BEFORE_THE_FIRE = Step("", "", before_news=True)
_WHAT_NEXT = "**Fight a duel** is a real battle against the computer. The rest are short lessons."


class Explanation(NamedTuple):
    lines: tuple[str, ...]
    teaches: tuple[str, ...]


def carried_over(taught: Collection[str]) -> list[str]:
    """What one lesson need not explain again after another."""
    return [one for one in taught if one.startswith((_WORD, _SIGN))]


def _named(sign: Legend, sensors: bool) -> str:
    return ". ".join(filter(None, [f"{sign.look.capitalize()} = {sign.under(sensors)}", sign.more]))


def explain(picture: MapPicture, text: str, taught: Collection[str], in_bold: str = "") -> Explanation:
    """The signs and words that are new. Those `in_bold` are explained there."""
    # It brings Pillow, which only a worker should pay for.
    from bot.display.maps.signs import signs_on

    signs = {_SIGN + sign: legend()[sign] for sign in signs_on(picture) if _SIGN + sign not in taught}
    sensors = picture.view.field.has_sensors
    named = [_named(sign, sensors) for sign in signs.values()]
    on_the_map = [contact.size or "" for contact in picture.view.contacts.values() if contact.kind == "signature"]
    on_the_map += ["mu"] if signs.keys() & {_SIGN + "pointer", _SIGN + "gap"} else []
    words = [word for word in words_in("\n".join([text, *named, *on_the_map])) if _WORD + word not in taught]
    told = words_in("\n".join(re.findall(r"\*\*(.+?)\*\*", in_bold)))
    meanings = [f"**{word.capitalize()}**: {glossary()[word].means}" for word in words if word not in told]
    return Explanation(tuple(map(small, [*named, *meanings])), (*signs, *(_WORD + word for word in words)))


def map_on(reader: Reader, without: tuple[Layer, ...], has_inset: bool) -> MapPicture:
    height = 0 if has_inset else _MAP_WITHOUT_STRIP
    return replace(prompts.map_for(reader, reader.news), without=without, height=height)


def task_line(taps: Sequence[str]) -> str:
    return "👉 Tap " + " › ".join(f"**{tap}**" for tap in (*taps, "Ready"))


def _tells_of_fire(line: Line) -> bool:
    return any(isinstance(fact, f.Attack | f.Destroyed) for fact in line.facts)


def _is_news(view: View, fact: Fact) -> bool:
    """Which of the enemy's parts fail would take more words than a lesson has room for."""
    return fact.ship in view.ships if isinstance(fact, _OF_PARTS) else not isinstance(fact, _NO_NEWS)


def _with_hulls(view: View, line: Line, text: str) -> str:
    """A bar drops only by whole blocks, so it may not show a hit."""
    hit = dict.fromkeys(fact.target for fact in line.facts if isinstance(fact, f.Attack) and fact.damage)
    ships = {call(view, key): ship for key in hit if (ship := condition_of(view, key)) and ship.hull}
    return " ".join([text, *(f"{name}: hull {one.hull} of {one.design.boxes}." for name, one in ships.items())])


def _news(reader: Reader) -> tuple[str, ...]:
    """Who hit whom, and then what befell the learner. What has no name is left to the steps and the map."""
    view = reader.view
    ids = [*view.ships, *view.contacts, *view.names, *(last.id for last in view.last_known)]
    told = story(view, [fact for fact in reader.news if _is_news(view, fact)])
    lines = [line for line in told if _tells_of_fire(line) or not any(key in line.text for key in ids)]
    own = side_mark(view.viewer)
    lines.sort(key=lambda line: (not _tells_of_fire(line), not line.text.startswith(own), -line.weight))
    main = lines[:_NEWS_LINES]
    whole = [*reader.notices, *(_with_hulls(view, line, line.text) for line in main)]
    if text_height("\n".join(whole)) <= _NEWS_ROOM:
        return tuple(whole)
    return (*reader.notices, *(_with_hulls(view, line, line.brief or line.text) for line in main))


class _Layout:
    def __init__(self, reader: Reader, situation: Situation) -> None:
        self._reader, self._situation = reader, situation
        self.pages: list[LessonPage] = []

    def _page(self, news: tuple[str, ...], step: Step = _NO_STEP, is_last: bool = False) -> LessonPage:
        reader, filled = self._reader, self._situation.filled
        taught = [*reader.taught, *(one for page in self.pages for one in page.teaches)]
        lesson = syllabus(reader.match.terms.lesson)
        unseen = [layer for layer in lesson.hides if _SIGN + layer not in taught and layer not in step.shows]
        untold: list[Layer] = ["fire"] if step.before_news else []
        without = (*lesson.never_shows, *unseen, *untold)
        text, taps = capitalised(filled(step.text)), tuple(map(filled, step.taps or ()))
        closing = self._closing(taps) if is_last else ""
        shown = "\n".join([prompts.heading(reader), *news, text, closing])
        new = explain(map_on(reader, without, step.has_inset), shown, taught, in_bold=text)
        orders = self._situation.orders_for(step)
        return LessonPage(
            news=news,
            lines=tuple(filter(None, [text, *new.lines, closing])),
            taps=taps,
            section=step.section,
            asks=tuple(map(spell, orders)),
            steers=bool(of_type(orders, Move)),
            without=without,
            has_inset=step.has_inset,
            teaches=tuple(filter(None, [*new.teaches, step.name])),
        )

    def _closing(self, taps: Sequence[str]) -> str:
        if not self._reader.match.live:
            return _WHAT_NEXT
        return task_line(taps)

    def _fits(self, page: LessonPage, is_last: bool = False) -> bool:
        rows = 2 if is_last and not self._reader.match.live else 1
        return text_height("\n".join([*page.news, *page.lines])) + rows * _ROW + page.has_inset * _STRIP <= _ROOM

    def add(self, news: tuple[str, ...], step: Step, is_last: bool) -> None:
        """Where there is no room for all, the news goes first. No map shows fire before that is told."""
        if news and not self._fits(self._page(news[:1])):
            self._add_unless_empty(self._page((), _BEFORE_THE_FIRE))
        while news and not self._fits(self._page(news, step, is_last), is_last):
            fitting = (lines for lines in range(len(news), 1, -1) if self._fits(self._page(news[:lines])))
            told = next(fitting, 1)
            self.pages.append(self._page(news[:told]))
            news = news[told:]
        if not self._fits(self._page(news, step, is_last), is_last):
            self._add_unless_empty(self._page(()))
        self.pages.append(self._page(news, step, is_last))

    def _add_unless_empty(self, page: LessonPage) -> None:
        if page.lines:
            self.pages.append(page)


def lay_out(reader: Reader, situation: Situation, steps: Sequence[Step], played: Sequence[Moment]) -> list[LessonPage]:
    layout, news = _Layout(reader, situation), _news(reader)
    if {"plot", "adjust"} <= {moment.window for moment in played}:
        news = (*news, _NO_STOP)
    later = [step for step in steps if not step.before_news]
    for opener in (step for step in steps if step.before_news):
        layout.add((), opener, is_last=False)
    for place, step in enumerate(later or [_NO_STEP], 1):
        layout.add(news if place == 1 else (), step, is_last=place >= len(later))
    rolled_in = (played[0], played[-1]) if played and dice_lines(reader.view, reader.news) else None
    return [replace(page, rolled_in=rolled_in) for page in layout.pages]
