"""A sentence for each reason, in plain text: whoever shows it escapes it."""

from bot.display.text.templates import Sentences, filled
from bot.runtime.refusal import BotFault
from rules.basics.reasons import Reason

SENTENCES: Sentences = {
    BotFault.WORDED: "{sentence}",
}


def worded(reason: Reason | str) -> str:
    if isinstance(reason, str):
        return reason
    sentence = SENTENCES[reason.kind]
    details = {name: _with_reasons_worded(value) for name, value in reason.details}
    return filled(sentence, **details) if isinstance(sentence, str) else sentence(**details)


def _with_reasons_worded(detail: object) -> object:
    if type(detail) is tuple:
        return tuple(map(_with_reasons_worded, detail))
    return worded(detail) if isinstance(detail, Reason) else detail
