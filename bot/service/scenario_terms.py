"""A battle's terms from an uploaded scenario, which may name designs in its author's or the server's library."""

from bot.matches.model.match import Terms
from bot.matches.model.server_settings import ServerSettings
from bot.matches.options import Request, terms_for
from bot.shipyard.library import Library, fielded
from rules.designs.design import Design
from rules.files.design_sources import designs_before_stock


def _designs(library: Library) -> list[Design]:
    """A fleet's ship goes by its design's name, and by its own."""
    return [*library.designs, *(ship.as_new for fleet in library.fleets for ship in (*fleet.ships, *fielded(fleet)))]


def terms_with_library(request: Request, server: ServerSettings, library: Library) -> Terms:
    designs = [*_designs(library), *_designs(library.shared or Library())]
    otherwise = "and none in your library or this server's. /fleet list shows them"
    return terms_for(request, server, designs_before_stock(designs, otherwise))
