"""Tells everyone what a run of windows did: the thread half-turn by half-turn, and each player in one DM."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Message, Note, Row
from bot.display.text.dice import dice_lines
from bot.display.text.echo import notice_lines
from bot.display.text.lines import Line, Weight, fitted
from bot.display.text.markup import code, mention, small
from bot.display.text.situation import lull
from bot.display.text.story import story
from bot.display.text.words import time_words
from bot.matches.messages import missions, prompts
from bot.matches.messages.mailbag import Mailbag
from bot.matches.messages.standings import scores_for, standings
from bot.matches.model.happenings import DeadlinePassed, PlayHappening
from bot.matches.model.match import Seat
from bot.matches.model.tutorial import is_guided, teach
from rules.basics.moments import Concession, Moment, Occasion, Opening
from rules.basics.windows import MOVING
from rules.battle import Battle
from rules.orders.order import spell
from rules.orders.sheet import Refusal
from rules.views.facts import Fact, Frame, Retracked
from rules.views.scores import KnownScore
from rules.views.tracks import new_ids, renamed
from rules.views.view import PUBLIC, View

_TITLES = {
    "plot": "first half-move",
    "fire1": "first half",
    "adjust": "second half-move",
    "fire2": "second half",
    "repair": "end of turn",
}
_POST_ROOM, _CARD_ROOM = 1800, 400


class _Phase(NamedTuple):
    """One post's worth of play."""

    occasions: list[Occasion]
    view: View
    facts: list[Fact]
    fire: list[Fact]
    scores: dict[str, KnownScore]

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
        return (
            "A side withdraws"
            if isinstance(self.occasions[0], Concession)
            else "Deployment"
            if self.view.deploying
            else "All are placed"
        )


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
                rocks = " and asteroids" if self._match.begun().state.field.asteroids else ""
                added = code("; ".join(map(spell, happening.rescues)), 600)
                note += f" To steer clear of the table's edge{rocks} as best it could, the helm added {added}"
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
        scores = scores_for(self._match, battle, PUBLIC)
        self._phases.append(_Phase(self._occasions, battle.view(), self._public, self._since_move[PUBLIC], scores))
        self._occasions, self._public = [], []

    def publish(self) -> None:
        """It also keeps in the match what each side was told, for those who look later."""
        match = self._match
        if self._occasions:
            self._close_phase(match.begun())
        if not self._phases:
            return
        match.news = dict(self._facts)
        match.notices = {
            side: [*self._notes[side], *notice_lines(match.begun().view(side), self._refused[side])]
            for side in match.sides
        }
        if is_guided(match):
            if not match.result or match.result.cause != "closed":
                self._teach()
            return
        opening = any(isinstance(one, Opening) for phase in self._phases for one in phase.occasions)
        # Everyone was asked to deploy as it opened, so only whoever has yet to answer gets the new picture.
        deploying = match.live and match.moment.window == "deploy" and not opening
        if (
            not deploying
            or any(seat.dm_closed for seat in match.owing)
            or story(match.begun().view(), self._facts[PUBLIC])
        ):
            for phase in self._phases:
                self._post(phase, last=phase is self._phases[-1])
        for seat in match.owing if deploying else match.players:
            if opening and match.briefs(seat.side):
                self._bag.tell(seat, missions.side_briefing(match, seat))
            message = prompts.prompt(match, seat, self._since_move[seat.side])
            self._bag.tell(seat, message if match.has_thread else self._with_dice(message, self._phases))

    def _teach(self) -> None:
        """The learner's own picture, wherever the battle was begun."""
        match = self._match
        learner = match.players[0]
        teach(match, match.view_of(learner), self._facts[learner.side])
        lesson = prompts.lesson(match)
        if match.has_thread:
            # Under the picture that it speaks of, and over the buttons.
            notes: list[Row] = [[Note("\n".join(lesson))]] if lesson else []
            message = self._prompt_with_dice(learner)
            self._bag.post(replace(message, rows=[*notes, *message.rows], panel=True))
            return
        for seat in match.players:
            message = self._prompt_with_dice(seat)
            self._bag.tell(seat, replace(message, text="\n".join([message.text, *lesson])))

    def _prompt_with_dice(self, seat: Seat) -> Message:
        return self._with_dice(prompts.prompt(self._match, seat, self._since_move[seat.side]), self._phases)

    def _with_dice(self, message: Message, phases: Sequence[_Phase]) -> Message:
        played = [
            one for phase in phases for one in phase.occasions if isinstance(one, Moment) and one.window != "deploy"
        ]
        if not played or not any(dice_lines(phase.view, phase.facts) for phase in phases):
            return message
        dice = routes.ShowDice(self._match.id, played[0], played[-1]).button("Dice")
        return replace(message, rows=[[*message.rows[0], dice] if message.rows else [dice]])

    def _post(self, phase: _Phase, last: bool) -> None:
        match, view = self._match, phase.view
        picture = prompts.map_of(match, view, phase.fire, title=phase.title)
        told = story(view, phase.facts)
        sides, *hidden = standings(match, phase.scores)
        head = "\n".join([f"**{phase.title}** · {sides}", *hidden])
        lines = [Line(head, Weight.ALWAYS), *(told or [Line(lull(view))])]
        pinged: tuple[int, ...] = ()
        if last and match.live:
            # By the public picture, not by who is ready: that stays private until the first reminder.
            pinged = tuple(seat.user for seat in match.players if seat.dm_closed and seat.side in match.awaited)
            now = small(f"Now: {time_words(view)}{prompts.due_words(match)}. This map is what everyone knows.")
            lines.append(Line(" ".join([now, *map(mention, pinged)]), Weight.ALWAYS))
        rows = prompts.buttons(match, "thread") if last else []
        text = fitted([lines], _POST_ROOM, small("Dice has the rest."))
        self._bag.post(self._with_dice(Message(text, rows, picture, silent=not pinged, mentions=pinged), [phase]))
        if match.venue and (last or match.terms.channel_reports):
            title = Line(f"{prompts.name(match)} · {phase.title.lower()}", Weight.ALWAYS)
            link = Line(small(f"Follow it in <#{match.venue.thread}>"), Weight.ALWAYS)
            if match.terms.channel_reports and phase.last_window:
                self._bag.post_outside(
                    Message(fitted([[title, *told, link]], _POST_ROOM, ""), picture=picture, silent=True)
                )
            # A league's standings link to its battles, and must not be pushed out of sight.
            if last and not match.league:
                card = fitted([[title, *told, link]], _CARD_ROOM, "")
                self._bag.post_outside(Message(card, picture=picture, silent=True), "card")
