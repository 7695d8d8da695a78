"""One of two simulated servers, in which the same things happen but for Bob's secrets."""

import simcord

from rules.referee.record import commitment
from tests.bot.club import IN_THIS_PROCESS, Club, new_bot
from tests.bot.twins.onlooker import Onlooker
from tests.bot.twins.transcripts import Transcripts, first_difference

OWNER = "bob"
PLAYERS = {"red": "ann", "blue": OWNER, "green": "cat"}
DEADLINE, UNTIL_REMINDED = "10 minutes", 8 * 60


class Twin:
    """Dan organises, and Eve watches."""

    def __init__(self, club, probes):
        self.club, self._probes = club, probes
        self.transcripts = Transcripts(club.env)
        members = (club.ann, club.bob, club.cat, club.dan, club.guild.add_member(club.env.create_user("eve")))
        self.people = {member.name: Onlooker(member, club.env, self.transcripts) for member in members}
        self.owners = {OWNER}
        self.battle = 1

    async def match(self):
        return await self.club.match(self.battle)

    async def thread(self):
        wanted = (await self.match()).venue.thread
        return next(thread for thread in self.club.channel.threads if thread.id == wanted)

    async def begin(self, scenario, pace="full", **options):
        club = self.club
        file = ("scenario.toml", scenario.encode())
        await club.dan.slash(club.channel, "battle new", file=file, play=False, deadline=DEADLINE, pace=pace, **options)
        for side in (await self.match()).sides:
            await self.people[PLAYERS[side]].slash(club.thread, "battle join", side=side)

    async def add_teammate(self, name):
        """To Bob's side, and so to his secrets."""
        self.owners.add(name)
        await self.people[name].slash(self.club.thread, "battle join", side="blue")
        await self.club.press(self.club.bob, "Let them join")

    async def order(self, name, text):
        """`{Lantern}` stands for that ship's track id."""
        ids = {ship.name: ship.id for ship in (await self.match()).battle.state.ships.values()}
        answers = await self.people[name].slash(await self.thread(), "orders", text=text.format_map(ids))
        assert "Refused" not in answers[0].content, answers[0].content

    async def play(self, until=None, **orders):
        """Closes the open window with these orders, and any more before `until` with none."""
        # The reminder says whom the window waits for.
        await self.club.env.advance_time(UNTIL_REMINDED)
        for name, text in orders.items():
            await self.order(name, text)
        opened, thread = (await self.match()).stage, await self.thread()
        by_id = {person.member.id: person for person in self.people.values()}
        # A player who is warned of a danger has to say it twice.
        while (match := await self.match()).stage == opened:
            await by_id[match.owing[0].user].slash(thread, "ready")
        if until not in (None, str(match.stage)):
            assert match.live, f"it never waited in {until}"
            await self.play(until)

    def _same_in_both(self, key, value):
        """The first twin's, so that the second is asked the very same questions."""
        return self._probes.setdefault(key, value)

    async def ask(self, askers, about):
        """Those members ask for everything, and after those ships of Bob's. Both are names with spaces between."""
        match, thread = await self.match(), await self.thread()
        ships = match.battle.state.ships.values()
        named = [(ship.id, ship.name) for ship in ships if ship.name in about.split()]
        enemies = self._same_in_both((self.battle, str(match.stage)), named)
        posts = [post for post in self.club.env.backend.messages[thread.id].values() if not post.is_ephemeral]
        for person in (self.people[name] for name in askers.split()):
            seat = match.seat_of(person.member.id)
            own_ship = min((ship.id for ship in ships if seat and ship.side == seat.side), default=None)
            person.start_again()
            await person.ask_about_battle(thread, enemies, own_ship)
            await person.explore(posts[-2:])

    async def finish(self):
        for listing in await self.club.services.battles.store.all_that_name(self.club.dan.id):
            match = await self.club.match(listing.id)
            self.transcripts.set_aside(commitment(match.seed, match.sealed_setup))


async def run_twin(url, story, secret, probes, seed):
    async with simcord.run(new_bot(url, seed, IN_THIS_PROCESS), check_errors=False, settle_timeout=60) as env:
        twin = Twin(Club(env, url), probes)
        # Or the greeting would race the first command for an id.
        await env.settle()
        try:
            await story(twin, secret)
            await twin.finish()
        finally:
            await twin.club.close()
        assert not twin.club.faults()
    return twin


async def compare(new_database, story, secrets, seed="test"):
    """Plays the story with each of two secrets. Gives what Bob read in each."""
    probes = {}
    one, other = [await run_twin(await new_database(), story, secret, probes, seed) for secret in secrets]
    for name in sorted(one.people.keys() - one.owners):
        leak = first_difference(one.transcripts, other.transcripts, name)
        assert not leak, f"a leak to {name}, {leak}"
    assert first_difference(one.transcripts, other.transcripts, OWNER), "the secret made no difference to its owner"
    return [twin.transcripts.text_of(OWNER) for twin in (one, other)]
