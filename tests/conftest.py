import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def own_store(tmp_path, monkeypatch):
    """Give each test a store, links and house rules of its own."""
    monkeypatch.setenv("AFFRAY_HOME", str(tmp_path))


@pytest.fixture
def examples():
    return ROOT / "examples"


class Command:
    """Runs `affray` in a process of its own."""

    argv = (sys.executable, "-m", "affray")

    def __init__(self, folder):
        self.folder = folder

    def run(self, *args, stdin=""):
        argv = [*self.argv, *map(str, args)]
        return subprocess.run(
            argv, input=stdin, capture_output=True, encoding="utf-8", cwd=self.folder, check=False
        )

    def __call__(self, *args, stdin=""):
        done = self.run(*args, stdin=stdin)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, *args):
        return json.loads(self(*args, "--json"))

    def refuses(self, *args):
        done = self.run(*args)
        assert (done.returncode, done.stdout, "Traceback" in done.stderr) == (2, "", False), done.stderr
        return done.stderr


@pytest.fixture
def affray(tmp_path):
    return Command(tmp_path)


class Server:
    """`affray serve`, on a port of its own."""

    def __init__(self, affray):
        self.affray, self.port = affray, 0

    def start(self, *options):
        argv = [*self.affray.argv, "serve", "--port", str(self.port), *options]
        self.process = subprocess.Popen(argv, stdout=subprocess.PIPE, encoding="utf-8")
        self.printed = ""
        # The last line says how to stop it, in whichever language.
        while line := self.process.stdout.readline():
            self.printed += line
            if re.search(r"\w{4}-\w ", line):
                break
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
    """Chromium or, with AFFRAY_TEST_BROWSER=firefox, an ordinary Firefox."""
    from playwright.sync_api import expect, sync_playwright

    firefox = os.environ.get("AFFRAY_TEST_BROWSER") == "firefox"
    names = ("firefox-esr", "firefox") if firefox else ("chromium", "chromium-browser")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"The browser is not on the PATH; on Debian, install the package {names[0]}.")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        kind, channel = (playwright.firefox, "moz-firefox") if firefox else (playwright.chromium, None)
        browser = kind.launch(executable_path=path, channel=channel)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Open pages, and fail if a script of theirs does. The first page's settings hold for the others."""
    from page_users import NETWORK

    contexts, errors = [], []

    def visit(link, *, tablet=False, delay=0, fail_every=0, **settings):
        if not contexts:
            size = {"width": 820, "height": 1180} if tablet else {"width": 1440, "height": 900}
            contexts.append(
                browser.new_context(viewport=size, **settings | ({"has_touch": True} if tablet else {}))
            )
            contexts[0].add_init_script(NETWORK % (delay, fail_every))
        page = contexts[0].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(link)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
