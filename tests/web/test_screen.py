"""The shared screen, on a television and on a phone."""

import re
from importlib.resources import files

import pytest
from parties import opened
from playwright.sync_api import expect

from affray import Fight, load
from affray.store import Store
from affray.table.views.shared_screen import shared_screen
from affray.web.fight.field_picture import picture_of
from affray.web.players.screen import story

# The names of the elements that reach outside the window, or outside the box that scrolls them.
CUT_OFF = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
  const [box, within] = [each, each.closest("#board, #story") ?? document.body].map((it) => it.getBoundingClientRect());
  return box.top < within.top - 1 || box.bottom > Math.min(within.bottom, innerHeight) + 1 || box.right > innerWidth;
}).map((each) => each.textContent)"""


@pytest.fixture
def bridge(examples):
    """Six against twenty-three, and a hidden shaman."""
    encounter = load(examples / "house_rules.toml")
    tables = [each | ({"count": 21} if each["name"] == "Hobgoblin" else {}) for each in encounter.combatant]
    tables += [tables[0] | {"name": name} for name in ("Gareth", "Odo", "Faelar")]
    return Fight.start(encounter.model_copy(update={"combatant": tables}), seed=1)


def test_a_round_of_sleep_is_told_with_the_partys_blows(bridge):
    for line in ("next", "Éloi cast sleep on hobgoblin 3", "next"):
        bridge.do(line)
    told = story(shared_screen(bridge.history)).partition("Round 2")[2]
    assert len([event for event in bridge.log(players=True).events if event["round"] == 2]) > 14
    assert "asleep" in told
    assert [name for name in ("Aldric", "Ysolde", "Gareth", "Odo", "Faelar") if name not in told] == []


def test_the_field_has_no_hidden_foe_and_no_fight_that_began_in_secret(bridge):
    def lines():
        screen = shared_screen(bridge.history)
        picture = picture_of(screen.status, screen.field)
        assert len(picture.tokens) == 29
        return [(link.one.who["name"], link.other.who["name"]) for link in picture.links]

    for line in ("set all position 0", "set Aldric hp 500", "ogre2 attack Odo", "Odo attack Shaman"):
        bridge.do(line)
    for line in ("secretly now ogre1 attack Aldric", "now Shaman attack Aldric"):
        bridge.do(line)
    assert lines() == []
    bridge.do("now ogre1 attack Aldric")
    assert lines() == [("Ogre 1", "Aldric")]


def test_all_fits_on_a_television_and_earlier_rounds_are_scrolled_to(bridge, server, visit):
    for line in ("next", "Éloi cast sleep on hobgoblin 3", "next", "next"):
        bridge.do(line)
    with Store() as store:
        fight = store.keep(bridge)
        page = visit(server.players.removesuffix("/"))
        expect(page.locator("#round-3")).to_contain_text("Aldric hits")
        for width, height in ((1280, 720), (1920, 1080)):
            page.set_viewport_size({"width": width, "height": height})
            page.reload()
            expect(page.locator(".token")).to_have_count(27)
            assert page.evaluate(CUT_OFF, ".card, .fallen, .token, #round-3") == []
        expect(page.locator(".theirs .out")).to_have_count(0)
        expect(page.locator(".fallen").first).to_have_text("Hobgoblin 12 and Hobgoblin 20: dead")

        page.set_viewport_size({"width": 375, "height": 667})
        expect(page.locator("#round-3 > p:not(.roll)").last).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        expect(page.locator("#round-1")).to_have_count(0)
        page.get_by_role("button", name="Show earlier entries").click()
        expect(page.locator("#round-1")).to_be_in_viewport()
        fight.do("tell Thunder.")
        expect(page.locator("#round-3")).to_contain_text("Thunder.")
        expect(page.locator("#round-1")).to_have_count(1)

    server.stop()
    server.start("--new-links")
    expect(page.locator("#offline")).to_contain_text("Ask the game master for the new one.")


def test_the_screens_layout_needs_nothing_that_an_older_television_lacks():
    static = files("affray.web") / "static"
    assert [each.name for each in static.iterdir() if "light-dark(" in each.read_text(encoding="utf-8")] == []
    own = (static / "players.css").read_text(encoding="utf-8")
    assert re.findall(r":has\(|:is\(|dvh|\(width|color-mix|@container|@layer", own) == []


def test_an_endless_round_shows_its_latest_events(monkeypatch):
    monkeypatch.setattr("affray.table.views.shared_screen.EVENTS_A_ROUND", 2)
    fight = opened("adnd")
    for number in range(20):
        fight.do(f"tell Bell {number}.")
    [events] = shared_screen(fight.history).rounds
    assert [event["values"]["text"] for event in events] == [f"Bell {number}." for number in range(14, 20)]
