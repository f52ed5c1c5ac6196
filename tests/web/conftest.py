import re
import shutil
import subprocess

import pytest


class Server:
    """`affray serve`, on a port of its own."""

    def __init__(self, affray):
        self.affray, self.port = affray, 0

    def start(self, *options):
        argv = [*self.affray.argv, "serve", "--port", str(self.port), *options]
        self.process = subprocess.Popen(argv, stdout=subprocess.PIPE, encoding="utf-8")
        self.printed = "".join(iter(self.process.stdout.readline, "Ctrl-C stops it.\n"))
        self.master, self.players = re.findall(r"http://\S+", self.printed)[:2]
        self.port = int(re.search(r":(\d+)/", self.master)[1])

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=20)


@pytest.fixture
def server(affray):
    server = Server(affray)
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not on the PATH; on Debian, install the package chromium.")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Open pages, and fail if a script of theirs does."""
    context, errors = browser.new_context(viewport={"width": 1440, "height": 900}), []

    def visit(link):
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.goto(link)
        return page

    yield visit
    context.close()
    assert errors == []
