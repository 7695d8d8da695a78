"""Where a file's ships go in a library, and the file that puts them back as they were."""

from msgspec.structs import replace

from bot.shipyard.library import Library, SavedFleet, is_stock, with_names
from rules.designs.design import Design
from rules.files.fleet_file import write_kept_fleet, write_kept_ship
from rules.files.imported import Fleet, Imported


def keep_design(library: Library, design: Design, navy: str) -> Design:
    """A new design joins that navy. One that the library has already stays where it is."""
    held = len(library.designs)
    kept = library.add_design(design)
    if len(library.designs) > held:
        library.file_under(navy, [kept])
    return kept


def keep_ship(library: Library, ship: Imported, navy: str, in_a_fleet: bool) -> Design:
    """Gives its design under the library's name for it, with its damage."""
    if in_a_fleet and not ship.navies and (ship.fleet_only or is_stock(ship.design.as_new)):
        return ship.design
    kept = keep_design(library, ship.design.as_new, "" if ship.navies else navy)
    for name in ship.navies:
        library.file_under(name, [kept])
    return kept.with_wear(ship.design.wear)


def with_own_names(library: Library, fleet: Fleet) -> Fleet:
    """A battle knows a named ship only by its own name, so its survivors come back under that."""
    saved = [*library.server.fleets, *library.fleets]
    designs = {replace(design.as_new, name=name): design for one in saved for design, name in with_names(one) if name}

    def known(ship: Imported) -> Imported:
        written = ship.design
        if ship.called or written.as_new not in designs or written.as_new in library.designs:
            return ship
        return replace(ship, design=designs[written.as_new].with_wear(written.wear), called=written.name)

    return replace(fleet, ships=list(map(known, fleet.ships)))


def _navies(library: Library, design: Design) -> tuple[str, ...]:
    if design not in library.designs:
        return ()
    return tuple(navy for navy, names in library.navies.items() if design.name in names)


def design_file(library: Library, design: Design) -> str:
    return write_kept_ship(Imported(design, navies=_navies(library, design)))


def fleet_file(library: Library, fleet: SavedFleet) -> str:
    """One that is not the library's own is imported as Copy would bring it."""
    own = fleet in library.fleets
    ships = []
    for design, name in with_names(fleet):
        loose = own and design.as_new not in library.designs and not is_stock(design.as_new)
        navies = _navies(library, design.as_new) if own else ()
        ships.append(Imported(design, called=name, navies=navies, fleet_only=loose))
    return write_kept_fleet(Fleet(fleet.name, ships, surcharge=fleet.surcharge, navy=not own))
