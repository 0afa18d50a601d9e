"""Runs `qubic-bot` against the stand-in: python -m tests.wire.launcher URL ARGUMENT..."""

import sys
from ipaddress import ip_address
from urllib.parse import urlsplit


def require_loopback(host):
    """Names are refused too, since they could resolve to anything."""
    try:
        if ip_address(host).is_loopback:
            return
    except ValueError:
        pass
    raise PermissionError(f"{host} is not a loopback address")


def audit(event, arguments):
    if event == "socket.getaddrinfo":
        require_loopback(arguments[0])
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        require_loopback(arguments[1][0])


def main(url, *arguments):
    require_loopback(urlsplit(url).hostname)
    sys.addaudithook(audit)

    # Imported here, because the engine's workers import this module again.
    import discord
    import yarl

    discord.http.Route.BASE = f"{url}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"{url}/gateway").with_scheme("ws")
    discord.Asset.BASE = f"{url}/assets"

    import bot.cli

    return bot.cli.main(arguments)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
