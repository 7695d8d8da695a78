"""A scenario's `[terms]` table: how its battle is run, unless the organiser says otherwise."""

from typing import Annotated, Literal, get_args

import msgspec

from rules.basics.text import tidy
from rules.basics.windows import Pace
from rules.captain.skill import Difficulty
from rules.files.design_file import quoted
from rules.files.fields import among, convert
from rules.files.reasons import Place, about
from rules.limits.model import Limits
from rules.limits.typed import read_limits, write_limits

MOST_SURCHARGE = 20
Reports = Literal["thread", "channel"]


class FileTerms(msgspec.Struct, frozen=True, omit_defaults=True):
    """None is what the file does not say."""

    limits: Limits | None = None
    fighter_surcharge: int | None = None
    deadline: str | None = None
    """As it is typed. The rules keep no time, so the bot reads it."""
    pace: Pace | None = None
    reports: Reports | None = None
    friendly: bool | None = None
    difficulty: Difficulty | None = None


NO_TERMS = FileTerms()


class _Table(msgspec.Struct, forbid_unknown_fields=True):
    limits: str | list[str] | None = None
    fighter_surcharge: Annotated[int, msgspec.Meta(ge=0, le=MOST_SURCHARGE)] | None = None
    deadline: Annotated[str, msgspec.Meta(max_length=100)] | None = None
    pace: str | None = None
    reports: str | None = None
    friendly: bool | None = None
    difficulty: str | None = None


def read_terms_table(written: object) -> FileTerms:
    with about(Place.FIELD(path=["terms"])):
        table = convert(written, _Table)
        limits = ", ".join(table.limits) if isinstance(table.limits, list) else table.limits
        return FileTerms(
            limits=None if limits is None else read_limits(limits),
            fighter_surcharge=table.fighter_surcharge,
            deadline=None if table.deadline is None else tidy(table.deadline),
            pace=None if table.pace is None else among("pace", table.pace, get_args(Pace)),
            reports=None if table.reports is None else among("reports", table.reports, get_args(Reports)),
            friendly=table.friendly,
            difficulty=None
            if table.difficulty is None
            else among("difficulty", table.difficulty, get_args(Difficulty)),
        )


def write_terms_table(terms: FileTerms) -> list[str]:
    values = msgspec.structs.asdict(terms) | {"limits": ", ".join(write_limits(terms.limits)) if terms.limits else None}
    lines = [f"{key} = {quoted(value)}" for key, value in values.items() if value is not None]
    return ["[terms]", *lines] if lines else []
