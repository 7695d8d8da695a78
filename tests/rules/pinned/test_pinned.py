import json

import pytest

from tests.rules.pinned import shapes
from tests.rules.pinned.transcripts import PINS, TRANSCRIPTS, digest, text_of

IF_MEANT = "To read the transcripts, and pin a change that is meant: python -m tests.rules.pinned FOLDER"


def test_what_is_stored_keeps_its_fields_defaults_and_tags():
    assert shapes.stored_shapes() == shapes.PINS.read_text().splitlines(), IF_MEANT


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_a_transcript_is_as_it_was_pinned(name):
    assert digest(text_of(name)) == json.loads(PINS.read_text())[name], IF_MEANT
