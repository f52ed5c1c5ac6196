"""From a click until the browser has drawn its result, with 30 combatants and with 200."""

import os
import shutil
import tempfile
from statistics import median

from playwright.sync_api import sync_playwright
from web_table import begin, serving

from affray.store import Store

# The time until an element's HTML has changed, and the next frame has been drawn.
TIMED = """([control, part]) => new Promise((resolve) => {
  const html = () => document.querySelector(part).outerHTML;
  const [before, start] = [html(), performance.now()];
  const drawn = () => setTimeout(() => resolve(performance.now() - start));
  const look = () => requestAnimationFrame(() => (html() === before ? look() : drawn()));
  document.querySelector(control).click();
  look();
})"""
FOE = ".side-1 .card:not(.out, .target) .name"
CLICKS = {
    "Pick a target": (FOE, "#sides"),
    "Give order": ("#give", "#log"),
    "Choose who acts": (".side-0 .card:not(.actor) [data-act]", "#facts"),
    "Do it now": ("#now", "#ask"),
    "A die's face": ("[data-face='1']", "#log"),
    "Open a log entry": ("[data-entry]:not([open]) > summary", "[data-entry] .opened"),
    "Undo": ("[data-line=undo]", "#log"),
    "Redo": ("[data-line=redo]", "#log"),
    "Open a sheet": ("[data-open^='combatant?']", "#dialog"),
}


def timings(page):
    times = {name: [] for name in (*CLICKS, "A whole round")}

    def click(name, *selectors):
        page.wait_for_selector("body[aria-busy=false]")
        page.wait_for_timeout(300)
        times[name].append(page.evaluate(TIMED, selectors))

    for _ in range(10):
        for name, selectors in CLICKS.items():
            click(name, *selectors)
        page.keyboard.press("Escape")
        while page.locator("#asking-dice").count():
            page.click("[data-face='']")
            page.wait_for_selector("body[aria-busy=false]")
    page.fill("#line", "rolls party auto")
    page.press("#line", "Enter")
    for _ in range(5):
        click("A whole round", "[data-line='next round']", "#title")
    return times


def main():
    os.environ["AFFRAY_HOME"] = tempfile.mkdtemp()
    with serving() as (link, _), Store() as store, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for combatants in (30, 200):
            begin(store, combatants)
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.goto(link)
            page.wait_for_selector("#odds p")
            print(f"{combatants} combatants: the median and the worst, in milliseconds")
            for name, each in timings(page).items():
                print(f"  {name:18}{median(each):6.0f}{max(each):6.0f}")
            page.close()


if __name__ == "__main__":
    main()
