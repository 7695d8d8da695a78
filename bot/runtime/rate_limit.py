"""How fast one user may send things."""

import asyncio

_MOST_USERS = 10_000


class RateLimit:
    """A burst of `burst`, refilled at one every `interval` seconds. Losing it in a restart does no harm."""

    def __init__(self, burst: int, interval: float) -> None:
        self._burst, self._interval = burst, interval
        self._full_at: dict[int, float] = {}

    def take(self, user: int) -> bool:
        # Elapsed time, not the date: the demo's date stands still, and its limits must refill all the same.
        now = asyncio.get_running_loop().time()
        if len(self._full_at) > _MOST_USERS:
            self._full_at = {key: time for key, time in self._full_at.items() if time > now}
        full_at = max(now, self._full_at.get(user, now)) + self._interval
        if full_at - now > self._burst * self._interval:
            return False
        self._full_at[user] = full_at
        return True
