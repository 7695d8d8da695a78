"""Someone who plays a lesson by its own buttons, and keeps all that they are shown."""

import re

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Button, Note
from bot.display.taps import read_tap
from bot.matches import snapshots
from bot.matches.actions import learning, order_entry
from bot.matches.messages import lookups
from rules.basics.rule_choice import DEFAULT_RULES
from rules.orders.picks import Pick
from tests.bot.matches.game import IN_A_THREAD, Game, new_match
from tests.bot.transcript import ANN, CHANNEL


def controls(message):
    return [item for row in message.rows for item in row if not isinstance(item, Note)]


def prose(message):
    return "\n".join([message.text, *(item.text for row in message.rows for item in row if isinstance(item, Note))])


def coloured(message):
    return [item.label for item in controls(message) if isinstance(item, Button) and item.style != "secondary"]


class Learner:
    def __init__(self, lesson="basics", rules=DEFAULT_RULES, seed="test", venue=IN_A_THREAD, taught=()):
        match = replace(new_match(learning.tutorial_terms(rules, lesson), venue=venue), seed=seed.encode())
        self.game = Game.opened(match, learning.open_tutorial, asked_in=CHANNEL, taught=taught)
        self.pages, self.screens, self.answers = [], [], []
        self._hear(self.game.opening)

    @property
    def text(self):
        return "\n".join(map(prose, self.pages))

    def _hear(self, said):
        self.answers += said.messages("answer")
        for reader, message in said.mail:
            if reader != "answer":
                self._read(message)

    def _read(self, page):
        self.pages.append(page)
        self.screens.append(page)

    def read_on(self):
        while coloured(self.pages[-1]) == ["Next"]:
            route = routes.read_route(controls(self.pages[-1])[0].route, [routes.NextPage])
            self._read(self.game.do(learning.turn_page, ANN, route.moment, route.number).messages("answer")[0])

    def _ask(self, question):
        self.screens.append(snapshots.ask(self.game.commit.snapshot, question, ANN))

    def tap(self, label):
        """A button of the panel."""
        for item in controls(self.screens[-1]):
            if re.match(rf"{re.escape(label)}\b", item.label):
                route = routes.read_route(item.route, [routes.Tap])
                return self._choose(route, read_tap(route.control))
        raise AssertionError(f"No {label} in {controls(self.screens[-1])}")

    def _choose(self, route, chosen):
        if isinstance(chosen, Pick):
            self.screens += self.game.do(order_entry.tap, ANN, route.moment, route.page, chosen).messages("answer")
        else:
            self._ask(lambda reader: lookups.turn_page(reader, route.moment, chosen))

    def ready(self):
        self._hear(self.game.do(order_entry.press, ANN, self.game.stage, "ready"))

    def do_as_asked(self):
        self.read_on()
        task = prose(self.pages[-1]).partition("👉")[2]
        first, *taps = re.findall(r"\*\*(.+?)\*\*", task)
        assert coloured(self.pages[-1]) == [first]
        if taps:
            route = routes.read_route(controls(self.pages[-1])[0].route, [routes.OpenPanel])
            self._ask(lambda reader: lookups.open_panel(reader, route.moment, path=route.page))
        for label in taps[:-1]:
            assert coloured(self.screens[-1]) == []
            self.tap(label)
        assert coloured(self.screens[-1]) == ["Ready"] and prose(self.screens[-1]).endswith("Tap **Ready**")
        self.ready()

    def play(self, each_window=do_as_asked):
        while self.game.stage != "over":
            each_window(self)
        self.read_on()
        return self
