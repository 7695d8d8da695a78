"""A battle with bluffs and a circle, read as its spectators would."""

import re
from functools import cache

from tests.bot.matches.game import terms
from tests.bot.matches.test_prose import messages_of
from tests.bot.transcript import THREAD


@cache
def convoy():
    return list(messages_of(terms(scenario="convoy", rules="high-res+sensors"), 6))


def thread():
    return "\n".join(message.text for to, message in convoy() if to.id == THREAD)


def test_a_disguise_is_never_told_as_fact_and_its_unmasking_says_what_it_seemed():
    assert re.search(r"B\d+, which showed as a frigate, is \*\*the heavy cruiser Nightjar", thread())
    assert "(frigate?)" in thread() and not re.search(r"the frigate B\d", thread())


def test_a_plus_is_explained_once_and_in_no_prompt():
    assert "\n".join(message.text for _, message in convoy()).count("only what is certain") == 1
