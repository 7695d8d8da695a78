"""One league, changed and read as the service does it, but with no database, workers or Discord."""

from functools import partial
from itertools import count

import msgspec

from bot.display.message import Message
from bot.leagues import agreeing, entering, options, snapshots
from bot.leagues.league import League
from bot.leagues.rounds import note_reseated
from bot.leagues.snapshots import NewBattle, StoredLeague
from bot.leagues.stored import read_league
from bot.matches.actions import seating, votes
from bot.matches.model.change import BattleReport
from rules.basics.errors import InputError
from rules.campaign.aftermath import Homecoming
from tests.bot.matches.game import CLOSE_QUARTERS, Game, terms
from tests.bot.transcript import CHANNEL, GUILD, NAMES, ORG, START, THREAD, Said, refusal, shown

_IN_ORDER = b"cup893"
"""With this seed the draw is Ann, Bob, Cat and so on."""


class Cup:
    def __init__(self, players=0, format="round robin", rounds=None, allowance=None, organiser=ORG, **battle):
        """The first so many of Ann, Bob and the rest have joined."""
        schedule = {"knockout": format == "knockout", "rounds": rounds, "allowance": allowance}
        chosen = options.league_terms(terms(**battle or {"file_text": CLOSE_QUARTERS}, **schedule))
        _, planned_rounds, campaign = options.schedule_of(chosen.choices, chosen)
        league = League(
            id=9,
            title="Cup",
            format=format,
            terms=chosen,
            guild=GUILD,
            channel=CHANNEL,
            organiser=organiser,
            seed=_IN_ORDER,
            planned_rounds=planned_rounds,
            campaign=campaign,
        )
        self.now, self.games, self._ids, self._post = START, {}, count(1), None
        self.opening = self._said([self._keep(snapshots.create(league, START))])
        for user in range(players, 0, -1):
            self.do(entering.join, user, NAMES[user])

    @property
    def league(self):
        return read_league(self.commit.snapshot)

    @property
    def post(self):
        return msgspec.json.decode(self._post, type=Message)

    @property
    def standings(self):
        return shown(self.post, self.now)

    @property
    def table(self):
        return [msgspec.structs.astuple(row)[:5] for row in self.post.picture.rows]

    @property
    def due_in(self):
        return self.commit.wake_at and self.commit.wake_at - self.now

    def _keep(self, commit):
        self.commit, self._post = commit, commit.standings or self._post
        return commit

    def _said(self, commits):
        mail = [(NAMES[to.id], msgspec.json.decode(body, type=Message)) for one in commits for to, body in one.mail]
        return Said(commits[0].answer, mail, self.now)

    def change(self, deed=None, reports=(), down_since=None):
        kept = StoredLeague(self.commit.snapshot, 0, list(map(msgspec.json.encode, reports)), down_since)
        return self._keep(snapshots.perform(kept, deed, self.now))

    def tend(self, deed=None, thread=THREAD, **stored):
        """One change, and then each battle that is due is opened."""
        commits = [self.change(deed, **stored)]
        for battle in self.commit.called_off:
            self.games[battle].do(votes.call_off)
            commits.append(self.change(reports=[self.games[battle].commit.report]))
        for battle, users in self.commit.reseatings.items():
            self.games[battle].do(seating.reseat, users)
            commits.append(self.change(partial(note_reseated, battle=battle, users=users)))
        while self.commit.fixtures:
            battle = next(self._ids)
            commits.append(self.change(NewBattle(self.commit.fixtures[0], battle, b"test", thread)))
            self.games[battle] = Game(self.commit.opened, self.now)
        return self._said(commits)

    def do(self, action, *arguments):
        try:
            return self.tend(lambda change: action(change, *arguments))
        except InputError as error:
            return refusal(error)

    def look(self, question, user, *arguments, reports=()):
        """A message is given as text."""
        kept = StoredLeague(self.commit.snapshot, 0, list(map(msgspec.json.encode, reports)), None)
        try:
            answer = snapshots.ask(kept, lambda reader: question(reader, *arguments), user, self.now)
        except InputError as error:
            return refusal(error)
        return shown(answer, self.now) if isinstance(answer, Message) else answer

    def wait(self, seconds):
        self.now += seconds
        return self.tend()

    def start(self):
        """Once everyone has agreed to its terms."""
        for user in self.league.to_agree:
            self.do(agreeing.agree, user, self.league.edition)
        return self.do(entering.start, self.league.organiser, False)

    def leave(self, user):
        return self.do(entering.leave, user, self.league.stage)

    @property
    def battles(self):
        """Those under way, each with the user on each side."""
        league = self.league
        return {one.battle: {side: who.user for side, who in league.by_side(one).items()} for one in league.undecided}

    def game_of(self, user):
        return next(self.games[battle] for battle, sides in self.battles.items() if user in sides.values())

    def report(self, user, won=True, scores=(10, 4), absent=(), homes=None, withheld=False):
        """On the user's battle, which they win, or draw if `won` is False. Their score comes first."""
        battle = self.game_of(user).commit.listing.id
        sides = dict(sorted(self.battles[battle].items(), key=lambda seat: seat[1] != user))
        home = {
            side: (homes or {}).get(who, Homecoming([], [], [])) for side, who in sides.items() if homes is not None
        }
        missing = tuple(side for side, who in sides.items() if who in absent)
        winner = next(iter(sides)) if won else None
        return BattleReport(9, battle, winner, dict(zip(sides, scores, strict=True)), missing, home, withheld)

    def result(self, user, **outcome):
        return self.tend(reports=[self.report(user, **outcome)])


def running(players, **options):
    cup = Cup(players, **options)
    cup.start()
    return cup
