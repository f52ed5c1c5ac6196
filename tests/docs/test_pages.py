"""The manual's examples run, and its reference is the code's. Each game's page is tested in its own folder."""

import inspect
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import affray
from affray.engine.model.encounter import Encounter, Entrant
from affray.table.commands.lines import LINES

ROOT = Path(__file__).parents[2]
PAGES = [
    "README.md",
    *(
        f"docs/{name}.md"
        for name in [
            "abilities",
            "campaigns",
            "dice",
            "encounters",
            "plugins",
            "simulation",
            "table",
            "tutorial",
        ]
    ),
]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", PAGES)
def test_a_pages_examples(name, affray, examples, tmp_path):
    (tmp_path / "examples").symlink_to(examples)
    for language, title, text in re.findall(
        r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', page(name), re.S | re.M
    ):
        if title:
            with (tmp_path / title).open("a", encoding="utf-8") as file:
                file.write(text)
        elif language == "python":
            subprocess.run([sys.executable, "-c", text], cwd=tmp_path, check=True, capture_output=True)
        elif language == "console":
            for command, shown in re.findall(r"^\$ affray (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE):
                printed = affray(*shlex.split(command))
                assert [line for line in shown.splitlines() if line not in printed] == [], printed


def test_links_lead_somewhere():
    for file in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("plugins/*/README.md")]:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", file.read_text(encoding="utf-8")):
            assert (file.parent / target).exists(), f"{file.name}: {target}"


def test_the_hook_reference_is_the_hook_specs():
    whose = {"fight": "the fight", "actor": "the actor", "target": "the target", "who": "who"}
    specs = [
        (f"{name}({', '.join(hook.parameters)})", whose[hook.about], "first" if hook.first else "all")
        for name, hook in vars(affray.hooks).items()
        if isinstance(hook, affray.Hook)
    ]
    assert re.findall(r"^\| `(.+)` \| (.+) \| (first|all) \|", page("docs/hooks.md"), re.MULTILINE) == specs


@pytest.mark.parametrize("cls", [affray.Context, affray.Crowd, affray.Plugin])
def test_the_reference_names_every_method(cls):
    names = [
        name
        for name, _ in inspect.getmembers(cls)
        if name[0] != "_" and name not in getattr(cls, "__slots__", ())
    ]
    assert [name for name in names if f"`{name}" not in page("docs/hooks.md")] == []


def test_every_line_and_key_is_in_the_manual():
    assert [verb for verb in LINES if f"`{verb}" not in page("docs/table.md")] == []
    keys = {*Encounter.model_fields, *Entrant.model_fields} - {"combatant", "carried"}
    assert [key for key in keys if not re.search(rf"`\[?{key}\b", page("docs/encounters.md"))] == []
