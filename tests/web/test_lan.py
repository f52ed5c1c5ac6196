"""`serve --lan`, from a second address. The test makes a network of its own, which nothing outside can reach."""

import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest
from parties import opened
from playwright.sync_api import expect

from affray.store import Store

SERVER, PHONE = "192.168.77.1", "192.168.77.2"
INSIDE = "AFFRAY_TEST_OWN_NETWORK" in os.environ
inside = pytest.mark.skipif(not INSIDE, reason="test_in_a_network_of_its_own runs it.")


@pytest.mark.skipif(INSIDE, reason="It is running already.")
@pytest.mark.parametrize("name", ["by_requests", pytest.param("in_a_browser", marks=pytest.mark.browsers)])
def test_in_a_network_of_its_own(name):
    unshare = ["unshare", "--map-root-user", "--net", "sh", "-c"]
    setup = f"ip link set lo up && ip address add {SERVER}/32 dev lo && ip address add {PHONE}/32 dev lo"
    if not shutil.which("unshare") or subprocess.run([*unshare, setup], capture_output=True).returncode:
        pytest.skip("It needs Linux's network namespaces, and the package iproute2.")
    tests = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", f"{__file__}::test_{name}"]
    environment = os.environ | {"AFFRAY_TEST_OWN_NETWORK": "1"}
    done = subprocess.run(
        [*unshare, f'{setup} && exec "$@"', "sh", *tests], env=environment, capture_output=True, text=True
    )
    assert "1 passed" in done.stdout, done.stdout + done.stderr


@pytest.fixture
def server(server):
    with Store() as store:
        store.keep(opened("adnd"))
    with pytest.raises(httpx.ConnectError):
        httpx.get(server.players.replace("127.0.0.1", SERVER), trust_env=False)
    server.stop()
    server.start("--lan")
    return server


@inside
def test_by_requests(server):
    screen, master = (link.replace("127.0.0.1", SERVER) for link in (server.players, server.master))
    seat = screen + "seat/"
    assert {screen, seat} <= {*re.findall(r"http\S+", server.printed)}
    with httpx.Client(transport=httpx.HTTPTransport(local_address=PHONE), trust_env=False) as phone:
        assert 'class="qr"' in phone.get(screen).text
        assert phone.get(seat).status_code == 200
        assert phone.post(seat + "claim", json={"do": "claim", "name": "Ann"}).status_code == 200
        dialog = httpx.get(server.master + "seats", trust_env=False).text
        consent = {"do": "grant", "name": "Ann", "device": re.search("[0-9a-f]{64}", dialog)[0]}
        as_if_local = {"host": "127.0.0.1", "x-forwarded-for": "127.0.0.1", "forwarded": "for=127.0.0.1"}
        refused = [
            *(
                phone.get(master + path)
                for path in ("", "events", "campaign", "seats", "combatant?who=Ghost")
            ),
            phone.get(master, headers=as_if_local),
            phone.post(master + "seats", json=consent),
            phone.post(master + "command", json={"command": {"do": "line", "text": "next"}, "at": "1:3/3"}),
        ]
        assert {(each.status_code, each.text) for each in refused} == {
            (403, "The game master's screen opens only on the machine that serves it.")
        }

        order = {"command": {"do": "order", "actor": "Ann", "action": "attack"}, "at": "1:"}
        assert phone.post(seat + "command", json=order).status_code == 400
        httpx.post(server.master + "seats", json=consent, trust_env=False)
        assert phone.post(seat + "command", json=order).status_code == 200
        with phone.stream("GET", screen + "events") as stream:
            assert "attack" in next(line for line in stream.iter_lines() if line.startswith("data"))


@inside
def test_in_a_browser(server, visit):
    """Away from loopback, a page by plain HTTP is not trusted, and its requests have fewer headers."""
    master, phone = visit(server.master), visit(server.players.replace("127.0.0.1", SERVER) + "seat")
    assert not phone.evaluate("isSecureContext")
    phone.get_by_role("button", name="Ann").click()
    master.get_by_role("button", name="Allow").click()
    phone.locator("#targets [data-name='Orc 2']").click()
    phone.get_by_role("button", name="Give order").click()
    expect(master.locator("#log")).to_contain_text("Ann will attack Orc 6")
