"""Where each button, menu and box leads. A route is its `custom_id`, and lives on in Discord: never change one."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Literal

import msgspec

from bot.display.message import Button, Menu, Option, Style
from bot.display.taps import PagePath, read_path
from rules.basics.lesson_names import Lesson
from rules.basics.windows import Moment, read_moment


class Route(msgspec.Struct, frozen=True):
    """Its text is its tag and then its fields, with colons between."""

    def __str__(self) -> str:
        return ":".join(map(str, (self.__struct_config__.tag, *msgspec.structs.astuple(self)))).rstrip(":")

    def button(self, label: str, style: Style = "secondary") -> Button:
        return Button(label, str(self), style)

    def menu(self, prompt: str, options: list[Option]) -> Menu:
        return Menu(prompt, str(self), options)


def read_route(custom_id: str, kinds: Iterable[type[Route]]) -> Route | None:
    """None if it is none of those kinds."""
    tag, *parts = custom_id.split(":")
    for kind in kinds:
        if kind.__struct_config__.tag == tag:
            with suppress(ValueError):
                fields = zip(msgspec.structs.fields(kind), parts, strict=False)
                values = {one.name: _READERS.get(one.type, str)(part) for one, part in fields}
                return msgspec.convert(values, kind, strict=False)
    return None


_READERS: dict[object, Callable[[str], object]] = {Moment: read_moment, PagePath: read_path}


class ForBattle(Route, frozen=True):
    battle: int


class ForWindow(ForBattle, frozen=True):
    moment: Moment


class Join(ForBattle, frozen=True, tag="join"):
    side: str


class JoinAmended(ForBattle, frozen=True, tag="joinon"):
    side: str
    edition: int
    """Of the terms that were beside it."""


class JoinFromChannel(ForBattle, frozen=True, tag="sit"):
    pass


class ChangeTerms(ForBattle, frozen=True, tag="terms"):
    pass


class AgreeToTerms(ForBattle, frozen=True, tag="consent"):
    edition: int


class LeaveLobby(ForBattle, frozen=True, tag="unseat"):
    pass


class Admit(ForBattle, frozen=True, tag="admit"):
    applicant: int
    side: str
    answer: Literal["yes", "no"]


class Inherit(ForBattle, frozen=True, tag="inherit"):
    pass


class DeclineSeat(ForBattle, frozen=True, tag="decline"):
    pass


class AddComputer(ForBattle, frozen=True, tag="computer"):
    pass


class Start(ForBattle, frozen=True, tag="start"):
    pass


class Here(ForBattle, frozen=True, tag="here"):
    pass


class Concede(ForBattle, frozen=True, tag="concede"):
    pass


class Rematch(ForBattle, frozen=True, tag="rematch"):
    pass


class KeepSurvivors(ForBattle, frozen=True, tag="survivors"):
    pass


class PickFleet(ForBattle, frozen=True, tag="fleets"):
    pass


class BuildForBattle(ForBattle, frozen=True, tag="builder"):
    pass


class PickForMe(ForBattle, frozen=True, tag="quick"):
    pass


class FieldFleet(ForBattle, frozen=True, tag="field"):
    first: int
    """The place in the list of this menu's first fleet."""


class Agree(ForWindow, frozen=True, tag="agree"):
    proposal: Literal["draw", "cancel", "extend", "pause"]


class Ready(ForWindow, frozen=True, tag="ready"):
    pressed_in: Literal["", "panel", "thread"] = ""


class ReadyForTurn(Ready, frozen=True, tag="turn"):
    pass


class RunOn(Ready, frozen=True, tag="run"):
    pass


class StopRunning(ForBattle, frozen=True, tag="stoprun"):
    pass


class OpenPanel(ForWindow, frozen=True, tag="panel"):
    pressed_in: Literal["", "thread"] = ""
    page: PagePath = PagePath()
    """Left out, it is the page that the window most calls for."""


class OpenSheet(ForWindow, frozen=True, tag="box"):
    pass


PicturePart = Literal["", "fleets", "news"]


class ShowPicture(ForWindow, frozen=True, tag="picture"):
    part: PicturePart = ""
    """Where the whole is too tall for a phone. Left out, it is the player's plan."""


class ShowTable(ForWindow, frozen=True, tag="table"):
    pass


class ShowReach(ForWindow, frozen=True, tag="reach"):
    track: str


class ShowShip(ForBattle, frozen=True, tag="ship"):
    track: str


class ShowMap(ForBattle, frozen=True, tag="look"):
    at: Literal["close", "fight", "table", "roster", "key"]


class ShowBriefing(ForBattle, frozen=True, tag="briefing"):
    pass


class ShowReplay(ForBattle, frozen=True, tag="replay"):
    pass


class ShowDice(ForBattle, frozen=True, tag="dice"):
    first: Moment
    last: Moment


class AskMe(ForWindow, frozen=True, tag="ask"):
    pass


class TakeAdvice(ForWindow, frozen=True, tag="advice"):
    order: str = ""
    """As it is typed, with a bar for each colon. With none, every ship in peril takes its way out."""


class PlayNext(ForBattle, frozen=True, tag="next"):
    kind: Literal["duel", "carriers", "pickup"]


class PlayLesson(ForBattle, frozen=True, tag="lesson"):
    lesson: Lesson


class NextPage(ForWindow, frozen=True, tag="page"):
    number: int


class Suggest(ForWindow, frozen=True, tag="suggest"):
    pass


class Tap(ForWindow, frozen=True, tag="tap"):
    page: PagePath
    control: str
    """A menu's name, or the value that a button stands for."""


class SubmitSheet(ForWindow, frozen=True, tag="sheet"):
    version: int


class UseHeld(Route, frozen=True, tag="use"):
    token: str
    battle: int
    moment: Moment


class DropHeld(Route, frozen=True, tag="drop"):
    token: str


class ClearQuiet(Route, frozen=True, tag="unquiet"):
    kind: Literal["holiday", "days", "hours"]


class Erase(Route, frozen=True, tag="erase"):
    step: Literal["ask", "sure"]
