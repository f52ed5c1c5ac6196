import asyncio
import os
from pathlib import Path

import httpx
import pytest

from affray.web.guard import Guard, Keys


@pytest.fixture
def client():
    with httpx.Client(trust_env=False, timeout=30) as client:
        yield client


def test_only_our_own_page_with_its_link_gets_in(affray, examples, server, client):
    affray("start", examples / "skirmish.toml")
    root, line = f"http://127.0.0.1:{server.port}", {"command": {"do": "line", "text": "next"}, "at": "1:1/1"}
    players_key = server.players.split("/")[-2]
    refused = [
        client.get(f"{root}/"),
        client.get(f"{root}/gm/"),
        client.get(f"{root}/gm/events"),
        client.get(f"{root}/gm/{players_key}/"),
        client.get(server.master, headers={"host": "table.example"}),
        client.get(f"{server.master}events", headers={"sec-fetch-site": "cross-site"}),
        client.post(f"{server.master}command", json=line, headers={"origin": "http://table.example"}),
        client.post(f"{server.players}command", json=line),
        client.post(f"{server.master}command", json=line | {"at": "x" * 40_000}),
        client.post(f"{server.master}command", content="{"),
    ]
    assert [response.status_code for response in refused] == [
        403,
        403,
        403,
        403,
        400,
        403,
        403,
        405,
        413,
        400,
    ]
    assert affray.json("status")["round"] == 0
    assert "default-src 'self'" in client.get(server.master).headers["content-security-policy"]


def test_a_line_acts_only_on_the_state_that_its_page_has_seen(affray, examples, server, client):
    affray("start", examples / "skirmish.toml")
    hurt = {"command": {"do": "hurt", "who": "Orc 1", "amount": "1"}, "at": "1:1/1"}
    answers = [client.post(f"{server.master}command", json=hurt).status_code for _ in range(2)]
    assert (answers, affray.json("status")["combatants"][4]["hp"]) == ([200, 409], 4)
    affray("start", examples / "skirmish.toml")
    assert client.post(f"{server.master}command", json=hurt).status_code == 409


def test_the_links_are_kept_from_other_users_until_new_ones_are_asked_for(server):
    old = server.master
    assert Path(os.environ["AFFRAY_HOME"], "links").stat().st_mode & 0o077 == 0
    server.stop()
    server.start("--new-links")
    assert server.master != old


@pytest.mark.parametrize(("part", "status"), [("gm/secret", 403), ("players/open", 200)])
def test_from_the_network_only_the_players_view_opens(part, status):
    async def app(scope, receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body"})

    async def ask():
        guard = Guard(app, Keys("secret", "open"), ["192.168.1.5"])
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(guard, client=("192.168.1.9", 1))
        ) as client:
            return await client.get(f"http://192.168.1.5:8020/{part}/")

    assert asyncio.run(ask()).status_code == status
