"""Tells everyone what a run of windows did: the thread half-turn by half-turn, and each player in one DM."""

from collections import defaultdict

from bot.display.message import Message
from bot.display.text import report, situation
from bot.display.text.echo import refusal_lines
from bot.display.text.markup import mention, small
from bot.display.text.words import side_name
from bot.matches.messages import prompts
from bot.matches.model.change import Change
from rules.battle import Step
from rules.orders.sheet import Refusal
from rules.views.facts import Fact, Frame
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


class WindowReports:
    def __init__(self, change: Change) -> None:
        self._change = change
        self._facts: dict[str, list[Fact]] = defaultdict(list)
        self._since_move: dict[str, list[Fact]] = defaultdict(list)
        self._refused: dict[str, list[Refusal]] = defaultdict(list)
        self.notes: dict[str, list[str]] = defaultdict(list)
        """Lines for the top of a side's DM."""
        self._phases: list[tuple[str, View, list[Fact], list[Fact]]] = []
        self._moments: list[str] = []
        self._public: list[Fact] = []

    def add(self, turn: int, step: Step) -> None:
        match, moment = self._change.match, step.resolution.moment
        self._change.steps.append((turn, step))
        for viewer in (*match.sides, PUBLIC):
            facts: list[Fact] = [fact for fact in step.facts(viewer) if not isinstance(fact, Frame)]
            self._facts[viewer] += facts
            self._refused[viewer] += step.refused.get(viewer, [])
            self._since_move[viewer] = (
                facts if moment.endswith(("plot", "adjust")) else self._since_move[viewer] + facts
            )
            self._public += facts if viewer == PUBLIC else []
        self._moments.append(moment)
        if moment.endswith(("fire1", "repair")):
            self._close_phase()

    def _close_phase(self) -> None:
        if self._moments:
            view = self._change.match.begun().view()
            self._phases.append((_title(self._moments, view), view, self._public, self._since_move[PUBLIC]))
            self._moments, self._public = [], []

    def publish(self) -> None:
        self._close_phase()
        if not self._phases:
            return
        change, match = self._change, self._change.match
        match.news = dict(self._facts)
        match.notices = {side: [*self.notes[side], *refusal_lines(self._refused[side])] for side in match.sides}
        for number, phase in enumerate(self._phases, 1):
            self._post(*phase, last=number == len(self._phases))
        for seat in match.players:
            view = match.begun().view(seat.side)
            tell = report.headlines if change.has_thread else report.report
            change.tell(
                seat, prompts.prompt(match, seat, tell(view, self._facts[seat.side]), self._since_move[seat.side])
            )

    def _post(self, title: str, view: View, facts: list[Fact], fire: list[Fact], last: bool) -> None:
        change, match = self._change, self._change.match
        picture = prompts.map_of(match, view, fire, title=title.lower())
        lines = [f"**{title}**", *report.report(view, facts)]
        if title.endswith("move") and len(view.contacts) <= _FEW_CONTACTS:
            lines += [small(situation.course_line(view, contact)) for contact in view.contacts.values()]
        pinged: tuple[int, ...] = ()
        if last and match.live:
            # By the public picture, not by who is ready: that stays private until the first reminder.
            pinged = tuple(seat.user for seat in match.players if seat.dm_closed and seat.side in match.awaited)
            now = f"{side_name(view.deploying)} deploys" if view.deploying else prompts.task(view)
            lines += [
                "",
                f"Now: {now}{prompts.due_words(match)} {' '.join(map(mention, pinged))}".strip(),
            ]
            hint = [small("Ready accepts the default places. Orders changes them.")] * bool(view.deploying)
            lines += prompts.lesson(match) or hint
        rows = prompts.buttons(match) if last else []
        change.post(Message("\n".join(lines), rows, picture, silent=not pinged, mentions=pinged))
        if match.place and (last or match.terms.channel_reports):
            headlines = report.headlines(view, facts)
            head = f"{prompts.name(match)} · {title.lower()}"
            link = small(f"Follow it in <#{match.place.thread}>")
            if match.terms.channel_reports and title.startswith("Turn"):
                change.post_outside(Message("\n".join([head, *headlines, link]), picture=picture, silent=True))
            if last:
                lead = headlines[-1:] if view.result else [line[:400] for line in headlines[:_CARD_LINES]]
                change.post_outside(Message("\n".join([head, *lead, link]), picture=picture, silent=True), "card")


def _title(moments: list[str], view: View) -> str:
    played = [moment.split(".") for moment in moments if moment[0].isdecimal()]
    if not played:
        return "The end" if view.result else "A side withdraws" if moments[0].startswith("concede") else "Deployment"
    turn, window = played[-1]
    return f"Turn {turn}, {_TITLES['fire2' if window == 'repair' and len(played) > 1 else window]}"
