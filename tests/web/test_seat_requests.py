"""Seats, as a browser asks for them of a real server."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from html import unescape

import httpx
import pytest
from parties import GAMES, PARTY, opened

from affray.store import Store, seats
from affray.store.archive import export
from affray.web.players.throttle import REQUESTS


class Browser:
    """It keeps every byte that it is sent, but for the date."""

    def __init__(self, stack, link, secret=""):
        self.link, self.received, self.parts, self.stack = link, [], {}, stack
        cookies = {"affray-seat": secret} if secret else {}
        self.client = stack.enter_context(httpx.Client(trust_env=False, timeout=30, cookies=cookies))

    def _kept(self, response):
        self.received += [response.status_code, [each for each in response.headers.raw if each[0] != b"date"]]
        return response

    def ask(self, path, **body):
        """Ask, and again while the server says that it is too soon, as the page does."""
        request = partial(self.client.request, "POST" if body else "GET", self.link + path, json=body or None)
        response = next(each for each in iter(request, None) if each.status_code != 429)
        self.received.append(self._kept(response).content)
        return response

    def follow(self):
        stream = self.stack.enter_context(self.client.stream("GET", self.link + "events"))
        self.lines = self._kept(stream).iter_lines()
        self.until("")

    def until(self, text):
        """Read the stream until some part has a text."""
        while not any(text in part for part in self.parts.values()):
            if (line := next(self.lines)).startswith("data: "):
                self.received.append(line)
                self.parts |= json.loads(line.removeprefix("data: "))

    def send(self, **command):
        return self.ask("command", command=command, at=self.parts["version"])


class Table:
    """A game master, and a browser for each of the party."""

    def __init__(self, stack, server, fight):
        self.store = stack.enter_context(Store())
        self.fight, self.master = self.store.keep(fight), Browser(stack, server.master)
        self.phones = {name: Browser(stack, server.players + "seat/", name * 11) for name in PARTY}

    def decide(self, verb, name):
        claim = [each for each in seats.claims(self.store) if each.name == name][-1]
        return self.master.ask("seats", do=verb, device=claim.device, name=name)

    def seat(self, *names):
        for name in names:
            self.phones[name].ask("claim", do="claim", name=name)
            self.decide("grant", name)
        for name in names:
            self.phones[name].follow()

    def version(self):
        return f"{self.store.change_marker().fight}:{self.fight.status()['version']}"

    def do(self, line):
        return self.master.ask("command", command={"do": "line", "text": line}, at=self.version())


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def test_a_seat_is_given_kept_and_taken_back(server, stack):
    table = Table(stack, server, opened("adnd"))
    table.fight.do("orders Ann tactic")
    phone, attack = (
        Browser(stack, server.players + "seat/"),
        {"do": "order", "actor": "Ann", "action": "attack"},
    )
    assert "needs a cookie" in phone.ask("claim", do="claim", name="Ann").text
    assert "HttpOnly" in phone.ask("").headers["set-cookie"]
    phone.follow()
    told = {phone.ask("claim", do="claim", name=name).text for name in ("Orc 1", "Ghost", "Nobody")}
    assert (told, seats.claims(table.store)) == ({'{"error":"Nobody of that name is in the party."}'}, [])
    phone.ask("claim", do="claim", name="Ann")
    phone.until(seats.claims(table.store)[0].code)
    assert ("You have no seat" in phone.send(**attack).text, phone.ask("order", actor="Ann").text) == (
        True,
        "",
    )

    table.decide("grant", "Ann")
    assert (phone.send(**attack).status_code, table.fight["Ann"]["orders"]) == (200, "person")
    masters = [{"do": "line", "text": "undo"}, {"do": "hurt", "who": "Orc 1", "amount": "9"}]
    masters += [
        attack | more for more in ({"do": "now"}, {"faces": "20"}, {"anyway": True}, {"secretly": True})
    ]
    version = table.version()
    assert ({phone.send(**each).status_code for each in masters}, table.version()) == ({400}, version)
    assert phone.send(**attack, text="x" * 9000).status_code == 413
    paths = ("odds?line=Ann attack orc1", "reach?line=Ann attack orc1", "combatant?who=Ghost", "seats")
    assert {phone.ask(path).status_code for path in paths} == {404}
    secret, (claim,) = phone.client.cookies["affray-seat"], seats.claims(table.store)
    assert (secret in export(table.store), claim.device in export(table.store), secret in claim) == (
        False,
    ) * 3

    # The seat lasts into the next fight, but an order that was meant for the last one does not.
    table.fight = table.store.keep(opened("adnd"))
    assert "Another fight" in phone.send(**attack).text
    phone.parts["version"] = "2:"
    assert phone.send(**attack).status_code == 200
    # Another phone takes the place of one that is lost.
    table.seat("Ann")
    assert (phone.send(**attack).status_code, table.phones["Ann"].send(**attack).status_code) == (400, 200)
    table.decide("release", "Ann")
    assert "You have no seat" in table.phones["Ann"].send(**attack).text
    table.seat("Bob")
    server.stop()
    server.start("--new-links")
    assert seats.claims(table.store) == []


def test_all_declare_at_once_while_one_floods(server, stack):
    table = Table(stack, server, opened("adnd"))
    table.seat(*PARTY)
    seen, flooder = table.version(), table.phones["Dee"]

    def declare(name):
        return table.phones[name].send(do="order", actor=name, action="attack", target="Orc 1").status_code

    with ThreadPoolExecutor(REQUESTS.amount + 30) as pool:
        flood = [
            pool.submit(flooder.client.get, flooder.link + "log?rounds=1")
            for _ in range(REQUESTS.amount + 20)
        ]
        assert list(pool.map(declare, PARTY[:3])) == [200] * 3
        order = {"do": "order", "actor": "Dee", "action": "attack", "target": "Orc 1"}
        assert table.master.ask("command", command=order, at=seen).status_code == 200
        assert {each.result().status_code for each in flood} == {200, 429}
    assert [table.fight[name]["order"] for name in PARTY] == ["attack Orc 1"] * 4
    assert table.master.ask("command", command={"do": "line", "text": "undo"}, at=seen).status_code == 409


def test_only_so_many_requests_wait():
    with Store() as store:
        seats.request(store, "seated", "Ann")
        seats.grant(store, "seated", "Ann")
        for number in range(seats.MAX_REQUESTS + 2):
            seats.request(store, str(number), "Ann")
        assert [each.device for each in seats.claims(store)][:2] == ["seated", "2"]
        store.switch_campaign("Another", new=True)
        assert seats.claims(store) == []


def an_evening(table, secret, steps):
    """Play for every seat, try for the secrets, and return all that each was sent."""
    for line in [f"secretly mark Ann, orc1 {secret}", *[f"note {secret}"] * len(secret)]:
        table.fight.do(line)
    table.seat(*PARTY)
    for step in range(steps):
        phones = table.phones.items()
        name, phone = next(
            ((name, each) for name, each in phones if "<form" in each.parts["ask"]), ("", None)
        )
        ask = unescape(phone.parts["ask"]) if phone else ""
        if "asking-dice" in ask:
            phone.send(do="dice", roller=re.search('data-who="(.*?)"', ask)[1], faces="3" if step % 2 else "")
        elif "asking-choice" in ask:
            phone.send(**json.loads(re.search("data-command='(.*?)'", ask)[1]))
        elif phone:
            for guess in ("Ghost", "Phantom", "Orc 6"):
                assert phone.send(do="order", actor=name, action="attack", target=guess).status_code == 400
            targets = re.search("data-targets='(.*?)'", phone.ask("order", action="attack").text)[1]
            phone.send(do="order", actor=name, action="attack", target=[*json.loads(targets), ""][0])
        else:
            table.do("next")
        table.do(f"note {secret}")
        table.do(f"tell Step {step}.")
        for each in table.phones.values():
            each.until(f"Step {step}.")
    for each in table.phones.values():
        each.ask(""), each.ask("log?rounds=50")
    return [each.received for each in table.phones.values()]


@pytest.mark.parametrize(
    ("game", "steps"),
    [("d20pool", 12), *(pytest.param(game, 45, marks=pytest.mark.browsers) for game in GAMES)],
)
def test_every_byte_sent_to_each_seat_is_the_same_whatever_the_secrets(
    server, tmp_path, monkeypatch, game, steps
):
    sent = []
    for hidden, side, condition in (("Ghost", "cult", "doomed"), ("Phantom", "coven", "bewitched")):
        server.stop()
        monkeypatch.setenv("AFFRAY_DB", str(tmp_path / f"{side}.sqlite"))
        server.start()
        with ExitStack() as stack:
            table = Table(stack, server, opened(game, hidden=hidden, side=side))
            sent.append(an_evening(table, condition, steps))
            assert table.fight.status()["round"]
    assert sent[0] == sent[1]
    assert not re.search("cult|doomed", str(sent[0]).replace("difficult", ""))
