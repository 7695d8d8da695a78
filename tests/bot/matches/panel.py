"""Works the panel below Discord, and counts the taps. A choice from a menu takes two."""

from bot.display import routes
from bot.display.message import Button, Menu, Note
from bot.display.panel.page import units
from bot.display.taps import ALL_SHIPS, PagePath, read_tap
from bot.display.text.markup import plain
from bot.matches.actions import order_entry
from bot.matches.messages import lookups
from rules.orders.picks import Pick
from tests.bot.transcript import ANN


def items(message, kind):
    return [item for row in message.rows for item in row if isinstance(item, kind)]


class Finger:
    def __init__(self, game, message, user=ANN):
        self.game, self.message, self.user, self.taps = game, message, user, 0

    @classmethod
    def at(cls, game, unit, section="", user=ANN):
        return cls(game, lookups.panel(game.reader(user), PagePath(unit, section)), user)

    @property
    def text(self):
        return plain("\n".join([self.message.text, *(note.text for note in items(self.message, Note))]))

    @property
    def labels(self):
        return [button.label for button in items(self.message, Button)]

    def menu(self, prompt):
        return next(menu for menu in items(self.message, Menu) if menu.prompt.startswith(prompt))

    def tap(self, *texts):
        for text in texts:
            self.taps += 1
            self._follow(next(one for one in items(self.message, Button) if text in one.label).route)
        return self

    def choose(self, prompt, text):
        self.taps += 2
        menu = self.menu(prompt)
        found = [one for one in menu.options if one.label.startswith(text)]
        self._follow(menu.route, (found or menu.options[-1:])[0].value)
        assert found or menu.options[-1].label.startswith("More"), text
        return self if found else self.choose(prompt, text)

    def _follow(self, custom_id, value=""):
        kinds = [routes.Tap, routes.OpenPanel, routes.Ready, routes.TakeAdvice]
        route, game = routes.read_route(custom_id, kinds), self.game
        if isinstance(route, routes.TakeAdvice):
            game.do(order_entry.press, self.user, route.moment, route.order)
        elif isinstance(route, routes.Ready):
            game.do(order_entry.press, self.user, route.moment, "ready")
        elif isinstance(route, routes.OpenPanel):
            self.message = lookups.open_panel(game.reader(self.user), route.moment, path=route.page)
        elif isinstance(chosen := read_tap(value or route.control), Pick):
            game.do(order_entry.tap, self.user, route.moment, route.page, chosen)
            self.message = game.commit.answer
        else:
            self.message = lookups.turn_page(game.reader(self.user), route.moment, chosen)


def every_page(reader, most_units):
    """As it opens from the thread, and then each page that its buttons lead to, for the first units."""
    wanted = ["", ALL_SHIPS, *units(reader.view)[:most_units]]
    yield "first", lookups.open_panel(reader, reader.match.moment, in_thread=True)
    paths = [PagePath(unit) for unit in wanted]
    for path in paths:
        message = lookups.panel(reader, path)
        yield str(path), message
        for route in filter(None, (routes.read_route(one.route, [routes.Tap]) for one in items(message, Button))):
            link = read_tap(route.control)
            if isinstance(link, PagePath) and link.unit in wanted and link not in paths:
                paths.append(link)
