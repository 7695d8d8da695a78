"""Aimless errands. They know no command or button by name, and favour those that have been tried least."""

from bot.runtime.durations import DAY, HOUR, MINUTE
from tests.bot.walk import typing_in
from tests.bot.walk.losses import Deed
from tests.bot.walk.wire import CLOSED_DMS

_LOCKED = (403, 160005)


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
    declared, options = server.commands[name], {}
    for option in declared:
        if option.get("required") or rng.random() < min(0.45, 2.5 / len(declared)):
            options[option["name"]] = await _value(acts, member, place, name, option, match)
    await acts.slash(member, place, name, **options)
    await follow(acts, member)


async def _value(acts, member, place, name, option, match):
    rng = acts.rng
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
