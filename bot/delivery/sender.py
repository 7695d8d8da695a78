"""What delivery asks of Discord, and the ways in which that can fail."""

from collections.abc import Callable
from typing import Protocol

from bot.delivery.posts import Post
from bot.display.message import Destination

THREAD_PATIENCE = 2
"""Making threads has a limit of its own, with waits of minutes. After this long, people are told of the wait."""


class Unreachable(Exception):
    """Nothing can be sent to this destination."""


class Rejected(Exception):
    """This one message will never be accepted."""


class TryLater(ConnectionError):
    """The request failed, but may well work another time."""


class Sender(Protocol):
    """It raises one of those three. Anything else is a fault of ours."""

    async def send(self, destination: Destination, post: Post, nonce: str) -> int: ...

    async def edit(self, destination: Destination, message_id: int, post: Post) -> bool:
        """False if that message can no longer be edited."""

    async def delete(self, destination: Destination, message_id: int) -> None: ...

    async def set_line(self, destination: Destination, message_id: int, line: str) -> None:
        """Changes the line of who is awaited, or with an empty one takes it off."""

    async def find(self, destination: Destination, post: Post, since: float) -> list[int]:
        """Our messages there since that time with the same text."""

    async def open_thread(self, channel: int, name: str) -> int | None:
        """None if Discord will not allow one there. It may give an empty one that already has the name."""

    async def rename(self, thread: int, name_after: Callable[[str], str]) -> None:
        """From the name that it has. Discord allows two changes in ten minutes, and this waits for its turn."""

    async def set_archived(self, thread: int, archived: bool) -> None: ...

    def can_host(self, guild: int, channel: int) -> bool:
        """Whether the bot has every permission that a battle there needs."""

    async def name_in(self, channel: int, user: int) -> str | None:
        """Their name in that server. None if they have left it, or cannot see the channel."""

    def lists_server(self, guild: int) -> bool:
        """As the gateway has it, even while the server is unavailable. Absence from this proves nothing."""

    async def is_out_of(self, guild: int) -> bool:
        """As Discord answers when asked."""
