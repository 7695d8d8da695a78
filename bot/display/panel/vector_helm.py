"""The helm under vector movement: which way to push, how hard, and which way to face. It does the sums."""

from bot.display.message import Option, Row
from bot.display.paging import pages
from bot.display.panel.deployment_menus import COMPASS
from bot.display.panel.page import Page, note
from bot.display.taps import ALL_SHIPS, tap_value
from rules.basics.geometry import Point, heading_towards
from rules.doctrine.paths import path
from rules.doctrine.targets import enemies_of, favourite
from rules.mechanics.movement import helm
from rules.mechanics.movement.steering import against, intent_of, steered
from rules.orders.families.moves import Move, intended_manoeuvre
from rules.orders.picks import Part, Pick
from rules.pieces.motion import Manoeuvre, PlotItem
from rules.pieces.ship import Ship

_MOST_BUTTONS = 10


def _pointers(page: Page, seen_from: Point) -> dict[int, str]:
    """The nearest enemy that lies each way."""
    furthest_first = reversed(favourite(enemies_of(page.view), (), seen_from))
    return {
        heading_towards(seen_from, page.view.reckoned(one)): f"towards {page.name(one.id)}" for one in furthest_first
    }


def vector_helm(page: Page, ship: Ship) -> list[Row]:
    """For all ships, `ship` is any one of them."""
    view, everyone = page.view, page.unit == ALL_SHIPS
    least = Manoeuvre(items=(PlotItem("MD", 1),))
    if not everyone and page.why_not(Move(ship.id, least)):
        return [page.no_helm(ship, least)]
    now = intent_of(ship.heading, intended_manoeuvre(view, ship, page.orders))

    def pick(part: Part, value: int) -> Pick:
        return Pick(str(value), "all", part) if everyone else Pick(f"{ship.id} {value}", part=part)

    def fits(amount: int) -> bool:
        return everyone or not page.why_not(
            Move(ship.id, steered(ship.heading, ship.design.advanced, now._replace(amount=amount)))
        )

    def clock(part: Part, verb: str, chosen: int, details: dict[int, str]) -> list[Option]:
        return [
            Option(
                f"{verb} {point} o'clock{COMPASS.get(point, '')}",
                tap_value(pick(part, point)),
                details.get(point, ""),
                point == chosen,
            )
            for point in (12, *range(1, 12))
        ]

    brakes = {against(ship.motion): "brakes", ship.motion.clock_course: "speeds up"} if ship.velocity else {}
    pushes = [
        *clock("towards", "Push towards", now.towards, brakes | _pointers(page, ship.at)),
        Option("No push", tap_value(pick("towards", 0))),
    ]
    faces = clock("face", "Face", now.face, _pointers(page, path(view, ship, page.sheet)[0].at))
    thrust = ship.thrust if view.window == "plot" else helm.uncommitted(ship)
    amounts: Row = [
        page.button(str(amount), pick("amount", amount), amount == now.amount, not fits(amount))
        for amount in range(1, min(thrust, _MOST_BUTTONS) + 1)
    ]
    brake: Row = [page.button("Brake", Pick("brake", "all") if everyone else Pick(f"{ship.id} brake"))]
    return [
        note(
            "It drifts until pushed. It turns to face the way that it pushes, unless you then face it elsewhere. "
            "Each turn costs 1 thrust."
        ),
        *([brake] if ship.velocity or everyone else []),
        *page.menu("push", "Which way to push", pushes),
        note("How hard to push"),
        *pages(amounts, 5),
        *page.menu(
            "face",
            "Which way to face, for the guns",
            [*faces, Option("The way that it pushed", tap_value(pick("face", 0)))],
        ),
    ]
