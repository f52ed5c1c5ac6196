import json

import pytest


@pytest.fixture
def skirmish(examples):
    return examples / "skirmish.toml"


def test_run_is_narrated_and_log_shows_it_afterwards(affray, skirmish):
    told = affray("run", skirmish, "--seed", 7)
    assert "Victory for" in told
    assert told.startswith(affray("log"))
    assert "\x1b" not in told
    result = affray.json("run", skirmish, "--seed", 7)
    standing = {who["side"] for who in result["combatants"] if who["standing"]}
    assert ({result["winner"]}, result["rounds"]) == (standing, affray.json("log")["events"][-1]["round"])


def test_demo_stores_nothing(affray, tmp_path):
    assert affray.json("demo")["over"]
    assert not (tmp_path / "fights.db").exists()


def test_a_fight_stops_for_a_typed_die_and_goes_on_in_another_process(affray, skirmish):
    affray("start", skirmish)
    assert affray.json("do", "now fighter1 attack orc3", "--dice", 17)["waiting_for"]["about"] == "damage"
    status = affray.json("do", 3)
    assert (status["waiting_for"], status["combatants"][6]["hp"]) == (None, 2)
    assert "needs 11" in affray("do", "why")
    assert affray.json("do", "amend", "-7")["combatants"][6]["hp"] == 5


def test_roll_and_odds(affray):
    assert affray.json("roll", "2d8 - 1d4 + 5", "--dice", "3,4,2")["total"] == 10
    assert affray("roll", "d1+2 # luck") == "luck: d1+2 [1] = 3\n"
    assert affray("roll", "10d20", "--seed", 1) == affray("roll", "10d20", "--seed", 1)
    odds = affray.json("odds", "2d6")
    assert (odds["mean"], odds["distribution"]["7"]) == pytest.approx((7, 1 / 6))
    assert "explosions are followed" in affray("odds", "d6!")


def test_odds_of_an_action(affray, skirmish):
    odds = affray.json("odds", skirmish, "--action", "fighter1 attack orc1")
    assert (odds["hit"], odds["fells"], odds["damage"]["0"]) == pytest.approx((0.5, 0.25, 0.5))


def test_the_party_wins_68_in_100_skirmishes(affray, skirmish):
    results = affray.json("simulate", skirmish, "-n", 200_000, "--seed", 0, "--fast")
    assert results["wins"]["party"] == pytest.approx(0.68, abs=0.01)
    assert affray.json("run", skirmish, "--seed", results["worst_seed"])["winner"] == "orcs"


def test_each_kind_of_study_is_charted(affray, skirmish):
    assert "A typical fight: affray run" in affray("simulate", skirmish, "-n", 50)
    assert "difference" in affray("simulate", skirmish, "-n", 50, "--compare", "adnd.morale")
    assert "Nearest to 50.0 %" in affray(
        "simulate", skirmish, "-n", 50, "--balance", "orc", "--chance", "50%"
    )
    affray("start", skirmish)
    assert "affray do auto --seed" in affray("simulate", "-n", 50)


def test_rules_and_plugins(affray, skirmish):
    states = {rule["name"]: rule["state"] for rule in affray.json("rules", skirmish)["rules"]}
    assert (states["adnd.morale"], states["adnd.initiative"]) == ("disabled", "active")
    assert "adnd orders the round" in affray("rules", skirmish)
    assert {"name": "adnd", "version": "0.1.0+src"}.items() <= next(
        each for each in affray.json("plugins")["plugins"] if each["name"] == "adnd"
    ).items()


@pytest.mark.parametrize(
    ("args", "says"),
    [
        (["run", "missing.toml"], "missing.toml: there is no such file"),
        (["run", "."], "Is a directory"),
        (["status"], "no fight"),
        (["roll", "4d6r1"], "4d6ro1"),
        (["roll", "d6", "--dice", "7"], "no face 7"),
        (["odds", "10000d1000000"], "too costly"),
        (["demo", "--dice", "3"], "no option --dice"),
        (["fights", "resume", "3"], "no fight 3"),
    ],
)
def test_bad_input_exits_2_and_stores_nothing(affray, tmp_path, args, says):
    assert says in affray.refuses(*args)
    assert not (tmp_path / "fights.db").exists()


def test_an_unknown_weapon_names_the_file_the_place_and_the_nearest(affray, examples, tmp_path):
    (tmp_path / "door.toml").write_text(
        (examples / "wrong_door.toml").read_text().replace("long sword", "lnog sword")
    )
    says = affray.refuses("start", "door.toml")
    assert all(part in says for part in ("door.toml", "Aldric", "weapons", 'Did you mean "long sword"'))


def test_an_unwritable_store(affray, skirmish, tmp_path):
    (tmp_path / "file").touch()
    assert "cannot be used" in affray.refuses("run", skirmish, "--db", tmp_path / "file" / "fights.db")


def test_db_may_come_before_the_command_or_after(affray, skirmish):
    affray("--db", "other.db", "start", skirmish)
    assert json.loads(affray("status", "--json", "--db", "sqlite:///other.db"))["round"] == 0


def test_names_are_never_markup(affray, skirmish):
    affray("start", skirmish)
    affray("do", "add [bold]Grub[/bold] to orcs: AC 7; hp 3")
    assert "[bold]Grub[/bold]" in affray("status")


def test_the_shell_completes_commands(affray, monkeypatch):
    for name, value in {
        "_AFFRAY_COMPLETE": "complete_bash",
        "COMP_WORDS": "affray sim",
        "COMP_CWORD": "1",
    }.items():
        monkeypatch.setenv(name, value)
    assert affray().split() == ["simulate"]


def test_what_is_not_played_is_printed_above_the_chances(affray, tmp_path):
    (file := tmp_path / "imp.toml").write_text(
        'rules = ["adnd"]\ncombatant = [\n'
        '{ name = "Ann", side = "party", class = "fighter", level = 2, weapons = ["club"] },\n'
        '{ name = "Imp", side = "imps", stats = "AC 7; HD 1; D 1-4; SA juggles knives" },\n]'
    )
    odds = ("odds", file, "--action", "Imp attack Ann")
    for command in (("simulate", file, "-n", 20), odds, ("start", file)):
        assert affray.json(*command)["not_played"] == [{"name": "Imp", "what": "juggles knives"}]
    for command in (("simulate", file, "-n", 20), odds):
        assert "Imp: juggles knives" in affray(*command).partition("%")[0]
    assert "juggles" not in affray("status", "--players") + affray("report")


def test_rules_lists_a_hooks_answers_in_the_order_of_asking(affray, skirmish, tmp_path):
    (tmp_path / "house.py").write_text(
        'from affray import Plugin, hooks\nplugin = Plugin("house")\n'
        'plugin.rule("late", "Last.").on(hooks.tactic, last=True)(lambda ctx: None)\n'
        'plugin.rule("plain", "As listed.").on(hooks.tactic)(lambda ctx: None)\n'
    )
    answers = affray.json("rules", skirmish, "--hook", "tactic", "--load", "house.py")["answers"]
    assert [each["rule"] for each in (answers[0], answers[-1])] == ["house.plain", "house.late"]
    assert {each["rule"].partition(".")[0] for each in answers[1:-1]} == {"adnd"}


def test_the_examples_are_found_from_any_folder(affray):
    assert "Skirmish at the ford" in affray("start", "examples/skirmish.toml")
