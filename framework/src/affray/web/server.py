"""Listens, prints the links, and runs until Ctrl-C."""

import gc
import re
import signal
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from types import FrameType

import ifaddr
import segno
import uvicorn

from affray.errors import AffrayError
from affray.messages import message, translated
from affray.store import Store
from affray.store.seats import release_all
from affray.web.app import create_app
from affray.web.broadcaster import Broadcaster
from affray.web.browser_language import BrowserLanguage
from affray.web.guard import Guard, Keys, kept_keys

_VIRTUAL = re.compile(
    r"(?i)virtual|vmware|hyper-v|vethernet|wsl|vpn|tailscale|zerotier|hamachi|wireguard|wintun|tap-|bluetooth"
    r"|^(docker|br-|bridge|virbr|vboxnet|vmnet|vmenet|vnic|veth|lxc|lxd|podman|u?tun|tap|wg|zt)"
)
"""The adapters of virtual machines, containers and tunnels, which a player's phone cannot reach."""


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, broadcaster: Broadcaster) -> None:
        super().__init__(config)
        self.broadcaster = broadcaster

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """End the pages' streams, which would otherwise hold the server open."""
        self.broadcaster.closing = True
        super().handle_exit(sig, frame)


def serve(store: Store, port: int, *, lan: bool, new_links: bool) -> None:
    """Serve a store's current campaign."""
    store.change_marker()
    keys, addresses = kept_keys(new=new_links), lan_addresses(ifaddr.get_adapters()) if lan else []
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        raise AffrayError(
            message(
                "Port {port} cannot be used: {reason}. Choose another with --port.",
                port=port,
                reason=error.strerror,
            )
        ) from None
    # asyncio does not set it on a socket made this way, and each answer's body would then wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port = listener.getsockname()[1]
    if new_links:
        release_all(store)
    players_link = f"/players/{keys.players}/"
    seat_link = f"http://{addresses[0]}:{port}{players_link}seat/" if addresses else ""
    _print_links(keys, port, addresses, seat_link, lan=lan)

    broadcaster = Broadcaster(store)
    app = BrowserLanguage(Guard(create_app(broadcaster, players_link, seat_link), keys, addresses))
    # No access log, since it would hold the links; and no trust in forwarded addresses, which anybody can send.
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, proxy_headers=False, timeout_graceful_shutdown=15
    )
    # Otherwise a click now and then waits for a collection of all that was imported.
    gc.freeze()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listener, suppress(KeyboardInterrupt):
        _Server(config, broadcaster).run([listener])


def _print_links(keys: Keys, port: int, addresses: list[str], seat_link: str, *, lan: bool) -> None:
    players = f"{port}/players/{keys.players}/"
    links = [
        (message("Game master (keep it secret):"), f"http://127.0.0.1:{port}/gm/{keys.master}/"),
        (message("Players, on this machine:"), f"http://127.0.0.1:{players}"),
        *((message("Players, on the network:"), f"http://{address}:{players}") for address in addresses),
        *[(message("A seat, from a phone:"), seat_link)] * bool(seat_link),
    ]
    width = max(len(translated(label)) for label, _ in links)
    for label, link in links:
        print(translated(label).ljust(width), link)
    if addresses:
        with suppress(UnicodeEncodeError):
            segno.make(seat_link).terminal(compact=True, border=2)
    elif lan:
        print(translated(message("This machine is on no network.")))
    print(translated(message("Ctrl-C stops it.")), flush=True)


def lan_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """Return this machine's IPv4 addresses, the likeliest to be the room's network first."""
    found = {
        (bool(_VIRTUAL.search(each.nice_name)), not ip.startswith("192.168."), not ip.startswith("10."), ip)
        for each in adapters
        for ip in (address.ip for address in each.ips)
        if isinstance(ip, str) and not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)
    }
    return list(dict.fromkeys(ip for *_, ip in sorted(found)))
