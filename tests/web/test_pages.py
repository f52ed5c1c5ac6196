import re

from playwright.sync_api import expect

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


def settled(page):
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")


def card(page, name):
    return page.locator(".card", has=page.get_by_text(name, exact=True))


def test_a_whole_fight_by_mouse(server, visit, tmp_path):
    (file := tmp_path / "duel.toml").write_text(DUEL, encoding="utf-16")
    page = visit(server.master)
    page.get_by_label("roll real dice").check()
    page.get_by_label("From an encounter file").set_input_files(file)
    expect(page.locator("h1")).to_contain_text("Duel <b>at</b> dawn")

    def face(question, number):
        expect(page.locator("#ask")).to_contain_text(question)
        settled(page)
        page.locator(".faces").get_by_role("button", name=str(number), exact=True).click()

    for orc in ("Orc 1", "Orc 2"):
        card(page, "Aldric").click()
        expect(page.get_by_label("Action")).to_have_value("attack")
        card(page, orc).click()
        # THAC0 15 against AC 6 hits on 9, and half of a d8 takes 5 hit points.
        expect(page.locator("#odds")).to_contain_text(
            re.compile(r"30.0 %\s*fells\s*2.7\s*on average\s*60.0 %\s*hits")
        )
        page.get_by_role("button", name="Give order").click()
        expect(card(page, "Aldric")).to_contain_text(f"attack {orc}")
        settled(page)
        page.get_by_role("button", name="Next", exact=True).click()
        face("initiative", 6)
        face("to hit", 17)
        face("damage", 6)
        expect(card(page, orc)).to_contain_text("dead")
    expect(page.locator("h1")).to_contain_text("won by party in round 2")
    page.locator("#log summary", has_text="Aldric hits Orc 2").click()
    expect(page.locator("#log details[open]")).to_contain_text("needs 9")
    page.get_by_role("button", name="Undo").click()
    expect(card(page, "Orc 2")).to_contain_text("5/5")


def test_a_whole_fight_by_keyboard(affray, server, visit, tmp_path):
    (file := tmp_path / "duel.toml").write_text(DUEL)
    affray("start", file)
    page = visit(server.master)
    expect(page.get_by_label("Action")).to_have_value("attack")
    expect(page.get_by_label("Line", exact=True)).to_be_focused()

    def enter(text, shows):
        settled(page)
        page.keyboard.type(text)
        page.keyboard.press("Enter")
        expect(page.locator("main")).to_contain_text(shows)

    enter("rolls party real", "real dice are asked for")
    enter("Aldric attack orc1", "Aldric will attack Orc 1")
    for text, shows in (("", "party: initiative"), ("6", "Aldric: to hit"), ("17 6", "Orc 1 dies")):
        enter(text, shows)
    settled(page)
    for _ in range(40):
        if page.evaluate("document.activeElement.id") == "target":
            break
        page.keyboard.press("Shift+Tab")
    expect(page.get_by_label("Target").locator("option")).to_have_count(2)
    page.keyboard.press("ArrowDown")
    expect(page.locator("#odds")).to_contain_text("60.0 %")
    for _ in range(10):
        if page.evaluate("document.activeElement.id") == "real":
            break
        page.keyboard.press("Tab")
    enter("17 6", "Orc 2 dies")
    expect(page.locator("h1")).to_contain_text("won by party")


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
    expect(card(page, "Shaman")).to_be_visible()


def test_pasted_stat_blocks_begin_a_fight_and_names_stay_text(server, visit):
    page = visit(server.master)
    page.get_by_label("The party").fill("Guard: AC 5; HD 2; hp 9; #AT 1; D 1-8")
    page.get_by_label("Their foes").fill("Wolves (3): AC 7; HD 2+2; #AT 1; D 2-5")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator(".card")).to_have_count(4)
    expect(page.locator("#chances")).to_contain_text("party")
    settled(page)
    page.get_by_label("Line", exact=True).fill("add <img src=x onerror=alert(1)> to foes")
    page.keyboard.press("Enter")
    expect(card(page, "<img src=x onerror=alert(1)>")).to_be_visible()
    assert page.locator("main img").count() == 0


def test_five_dice_are_assigned_by_clicking(affray, examples, server, visit):
    affray("start", examples / "d20pool.toml", "--dice", "1,20,20,20")
    affray("do", "orders Sorrel person")
    affray("do", "next = 3 7 15 18 20")
    page = visit(server.master)
    for word in ("3", "7", "strike", "Thug 2"):
        page.locator("#words").get_by_role("button", name=word, exact=True).click()
    page.get_by_role("button", name="Give order").click()
    expect(page.locator("#log")).to_contain_text("Sorrel's sword hits Thug 2")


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
