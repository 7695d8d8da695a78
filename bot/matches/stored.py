"""A match as it is stored: one flat object, with each player's draft in their seat."""

from collections.abc import Iterable

import msgspec
from msgspec import Raw
from msgspec.json import decode, encode

from bot.matches.model.match import Admissions, Draft, Match, OpenWindow, Shares, Told
from bot.matches.model.meeting import Veterans
from rules.referee.record import Resolution

_PARTS: dict[str, type[msgspec.Struct]] = {
    "admissions": Admissions,
    "veterans": Veterans,
    "shares": Shares,
    "window": OpenWindow,
    "told": Told,
}
_MATCH_ORDER = (
    "id", "terms", "venue", "organiser", "seed", "touched_at", "closed", "thread_lost", "seats", "reserved",
    "applicants", "declined", "veterans", "fleets", "sealed_setup", "battle", "awaited", "commanders", "seen_lost",
    "closer", "sheet_versions", "news", "notices", "votes", "clock", "lessons", "taught", "rematch", "withheld",
    "erased", "league", "latecomers", "organiser_acts", "amendments", "set_aside", "postponement", "runs",
    "ready_check", "line_changes", "cut_short", "mendings", "pages", "folded", "standing",
)  # fmt: skip
_SEAT_ORDER = (
    "user", "side", "ready_for", "ready_through", "acted_in", "cut_off_in", "asked_at", "misses", "away", "abandoned",
    "dm_closed", "heir", "signals", "earlier_sheets", "gave_ships", "warned_of", "run", "backlog",
    "here_until", "called_at", "lapse", "reminded",
)  # fmt: skip


def _fields(body: bytes | Raw) -> dict[str, Raw]:
    return decode(body, type=dict[str, Raw])


def _in_order(fields: dict[str, Raw], order: tuple[str, ...]) -> Raw:
    return Raw(encode({name: fields[name] for name in sorted(fields, key=order.index)}))


def read_match(snapshot: bytes) -> Match:
    flat = _fields(snapshot)
    parts = {
        name: {field: flat.pop(field) for field in kind.__struct_encode_fields__ if field in flat}
        for name, kind in _PARTS.items()
    }
    match = decode(encode({**flat, **parts}), type=Match)
    drafts = decode(flat.get("seats", b"[]"), type=list[Draft])
    match.drafts = {seat.user: draft for seat, draft in zip(match.seats, drafts, strict=True)}
    return match


def write_match(match: Match) -> bytes:
    flat = _fields(encode(msgspec.structs.replace(match, drafts={})))
    for name in _PARTS:
        flat |= _fields(flat.pop(name))
    if match.seats:
        seats = [_fields(encode(seat)) | _fields(encode(match.draft_of(seat))) for seat in match.seats]
        flat["seats"] = Raw(encode([_in_order(seat, _SEAT_ORDER) for seat in seats]))
    return bytes(_in_order(flat, _MATCH_ORDER))


def read_history(bodies: Iterable[bytes]) -> list[Resolution]:
    return [decode(body, type=Resolution) for body in bodies]
