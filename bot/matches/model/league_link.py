"""What a battle knows of its league, and what it tells the league as it ends."""

import msgspec

from rules.campaign.aftermath import Homecoming


class LeagueLink(msgspec.Struct, frozen=True):
    league: int
    title: str
    round: str
    campaign: bool = False


class BattleReport(msgspec.Struct, frozen=True, omit_defaults=True):
    """By side, so that it names nobody."""

    league: int
    battle: int
    winner: str | None
    scores: dict[str, float]
    absent: tuple[str, ...] = ()
    homecomings: dict[str, Homecoming] = {}
    """In a campaign."""
    withheld: bool = False
    """It was given up before any shot, so its scores would only show what the fleets are worth."""
