from collections.abc import Callable, Sequence

from bot.display.message import Option, Row, pages
from bot.display.routes import Route


def menus(route: Callable[[int], Route], prompt: str, options: Sequence[Option]) -> list[Row]:
    """As many as the options need. Each has a route of its own, by its number."""
    return [
        [route(number).menu(f"{prompt} (continued)" if number else prompt, page)]
        for number, page in enumerate(pages(options))
    ]
