"""A member who asks for everything that the bot will tell them."""

from simcord import ResponseMessage
from simcord.components import walk_components

LOOKING = (
    "look",
    "picture",
    "table",
    "panel",
    "box",
    "reach",
    "dice",
    "briefing",
    "dossier",
    "sighted",
    "dock",
    "dockship",
    "history",
    "historypage",
    "missions",
    "missionround",
    "sortie",
)
"""The routes that change nothing."""


def _links(message):
    """Each control that only shows something: where it leads, its id, and the option if it is a menu."""
    for control in walk_components(message.components):
        route = control.get("custom_id", "")
        tag, last = route.partition(":")[0], route.rpartition(":")[2]
        for value in [option["value"] for option in control.get("options", ())] or [None]:
            if tag == "tap" and (value or last).startswith(">"):
                yield value or last, route, value
            elif tag in LOOKING and not control.get("disabled"):
                yield (route, value), route, value


class Onlooker:
    def __init__(self, member, env, transcripts):
        self.member, self._env, self._transcripts = member, env, transcripts
        self._followed = set()

    def _note(self, question, result, pressed=None):
        answers = [one for one in (result.response, *result.followups) if one]
        messages = [self._env.backend.get_message(one.channel_id, one.id) for one in answers]
        messages += [pressed] if pressed and pressed not in messages else []
        self._transcripts.note_answer(self.member, question, result.modal, messages)
        return messages

    async def slash(self, channel, command, /, **options):
        result = await self.member.slash(channel, command, **options)
        return self._note([command, repr(options)], result)

    async def complete(self, channel, command, option, typed=""):
        choices = await self.member.autocomplete(channel, command, option, typed)
        self._transcripts.note_answer(self.member, [command, option, typed], choices)

    async def press(self, message, route, value=None):
        in_guild = self._env.backend.get_channel(message.channel_id).guild_id
        actor = self.member if in_guild else self.member.user
        shown = ResponseMessage(self._env, message)
        if value:
            result = await actor.select(shown, [value], custom_id=route)
        else:
            result = await actor.click(shown, custom_id=route)
        return self._note([route, value], result, message)

    def start_again(self):
        self._followed.clear()

    async def explore(self, messages):
        """Follows every link from these messages, and from their answers."""
        waiting = [(message, message.components, *link) for message in messages for link in _links(message)]
        for message, controls, target, route, value in waiting:
            if target not in self._followed:
                self._followed.add(target)
                # A panel is edited in place. This is the press of a client that still shows the earlier page.
                message.components = controls
                for answer in await self.press(message, route, value):
                    waiting += [(answer, answer.components, *link) for link in _links(answer)]

    async def ask_about_battle(self, thread, enemies, own_ship):
        """`enemies` are the id and name of each ship to ask after, whether or not they could know of it."""
        messages = []
        for command in ("picture", "briefing", "battle status", "battle replay"):
            messages += await self.slash(thread, command)
        for command, option in (("ship", "name"), ("odds", "target"), ("range", "a")):
            await self.complete(thread, command, option)
            for track, _ in enemies:
                messages += await self.slash(thread, command, **{option: track})
        if own_ship:
            await self.slash(thread, "suggest")
            for track, name in enemies:
                await self._try_orders(thread, own_ship, track, name)
        await self.explore(messages)

    async def _try_orders(self, thread, ship, track, name):
        verbs = ("fire", "ram", "board", "salvo at", "target", "follow")
        orders = [f"{track} +1", f"{ship} fire {name}", *(f"{ship} {verb} {track}" for verb in verbs)]
        orders += [f"how far is {name}?", f"what is {track}?", f"can {ship} fire at {track}?", f"{ship} fier {name}x"]
        await self.slash(thread, "orders", text="\n".join(orders))
        await self.slash(thread, "orders", text="undo")
