"""The things that one member can do, each as a step: a command, a press, a box or a DM."""

from functools import partial

from tests.bot.walk import typing_in
from tests.bot.walk.losses import Deed


class Acts:
    def __init__(self, walk):
        self.walk, self.rng, self.server, self.ledger = walk, walk.rng, walk.server, walk.ledger

    def view(self, member, battle):
        match = self.ledger.battles.get(battle)
        seat = match and match.live and match.seat_of(member.id)
        return match.view_of(seat) if seat else None

    async def slash(self, member, place, name, /, **options):
        """With no place, in a DM."""
        run = partial(member.slash, place) if place else member.user.slash
        shown = {
            key: value[0] if isinstance(value, tuple) else getattr(value, "name", value)
            for key, value in options.items()
        }
        words = f"{shown} in {place.name if place else 'a DM'}"
        result = await self.walk.step(Deed(member.id, f"/{name}"), words, partial(run, name, **options))
        await self._fill_in(member, member if place else member.user, result)

    async def suggestions(self, member, place, name, option, typed):
        ask = partial(member.autocomplete, place) if place else member.user.autocomplete
        words = f"/{name} {option}:{typed!r}"
        return await self.walk.step(Deed(member.id, "autocomplete"), words, partial(ask, name, option, typed))

    async def press(self, member, control):
        if not self.server.still_has(control):
            return
        message, custom_id = self.server.handle(control.message), control.item["custom_id"]
        actor = member.user if control.message.channel_id == member.user.dm_channel.id else member
        if options := control.item.get("options"):
            value = self.rng.choice(options)["value"]
            words, act = f"{custom_id} = {value}", partial(actor.select, message, [value], custom_id=custom_id)
        else:
            words, act = custom_id, partial(actor.click, message, custom_id=custom_id)
        await self._fill_in(member, actor, await self.walk.step(Deed(member.id, control.kind), words, act))

    async def _fill_in(self, member, actor, result):
        """Any box that the step opened."""
        if not (result and result.modal):
            return
        route = self.server.route(result.modal["custom_id"])
        view = self.view(member, getattr(route, "battle", None))
        if self.rng.random() < 0.1:
            await self.walk.wait(self.rng.choice((60, 700)))
        fields = [row["component"] for row in result.modal["components"]]
        values = {field["custom_id"]: typing_in.in_box(self.rng, field, view) for field in fields}
        deed = Deed(member.id, type(route).__name__)
        await self.walk.step(deed, f"{route} {values}", partial(actor.submit_modal, result, values))

    def post_dm(self, member, text, reply_to=None, files=()):
        """Whether or not the bot is there."""
        backend, channel = self.walk.env.backend, member.user.dm_channel.id
        there = reply_to and reply_to.id in backend.messages[channel]
        reference = {"channel_id": str(channel), "message_id": str(reply_to.id)} if there else None
        attachments = backend.store_attachments(channel, files)
        message = backend.create_message(channel, member.id, text[:2000], reference=reference, attachments=attachments)
        self.walk.stalls.unread[message.id] = member.id

    async def dm(self, member, text, reply_to=None, files=()):
        async def act():
            typing = {"channel_id": str(member.user.dm_channel.id), "user_id": str(member.id)}
            self.walk.env.backend.emit("TYPING_START", typing | {"timestamp": int(self.walk.host.now)})
            self.post_dm(member, text, reply_to, files)
            await self.walk.env.settle()

        words = f"{text!r} {[name for name, _ in files] or ''}{' as a reply' if reply_to else ''}"
        await self.walk.step(Deed(member.id, "DM"), words, act)

    async def edit_dm(self, member, message):
        act = partial(member.user.edit, self.server.handle(message), "ready")
        await self.walk.step(Deed(member.id, "edited DM"), "", act)

    def find(self, member, *kinds, **fields):
        """The newest control of those kinds that the member can see, whose route has those fields."""
        for kind in kinds:
            for control in reversed(self.server.controls[kind]):
                wanted = all(getattr(control.route, name) == value for name, value in fields.items())
                if wanted and control.reader in (None, member.id) and self.server.still_has(control):
                    return control
        return None

    def prompt(self, member, match):
        """The DM that asks for orders in the open window."""
        control = self.find(member, "Ready", battle=match.id, moment=match.moment, pressed_in="")
        return control.message if control and control.reader and not control.message.is_ephemeral else None

    async def press_any(self, member, *kinds, **fields):
        """False if there is none."""
        control = self.find(member, *kinds, **fields)
        if control:
            await self.press(member, control)
        return bool(control)
