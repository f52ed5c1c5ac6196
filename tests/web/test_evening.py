"""From an empty store, through a fight, to the next one. No line is typed."""

import os
from itertools import product

import pytest
from page_users import Keyboard, Mouse, Touch, assert_accessible, button, card, settled
from playwright.sync_api import expect

# The hero's game, the fields of their sheet, what is added to its lists, and a foe from the bestiary.
ADND = ("adnd", {"Class": "fighter", "Level": "9", "Hit points": "300"}, {"Weapons": "long sword"})
GAMES = {
    "adnd": (*ADND, "kobold"),
    "battledawn": (
        "battledawn",
        {"Toughness": "25", "Armour": "plate", "Melee": "5"},
        {"Weapons": "broadsword"},
        "battledawn",
    ),
    "d20pool": ("d20pool", {"Hit points": "300", "Level": "3"}, {}, "d20pool"),
    "polaris": ("polaris", {"CON": "20", "COO": "16"}, {"Armour": "20"}, "polaris"),
    "battle": (*ADND, "kobold"),
}
USERS = {"mouse": Mouse, "touch": Touch, "keyboard": Keyboard}
NETWORKS = {"good": {}, "slow": {"delay": 150}, "failing": {"fail_every": 3}}
QUICK = [("adnd", "keyboard", "good"), ("battle", "touch", "failing")]


@pytest.fixture
def affray(affray):
    """The page takes no seed, so the server is given one from within."""
    seeded = "import affray.table.fight as f; f.fresh_seed = lambda: 1; from affray.cli import main; main()"
    affray.argv = (affray.argv[0], "-c", seeded)
    return affray


@pytest.mark.parametrize(
    ("game", "hand", "network"),
    [
        *QUICK,
        *(
            pytest.param(*each, marks=pytest.mark.browsers, id="all-" + "-".join(each))
            for each in product(GAMES, USERS, NETWORKS)
        ),
    ],
)
def test_an_evening(server, visit, game, hand, network):
    if hand == "touch" and os.environ.get("AFFRAY_TEST_BROWSER") == "firefox":
        pytest.skip("Playwright cannot tap in an ordinary Firefox.")
    page = visit(server.master, tablet=hand == "touch", **NETWORKS[network])
    user, (system, fields, lists, foe) = USERS[hand](page), GAMES[game]

    make_the_hero(user, system, fields, lists)
    user.press(page.get_by_role("link", name="Build an encounter"))
    user.press(pick_the_sides(user, foe, battle=game == "battle"))
    begin(user)
    give_an_order(user)

    before = state_of_the_hero(page)
    user.press(button(page, "Sheet Hero"))
    user.type(page.get_by_label("Points or dice"), "9")
    user.send(button(page, "Hurt"))
    play_to_the_next_order(user)
    assert state_of_the_hero(page) != before

    user.press(button(page, "Hurt several"))
    for group in page.locator("#whom fieldset").filter(has_not_text="Hero").element_handles():
        user.press(
            page.locator("#whom fieldset", has_text=group.query_selector("legend").inner_text()).locator(
                "button"
            )
        )
    user.type(page.get_by_label("Points or dice"), "99999")
    user.send(button(page, "Hurt"))
    play_to_the_next_order(user)
    expect(page.locator("h1")).to_contain_text("won by party")

    user.press(button(page, "Forum post"))
    expect(page.locator(".post pre")).to_contain_text("Victory for party")
    user.press(button(page.locator("dialog"), "Close"))
    wounds = state_of_the_hero(page)
    user.press(page.get_by_role("link", name="Next encounter"))
    pick_the_sides(user, foe, battle=False)
    begin(user)
    assert state_of_the_hero(page) == wounds
    user.press(page.get_by_role("link", name="Campaign", exact=True))
    expect(page.locator("#fights li")).to_have_count(2)


def make_the_hero(user, system, fields, lists):
    page = user.page
    user.press(page.get_by_role("group", name="A new character").get_by_role("link", name=system))
    expect(page.locator("#name")).to_be_visible()
    for label, text in ({"Name": "Hero"} | fields).items():
        user.type(page.locator("#form").get_by_label(label, exact=True).first, text)
    for label, text in lists.items():
        user.type(page.get_by_label(f"Add to {label}", exact=True), text)
        page.keyboard.press("Enter")
    leave(user, button(page, "Save"))
    expect(page.locator("#roster .card")).to_have_count(1)


def leave(user, control):
    """Press a button that leads to another page, and again if the server did not answer."""
    page = user.page
    for _ in range(5):
        settled(page)
        user.press(control)
        # Either the page is left, or it says why not.
        expect(page.locator("#reply.refused:visible, body:not(:has(#draft))")).to_have_count(1)
        settled(page)
        if not page.locator("#draft").count():
            return
        user.read_the_refusal()
    raise AssertionError(f"the page was never left: {page.locator('#reply').inner_text()}")


def pick_the_sides(user, foe, *, battle):
    page = user.page
    expect(page.locator("#search")).to_be_visible()
    settled(page)
    user.press(button(page, "The whole party"))
    user.type(page.get_by_label("Search the bestiary"), foe)
    settled(page)
    user.press(page.locator("#found .creature").first)
    if battle:
        user.press(page.get_by_label("battledawn Mass battles"))
        user.press(page.locator("#row-1-sheet > summary"))
        user.press(page.locator("#row-1-sheet summary", has_text="Battledawn"))
        user.type(page.get_by_label("Members, if it is a unit"), "12")
    return page.get_by_label("The players roll real dice")


def begin(user):
    leave(user, button(user.page, "Start the fight"))
    expect(card(user.page, "Hero")).to_be_visible()


def play_to_the_next_order(user, *, going_on=False):
    """Roll whatever is asked for. Stop when an order is wanted or, unless `going_on`, when nothing is."""
    page = user.page
    for _ in range(80):
        settled(page)
        if page.locator("#asking-dice").count():
            user.die(2)
        elif page.locator("#asking-choice").count():
            user.send(page.locator("#asking-choice button").first)
        elif going_on and not page.locator("#asking-order").count():
            user.send(button(page, "Next"))
        else:
            return
    raise AssertionError("the fight never stopped asking")


def give_an_order(user):
    page = user.page
    play_to_the_next_order(user, going_on=True)
    expect(page.get_by_label("Who acts")).to_have_value("Hero")
    foe = page.locator(".side-1 .card:not(.out) .name").first
    name = foe.inner_text()
    if page.locator("[data-word]").count():
        for word in ("2", "attack"):
            user.press(button(page.locator("#order"), word).first)
    user.press(foe)
    user.send(button(page, "Give order"))
    expect(page.locator("#log li", has_text="Hero will").first).to_contain_text(name)
    play_to_the_next_order(user)


def state_of_the_hero(page):
    settled(page)
    return card(page, "Hero").locator(".gauge, .boxes").all_inner_texts()


@pytest.mark.parametrize(
    ("example", "scheme"),
    [
        ("Where the worlds meet", "light"),
        *(
            pytest.param(*each, marks=pytest.mark.browsers)
            for each in product(
                ["The toll bridge", "The siege of Harrowgate", "Brawl at the inn"], ["light", "dark"]
            )
        ),
    ],
)
def test_a_checker_finds_nothing_serious(affray, examples, server, visit, example, scheme):
    affray("roster", "add", examples / "evening/party.toml")
    page = visit(server.master, color_scheme=scheme)
    assert_accessible(page)
    page.get_by_role("link", name="Faelar").click()
    expect(page.locator("#reading")).to_contain_text("THAC0")
    assert_accessible(page)
    page.goto(f"{server.master}encounter?example={example}")
    page.get_by_label("Search the bestiary").fill("ghoul")
    page.locator("#row-0-sheet > summary").click()
    page.get_by_label("The players roll real dice").check()
    assert_accessible(page)
    button(page, "Start the fight").click()
    expect(page.locator("#actor")).to_be_visible()
    button(page, "Next").click()
    settled(page)
    for entry in page.locator("[data-entry] > summary").all()[:1]:
        entry.click()
    assert_accessible(page)
    for opener in (page.locator("[data-open^='combatant?']").first, button(page, "Reinforcements")):
        opener.click()
        assert_accessible(page)
        page.keyboard.press("Escape")
        page.keyboard.press("Escape")
    button(page, "More…").click()
    button(page, "Play to the end").click()
    expect(page.locator("#after")).to_be_visible()
    assert_accessible(page)
    assert_accessible(visit(server.players))
