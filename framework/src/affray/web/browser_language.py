"""Answers each request in its browser's own language."""

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from affray.languages import current_language, in_language, nearest_language, system_language

COOKIE = "affray-language"
"""Also a header, by which a page asks for parts in the language that it was drawn in."""


class BrowserLanguage:
    """Takes the language picked on the page, or else one that the server was given, or else the browser's."""

    def __init__(self, app: ASGIApp) -> None:
        self.app, self.default = app, current_language().code
        self.given = [self.default] * (self.default != system_language())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Handle one request."""
        wanted: list[str] = []
        if scope["type"] == "http":
            request = HTTPConnection(scope)
            # Browsers list their languages with the most wanted first.
            accepted = [
                each.partition(";")[0] for each in request.headers.get("accept-language", "").split(",")[:10]
            ]
            picked = [request.headers.get(COOKIE), request.cookies.get(COOKIE)]
            wanted = [*filter(None, picked), *self.given, *accepted]
        with in_language(next(filter(None, map(nearest_language, wanted)), self.default)):
            await self.app(scope, receive, send)
