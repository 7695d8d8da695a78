"""Offering to grow overweight designs. Each offer's button refits those that it was shown with, and no others."""

from bot.display.message import Message, Row
from bot.display.text.markup import escape
from bot.display.text.ship_sheet import summary
from bot.shipyard import routes
from bot.shipyard.library import Library, fingerprint, with_latest
from rules.basics.text import count
from rules.designs import pricing
from rules.designs.design import Design
from rules.designs.enlarging import enlarged
from rules.files.design_file import MAX_MASS

_OFFERS_KEPT = 30
_MOST_LINES = 30


def _first(lines: list[str]) -> list[str]:
    return [*lines[:_MOST_LINES], f"And {len(lines) - _MOST_LINES} more."] if len(lines) > _MOST_LINES else lines


def offer(library: Library, designs: list[Design]) -> tuple[list[str], list[Row]]:
    refits = {design: enlarged(design, MAX_MASS) for design in designs}
    grown = {design: larger for design, larger in refits.items() if larger}
    if not grown:
        return [], []
    marks = list(map(fingerprint, grown))
    key = fingerprint(marks)
    library.refit_offers = with_latest(library.refit_offers, key, marks, _OFFERS_KEPT)
    lines = [
        f"A refit makes {escape(old.name)} mass {new.mass}, for {pricing.points(new)} points."
        for old, new in grown.items()
    ]
    return _first(lines), [[routes.Enlarge(key).button(f"Refit {count(len(grown), 'ship')}", "primary")]]


def accept(library: Library, key: str) -> Message:
    if key not in library.refit_offers:
        return Message("That offer has lapsed. For a new one, open the design with `/fleet edit` and submit it.")
    marks = set(library.refit_offers[key])
    lines = []
    for design in list(library.designs):
        larger = enlarged(design, MAX_MASS) if fingerprint(design) in marks else None
        if larger:
            library.revise(design, larger)
            hull = f", with hull {larger.hull}" if larger.hull != design.hull else ""
            lines.append(f"**{escape(larger.name)}** is refitted{hull}: {summary(larger)}.")
    return Message("\n".join(_first(lines)) or "That has already been refitted, changed or deleted.")
