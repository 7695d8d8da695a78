"""One match, changed and read as the service does it, but with no database, workers or Discord."""

import msgspec

from bot.display.message import WITH_LINE, Message
from bot.matches import fog, snapshots
from bot.matches.actions import advance, lobby, order_entry, seating
from bot.matches.messages import lookups
from bot.matches.model.match import Match
from bot.matches.model.meeting import Venue
from bot.matches.model.terms import ServerSettings
from bot.matches.options import Request, terms_for
from bot.matches.stored import read_match
from rules.basics.errors import InputError
from tests.bot.transcript import ANN, BOB, CHANNEL, GUILD, NAMES, START, THREAD, Said, refusal, shown

IN_A_THREAD = Venue(GUILD, CHANNEL, THREAD)

CLOSE_QUARTERS = """
name = "Brawl"
table = [200, 200]
start_velocity = 0
turns = 2
[[ship]]
side = "red"
name = "Hammer"
at = [100, 95]
heading = 12
mass = 60
hull = 10
thrust = 4
systems = ["fc", "6x beam-2 all"]
[[ship]]
side = "blue"
name = "Anvil"
at = [100, 105]
heading = 6
mass = 60
hull = 40
thrust = 2
systems = ["fc", "beam-1"]
"""
AT_THE_EDGE = CLOSE_QUARTERS.replace("[100, 95]", "[100, 8]").replace("heading = 12", "heading = 6\nvelocity = 5")


def terms(**options):
    return terms_for(Request(**options), ServerSettings())


def new_match(terms, organiser=ANN, venue=IN_A_THREAD, **more):
    return Match(id=1, terms=terms, venue=venue, organiser=organiser, seed=b"test", **more)


class Game:
    def __init__(self, commit, now=START):
        self.now, self.journal, self.quiet = now, [], {}
        self.opening = self._said([self._keep(commit)])

    @classmethod
    def opened(cls, match, action=lobby.open_lobby, **options):
        new = (match.id, match.terms, match.venue, match.organiser, match.seed)
        return cls(snapshots.create(*new, lambda change: action(change, **options), START))

    @property
    def match(self):
        return read_match(self.commit.snapshot)

    @property
    def stage(self):
        return self.commit.listing.stage

    @property
    def due_in(self):
        """The time until it next acts by itself."""
        return self.commit.wake_at and self.commit.wake_at - self.now

    def _keep(self, commit):
        self.commit = commit
        self.journal += [entry.body for entry in commit.journal]
        return commit

    def _change(self, deed):
        commits = [self._keep(snapshots.perform(self.commit.snapshot, deed, self.now, self.quiet))]
        if self.commit.ended:
            commits.append(self._keep(snapshots.conclude(self.commit.snapshot, self.journal, self.now, self.quiet)))
        return commits

    def _said(self, commits):
        mail = [
            (
                " ".join(filter(None, [NAMES[to.id], slot != WITH_LINE and slot])),
                msgspec.json.decode(body, type=Message),
            )
            for commit in commits
            for to, body, slot in commit.mail
        ]
        return Said(commits[0].answer, mail, self.now)

    def do(self, action, *arguments, **options):
        """With whatever then falls due at once."""
        try:
            commits = self._change(lambda change: action(change, *arguments, **options))
        except InputError as error:
            return refusal(error)
        while self.commit.wake_at == 0:
            commits += self._change(advance.advance)
        return self._said(commits)

    def reader(self, user):
        return fog.reader(self.match, user)

    def watch(self, question, *arguments):
        """For what needs no reader."""
        answer = snapshots.look(self.commit.snapshot, lambda match: question(match, *arguments))
        return shown(answer, self.now) if isinstance(answer, Message) else answer

    def look(self, question, user, *arguments, **options):
        """A message is given as text."""
        try:
            answer = snapshots.ask(self.commit.snapshot, lambda reader: question(reader, *arguments, **options), user)
        except InputError as error:
            return refusal(error)
        return shown(answer, self.now) if isinstance(answer, Message) else answer

    def wait(self, seconds):
        """Gives what was said at the end of that time."""
        until = self.now + seconds
        while self.commit.wake_at and self.commit.wake_at < until:
            self.now = self.commit.wake_at
            self.do(advance.advance)
        self.now = until
        return self.do(advance.advance)

    def send(self, user, text):
        return self.do(order_entry.give, user, text)

    def ready(self, *users):
        """Gives what the last of them caused."""
        return [self.send(user, "ready") for user in users or (ANN, BOB)][-1]

    def add_teammate(self, user, side="red", lead=ANN):
        self.do(seating.join, user, side)
        return self.do(seating.admit, lead, user, side, True)

    def ships(self, user):
        return [ship.id for ship in self.match.view_of(self.match.seat_of(user)).own_fleet]

    def orders(self, user):
        return self.look(lookups.sheet_box, user).text


def gathering(organiser=ANN, plays=True, venue=IN_A_THREAD, **options):
    return Game.opened(new_match(terms(**options), organiser, venue), plays=plays)


def deploying(*players, organiser=ANN, **options):
    """Ann is red and Bob is blue, unless others are named."""
    game = gathering(organiser, plays=False, **options)
    for user in players or (ANN, BOB):
        game.do(seating.join, user)
    return game


def playing(*players, **options):
    """At the first plot."""
    game = deploying(*players, **options)
    while game.stage.window == "deploy":
        game.ready(*players)
    return game


def brawl(**options):
    """Two ships that are in reach from the start."""
    return playing(file_text=CLOSE_QUARTERS, **options)
