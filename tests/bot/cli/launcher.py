"""`python -m tests.bot.cli.launcher PORT ARGUMENTS`: the real `halfturn`, with Discord at that loopback port.

Each line on standard input moves its clocks on by that many seconds.
"""

import os
import sys
import threading
import time
from datetime import UTC, datetime

LOOPBACK = "127.0.0.1"
_HOST_IN = {
    "socket.connect": lambda arguments: arguments[1][0],
    "socket.sendto": lambda arguments: arguments[1][0],
    "socket.getaddrinfo": lambda arguments: arguments[0],
    "socket.gethostbyname": lambda arguments: arguments[0],
}


def loopback_only(event, arguments):
    """An audit hook, which nothing in the process can take away."""
    if event in _HOST_IN and _HOST_IN[event](arguments) != LOOPBACK:
        raise PermissionError("these tests may reach only loopback")


class Clocks:
    def __init__(self):
        self.ahead, self._monotonic = 0.0, time.monotonic

    def monotonic(self):
        return self._monotonic() + self.ahead

    def utcnow(self):
        return datetime.fromtimestamp(time.time() + self.ahead, UTC)

    def follow_input(self):
        while line := os.read(0, 100):
            self.ahead += float(line)
            print("moved", flush=True)
        # The test has gone.
        os._exit(1)


def main(port, *arguments):
    sys.addaudithook(loopback_only)
    import discord
    import yarl

    from bot.cli import app, pulse

    discord.http.Route.BASE = f"http://{LOOPBACK}:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{LOOPBACK}:{port}/gateway")
    clocks = Clocks()
    time.monotonic, discord.utils.utcnow = clocks.monotonic, clocks.utcnow
    pulse.POLL = 0.05
    threading.Thread(target=clocks.follow_input, daemon=True).start()
    app(list(arguments))


if __name__ == "__main__":
    main(*sys.argv[1:])
