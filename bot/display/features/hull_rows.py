from collections.abc import Iterator

from msgspec.structs import replace

from bot.display.hooks import DesignMenu, Feature
from bot.display.message import Option
from rules.basics.text import count
from rules.designs.design import ROW_CHOICES, USUAL_ROWS, Design
from rules.designs.pricing import hull_points
from rules.features.hull_rows.systems import SMALL_HULL, BadRows


def _effect(design: Design) -> str:
    if design.hull_rows == USUAL_ROWS:
        return "the usual hull"
    if design.hull <= SMALL_HULL:
        return "no different, with so few boxes"
    return (
        "systems fail later and less often" if design.hull_rows < USUAL_ROWS else "systems fail sooner and more often"
    )


def _option(design: Design, chosen: bool) -> Option:
    detail = f"{count(hull_points(design), 'point')} · {_effect(design)}"
    return Option(f"Hull in {design.hull_rows} rows", f"rows{design.hull_rows}", detail, chosen)


def _menus(design: Design) -> Iterator[DesignMenu]:
    """One that may have no other rows is offered only the way back."""
    allowed = dict.fromkeys((USUAL_ROWS, design.hull_rows) if design.parts else ROW_CHOICES)
    hulls = [replace(design, hull_rows=rows) for rows in allowed]
    if len(hulls) > 1:
        yield DesignMenu("later", "Rows of hull", {_option(hull, hull == design): hull for hull in hulls})


FEATURE = Feature(
    sentences={BadRows.TIED_TO_ITS_PARTS: f"a bioship's hull has {USUAL_ROWS} rows, not {{rows}}"},
    design_menus=_menus,
)
