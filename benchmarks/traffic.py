"""The requests that a turn makes of Discord, and the CPU time that it takes, at pace `half`."""

from collections import Counter
from typing import Any, Literal, NamedTuple

from benchmarks import fleets
from benchmarks.server import Server, simulated
from bot.display import routes

Way = Literal["tapping", "typing"]
REQUESTS_A_SECOND = 50
_TURNS = 4
_TO_INTERACTIONS = ("/interactions/", "/webhooks/")
"""Discord does not count the answers to an interaction against a bot's global limit."""


class Turn(NamedTuple):
    """The mean of each, for both players together."""

    limited: dict[str, float]
    exempt: float
    cpu_ms: float


async def _tap(server: Server, member: Any, ships: int) -> None:
    """Opens the panel, and gives each ship one order, with a tap to reach it if there are several."""
    panel = await server.press(member, routes.OpenPanel)
    for number in range(ships):
        for wanted in ("menu Tap unit", "button Tap order") if ships > 1 else ("button Tap order",):
            controls = [one for one in server.controls(panel.response.message) if one.name == wanted]
            if controls:
                await server.use(member, controls[number % len(controls)])
    await server.press(member, routes.Ready)


async def turn_traffic(seed: str, scenario: str, way: Way) -> Turn:
    async with simulated(seed) as server:
        players = {member.id: member for member in (server.member(), server.member())}
        first, second = players.values()
        await server.slash(first, "battle new", scenario=scenario, pace="half")
        await server.press(second, routes.Join)
        for member in players.values():
            await server.dm(member, "ready", "")
        log, turns = server.env.http_requests, 0
        log.clear()
        server.costs.clear()
        while (match := await server.match()).live and (turns := match.moment.turn - 1) < _TURNS:
            seat = match.owing[0]
            view = match.view_of(seat)
            if way == "typing":
                await server.dm(players[seat.user], f"{fleets.orders(view, server.rng)}\nready", "")
            else:
                await _tap(server, players[seat.user], len(view.fleet))
        turns += not match.live
        places = {f"/channels/{server.thread.id}/": "thread", f"/channels/{server.channel.id}/": "card"}
        limited = Counter(
            next((name for start, name in places.items() if request.path.startswith(start)), "DM")
            for request in log
            if not request.path.startswith(_TO_INTERACTIONS)
        )
        cpu_ms = sum(cost.total for costs in server.costs.values() for cost in costs)
        return Turn({k: n / turns for k, n in limited.items()}, (len(log) - limited.total()) / turns, cpu_ms / turns)
