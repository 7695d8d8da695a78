"""A league in a simulated server, and short ways to play its battles."""

from bot.display.text.markup import plain
from bot.leagues.stored import read_league
from tests.bot.club import labels, shown, words

NAMES = ("ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal")


class Season:
    """Organised by somebody who does not play."""

    def __init__(self, club, players):
        self.club = club
        self.organiser = club.guild.add_member(club.env.create_user("org"))
        newcomers = [club.guild.add_member(club.env.create_user(name)) for name in NAMES[4:players]]
        self.players = [club.ann, club.bob, club.cat, club.dan, *newcomers][:players]

    async def open(self, **options):
        await self.organiser.slash(self.club.channel, "league new", name="Spring cup", **options)
        for player in self.players:
            await player.click(self.post, label="Join")

    async def start(self):
        await self.organiser.slash(self.club.channel, "league start")

    @property
    def posts(self):
        return [
            message for message in self.club.channel.history() if not (message.flags.ephemeral or message.is_system())
        ]

    @property
    def post(self):
        [post] = [message for message in self.posts if words(message).startswith("### Spring cup")]
        return post

    @property
    def standings(self):
        return plain(words(self.post))

    async def league(self):
        return read_league((await self.club.services.leagues.store.load(1)).snapshot)

    def member(self, user):
        return next(player for player in self.players if player.id == user)

    async def battles(self):
        """Those under way, each with its players."""
        league = await self.league()
        return {one.battle: [self.member(league.entrants[p].user) for p in one.seating] for one in league.undecided}

    async def confirm(self, member, command, **options):
        question = shown(await member.slash(self.club.channel, command, **options))
        return await member.click(question, label=labels(question)[0])

    async def lose(self, member, battle):
        await self.confirm(member, "battle concede", battle=str(battle))

    async def draw(self, battle):
        for member in (await self.battles())[battle]:
            await member.slash(self.club.channel, "battle draw", battle=str(battle))

    async def play_round(self):
        """Whoever joined first wins."""
        for battle, players in (await self.battles()).items():
            await self.lose(max(players, key=self.players.index), battle)

    def told(self, member):
        return plain("\n".join(map(words, self.club.dms(member))))
