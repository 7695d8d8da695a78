"""A whole walk: how often each errand is run, how it ends, and what it reached."""

from bot.runtime.durations import DAY
from tests.bot.walk import finding, organising, pursuits, roaming
from tests.bot.walk.acts import Acts

ERRANDS = {
    pursuits.play: 34,
    pursuits.league: 12,
    pursuits.run_league: 2.5,
    pursuits.long_history: 0.2,
    pursuits.new_battle: 4,
    finding.look_for_a_game: 1.2,
    finding.meet_a_far_rating: 0.3,
    finding.mention: 0.4,
    organising.change_terms: 2,
    organising.bad_option: 0.4,
    pursuits.change_seats: 2.5,
    pursuits.erasure: 0.4,
    roaming.command: 20,
    roaming.command_in_play: 6,
    roaming.button: 20,
    roaming.direct_message: 5,
    roaming.time_passes: 3,
    roaming.two_at_once: 6,
    roaming.lost_gateway: 0.4,
    roaming.removal: 0.1,
    roaming.door: 2,
    roaming.restart: 0.4,
}
_MONTHS_TO_END = 24


async def go(walk, until, errands=ERRANDS):
    """Up to that step, and to the end of the errand that it falls in."""
    acts = Acts(walk)
    while walk.steps < until:
        await walk.rng.choices(list(errands), errands.values())[0](acts)
        walk.tidy()


async def wind_down(walk):
    """With every member gone, whatever is open must end by itself."""
    for _ in range(_MONTHS_TO_END):
        if walk.ledger.battles or walk.ledger.leagues:
            await walk.wait(30 * DAY)
    assert not walk.ledger.battles, f"stall: battles {list(walk.ledger.battles)} never end"
    assert not walk.ledger.leagues, f"stall: leagues {list(walk.ledger.leagues)} never end"


def _kinds(walk):
    return {
        "commands": [f"/{name}" for name in walk.server.commands],
        "kinds of button, menu and box": [kind.__name__ for kind in walk.server.routes],
    }


def unreached(walk):
    return [name for names in _kinds(walk).values() for name in names if not walk.reached[name]]


def _counted(counter):
    return ", ".join(f"{name} {count}" for name, count in sorted(counter.items()))


def summary(walk):
    reached = [
        f"{sum(name in walk.reached for name in names)} of {len(names)} {kind}" for kind, names in _kinds(walk).items()
    ]
    return "\n".join(
        [
            f"Seed {walk.seed}: {walk.steps} steps, with no error, stall, misdirected picture or loss.",
            f"Reached {' and '.join(reached)}. Not reached: {', '.join(unreached(walk)) or 'none'}.",
            f"Steps: {_counted(walk.reached)}.",
            f"Events: {_counted(walk.events)}, starts {walk.host.starts}, records verified {walk.losses.verified}.",
            f"Discord's errors: {_counted(walk.wire.injected)}.",
            f"Pictures checked: {_counted(walk.pictures.checked)}; {walk.pictures.drawn} were drawn.",
        ]
    )
