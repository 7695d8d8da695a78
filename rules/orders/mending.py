"""The messages that would put a message's refusals right, each to be sent with one tap."""

from collections.abc import Iterable
from contextlib import suppress

from rules.basics.errors import AmbiguousOrder
from rules.orders.families.moves import Move, joined
from rules.orders.order import spell
from rules.orders.sheet import Echo, Sheet, SheetLine, attempt
from rules.views.view import View


def restated(view: View, lines: Iterable[SheetLine]) -> list[str]:
    """Each with its window's name, unless it would go there anyway."""
    lines, texts = list(lines), []
    remaining = view.field.rules.remaining(view.window)
    for line in lines:
        usual = next(one for one in (*remaining, line.window) if one in line.order.windows)
        if line.window in (usual, view.window):
            texts.append(spell(line.order))
        elif view.pace != "turn" or SheetLine(usual, line.order) not in lines:
            texts.append(f"{line.window}: {spell(line.order)}")
    return texts


def as_one_message(texts: Iterable[str]) -> str:
    """A window's name holds for all that follows it, so those that have none come first."""
    return "; ".join(sorted(texts, key=lambda text: ": " in text))


def _beside(view: View, sheet: Sheet, accepted: list[SheetLine], fixes: list[str]) -> str | None:
    """With whatever the same message wrote that the fixes would replace if they came alone."""
    alone, _ = attempt(view, sheet, as_one_message(fixes))
    displaced = [line for line in alone.replaced if line in accepted]
    if moves := [line for line in displaced if isinstance(line.order, Move)]:
        return _with_moves_joined(view, sheet, moves, alone) if moves == displaced else None
    text = as_one_message([*restated(view, displaced), *fixes])
    echo, trial = attempt(view, sheet, text)
    keeps_them = len(echo.accepted) >= len(displaced) + len(alone.accepted)
    return text if trial.works and keeps_them and not trial.is_drastic else None


def _with_moves_joined(view: View, sheet: Sheet, moves: list[SheetLine], fixed: Echo) -> str | None:
    """`P1; fastr 2` is one move."""
    firsts = {(line.window, line.order.unit): line.order for line in moves if isinstance(line.order, Move)}
    lines = []
    for line in fixed.accepted:
        first, order = firsts.get((line.window, line.order.unit)), line.order
        with suppress(AmbiguousOrder):
            order = joined(first, order) if first and isinstance(order, Move) else order
        lines.append(SheetLine(line.window, order))
    text = "; ".join(filter(None, [as_one_message(restated(view, lines)), fixed.readiness]))
    return text if attempt(view, sheet, text)[1].works else None


def mendings(view: View, echo: Echo) -> list[str]:
    """One, or one for each rival meaning of the first refusal that has several.

    A `ready` that the refusals held back goes with it only if none would be left.
    """
    sure = list(dict.fromkeys(refusal.example for refusal in echo.refused if refusal.example))
    unsure = [refusal for refusal in echo.refused if not refusal.example]
    rivals = next((refusal.choices for refusal in unsure if refusal.choices), ())
    is_whole = len(unsure) == bool(rivals)
    ready = [echo.readiness] if echo.readiness and is_whole else []
    options = [[*sure, rival] for rival in rivals] or [sure]
    # A mended `ready` must wait for the rest as a written one does.
    options = [[fix for fix in fixes if is_whole or not attempt(view, {}, fix)[0].readiness] for fixes in options]
    texts = (_beside(view, echo.sheet, echo.accepted, fixes) for fixes in options if fixes)
    return ["; ".join([text, *ready]) for text in texts if text]
