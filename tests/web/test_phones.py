"""A game master and four players' phones, in a browser."""

import re

import pytest
from page_users import assert_accessible, button, card, settled
from parties import GAMES, PARTY, opened
from playwright.sync_api import expect

from affray.store import Store

SECRETS = re.compile(r"Ghost|\bcult\b|doomed|Orc 6|424242|/gm/")


class Phone:
    """A touch screen 375 pixels wide, with cookies of its own."""

    def __init__(self, browser, link, **settings):
        self.context = browser.new_context(viewport={"width": 375, "height": 667}, has_touch=True, **settings)
        self.page, self.received, self.errors = self.context.new_page(), [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.add_init_script(
            """const realFetch = fetch;
            window.fetch = async (...given) => {
              const response = await realFetch(...given);
              heard(await response.clone().text());
              return response;
            };
            window.EventSource = class extends EventSource {
              constructor(path) {
                super(path);
                window.stream = this;
                this.addEventListener("message", (message) => heard(message.data));
              }
            };"""
        )
        self.page.expose_function("heard", lambda text: self.received.append(text))
        self.received.append(self.page.goto(link).text())

    def tap(self, control):
        control.tap()
        settled(self.page)
        assert self.page.evaluate("document.documentElement.scrollWidth") == 375

    def unfold(self):
        if not self.page.locator("#ordering[open]").count():
            self.page.locator("#plan").tap()

    def aim(self):
        """Choose an attack on the last foe who is offered."""
        self.unfold()
        if (words := self.page.locator(".words")).count():
            attack = words.nth(1).locator("button").first
            for word in (words.first.locator("button").first, attack, words.last.locator("button").first):
                self.tap(word)
        elif (targets := self.page.locator("#targets button")).count():
            self.tap(targets.last)
        elif (passing := self.page.locator("#actions input[value=pass]")).count():
            self.tap(passing)
        else:
            self.page.locator("#rare").select_option("pass")

    def answer(self, step):
        """Answer what is asked, and return its kind."""
        kind = self.page.locator("#ask form").get_attribute("id").removeprefix("asking-")
        faces = self.page.locator("#faces button")
        if kind == "order":
            settled(self.page)
            self.aim()
            self.tap(self.page.locator("#give"))
        elif kind == "dice":
            self.tap(
                faces.nth(step % faces.count())
                if step % 3 and faces.count()
                else self.page.locator("[data-face='']")
            )
        else:
            self.tap(self.page.locator(".answers button").first)
        expect(self.page.locator("#reply.refused")).to_be_hidden()
        return kind


@pytest.fixture
def phones(browser):
    made = []

    def phone(link, **settings):
        made.append(Phone(browser, link, **settings))
        return made[-1]

    yield phone
    for each in made:
        each.context.close()
    assert [error for each in made for error in each.errors] == []


def take_seats(master, players):
    for name, phone in players.items():
        phone.tap(button(phone.page, name))
    for name, phone in players.items():
        request = master.locator("#requests .request", has_text=name)
        expect(request).to_contain_text(phone.page.locator(".code").first.inner_text())
        button(request, "Allow").click()
        expect(phone.page.locator("#me h2")).to_have_text(name)


def play(fight, master, players, steps):
    """Have whoever is asked answer. Return the kinds of question that the phones have answered."""
    kinds = set()
    for step in range(steps):
        if (status := fight.status())["over"]:
            break
        wait = status["waiting_for"]
        mark = f"Mark {status['version']}."
        fight.do(f"tell {mark}")
        asked = wait and (players.get(wait["who"]) or (wait["who"] == "party" and players["Cid"]))
        expect((asked.page if asked else master).locator("#log")).to_contain_text(mark)
        if asked and asked.page.locator("#ask form").count():
            kinds.add(asked.answer(step))
        else:
            expect(master.locator("#log")).to_contain_text(mark)
            button(master, "Roll it" if wait and wait["kind"] == "dice" else "Next").click()
            settled(master)
    return kinds


@pytest.mark.parametrize(
    ("game", "steps"),
    [("d20pool", 7), *(pytest.param(game, 25, marks=pytest.mark.browsers) for game in GAMES)],
)
def test_four_phones_play_through_a_restart(server, visit, phones, game, steps):
    with Store() as store:
        fight = store.keep(opened(game, seed=424242))
        fight.do("secretly mark Ann, orc1 doomed")
        master = visit(server.master)
        players = {
            name: phones(server.players + "seat/", locale="fr" if name == "Bob" else "en") for name in PARTY
        }
        take_seats(master, players)
        ann, bob, cid, dee = players.values()
        expect(bob.page.locator("#give")).to_have_text("Donner l'ordre")

        ann.unfold()
        ann.tap(ann.page.locator("[data-show=log]"))
        assert ann.page.locator("#story").bounding_box()["height"] >= 150

        # All choose before any gives. What Dee has chosen stays while the others' orders come in.
        for phone in (cid, dee):
            phone.aim()
        cid.tap(cid.page.locator("#give"))
        expect(card(master, "Cid")).to_contain_text("▸")
        dee.tap(dee.page.locator("#give"))
        expect(dee.page.locator("#plan")).to_contain_text("Orc 5")
        expect(card(master, "Dee")).to_contain_text("Orc 5")
        for _ in range(2):
            button(master, "Undo").click()
            settled(master)
        expect(dee.page.locator("#plan")).to_have_text("Give an order")
        kinds = play(fight, master, players, steps)

        server.stop()
        expect(ann.page.get_by_text("Reconnecting")).to_be_visible()
        server.start()
        bob.page.reload()
        # A sleeping phone loses its stream without a word.
        cid.page.evaluate("stream.close()")
        fight.do("tell Dawn.")
        cid.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        for name, phone in players.items():
            expect(phone.page.locator("#log")).to_contain_text("Dawn.")
            expect(phone.page.locator("#me h2")).to_have_text(name)
        assert play(fight, master, players, steps) | kinds >= {"order", "dice"}

        ann.tap(button(ann.page, "Sheet"))
        expect(ann.page.locator(".stat-block")).to_be_visible()
        button(master, "Seats").click()
        button(master.locator(".seated", has_text="Ann"), "Take the seat back").click()
        expect(ann.page.get_by_text("Whom do you play?")).to_be_visible()
        expect(ann.page.locator("#reply")).to_contain_text("does not let this phone play Ann")
        for phone in players.values():
            assert "Dawn." in (received := "\n".join(phone.received))
            assert SECRETS.findall(received) == []


@pytest.mark.parametrize("scheme", ["light", pytest.param("dark", marks=pytest.mark.browsers)])
def test_a_spell_by_thumb_with_nothing_serious_for_a_checker(affray, examples, server, visit, phones, scheme):
    affray("start", examples / "house_rules.toml", "--seed", 1)
    master, phone = visit(server.master, color_scheme=scheme), phones(server.players, color_scheme=scheme)
    page = phone.page
    page.get_by_role("link", name="Take a seat").tap()
    take_seats(master, {"Maître Éloi": phone})
    phone.tap(page.get_by_label("Cast", exact=True))
    phone.tap(page.get_by_label("sleep"))
    phone.tap(page.locator("#targets [data-name='Hobgoblin 3']"))
    assert_accessible(page)
    assert page.locator("#give").bounding_box()["y"] > 667 * 2 / 3
    phone.tap(page.locator("#give"))
    expect(card(master, "Maître Éloi")).to_contain_text("cast sleep on Hobgoblin 3")
    button(master, "Seats").click()
    button(master.locator(".seated"), "Ask for real dice").click()
    expect(button(master.locator(".seated"), "Roll for them")).to_be_visible()
    assert_accessible(master)
    affray("do", "next")
    phone.tap(button(page, "Sheet"))
    expect(page.locator("#faces")).to_be_in_viewport(ratio=1)
    expect(page.locator(".uses li")).to_have_count(3)
    assert_accessible(page)
