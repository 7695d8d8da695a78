"""A way to write to someone who has installed the bot for themselves, if Discord refuses them its DMs.

Discord promises such a person only their interactions, each with five follow-ups in fifteen minutes. A restart loses
these, and the person's next command or tap brings another.
"""

import asyncio
from collections import deque
from typing import NamedTuple

import discord

_KEPT_EACH = 3
_AnyInteraction = discord.Interaction[discord.Client]


class _Recent(NamedTuple):
    interaction: _AnyInteraction
    answering: asyncio.Task[object]


class RecentInteractions:
    def __init__(self) -> None:
        self._by_user: dict[int, deque[_Recent]] = {}

    def note(self, interaction: _AnyInteraction) -> None:
        """From the task that is answering it."""
        task, user = asyncio.current_task(), interaction.user.id
        assert task
        theirs = self._by_user.pop(user, deque(maxlen=_KEPT_EACH))
        theirs.appendleft(_Recent(interaction, task))
        self._by_user[user] = theirs
        # They are in order of their last use.
        while (oldest := next(iter(self._by_user))) != user and self._by_user[oldest][0].interaction.is_expired():
            del self._by_user[oldest]

    async def webhooks(self, user: int) -> list[discord.Webhook]:
        """The newest first, once each has had its own answer, whose place a follow-up would otherwise take."""
        theirs = list(self._by_user.get(user, ()))
        unanswered = {one.answering for one in theirs if not one.answering.done()}
        # Two answers must not wait for each other.
        if unanswered and asyncio.current_task() not in unanswered:
            await asyncio.wait(unanswered)
        return [one.interaction.followup for one in theirs if one.answering.done() and not one.interaction.is_expired()]
