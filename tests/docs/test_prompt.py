"""Fights played through the real prompt, in a terminal."""

import os
import re
from pathlib import Path

import pytest

pexpect = pytest.importorskip("pexpect")

DOCS = Path(__file__).parents[2] / "docs"


class Terminal:
    def __init__(self, affray, *args):
        env = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "PROMPT_TOOLKIT_NO_CPR": "1"}
        argv = [*affray.argv, "play", *map(str, args)]
        self.child = pexpect.spawn(
            argv[0], argv[1:], env=env, encoding="utf-8", dimensions=(50, 200), timeout=60
        )
        self.child.delaybeforesend = 0

    def type(self, keys):
        # The prompt turns on bracketed paste when it is ready for keys, and off when it has its line.
        self.child.expect_exact("\x1b[?2004h")
        self.child.send(keys)

    def shows(self, text):
        # French has spaces that may not end a line.
        self.child.expect(re.escape(text).replace("\\ ", "[ \xa0]"))


@pytest.mark.parametrize(
    ("language", "page", "encounter", "party"),
    [("en", "tutorial.md", "wrong_door.toml", "party"), ("fr", "fr/tutoriel.md", "fr/porte.toml", "groupe")],
)
def test_the_tutorial(affray, examples, monkeypatch, language, page, encounter, party):
    monkeypatch.setenv("AFFRAY_LANG", language)
    affray("roster", "add", examples / encounter)
    terminal = Terminal(affray, examples / encounter, "--seed", 11)
    text = (DOCS / page).read_text(encoding="utf-8")
    transcript = "".join(re.findall(r"^```text\n(.*?)^```", text, re.DOTALL | re.MULTILINE))
    for line in transcript.splitlines():
        if prompt := re.fullmatch(r"((?:\w[^>]*)?>) ?(.*)", line):
            if prompt[2] == "2":
                # The battery dies.
                terminal.child.close(force=True)
                terminal = Terminal(affray)
            terminal.type("")
            terminal.shows(prompt[1])
            terminal.child.send(f"{prompt[2]}\r")
        elif line.strip() != "...":
            for part in re.split(r" (?=\()", line.strip()):
                terminal.shows(part)
    terminal.type("quit\r")
    terminal.child.expect(pexpect.EOF)
    terminal.child.close()
    assert (terminal.child.exitstatus, affray.json("status")["winner"]) == (0, party)


@pytest.mark.parametrize(
    ("name", "begun", "whole"),
    [("polaris", "mae", "Maëlle"), ("d20pool", "sor", "Sorrel"), ("battledawn", "bor", "Borri")],
)
def test_a_fight_in_each_other_game_with_completion_and_history(affray, examples, name, begun, whole):
    terminal = Terminal(affray, examples / f"{name}.toml", "--seed", 1)
    terminal.type(f"help {begun}\t")
    terminal.shows(whole[len(begun) :])
    terminal.child.send("\r")
    terminal.shows("Do nothing.")
    terminal.type("next round\r")
    terminal.shows("Round 1")
    terminal.type("")
    terminal.shows(">")
    terminal.child.send("\x1b[A")
    terminal.shows("next round")
    terminal.child.send("\r")
    terminal.shows("Round 2")
    terminal.type("auto\r")
    terminal.type("\x04")
    terminal.child.expect(pexpect.EOF)
    terminal.child.close()
    assert affray.json("status")["over"]
