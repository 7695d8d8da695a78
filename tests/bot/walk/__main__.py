"""A long walk: `python -m tests.bot.walk SEED STEPS`."""

import argparse
import asyncio
import logging
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bot.walk.journey import go, summary, unreached, wind_down
from tests.bot.walk.walk import WalkFailed, walking

_REPORT_EVERY = 1000


async def main(seed, steps, folder):
    async with walking(seed, folder) as walk:
        while walk.steps < steps:
            begun_at, begun = time.process_time(), walk.steps
            await go(walk, min(steps, (walk.steps // _REPORT_EVERY + 1) * _REPORT_EVERY))
            cost = 1000 * (time.process_time() - begun_at) / (walk.steps - begun)
            print(f"{walk.steps} steps, {cost:.0f} ms of CPU each, {len(unreached(walk))} kinds unreached", flush=True)
        await wind_down(walk)
    print(summary(walk))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="A seeded random walk through the bot, on a simulated Discord.")
    parser.add_argument("seed", type=int)
    parser.add_argument("steps", type=int)
    given = parser.parse_args()
    # The injected faults are logged as warnings, and any error fails the walk.
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as temporary:
        try:
            asyncio.run(main(given.seed, given.steps, Path(temporary)))
        except WalkFailed as failure:
            if not isinstance(failure.__cause__, AssertionError):
                raise
            sys.exit(str(failure))
