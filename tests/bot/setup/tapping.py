"""The set-up panel of a `Game` or a `Cup`, tapped by the labels that it shows."""

from bot.display.message import Button, Menu
from bot.display.routes import read_route
from bot.matches.model.terms import ServerSettings
from bot.setup import battles
from bot.setup.form import Tap
from bot.setup.routes import SetTerm
from tests.bot.transcript import ANN


class Panel:
    def __init__(self, host, user=ANN, action=battles.tap, server=None, scenarios=()):
        self._host, self._user, self._action = host, user, action
        self._first = Tap(server or ServerSettings(), list(scenarios))
        self.send()

    def send(self, page="main", control="", value="", **more):
        tap = self._first._replace(page=page, control=control, value=value, **more)
        self.said = self._host.do(self._action, self._user, tap)
        self.message = self.said.messages("answer")[0]
        return self.said

    def _items(self, kind):
        return [item for row in self.message.rows for item in row if isinstance(item, kind)]

    @property
    def menus(self):
        return {menu.prompt: menu for menu in self._items(Menu)}

    @property
    def labels(self):
        return [button.label for button in self._items(Button)]

    @property
    def chosen(self):
        return [one.label for menu in self._items(Menu) for one in menu.options if one.chosen]

    def press(self, label):
        route = read_route(next(one.route for one in self._items(Button) if one.label.startswith(label)), [SetTerm])
        return self.send(route.page, route.control, route.value)

    def choose(self, prompt, label):
        menu = self.menus[prompt]
        route = read_route(menu.route, [SetTerm])
        return self.send(route.page, route.control, next(one.value for one in menu.options if label in one.label))
