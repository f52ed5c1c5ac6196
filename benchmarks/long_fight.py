"""200 combatants: a line and an undo at the start and after 10,000 lines, and how soon 20 web pages see a line."""

import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import httpx
from web_table import serving

from affray import Encounter, Fight
from affray.store import Store

ARMY = {"count": 100, "stats": "AC 5; HD 1; hp 9000; D 1-8"}
BATTLE = Encounter(
    rules=["adnd"],
    combatant=[{"name": "Guard", "side": "town"} | ARMY, {"name": "Orc", "side": "horde"} | ARMY],
)


def attack(number):
    return f"now guard{number % 100 + 1} attack orc{number * 7 % 100 + 1}"


def milliseconds(fight):
    """Time what the prompt does for a line: the line itself, and the status after it."""
    times = {"line": [], "undo": []}
    for number in range(30):
        for kind, line in (("line", attack(number)), ("undo", "undo")):
            start = perf_counter()
            fight.do(line), fight.status()
            times[kind].append(perf_counter() - start)
    return ", ".join(f"{kind} {median(each) * 1000:.1f} ms" for kind, each in times.items())


async def pages(master, players):
    async with httpx.AsyncClient(trust_env=False, timeout=60) as client:
        queues = [asyncio.Queue() for _ in range(21)]

        async def watch(link, queue):
            async with client.stream("GET", f"{link}events") as response:
                async for line in response.aiter_lines():
                    if line.startswith("data: ") and "log" in (parts := json.loads(line[6:])):
                        queue.put_nowait(parts)

        watchers = [
            asyncio.create_task(watch(link, queue))
            for link, queue in zip([master, *[players] * 20], queues, strict=True)
        ]
        seen, times = [await queue.get() for queue in queues], []
        for number in range(30):
            await asyncio.sleep(0.2)
            # One more miss might change nothing in the players' summary of the round.
            command, start = {"do": "line", "text": f"hurt orc{number + 1} 1"}, perf_counter()
            sent = asyncio.create_task(
                client.post(
                    f"{master}command",
                    json={"command": command, "at": seen[0]["version"]},
                )
            )
            seen = [await queue.get() for queue in queues]
            times.append(perf_counter() - start)
            (await sent).raise_for_status()
        for watcher in watchers:
            watcher.cancel()
        print(
            f"to the last of 21 pages: median {median(times) * 1000:.0f} ms, worst {max(times) * 1000:.0f} ms"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder, "long.db")) as store:
        os.environ |= {"AFFRAY_DB": str(Path(folder, "long.db")), "AFFRAY_HOME": folder}
        fight = Fight.start(BATTLE, seed=0)
        print("at the start:", milliseconds(store.keep(fight)), flush=True)
        for number in range(int(sys.argv[1]) if sys.argv[1:] else 10_000):
            fight.do(attack(number))
        print(f"after {fight.history.last() - 1:,} lines:", milliseconds(store.keep(fight)), flush=True)
        with serving() as links:
            asyncio.run(pages(*links))
