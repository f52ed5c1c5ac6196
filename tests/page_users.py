"""Three ways to use the game master's pages, and a network that is slow or fails."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# It wraps `fetch`, since a route of Playwright's cannot be delayed without stopping the test too.
NETWORK = """
window.network = { delay: %d, failEvery: %d, sent: 0, failNext: false };
const realFetch = window.fetch;
window.fetch = async (path, options) => {
  await new Promise((resolve) => setTimeout(resolve, network.delay));
  const changes = /^(command|prepare.(edit|save|start))$/.test(path);
  if (changes && (network.failNext || (network.failEvery && network.sent++ %% network.failEvery === 0))) {
    network.failNext = false;
    throw new TypeError("no network");
  }
  return realFetch(path, options);
};
"""


def settled(page):
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")


def card(page, name):
    return page.locator(".card", has=page.get_by_text(name, exact=True))


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def assert_accessible(page):
    settled(page)
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], [node["html"][:150] for node in each["nodes"][:3]]) for each in serious] == []


class Mouse:
    def __init__(self, page):
        self.page = page

    def press(self, control):
        control.click()

    def type(self, field, text):
        self.press(field)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text)

    def die(self, face):
        faces = self.page.locator(f"[data-face='{face}']")
        self.send(faces if faces.count() else self.page.locator("[data-face='']"))

    def send(self, control):
        """Press it, and again if the server did not answer."""
        for _ in range(5):
            self.press(control)
            settled(self.page)
            if not self.page.get_by_text("did not answer").locator("visible=true").count():
                return
            self.read_the_refusal()
        raise AssertionError("it was never done")

    def read_the_refusal(self):
        """A press that came at once would be the second half of a double click, which the page ignores."""
        self.page.wait_for_timeout(500)


class Touch(Mouse):
    def press(self, control):
        control.tap()


class Keyboard(Mouse):
    """It reaches every control by Tab and the arrows alone."""

    WAY = """(wanted) => {
      const here = document.activeElement;
      if (here === wanted) return "";
      const [mine, theirs] = [here.closest("#sides .card"), wanted.closest("#sides .card")];
      const ahead = here.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_FOLLOWING;
      if (mine && theirs && mine !== theirs) return ahead ? "ArrowRight" : "ArrowLeft";
      return ahead ? "Tab" : "Shift+Tab";
    }"""

    def reach(self, control):
        expect(control).to_be_visible()
        for _ in range(150):
            if not (key := control.evaluate(self.WAY)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"the keyboard does not reach {control}")

    def press(self, control):
        self.reach(control)
        self.page.keyboard.press("Space" if control.get_attribute("type") == "checkbox" else "Enter")

    def type(self, field, text):
        self.reach(field)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text)

    def die(self, face):
        self.type(self.page.locator("#answer"), str(face))
        self.send(self.page.locator("#answer"))
