"""Slows a browser that floods the server, so that the others and the game master go on playing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from limits import RateLimitItem, RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from affray.errors import AffrayError
from affray.messages import message

REQUESTS = RateLimitItemPerSecond(40, 5)
CLAIMS = RateLimitItemPerMinute(12)
PAUSE_SECONDS = 1


class TooFastError(AffrayError):
    """A browser has gone over a limit. Nothing was done, and it may ask again."""


class Throttle:
    """Counts each client's requests, and lets through one of them at a time."""

    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def count(self, client: str, limit: RateLimitItem) -> None:
        """Count one request. One that is over the limit is refused, after a pause."""
        if not self._limiter.hit(limit, client):
            await asyncio.sleep(PAUSE_SECONDS)
            raise TooFastError(message("That is too much at once. Wait a moment."))

    @asynccontextmanager
    async def turn(self, client: str) -> AsyncIterator[None]:
        """Count a request, and hold it until the client's earlier ones are done."""
        await self.count(client, REQUESTS)
        async with self._turns.setdefault(client, asyncio.Lock()):
            yield
