"""Which result an organiser means to set, whether it can still be set, and what else hangs on it."""

from typing import NamedTuple

from bot.leagues.schedule import round_name
from bot.leagues.views import LeagueView, Outcome, Pairing
from bot.runtime.refusal import Refused


class Dispute(NamedTuple):
    round: int
    pairing: Pairing
    winner: int | None
    onward: Pairing | None
    """In a knockout: the next round's, which has the wrong player in it."""

    @property
    def interrupts(self) -> int:
        """The battle under way that must be called off, or 0."""
        pairing = self.onward or self.pairing
        return 0 if pairing.decision else pairing.battle or 0


def _meeting(league: LeagueView, player: int, number: int | None) -> tuple[int, Pairing]:
    """With no round, the player's latest that is decided."""
    rounds = enumerate(league.rounds, 1)
    theirs = {at: one for at, played in rounds for one in played if player in one.players and len(one.players) == 2}
    number = number or max(theirs, key=lambda at: (bool(theirs[at].decision), at), default=len(league.rounds))
    if number > len(league.rounds):
        raise Refused(f"Round {number} has not begun.")
    if number not in theirs:
        raise Refused(f"{league.entrants[player].name} had no opponent in {round_name(league, number)}.")
    return number, theirs[number]


def dispute(league: LeagueView, player: int, outcome: Outcome, number: int | None) -> Dispute:
    number, pairing = _meeting(league, player, number)
    winner = {"won": player, "drew": None, "lost": pairing.rival_of(player)}[outcome]
    standing = pairing.decision
    if standing and standing.winner == winner and (winner is not None or standing.is_draw):
        raise Refused("That is the result already.")
    if league.format == "round robin":
        return Dispute(number, pairing, winner, None)
    if winner is None:
        raise Refused("A knockout has no draws. Say who won.")
    following = [one for played in league.rounds[number : number + 1] for one in played]
    onward = next((one for one in following if standing and standing.winner in one.players), None)
    if onward and (onward.decision or league.stage == "over"):
        raise Refused(f"That result stands, since its winner's part in {round_name(league, number + 1)} is settled.")
    return Dispute(number, pairing, winner, onward)
