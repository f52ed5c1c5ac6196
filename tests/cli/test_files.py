"""Files, pipes and output as they are on users' own computers."""

import os
import subprocess
import tomllib
from pathlib import Path

import pytest

PARTY = '[[combatant]]\nname = "Aldric"\nclass = "fighter"\nlevel = 3\nhp = 20\n'
ORC = "Orc: AC 6; HD 1; hp 5; D 1-8"
needs_a_full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="There is no /dev/full.")


@pytest.fixture
def begun(affray, examples):
    affray("start", examples / "skirmish.toml", "--seed", 1)
    return affray


def test_pipes_are_utf8_whatever_the_code_page(begun, tmp_path):
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    lines = "\ufefftell Ça va 🐉\r\n".encode()
    done = subprocess.run([*begun.argv, "play"], input=lines, env=env, capture_output=True, check=True)
    assert [text for text in ("█", "Ça va 🐉") if text not in done.stdout.decode()] == []
    begun("report", "--output", "post.txt")
    assert "Ça va 🐉" in (tmp_path / "post.txt").read_text(encoding="utf-8")
    assert "Ça va" not in begun("report")


@needs_a_full_disk
def test_a_report_that_cannot_be_written_is_not_counted_as_posted(begun):
    begun("do", "tell Rain.")
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*begun.argv, "report"], stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    assert (done.returncode, done.stderr) == (
        2,
        "Error: The output cannot be written: No space left on device. A line that was done is kept.\n",
    )
    assert "No space" in begun.refuses("report", "--output", "/dev/full")
    assert "exists already" in begun.refuses("report", "--output", "fights.db")
    assert "Rain." in begun("report")


def test_a_failed_export_leaves_no_file(begun, tmp_path):
    resource = pytest.importorskip("resource")
    done = subprocess.run(
        [*begun.argv, "fights", "export", tmp_path / "all.json"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        check=False,
    )
    assert (done.returncode, [file.name for file in tmp_path.iterdir()]) == (2, ["fights.db"])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_lines_can_come_from_a_file_as_windows_saves_it(begun, tmp_path, encoding):
    (file := tmp_path / "lines.txt").write_text("tell Ça va, Éloi ?\n", encoding=encoding)
    with file.open() as lines:
        subprocess.run([*begun.argv, "play"], stdin=lines, capture_output=True, check=True)
    assert "Ça va, Éloi ?" in begun("log")


def test_piped_lines_fail_if_one_is_refused(begun):
    done = begun.run("play", stdin="hurt orc1 1\nhurt nobody 1\nhurt orc1 1\n")
    assert (done.returncode, "line 2 of the input" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "saved",
    [
        '# The crypt\nrules = ["adnd"]\n[[combatant]]\nname = "Éloi"\nside = "party"\nhd = 1'.encode(),
        '# The crypt\r\nrules = "adnd"\r\nCombatants = [{ name = "Éloi", side = "party" }]\r\nwidth = 3'.encode(
            "utf-16"
        ),
        '# The crypt\nrules = ["polaris"]\ncombatant = [\n{name="Éloi", side="party", system="polaris"},\n]'.encode(
            "cp1252"
        ),
    ],
)
def test_an_import_into_a_file_leaves_it_valid(affray, tmp_path, saved):
    (file := tmp_path / "crypt.toml").write_bytes(saved)
    affray("import", "-", "--into", file, stdin=ORC)
    assert [who["name"] for who in affray.json("start", file)["combatants"]] == ["Éloi", "Orc"]
    assert file.read_text(encoding="utf-8").startswith("# The crypt\n")


def test_an_import_changes_no_file_that_would_not_load(affray, tmp_path):
    (file := tmp_path / "crypt.toml").write_text(text := 'rules = ["adnd"]\nwidht = 3\n')
    assert affray.run("import", "-", "--into", file, stdin=ORC).returncode == 2
    assert file.read_text() == text


def test_an_import_can_follow_a_line_with_no_end(affray):
    assert (
        tomllib.loads('rules = ["adnd"]' + affray("import", "-", stdin=ORC))["combatant"][0]["name"] == "Orc"
    )


@pytest.mark.parametrize(
    ("tables", "says"),
    [
        ('players = "red"\ncombatant = [{ name = "Aldric", side = "blue", hd = 1 }]', "would replace"),
        (
            'combatant = [{ name = "Ogre", side = "red", hd = 4 }, { name = "Ann", side = "blue", hd = 1 }]',
            "players =",
        ),
        ('combatant = [{ name = "Aldric", side = "party" }, { name = "Wolf", side = "pack", hd = 2 }]', ""),
    ],
)
def test_a_roster_loses_no_character_to_a_file(affray, tmp_path, tables, says):
    (tmp_path / "party.toml").write_text(PARTY)
    (tmp_path / "night.toml").write_text(tables)
    [aldric] = affray.json("roster", "add", "party.toml")["roster"]
    done = affray.run("roster", "add", "night.toml")
    assert (done.returncode, says in done.stderr) == (2 * bool(says), True)
    assert [each for each in affray.json("roster")["roster"] if each["character"]] == [aldric]


def test_a_roster_holds_no_sheet_to_a_module_that_nobody_chose(affray, tmp_path):
    spells = 'spells = ["cure light wounds", "cure light wounds"]'
    (tmp_path / "odo.toml").write_text(f'[[combatant]]\nname = "Odo"\nclass = "cleric"\nlevel = 6\n{spells}')
    assert "Odo" in affray("roster", "add", "odo.toml")


def test_a_house_rule_joins_a_fight_that_began_without_it(begun, tmp_path):
    (tmp_path / "house.py").write_text(
        'from affray import Plugin\nplugin = Plugin("house")\nrule = plugin.rule("épée", "Sharp.")\n'
        'rule.modifies("to hit")(lambda ctx, who, occasion: rule.modifier(5, "sharp"))',
        encoding="cp1252",
    )
    assert begun.json("odds", "--action", "fighter1 attack orc1", "--load", "house.py")[
        "hit"
    ] == pytest.approx(0.75)
    assert "+5 sharp" in begun("do", "now fighter1 attack orc1", "--load", "house.py")


def test_the_game_master_is_told_when_the_players_side_is_not_known(affray, tmp_path):
    (tmp_path / "duel.toml").write_text(
        'rules = "adnd"\ncombatant = [{ name = "Orc", side = "red", hd = 1 }, { name = "Ann", side = "blue", hd = 1 }]'
    )
    assert "players SIDE" in affray("start", "duel.toml")
    done = affray.run("report")
    assert (" hp" in done.stdout, "players SIDE" in done.stderr) == (False, True)


@pytest.mark.parametrize("command", ["simulate", "roster", "fights", "report", "adnd read"])
def test_help_shows_no_python(affray, command):
    assert [
        sign
        for sign in ("<bool>", "<str>", "<path>", "<list", "[[")
        if sign in affray(*command.split(), "--help")
    ] == []
