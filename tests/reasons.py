"""Refusals, as a player reads them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import pytest

from bot.display.text.reasons import worded
from rules.basics.errors import InputError


@contextmanager
def refused(pattern: str, kind: type[InputError] = InputError) -> Iterator[None]:
    """As `pytest.raises(kind, match=pattern)`, on the sentence."""
    with pytest.raises(kind) as caught:
        yield
    sentence = worded(caught.value.reason)
    assert re.search(pattern, sentence), f"{pattern!r} is not in {sentence!r}"


def said(reasons) -> list[str]:
    return list(map(worded, reasons))
