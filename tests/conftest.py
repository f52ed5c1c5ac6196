import json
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
