"""The bot's own refusals, which are worded where they are raised. One catch takes them with the rules'."""

from enum import auto

from rules.basics.errors import InputError
from rules.basics.reasons import Why


class BotFault(Why):
    WORDED = auto()


class Refused(InputError):
    def __init__(self, sentence: str) -> None:
        super().__init__(BotFault.WORDED(sentence=sentence))
        # A worker sends it back pickled, which calls the class with these.
        self.args = (sentence,)
