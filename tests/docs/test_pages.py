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
from affray.messages import constant
from affray.table.commands.lines import LINES

ROOT = Path(__file__).parents[2]
PAGES = [
    "README.md",
    "README.fr.md",
    "docs/fr/tutoriel.md",
    *(
        f"docs/{name}.md"
        for name in [
            "abilities",
            "bestiary",
            "campaigns",
            "characters",
            "dice",
            "encounters",
            "plugins",
            "precedence",
            "recipes",
            "simulation",
            "spells",
            "table",
            "translating",
            "tutorial",
        ]
    ),
]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name):
    """Return a page's blocks of code, each as its language, the name of its file if it has one, and its text."""
    return re.findall(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', page(name), re.S | re.M)


@pytest.mark.parametrize("name", PAGES)
def test_a_pages_examples(name, affray, examples, tmp_path, monkeypatch):
    monkeypatch.setenv("AFFRAY_LANG", "fr" if re.search(r"\bfr\b", name) else "en")
    (tmp_path / "examples").symlink_to(examples)
    for language, title, text in blocks(name):
        if title:
            with (tmp_path / title).open("a", encoding="utf-8") as file:
                file.write(text)
        elif language == "python":
            subprocess.run([sys.executable, "-c", text], cwd=tmp_path, check=True, capture_output=True)
        elif language == "console":
            for command, shown in re.findall(r"^\$ affray (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE):
                printed = affray(*shlex.split(command)).replace("\xa0", " ")
                assert [line for line in shown.splitlines() if line not in printed] == [], printed


def test_each_recipe_is_under_30_lines():
    recipes = [text for language, _, text in blocks("docs/recipes.md") if language == "python"]
    assert [len(text.splitlines()) < 30 for text in recipes] == [True] * 3


class TestRecipes:
    """What the page says of each recipe, and its commands do not show."""

    @pytest.fixture(autouse=True)
    def files(self, tmp_path):
        (tmp_path / "rules").mkdir()
        for language, title, text in blocks("docs/recipes.md"):
            if title:
                folder = tmp_path / "rules" if language == "python" else tmp_path
                (folder / title).write_text(text, encoding="utf-8")

    def test_a_player_may_keep_the_shield(self, affray):
        affray("start", "duel.toml")
        affray("do", "now ogre attack Ann = 18 9")
        assert "Ann takes 9 damage." in affray("do", "no")
        assert "Break the shield?" in affray("do", "now ogre attack Ann = 18 2")

    def test_the_tactic_breaks_the_shield_for_6_damage_or_more(self, affray):
        affray("start", "duel.toml")
        affray("do", "orders Ann tactic")
        assert "Ann takes 5 damage." in affray("do", "now ogre attack Ann = 18 5")
        assert "Ann is unharmed." in affray("do", "now ogre attack Ann = 18 6")

    def test_a_save_keeps_the_victim_from_being_hurled(self, affray):
        affray("start", "pasture.toml")
        told = affray("do", "now aurochs attack Ann = 18 5 20")
        assert ("Aurochs hits Ann." in told, "hurled" in told) == (True, False)

    def test_a_shared_pack_needs_no_load(self, affray, tmp_path):
        (tmp_path / "fens.toml").rename(tmp_path / "rules" / "fens.toml")
        affray("start", "crossing.toml")
        assert "Mira is blinded." in affray("do", "now Meg cast mud in the eye on Mira = 2")


def test_links_lead_somewhere():
    for file in [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("plugins/*/README.md")]:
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


@pytest.mark.parametrize(
    ("name", "language"), [("web", "en"), ("players", "en"), ("tutorial", "en"), ("fr/tutoriel", "fr")]
)
def test_each_control_that_is_named_is_on_a_page(name, language):
    templates = "".join(each.read_text("utf-8") for each in ROOT.glob("framework/src/affray/web/templates/*"))
    with affray.in_language(language):
        labels = {
            affray.translated(constant("affray", each)) for each in re.findall(r'message\("(.+?)"', templates)
        }
    named = {" ".join(each.split()) for each in re.findall(r"\*\*(.+?)\*\*", page(f"docs/{name}.md"), re.S)}
    # "Award" is AD&D's own line.
    assert named - {each.replace("’", "'") for each in labels} - labels <= {"Award"}
