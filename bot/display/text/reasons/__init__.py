"""A sentence for each reason, in plain text: whoever shows it escapes it."""

from collections.abc import Sequence
from functools import cache

from bot.display.hooks import added
from bot.display.text.reasons import captain, files, fleets, orders, ships
from bot.display.text.templates import Sentences, filled
from bot.runtime.refusal import BotFault
from rules.basics.reasons import Reason


@cache
def every_sentence() -> Sentences:
    core = captain.SENTENCES | files.SENTENCES | fleets.SENTENCES | orders.SENTENCES | ships.SENTENCES
    return {BotFault.WORDED: "{sentence}", **core, **dict(added(lambda feature: feature.sentences.items()))}


def worded(reason: Reason) -> str:
    sentence = every_sentence()[reason.kind]
    details = {name: _with_reasons_worded(value) for name, value in reason.details}
    return filled(sentence, **details) if isinstance(sentence, str) else sentence(**details)


def _with_reasons_worded(detail: object) -> object:
    if type(detail) is tuple:
        return tuple(map(_with_reasons_worded, detail))
    return worded(detail) if isinstance(detail, Reason) else detail


def each_kind(reasons: Sequence[Reason], usual: int = 4) -> str:
    """One of every kind, and a few more if there is room."""
    firsts = list({reason.kind: reason for reason in reversed(reasons)}.values())
    named = [*firsts, *(reason for reason in reasons if reason not in firsts)][: max(usual, len(firsts))]
    more = [f"and {len(reasons) - len(named)} more"] if len(reasons) > len(named) else []
    return "; ".join([*(worded(reason) for reason in reasons if reason in named), *more])
