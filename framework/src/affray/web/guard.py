"""Checks each request: its secret link, its host name, the site that it comes from, and its size."""

import os
import secrets
from collections.abc import Collection
from ipaddress import ip_address
from typing import NamedTuple

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from affray.errors import AffrayError
from affray.folders import own_folder
from affray.messages import message, translated

MAX_BODY = 32_000
MAX_SEAT_BODY = 8_000
MAX_UPLOAD = 7_000_000

HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    # The link is the secret.
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


class Keys(NamedTuple):
    """The secret parts of the two links."""

    master: str
    players: str


def kept_keys(*, new: bool) -> Keys:
    """Return the user's keys. They are kept, so that open pages go on working after a restart."""
    file = own_folder("state") / "links"
    try:
        kept = [] if new or not file.exists() else file.read_text(encoding="ascii", errors="replace").split()
        if len(kept) == 2 and all(len(key) >= 16 and key.isascii() for key in kept):
            return Keys(*kept)
        keys = Keys(secrets.token_urlsafe(24), secrets.token_urlsafe(12))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.unlink(missing_ok=True)
        with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as out:
            out.write("\n".join(keys))
    except OSError as error:
        raise AffrayError(
            message("The links cannot be kept in {file}: {reason}.", file=file, reason=error.strerror)
        ) from None
    return keys


class Guard:
    """Lets through `/gm/KEY/...` and `/players/KEY/...` with the key taken out, and the static files."""

    def __init__(self, app: ASGIApp, keys: Keys, hosts: Collection[str]) -> None:
        self.app, self.hosts = app, {"localhost", "127.0.0.1", "[::1]", *hosts}
        self.keys = {"gm": keys.master, "players": keys.players}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Handle one request."""
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        if scope["type"] != "http":
            return

        async def send_guarded(event: Message) -> None:
            if event["type"] == "http.response.start":
                MutableHeaders(scope=event).update(HEADERS)
            await send(event)

        part, key, rest = [*scope["path"].split("/", 3)[1:], "", ""][:3]
        if refusal := self._refusal(scope, part, key, rest):
            await PlainTextResponse(translated(refusal[1]), refusal[0])(scope, receive, send_guarded)
        elif _is_page(part, rest) and not scope["path"].endswith("/"):
            # A page asks for all else beside its own address.
            await RedirectResponse(scope["path"] + "/")(scope, receive, send_guarded)
        else:
            await self.app(
                scope if part == "static" else {**scope, "path": f"/{part}/{rest}"}, receive, send_guarded
            )

    def _refusal(self, scope: Scope, part: str, key: str, rest: str) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if (host if host.endswith("]") else host.rsplit(":", 1)[0]) not in self.hosts:
            return 400, message("This is not a name that the table answers to.")
        if part != "static" and not (
            part in self.keys and secrets.compare_digest(key.encode(), self.keys[part].encode())
        ):
            if part == "players":
                return 403, message(
                    "This link is wrong, or has been replaced. Ask the game master for the new one."
                )
            return 403, message('Open one of the links that "affray serve" printed.')
        if part == "gm" and not _is_loopback(scope):
            return 403, message("The game master's screen opens only on the machine that serves it.")
        # A link may be followed from anywhere, but only our own page may ask for anything more.
        followed = (
            scope["method"] == "GET"
            and (part == "static" or _is_page(part, rest))
            and "origin" not in headers
        )
        ours = (
            headers.get("origin", f"http://{host}") == f"http://{host}"
            or headers.get("sec-fetch-site") == "same-origin"
        )
        if not followed and not (ours and headers.get("sec-fetch-site", "none") in ("same-origin", "none")):
            return 403, message("Other sites cannot use the table.")
        if scope["method"] not in ("GET", "HEAD"):
            length = headers.get("content-length", "")
            limit = MAX_SEAT_BODY if part != "gm" else MAX_UPLOAD if rest.startswith("prepare/") else MAX_BODY
            if part != "gm" and not (part == "players" and rest.startswith("seat/")):
                return 405, message("This view is read-only.")
            if "transfer-encoding" in headers or not (length.isascii() and length.isdigit()):
                return 411, message("A request must state its length.")
            if len(length) > 9 or int(length) > limit:
                return 413, message("The limit is {limit:,} bytes.", limit=limit)
        return None


def _is_page(part: str, rest: str) -> bool:
    return (part != "static" and not rest) or (part == "players" and rest in ("seat", "seat/"))


def _is_loopback(scope: Scope) -> bool:
    try:
        return ip_address((scope.get("client") or [""])[0]).is_loopback
    except ValueError:
        return False
