"""Where the set-up panel's controls lead. Each lives on in Discord: never change one."""

from typing import Literal

from bot.display.routes import Route

Kind = Literal["battle", "league"]
Page = Literal["main", "more", "limits", "league", "save"]


class ForTerms(Route, frozen=True):
    kind: Kind
    number: int


class SetTerm(ForTerms, frozen=True, tag="term"):
    page: Page
    control: str = ""
    """Without one, it only turns to the page."""
    value: str = ""
    """A button's. A menu sends its own."""


class TypeTerm(ForTerms, frozen=True, tag="termtyped"):
    page: Page
    control: str


class FinishTerms(ForTerms, frozen=True, tag="termsdone"):
    pass


class ExportTerms(ForTerms, frozen=True, tag="termsfile"):
    pass


class NameScenario(ForTerms, frozen=True, tag="termsname"):
    pass


class SaveScenario(ForTerms, frozen=True, tag="termssave"):
    pass


class ReplaceScenario(ForTerms, frozen=True, tag="termsreplace"):
    scenario: int


class ListScenarios(Route, frozen=True, tag="scenarios"):
    pass


class KeepScenario(Route, frozen=True, tag="scenariokeep"):
    pass


class ChooseToDelete(Route, frozen=True, tag="scenariopick"):
    pass


class DeleteScenario(Route, frozen=True, tag="scenariodelete"):
    scenario: int


class OpenBattleAnyway(Route, frozen=True, tag="restbattle"):
    """With the options that were good. The seats are here, so that no library names another person."""

    token: int
    guest: int
    computer: bool
    plays: bool
    side: str = ""


class OpenLeagueAnyway(Route, frozen=True, tag="restleague"):
    token: int
