"""In the pseudo-language, no page holds English in any state: only names and what is typed."""

import re

import httpx
import pytest
from page_users import settled
from playwright.sync_api import expect

from affray import installed
from affray.store import Store
from affray.table.files.examples import examples as offered
from affray.testing import install_pseudo_language, untranslated

FIGHT = """
name = "Zed"
rules = ["adnd"]
disable = ["adnd.surprise"]
distance = 9
[[combatant]]
name = "Zed"
side = "zeds"
class = "magic-user"
level = 5
hp = 20
weapons = ["dagger"]
spells = ["sleep", "magic missile"]
orders = "person"
[[combatant]]
name = "Orc"
side = "orcs"
count = 4
stats = "AC 6; HD 1; hp 5; D 1-6; SA zzz"
"""
NAMES = "affray Zed zeds Orc orcs zzz"

# All that a person can read or be told, whether or not it is on show just now.
TEXTS = """() => {
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT), texts = [];
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement.closest("#language, .token text")) texts.push(walker.currentNode.data);
  }
  for (const name of ["title", "placeholder", "aria-label"]) {
    texts.push(...[...document.querySelectorAll(`[${name}]`)].map((each) => each.getAttribute(name)));
  }
  return [...texts, ...Object.values(document.body.dataset)].join("\\n").replace(/\\{\\w+\\}/g, "");
}"""


@pytest.fixture
def pseudo(monkeypatch):
    monkeypatch.setenv("AFFRAY_LANG", install_pseudo_language(*installed()))


def assert_translated(page, *given):
    left = untranslated(page.evaluate(TEXTS), [NAMES, *given])
    assert not left, "\n".join(left[:40])


def do(page, line):
    settled(page)
    page.fill("#line", line)
    with page.expect_response("**/command"):
        page.press("#line", "Enter")
    settled(page)


def test_both_pages_from_an_empty_store_to_a_fights_end(pseudo, server, visit, tmp_path):
    assert not untranslated(re.sub(r"http\S+", "", server.printed))
    master, players = visit(server.master), visit(server.players)
    expect(master.locator("html")).to_have_attribute("lang", "qps")
    expect(players.locator(".empty")).to_be_visible()
    assert_translated(master, *offered(installed()), *installed())
    assert_translated(players)

    master.goto(f"{server.master}encounter")
    master.click("#start")
    expect(master.locator("#reply")).to_be_visible()
    assert_translated(master, *installed())
    (file := tmp_path / "zed.toml").write_text(FIGHT)
    master.set_input_files("#file", file)
    master.click("#row-1-sheet > summary")
    master.fill("#search", "troll")
    master.fill("#paste", "Zed: AC 7; HD 2; D 1-6")
    expect(master.locator(".risks")).to_be_visible()
    settled(master)
    assert_translated(master, *installed())
    master.uncheck("#orders")
    master.click("#start")
    expect(master.locator(".no-players")).to_be_visible()
    assert_translated(master)
    lines = [
        "players zeds",
        "mark Zed blinded for 2 rounds",
        "hide orc1",
        "hurt zzz 1",
        "next",
        "Zed attack orc2",
    ]
    do(master, lines.pop(0))
    seat = visit(server.players + "seat/")
    seat.locator("[data-claim]").click()
    expect(seat.locator(".code")).to_be_visible()
    assert_translated(seat)
    assert_translated(master)
    master.locator("#requests .primary").click()
    expect(seat.locator("#targets")).to_be_visible()
    for line in [*lines, "rolls zeds real", "next round", "next round", "why", "help Zed"]:
        do(master, line)
        assert_translated(master, line)
        assert_translated(players)
        assert_translated(seat)
    expect(master.locator("#ask .faces")).to_be_visible()
    expect(master.locator("#chances progress").first).to_be_visible()
    assert_translated(master)
    master.locator("[data-entry] > summary").first.click()
    for opener in ("combatant?who=Zed", "reinforcements", "seats", "more", "post"):
        master.locator(f"[data-open='{opener}']").last.dispatch_event("click")
        settled(master)
        assert_translated(master, *installed())
    master.keyboard.press("Escape")
    master.evaluate("document.getElementById('dialog').replaceChildren()")
    do(master, "auto")
    for page in (master, players):
        expect(page.locator("h1 .over")).to_be_visible()
        assert_translated(page)
    assert not untranslated(players.request.get(f"{server.players[:-2]}/").text())


def test_the_order_form_shows_labels_and_sends_identifiers(pseudo, affray, server, visit, tmp_path, examples):
    (file := tmp_path / "zed.toml").write_text(FIGHT)
    affray("start", file)
    page = visit(server.master)
    expect(page.locator("#odds .figures")).to_be_visible()
    for action in page.locator("#rare option").evaluate_all("all => all.map((each) => each.value)"):
        page.select_option("#rare", action)
        settled(page)
        assert_translated(page)
    page.check("[value=cast]")
    page.check("[value='magic missile']")
    page.select_option("#target", "Orc 2")
    page.click("#give")
    expect(page.locator(".intent")).to_be_visible()
    assert_translated(page)
    with Store() as store:
        assert store.fight()["Zed"]["order"] == "cast magic missile on Orc 2"


@pytest.mark.parametrize("game", ["d20pool", "polaris"])
def test_a_games_boxes_and_offered_words(pseudo, affray, server, visit, examples, game):
    status = affray.json("start", examples / f"{game}.toml", "--seed", 1)
    page = visit(server.master)
    expect(page.locator("#actions input").first).to_be_attached()
    assert_translated(
        page, status["name"], *(f"{who['name']} {who['side']}" for who in status["combatants"]), "sword"
    )
    page.goto(f"{server.master}sheet?system={game}")
    expect(page.locator("#name")).to_be_visible()
    assert_translated(page, *installed())


def test_each_browser_has_its_own_language(server, visit):
    master, players = visit(server.master), visit(server.players)
    master.click("#examples button")
    expect(master.locator("#give")).to_be_visible()
    settled(master)
    # The choice is kept by the browser, which these pages share, so it shows only on the page that reloads.
    players.select_option("#language", "fr")
    expect(players.locator("html")).to_have_attribute("lang", "fr")
    do(master, "attendre 10 minutes")
    expect(players.locator("#log")).to_contain_text("Le temps passe")
    expect(master.locator("#log")).to_contain_text("Time passes")


@pytest.mark.parametrize(
    ("accepted", "shown"), [("de-CH,fr-CH;q=0.9,en;q=0.8", "fr"), ("en-GB,fr;q=0.5", "en"), ("ja", "en")]
)
def test_a_browser_starts_in_its_users_language(server, accepted, shown):
    assert f'<html lang="{shown}">' in httpx.get(server.players, headers={"accept-language": accepted}).text
