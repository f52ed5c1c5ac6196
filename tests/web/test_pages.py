"""The page of a fight, in a browser."""

import re

import pytest
from page_users import button, card, settled
from playwright.sync_api import expect

from affray import Fight, load
from affray.store import Store

DUEL = """name = "Duel <b>at</b> dawn"
rules = ["adnd"]
disable = ["adnd.surprise", "adnd.morale"]

[[combatant]]
name = "Aldric"
side = "party"
stats = "AC -10; HD 5; hp 30; THAC0 15; D 1-8"

[[combatant]]
name = "Orc"
side = "raiders"
count = 2
stats = "AC 6; HD 1; hp 5; D 1-6"
"""


CLERIC = """
[[combatant]]
name = "Maud"
side = "party"
class = "cleric/magic-user"
race = "half-elf"
level = 5
hp = 20
spells = ["cure light wounds", "cure light wounds", "fireball"]
"""


@pytest.fixture
def start(tmp_path):
    """Open a fight from a file or a text, and do some lines."""

    def start(source, *lines, dice=()):
        if isinstance(source, str):
            (tmp_path / "fight.toml").write_text(source)
            source = tmp_path / "fight.toml"
        with Store() as store:
            fight = store.keep(Fight.start(load(source), seed=1, dice=dice))
            for line in lines:
                fight.do(line)

    return start


def status(name):
    with Store() as store:
        return store.fight()[name]


def pick(page, name):
    card(page, name).locator(".name").click()


def test_two_clicks_give_an_order_and_the_next_goes_to_the_next_fighter(start, examples, server, visit):
    start(examples / "skirmish.toml", "orders party person")
    page = visit(server.master)
    button(page, "Act Fighter 3").click()
    for fighter in ("Fighter 3", "Fighter 4"):
        expect(page.get_by_label("Who acts")).to_have_value(fighter)
        pick(page, "Orc 1")
        button(page, "Give order").click()
        expect(card(page, fighter)).to_contain_text("attack Orc 1")
    assert status("Orc 1")["order"] is None

    expect(page.get_by_label("Who acts")).to_have_value("Fighter 1")
    page.get_by_label("Other actions").select_option("flee")
    button(page, "Give order").click()
    expect(page.get_by_label("Who acts")).to_have_value("Fighter 2")
    expect(page.get_by_label("Attack", exact=True)).to_be_checked()

    # Nor does an action go on into the next fight, or the chances of the last.
    page.get_by_label("Other actions").select_option("flee")
    expect(page.locator("#chances progress")).to_have_count(2)
    start(examples / "polaris.toml")
    expect(page.locator("h1")).to_contain_text("Boarders")
    assert "party" not in page.locator("#chances").inner_text()
    expect(page.get_by_label("Who acts")).to_have_value("Maëlle")
    expect(page.get_by_label("Attack", exact=True)).to_be_checked()
    assert page.locator("#order :is(select, input:not([type=radio])):visible").count() <= 5


def test_a_cure_goes_to_the_friend_who_is_clicked_and_an_area_is_shown(start, server, visit):
    start(DUEL.replace("rules =", "distance = 30\nrules =") + CLERIC, "hurt Aldric 30")
    page = visit(server.master)
    page.get_by_label("Cast", exact=True).check()
    page.get_by_label("cure light wounds").check()
    pick(page, "Aldric")
    expect(page.locator("#target")).to_have_value("Aldric")
    page.get_by_label("Real dice").fill("5")
    button(page, "Give order").click()
    expect(page.locator("#reply")).to_contain_text("It is not Maud's turn")
    button(page, "Do it now").click()
    expect(page.locator("#log")).to_contain_text("Maud casts cure light wounds on Aldric")
    settled(page)

    page.get_by_label("Cast", exact=True).check()
    page.get_by_label("fireball").check()
    page.locator(".token[data-name='Orc 2']").click()
    expect(page.locator("#reach")).to_have_text("Would reach: Orc 1, Orc 2")
    expect(page.locator(".token.reached")).to_have_count(2)
    button(page, "Sheet Maud").click()
    expect(page.locator(".uses li")).to_have_text(["cure light wounds 1/2", "fireball 1/1"])


def test_no_die_is_lost_to_haste_or_to_the_network(start, server, visit):
    start(DUEL + CLERIC, "set Maud position -30", "rolls party real", "now Maud cast fireball on orc1 anyway")
    page = visit(server.master, delay=300)
    page.locator("[data-face='4']").dblclick()
    expect(page.locator("#so-far > *")).to_have_text(["4", "4"])
    for face in "12":
        page.locator("#answer").press_sequentially(face + "\n")
    expect(page.locator("#so-far b")).to_have_text(["4", "4", "1", "2"])
    button(page, "Next").click()
    expect(page.locator("#reply")).to_contain_text("Waiting for Maud's roll")

    button(page, "Undo").click(click_count=3)
    expect(page.locator("#so-far b")).to_have_text(["4"])
    settled(page)
    page.evaluate("network.failNext = true")
    page.locator("#answer").press_sequentially("6\n5\n")
    expect(page.locator("#reply")).to_contain_text("did not answer")
    expect(page.locator("#answer")).to_have_value("6 5")
    page.reload()
    page.locator("#answer").press("Enter")
    expect(page.locator("#so-far b")).to_have_text(["4", "6", "5"])


def test_a_card_hurts_marks_and_hides_and_the_log_is_corrected_in_place(start, server, visit):
    start(DUEL, "now Aldric attack orc1 = 8", "note Later")
    page = visit(server.master)
    expect(page.locator("h1")).to_contain_text("Duel <b>at</b> dawn")
    page.locator("#log summary", has_text="Aldric misses Orc 1").click()
    expect(page.locator("#log details[open]")).to_contain_text("needs 9")
    page.get_by_label("Instead of Orc 1").select_option("Orc 2")
    button(page, "Retarget").click()
    page.locator("#log summary", has_text="Aldric misses Orc 2").click()
    page.get_by_label("Bonus").fill("+1")
    button(page, "Amend").click()
    expect(page.locator("#log")).to_contain_text("Aldric hits Orc 2")

    button(page, "Sheet Orc 1").click()
    page.get_by_label("Condition", exact=True).fill("tarred")
    page.keyboard.press("Escape")
    button(page, "Sheet Orc 1").click()
    expect(page.get_by_label("Condition", exact=True)).to_have_value("tarred")
    page.get_by_label("Lasts").fill("soon")
    button(page, "Mark").click()
    expect(page.locator("dialog .refusal")).to_be_visible()
    page.get_by_label("Lasts").fill("3")
    button(page, "Mark").click()
    expect(card(page, "Orc 1")).to_contain_text("tarred to round 3")

    button(page, "Reinforcements").click()
    page.get_by_label("How many").fill("2")
    page.get_by_label("Hidden").check()
    page.get_by_label("Search the bestiary").fill("ghou")
    page.locator(".creature", has_text="Ghoul").click()
    expect(card(page, "Ghoul 2")).to_contain_text("hidden")

    button(page, "Reinforcements").click()
    page.get_by_label("Search the bestiary").fill("<img src=x onerror=alert(1)>")
    button(page, "Add by this name").click()
    expect(page.locator(".card", has_text="<img src")).to_be_visible()
    assert page.locator("main img").count() == 0


def test_on_a_tablet_the_die_and_the_log_are_in_sight(start, examples, server, visit):
    start(examples / "house_rules.toml", "rolls party real", "next")
    page = visit(server.master, tablet=True)
    for part in ("#faces", "#log > li:nth-child(2)", "#next"):
        expect(page.locator(part)).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 820


def test_the_keyboard_is_never_far_from_give_order(start, examples, server, visit):
    start(examples / "house_rules.toml")
    page = visit(server.master)
    expect(page.locator("#give")).to_be_visible()
    for key in ("c", "End", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#give")).to_be_focused()
    page.keyboard.press("Enter")
    expect(card(page, "Aldric")).to_contain_text("attack Hobgoblin 10")
    page.keyboard.type("/undo\n")
    expect(card(page, "Aldric")).not_to_contain_text("attack")


def test_five_dice_are_assigned_by_clicking(start, examples, server, visit):
    start(examples / "d20pool.toml", "orders Sorrel person", "next = 3 7 15 18 20", dice=[1, 20, 20, 20])
    page = visit(server.master)
    for word in ("3", "7", "strike"):
        button(page.locator("#order"), word).click()
    pick(page, "Thug 2")
    expect(page.locator("#free")).to_have_value("3 7 strike Thug 2")
    button(page, "Give order").click()
    expect(page.locator("#log")).to_contain_text("Sorrel's sword hits Thug 2")


def test_the_players_view_follows_live_and_is_sent_no_secret(affray, examples, server, visit):
    affray("start", examples / "house_rules.toml", "--seed", 424242)
    page = visit("about:blank")
    received, session = [], page.context.new_cdp_session(page)
    session.on("Network.eventSourceMessageReceived", lambda message: received.append(message["data"]))
    session.send("Network.enable")
    page.on("requestfinished", lambda request: received.append(request.response().text()))
    page.goto(server.players)
    expect(card(page, "Ogre 1")).to_contain_text("unhurt")

    for line in (
        "now Shaman cast hold person at Ysolde anyway",
        "note The Shaman waits",
        "next",
        "tell Thunder.",
    ):
        affray("do", line)
    expect(page.locator("#log")).to_contain_text("Thunder.")
    page.reload()
    expect(page.locator("#log")).to_contain_text("Thunder.")
    sent = "\n".join(received)
    assert "Thunder." in sent
    assert [
        secret
        for secret in ("Shaman", "424242", "/22", "HD 4+1", server.master.split("/")[-2])
        if secret in sent
    ] == []
    assert page.locator("button, input").count() == 0
    affray("do", "reveal Shaman")
    expect(page.locator("#sides")).to_contain_text("Shaman")


def test_a_double_click_acts_once_and_the_page_survives_a_restart(affray, examples, server, visit):
    affray("start", examples / "skirmish.toml", "--seed", 1)
    page = visit(server.master)
    expect(page.locator("h1")).to_contain_text("ready for round 1")
    page.get_by_role("button", name="Next", exact=True).dblclick(delay=150)
    expect(page.locator("h1 small")).to_have_text("round 1")
    server.stop()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    assert affray.json("do", "next")["round"] == 2
    server.start()
    expect(page.locator("h1 small")).to_have_text("round 2")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("h1 small")).to_have_text("round 1")


def test_what_is_not_played_is_shown_above_the_chances(affray, server, visit, tmp_path):
    (file := tmp_path / "duel.toml").write_text(DUEL.replace("D 1-6", "D 1-6; SA juggles knives"))
    affray("start", file)
    page = visit(server.master)
    expect(page.locator("#chances")).to_contain_text(re.compile(r"Not played.*juggles knives.*%", re.DOTALL))


def test_the_game_master_is_asked_which_side_is_the_players(affray, server, visit, tmp_path):
    (file := tmp_path / "duel.toml").write_text(DUEL.replace("party", "blades"))
    affray("start", file)
    page, theirs = visit(server.master), visit(server.players)
    expect(card(theirs, "Aldric")).to_contain_text("unhurt")
    page.locator(".no-players").get_by_role("button", name="blades").click()
    expect(card(theirs, "Aldric")).to_contain_text("30/30")
