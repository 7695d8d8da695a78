"""Tells everyone what a run of windows did: the thread half-turn by half-turn, and each player in one DM."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from bot.display.message import Message
from bot.display.text import report, situation
from bot.display.text.echo import refusal_lines
from bot.display.text.markup import code, mention, small
from bot.display.text.words import side_name
from bot.matches.messages import prompts
from bot.matches.messages.mailbag import Mailbag
from bot.matches.model.happenings import DeadlinePassed, PlayHappening
from rules.basics.moments import Concession, Moment, Occasion, Opening
from rules.basics.windows import MOVING
from rules.battle import Battle
from rules.orders.order import spell
from rules.orders.sheet import Refusal
from rules.views.facts import Fact, Frame, Retracked
from rules.views.tracks import new_ids, renamed
from rules.views.view import PUBLIC, View

_TITLES = {
    "plot": "first half-move",
    "fire1": "first half",
    "adjust": "second half-move",
    "fire2": "second half",
    "repair": "end of turn",
}
_CARD_LINES = 3
_FEW_CONTACTS = 4


class _Phase(NamedTuple):
    """One post's worth of play."""

    occasions: list[Occasion]
    view: View
    facts: list[Fact]
    fire: list[Fact]

    @property
    def last_window(self) -> Moment | None:
        """The last one of a turn that it resolved; a repair window is told with the half-turn before it."""
        played = [one for one in self.occasions if isinstance(one, Moment) and one.window != "deploy"]
        if len(played) > 1 and played[-1].window == "repair":
            return replace(played[-1], window="fire2")
        return played[-1] if played else None

    @property
    def title(self) -> str:
        if last := self.last_window:
            return f"Turn {last.turn}, {_TITLES[last.window]}"
        if self.view.result:
            return "The end"
        return "A side withdraws" if isinstance(self.occasions[0], Concession) else "Deployment"


class WindowReports:
    def __init__(self, bag: Mailbag) -> None:
        self._bag, self._match = bag, bag.match
        self._facts: dict[str, list[Fact]] = defaultdict(list)
        self._since_move: dict[str, list[Fact]] = defaultdict(list)
        self._refused: dict[str, list[Refusal]] = defaultdict(list)
        self._notes: dict[str, list[str]] = defaultdict(list)
        """Lines for the top of a side's DM."""
        self._phases: list[_Phase] = []
        self._occasions: list[Occasion] = []
        self._public: list[Fact] = []

    def add(self, happening: PlayHappening) -> None:
        if isinstance(happening, DeadlinePassed):
            note = "The deadline passed, so the orders stood as written."
            if happening.rescues:
                note += f" To stay on the table: {code('; '.join(map(spell, happening.rescues)), 600)}"
            self._notes[happening.side].append(note)
            return
        step, occasion = happening.step, happening.step.resolution.occasion
        window = occasion.window if isinstance(occasion, Moment) else None
        for viewer in (*self._match.sides, PUBLIC):
            facts: list[Fact] = [fact for fact in step.facts(viewer) if not isinstance(fact, Frame)]
            for change in (fact for fact in facts if isinstance(fact, Retracked)):
                self._facts[viewer] = renamed(self._facts[viewer], new_ids(change))
            self._facts[viewer] += facts
            self._refused[viewer] += step.refused.get(viewer, [])
            self._since_move[viewer] = facts if window in MOVING else self._since_move[viewer] + facts
            if viewer == PUBLIC:
                self._public += facts
        self._occasions.append(occasion)
        if window in ("fire1", "repair"):
            self._close_phase(happening.after)

    def _close_phase(self, battle: Battle) -> None:
        self._phases.append(_Phase(self._occasions, battle.view(), self._public, self._since_move[PUBLIC]))
        self._occasions, self._public = [], []

    def publish(self) -> None:
        """It also keeps in the match what each side was told, for those who look later."""
        match = self._match
        if self._occasions:
            self._close_phase(match.begun())
        if not self._phases:
            return
        match.news = dict(self._facts)
        match.notices = {side: [*self._notes[side], *refusal_lines(self._refused[side])] for side in match.sides}
        for phase in self._phases:
            self._post(phase, last=phase is self._phases[-1])
        opening = any(isinstance(one, Opening) for phase in self._phases for one in phase.occasions)
        deploying = match.live and match.moment.window == "deploy" and not opening
        # Everyone was asked to deploy as it opened, so only whoever has yet to answer gets the new picture.
        for seat in match.owing if deploying else match.players:
            tell = report.headlines if match.has_thread else report.report
            news = tell(match.begun().view(seat.side), self._facts[seat.side])
            self._bag.tell(seat, prompts.prompt(match, seat, news, self._since_move[seat.side]))

    def _post(self, phase: _Phase, last: bool) -> None:
        match, view, played = self._match, phase.view, phase.last_window
        picture = prompts.map_of(match, view, phase.fire, title=phase.title.lower())
        lines = [f"**{phase.title}**", *report.report(view, phase.facts)]
        if played and played.window in MOVING and len(view.contacts) <= _FEW_CONTACTS:
            lines += [small(situation.course_line(view, contact)) for contact in view.contacts.values()]
        pinged: tuple[int, ...] = ()
        if last and match.live:
            # By the public picture, not by who is ready: that stays private until the first reminder.
            pinged = tuple(seat.user for seat in match.players if seat.dm_closed and seat.side in match.awaited)
            now = f"{side_name(view.deploying)} deploys" if view.deploying else prompts.task(view)
            lines += ["", f"Now: {now}{prompts.due_words(match)} {' '.join(map(mention, pinged))}".strip()]
            if lesson := prompts.lesson(match):
                lines += lesson
            elif view.deploying:
                lines.append(small("Ready accepts the default places. Orders changes them."))
        rows = prompts.buttons(match) if last else []
        self._bag.post(Message("\n".join(lines), rows, picture, silent=not pinged, mentions=pinged))
        if match.venue and (last or match.terms.channel_reports):
            headlines = report.headlines(view, phase.facts)
            head = f"{prompts.name(match)} · {phase.title.lower()}"
            link = small(f"Follow it in <#{match.venue.thread}>")
            if match.terms.channel_reports and played:
                self._bag.post_outside(Message("\n".join([head, *headlines, link]), picture=picture, silent=True))
            if last:
                lead = headlines[-1:] if view.result else [line[:400] for line in headlines[:_CARD_LINES]]
                self._bag.post_outside(Message("\n".join([head, *lead, link]), picture=picture, silent=True), "card")
