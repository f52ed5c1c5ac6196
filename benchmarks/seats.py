"""From a request until its answer, with four seats watching, and then with a fifth browser that floods the server."""

import json
import os
import tempfile
import threading
from contextlib import suppress
from statistics import median
from time import perf_counter, sleep

import httpx
from web_table import begin, serving

from affray.store import Store, seats

PARTY = ("Aldric", "Ysolde", "Maître Éloi", "Gareth")


def watch(phone, parts):
    with suppress(httpx.HTTPError), phone.stream("GET", "events") as stream:
        for line in stream.iter_lines():
            parts |= json.loads(line[6:]) if line.startswith("data: ") else {}


def flood(link, stop):
    with httpx.Client(trust_env=False, timeout=60) as client:
        while not stop.is_set():
            client.get(link + "log?rounds=50")


def timings(store, fight, master, phone, parts):
    times = {}

    def timed(name, client, path, **body):
        sleep(0.25)
        start = perf_counter()
        answer = client.post(path, json=body)
        assert answer.is_success, answer.text
        times.setdefault(name, []).append(1000 * (perf_counter() - start))

    for number in range(1, 11):
        order = {"actor": "Aldric", "action": "attack", "target": f"Hobgoblin {number}"}
        timed("A seat's form", phone, "order", **order)
        timed("A seat's order", phone, "command", command=order | {"do": "order"}, at=parts["version"])
        at = f"{store.change_marker().fight}:{fight.status()['version']}"
        timed("The game master's", master, "command", command=order | {"do": "now"}, at=at)
        sleep(0.25)
        die = {"do": "dice", "roller": "Aldric", "faces": "2"}
        timed("A seat's die", phone, "command", command=die, at=parts["version"])
        while fight.status()["waiting_for"]:
            fight.do("roll")
    return times


def main():
    os.environ["AFFRAY_HOME"] = tempfile.mkdtemp()
    with serving() as links:
        store, master = Store(), httpx.Client(base_url=links[0], trust_env=False)
        begin(store, 30, PARTY[3:])
        phones = [(httpx.Client(base_url=links[1] + "seat/", trust_env=False, timeout=60), {}) for _ in PARTY]
        for name, (phone, parts) in zip(PARTY, phones, strict=True):
            phone.get("")
            phone.post("claim", json={"do": "claim", "name": name})
            master.post("seats", json={"do": "grant", "name": name, "device": seats.claims(store)[-1].device})
            threading.Thread(target=watch, args=(phone, parts), daemon=True).start()
        for combatants, flooders in ((30, 0), (30, 8), (200, 0), (200, 8)):
            fight, stop = begin(store, combatants, PARTY[3:]), threading.Event()
            threads = [threading.Thread(target=flood, args=(links[1], stop)) for _ in range(flooders)]
            for thread in threads:
                thread.start()
            sleep(1)
            print(
                f"{combatants} combatants, {flooders} flooding connections: the median and the worst, in milliseconds"
            )
            try:
                for name, each in timings(store, fight, master, *phones[0]).items():
                    print(f"  {name:18}{median(each):6.0f}{max(each):6.0f}")
            finally:
                stop.set()
            for thread in threads:
                thread.join()


if __name__ == "__main__":
    main()
