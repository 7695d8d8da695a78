"""What is known of a match without loading it."""

from typing import NamedTuple

from bot.matches.model.match import Stage


class Listing(NamedTuple):
    id: int
    title: str
    stage: Stage
    channel_id: int | None
    thread_id: int | None

    @property
    def open(self) -> bool:
        return self.stage != "over"
