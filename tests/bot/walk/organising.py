"""Errands on the set-up panel, which has too many controls for aimless ones to get far in it."""

from tests.bot.walk import roaming, typing_in
from tests.bot.walk.pursuits import BUSY_BATTLES

_MOST_TAPS = 12


async def change_terms(acts):
    """Of a lobby or a sign-up, whoever is already in it."""
    rng, ledger = acts.rng, acts.ledger
    places = [("battle", one) for one in ledger.battles.values() if one.stage == "lobby" and one.organiser]
    places += [("league", one) for one in ledger.leagues.values() if one.stage == "signing up" and one.organiser]
    if not places:
        return
    kind, place = rng.choice(places)
    member, here = acts.server.member(place.organiser), {"kind": kind, "number": place.id}
    await acts.slash(member, acts.server.channels[0], f"{kind} terms", **{kind: str(place.id)})
    for _ in range(rng.randrange(_MOST_TAPS)):
        if offered := [one for one in acts.walk.fresh if one.reader == member.id and one.kind == "SetTerm"]:
            await acts.press(member, rng.choice(offered))
    if rng.random() < 0.3:
        await _save(acts, member, here)
    if rng.random() < 0.9:
        await acts.press_any(member, "FinishTerms", **here)


async def _save(acts, member, here):
    """The box's own example is the likeliest name, so the second is often taken."""
    await acts.press_any(member, "SetTerm", page="save", **here)
    for _ in range(2):
        await acts.press_any(member, "NameScenario", **here)
    await acts.press_any(member, "ReplaceScenario", **here)
    if acts.rng.random() < 0.3 and await acts.press_any(member, "ListScenarios"):
        await roaming.follow(acts, member)


async def bad_option(acts):
    rng, member = acts.rng, acts.rng.choice(acts.server.members)
    if len(acts.ledger.battles) < BUSY_BATTLES:
        options = {"points": 200, "turns": 2, rng.choice(("limits", "table", "rules")): rng.choice(typing_in.NONSENSE)}
        await acts.slash(member, acts.server.channels[0], "battle new", **options)
        await acts.press_any(member, "OpenBattleAnyway")
