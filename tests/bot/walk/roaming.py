"""Aimless errands. They know no command or button by name, and favour those that have been tried least."""

from simcord.backend.serializers import guild_create_payload

from bot.runtime.durations import DAY, HOUR, MINUTE
from tests.bot.walk import typing_in
from tests.bot.walk.losses import Deed
from tests.bot.walk.wire import CLOSED_DMS

_LOCKED, _NO_ACCESS = (403, 160005), (403, 50001)


def _least_tried(acts, things, name):
    return acts.rng.choices(things, [(1 + acts.walk.reached[name(thing)]) ** -1.5 for thing in things])[0]


def _someone(acts, match=None):
    """Usually one who has a part in the battle."""
    people = list(match.people) if match else []
    if people and acts.rng.random() < 0.8:
        return acts.server.member(acts.rng.choice(people))
    return acts.rng.choice(acts.server.members)


def _some_battle(acts):
    return acts.rng.choice([*acts.ledger.battles.values(), None])


async def command(acts):
    rng, server = acts.rng, acts.server
    name, match = _least_tried(acts, list(server.commands), "/{}".format), _some_battle(acts)
    member = server.manager if rng.random() < 0.15 else _someone(acts, match)
    thread = match and match.venue and server.place(match.venue.thread)
    place = rng.choice([thread, thread, thread, None, *server.channels, rng.choice(server.threads or [None])])
    if name not in (member.available_commands(place) if place else member.user.available_commands()):
        member, place = server.manager, place or server.channels[0]
    await _run(acts, member, place, name, match)


async def command_in_play(acts):
    """By a player in the thread of a battle under way, where the fewest are refused."""
    server, match = acts.server, _some_battle(acts)
    thread = match and match.live and match.players and match.venue and server.place(match.venue.thread)
    if thread:
        names = [name for name in server.commands if " " not in name and len(server.commands[name]) > 1]
        await _run(acts, server.member(acts.rng.choice(match.players).user), thread, acts.rng.choice(names), match)


async def _run(acts, member, place, name, match):
    rng, declared, options = acts.rng, acts.server.commands[name], {}
    for option in declared:
        if option.get("required") or rng.random() < min(0.55, 2.5 / len(declared)):
            options[option["name"]] = await _value(acts, member, place, name, option, match)
    await acts.slash(member, place, name, **options)
    await follow(acts, member)


async def _value(acts, member, place, name, option, match):
    rng = acts.rng
    if option["name"] == "battle" and match and rng.random() < 0.7:
        return str(match.id)
    if option.get("autocomplete") and rng.random() < 0.8:
        typed = rng.choice(("", "", "", "", "a", rng.choice(typing_in.NONSENSE)))
        if choices := await acts.suggestions(member, place, name, option["name"], typed):
            return rng.choice(choices)[rng.choice(("value", "value", "name"))]
    return typing_in.option_value(rng, option, acts.server, acts.view(member, match and match.id))


async def follow(acts, member, keenness=0.8):
    """Goes on pressing whatever the last answer offers."""
    while offered := [control for control in acts.walk.fresh if control.reader == member.id]:
        if acts.rng.random() > keenness:
            return
        acts.walk.fresh = []
        await acts.press(member, _least_tried(acts, offered, lambda control: control.kind))


async def button(acts):
    """A new one or a stale one, and in a channel anyone's."""
    kinds = [kind for kind, controls in acts.server.controls.items() if controls]
    if not kinds:
        return
    controls = acts.server.controls[_least_tried(acts, kinds, str)]
    control = controls[-1] if acts.rng.random() < 0.5 else acts.rng.choice(controls)
    if not acts.server.still_has(control):
        controls.remove(control)
        return
    match = acts.ledger.battles.get(getattr(control.route, "battle", None))
    member = acts.server.member(control.reader) if control.reader else _someone(acts, match)
    await acts.press(member, control)
    await follow(acts, member)


def _any_text(acts, member, match):
    rng, view = acts.rng, acts.view(member, match and match.id)
    if view and rng.random() < 0.5:
        return typing_in.orders(rng, view) or "ready"
    return rng.choice((rng.choice(typing_in.REMARKS), rng.choice(typing_in.NONSENSE), typing_in.design(rng)))


async def direct_message(acts):
    rng, match = acts.rng, _some_battle(acts)
    member = _someone(acts, match)
    earlier = [message for message in acts.server.dms(member) if not message.is_ephemeral][-8:]
    other = rng.choice(earlier) if earlier and rng.random() < 0.5 else None
    if other and other.author_id == member.id:
        await acts.edit_dm(member, other)
        return
    files = [typing_in.upload(rng)] if rng.random() < 0.15 else []
    await acts.dm(member, _any_text(acts, member, match), other, files)
    await follow(acts, member)


async def two_at_once(acts):
    """A DM that races whatever comes next."""
    match = _some_battle(acts)
    member = _someone(acts, match)
    prompt = match and match.live and acts.prompt(member, match)
    text = acts.rng.choice(("ready", "ready turn", _any_text(acts, member, match)))

    def write():
        acts.post_dm(member, text, prompt)
        return f"as {member.name} writes {text[:40]!r}"

    acts.walk.alongside.append(write)


async def time_passes(acts):
    spans = {MINUTE: 30, 20 * MINUTE: 30, 3 * HOUR: 20, DAY: 15, 4 * DAY: 4, 16 * DAY: 1}
    await acts.walk.wait(acts.rng.choices(list(spans), spans.values())[0])


async def restart(acts):
    """Someone writes while the bot is away."""
    walk, match = acts.walk, _some_battle(acts)
    member = _someone(acts, match)
    text = _any_text(acts, member, match)

    async def act():
        await walk.host.pulse()
        await walk.restart(lambda: acts.post_dm(member, text))

    await walk.step(Deed(member.id, "restart"), repr(text), act)


async def lost_gateway(acts):
    """It comes back as the same session, or as a new one."""
    walk, again = acts.walk, acts.rng.choice(("shard_resumed", "shard_connect"))

    async def act():
        await walk.host.pulse()
        walk.host.dispatch("shard_disconnect", 0)
        await walk.env.advance_time(acts.rng.choice((5, 10 * MINUTE, DAY)))
        walk.host.dispatch(again, 0)
        await walk.env.settle()

    await walk.step(Deed(name="lost gateway"), again, act)


async def removal(acts):
    """The bot is put out of the server, and invited back within the month for which its data is kept."""
    walk, backend, server = acts.walk, acts.walk.env.backend, acts.server
    shut = dict.fromkeys((place.id for place in (*server.channels, *server.threads)), _NO_ACCESS)

    async def act():
        before, walk.wire.closed = walk.wire.closed, walk.wire.closed | shut
        backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
        await walk.env.advance_time(acts.rng.choice((MINUTE, DAY, 29 * DAY)))
        walk.wire.closed = before
        backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.guilds[server.guild.id]))
        await walk.env.settle()

    await walk.step(Deed(name="removal"), "", act)


async def door(acts):
    """Shuts someone's DMs, locks or deletes a thread, or opens one of those that are shut."""
    rng, walk, closed = acts.rng, acts.walk, acts.walk.wire.closed
    match = _some_battle(acts)
    thread = match and match.venue and acts.server.place(match.venue.thread)
    if rng.random() < len(closed) / 2:
        await walk.mishap("a door opens", lambda: closed.pop(next(iter(closed))))
    elif thread and rng.random() < 0.25:
        await walk.mishap(f"{thread.name} is deleted", lambda: walk.env.backend.delete_channel(thread.id))
    elif thread and rng.random() < 0.4:
        await walk.mishap(f"{thread.name} is locked", lambda: closed.update({thread.id: _LOCKED}))
    else:
        member, refusal = _someone(acts, match), rng.choice(CLOSED_DMS)
        await walk.mishap(f"{member.name} closes DMs", lambda: closed.update({member.user.dm_channel.id: refusal}))
