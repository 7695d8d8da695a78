"""Errands of those who are looking for a game."""

from functools import partial
from unittest.mock import patch

from tests.bot.walk.losses import Deed

_WISHES = ({}, {"size": "duel"}, {"size": "150"}, {"deadline": "tonight"}, {"deadline": "2 days", "rules": "standard"})
_ANSWERS = ("AcceptOffer", "AcceptOffer", "PlayComputerInstead", "WithdrawOffer", "JoinFromChannel")


async def look_for_a_game(acts):
    rng, server = acts.rng, acts.server
    maker, other = rng.sample(server.members, 2)
    await acts.slash(maker, rng.choice(server.channels), "battle find", **rng.choice(_WISHES))
    answer = rng.choice(_ANSWERS)
    await acts.press_any(other if answer in ("AcceptOffer", "JoinFromChannel") else maker, answer)


async def meet_a_far_rating(acts):
    """Ratings seldom drift so far in one walk."""
    first, second = acts.rng.sample(acts.server.members, 2)
    with patch("bot.finding.offer.NEAR_RATING", -1):
        for member in (first, second):
            await acts.slash(member, acts.server.channels[0], "battle find")
    if acts.rng.random() < 0.5:
        await acts.press_any(second, "PlayAnyRating")


async def mention(acts):
    rng, server = acts.rng, acts.server
    member, place = rng.choice(server.members), rng.choice([*server.channels, *server.threads[-2:]])
    text = f"<@{acts.walk.env.backend.bot_user.id}> {rng.choice(('', 'all +1'))}"
    await acts.walk.step(Deed(member.id, "mention"), f"in {place.name}", partial(member.send, place, text))
    how = rng.choice(("tutorial", "computer", "find", "find", "help"))
    await acts.press_any(member, "Begin", how=how)
    if how == "tutorial":
        await acts.press_any(member, "NextPage")
        await acts.slash(member, server.threads[-1] if server.threads else None, "battle concede")
        await acts.press_any(member, "Concede")
        await acts.press_any(member, "PlayLesson")
    if how == "find":
        await acts.press_any(member, "FindGame")
