"""In the pseudo-language, no command's help, output or errors hold English: only names and what is typed."""

import json
import os
import re
import shlex
import shutil
import tomllib

import pytest
import typer
from typer.testing import CliRunner

from affray import AffrayError, installed, translated
from affray.cli.app import app
from affray.cli.help import plugin_commands
from affray.testing import install_pseudo_language, untranslated

# Every name is one made-up word, or is given by the examples, so that no English can pass for one.
NAMES = "affray adnd Zed Zod zzz Orc orcs Fighter party Skirmish"
FIGHT = """
name = "Zed"
rules = ["adnd"]
distance = 9
[[combatant]]
name = "Zed"
side = "party"
class = "fighter"
level = 3
hp = 20
weapons = ["long sword"]
orders = "person"
[[combatant]]
name = "Orc"
side = "orcs"
count = 3
stats = "AC 6; HD 1; hp 5; D 1-6; SA zzz"
"""


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Give a function that runs a command in the pseudo-language, and returns all that it shows."""
    monkeypatch.setenv("AFFRAY_LANG", install_pseudo_language(*installed()))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "zed.toml").write_text(FIGHT)

    def run(line, stdin="", *, refused=False):
        done = CliRunner().invoke(app, shlex.split(line), input=stdin, prog_name="affray")
        if isinstance(done.exception, AffrayError):
            assert refused, done.exception
            return done.output + translated(str(done.exception))
        assert done.exit_code == 2 * refused, (done.exception, done.output)
        return done.output

    return run


def assert_translated(shown, *given):
    assert re.search("[а-я]", shown), shown
    left = untranslated(shown, [NAMES, *given])
    assert not left, "\n".join(left[:40])


def commands():
    """Yield each command's words, with the command."""
    host = typer.main.get_command(app)
    groups = {name: plugin_commands(plugin) for name, plugin in installed().items() if plugin.commands}
    yield "", host, [*host.commands, *groups]
    yield from ((name, command, []) for name, command in host.commands.items())
    for name, group in groups.items():
        yield name, group, list(group.commands)
        yield from ((f"{name} {each}", command, []) for each, command in group.commands.items())


def test_every_commands_help(run):
    for words, command, subcommands in commands():
        choices = [str(each) for param in command.params for each in param.type_descriptor.choices or ()]
        defaults = [str(param.default) for param in command.params if param.default]
        defaults += [
            flag
            for param in command.params
            if param.secondary_opts
            for flag in (*param.opts, *param.secondary_opts)
        ]
        assert_translated(run(f"{words} --help"), words, *subcommands, *choices, *defaults)


SESSION = """
campaign
fights
roster
plugins
demo adnd --seed 1
roster add zed.toml
run zed.toml --seed 1 --for-real
roster
start zed.toml --seed 1
log
do 'now Zed attack orc1 anyway'
do 'mark Zed blinded for 2 rounds'
do 'hide orc2'
do 'rolls party real'
do 'Zed attack orc3'
do next
status
status --players
log --format markdown
report --discord --peek
report --output zed.md
fights
fights resume 1
fights export zed.json
fights restore zed.json --as Zod
campaign
campaign use Zod
bestiary zzz
rules zed.toml
rules zed.toml --hook tactic
roll 40d6
odds 9d6!
odds zed.toml --action 'Zed attack orc1'
simulate zed.toml -n 20 --seed 1
simulate zed.toml -n 20 --seed 1 --compare adnd.morale
simulate zed.toml -n 5 --seed 1 --balance Orc
"""


def test_every_commands_output(run):
    demo = json.loads(run("demo adnd --json"))
    names = [demo["name"], *(f"{who['name']} {who['side']}" for who in demo["combatants"])]
    for line in SESSION.strip().splitlines():
        shown = run(line)
        # The options are shown as a file spells them, and so is the command that replays a fight.
        shown = re.sub(r"affray run .*|(?s:\[options\..*)", "", shown)
        given = {"demo": names, "plugins": [*installed(), "src"], "rules": ["first last wrapper tactic"]}
        assert_translated(shown, *given.get(line.split()[0], ()))


def test_the_clashes_between_plugins(run, examples):
    shown = run(f"rules '{examples / 'house_rules.toml'}'").partition("[options.")[0]
    clashes = json.loads(run(f"rules '{examples / 'house_rules.toml'}' --json"))["clashes"]
    assert "shields" in [each["topic"] for each in clashes]
    # The indented lines name hooks and purposes, as code spells them.
    assert_translated(re.sub(r"(?m)^ {6,}.*", "", shown), *installed())


def test_a_fight_of_each_game_is_shown(run, examples):
    for name in ("battledawn", "d20pool", "polaris"):
        shutil.copy(examples / f"{name}.toml", "game.toml")
        tables = tomllib.loads((examples / f"{name}.toml").read_text(encoding="utf-8"))
        given = [tables["name"], *(f"{who['name']} {who['side']}" for who in tables["combatant"])]
        run("start game.toml --seed 1")
        run("do auto")
        assert_translated(run("status"), *given)


def test_import_and_a_new_plugin(run, tmp_path):
    blocks = "Orc: AC 6; HD 1; hp 5; D 1-6; SA zzz\n\nZod: AC zzz; HD zzz\n"
    for line in ("import - --roster", "import - --into zed.toml --side zzz"):
        assert_translated(run(line, blocks.replace("Orc", "Zod Zed", 1)), "AC HD SA")
    assert_translated(run("plugins new zod"))


@pytest.mark.parametrize(
    "line",
    [
        "zzz",
        "--db zzz",
        "adnd zzz",
        "status --zzz",
        "status --jsno",
        "status --json=1",
        "status zzz",
        "status --db",
        "status --campaign zzz --db zed.toml",
        "status --lang zzz",
        "status",
        "run",
        "roll d6 --seed zzz",
        "roll d6 --seed -1",
        "serve --port 99999",
        "log --format zzz",
        "roll 4d6k3",
        "roll 2d",
        "roll 3d6>4",
        "roll d6 --dice 7",
        "roll d6 --dice 1,2",
        "odds",
        "odds 10000d1000000",
        "odds zed.toml --action 'Zed pass'",
        "simulate zed.toml -n 0",
        "simulate zed.toml --chance 5",
        "simulate zed.toml --balance Orc --chance zzz",
        "simulate zed.toml --balance Zed --side party",
        "play --seed 1",
        "report --discord --format text",
        "campaign new",
        "campaign use zzz",
        "roster add",
        "roster remove zzz",
        "fights resume 3",
        "fights export",
        "fights resume",
        "plugins new",
        "plugins new 9",
        "plugins new adnd",
    ],
)
def test_an_error(run, line):
    typed = "text markdown bbcode list new use add remove resume export restore measure messages translate en fr qps"
    # SQLite words its own errors.
    shown = run(line, refused=True).replace("file is not a database", "")
    assert_translated(shown, line, typed, "kh kl cs")


def test_the_prompt_off_a_terminal(run):
    lines = ["help", "status", "hurt zzz 1", "Zed attack orc1", "", "", "detail", "log", "auto", "quit"]
    shown = run("play zed.toml --seed 1", "\n".join(lines), refused=True)
    assert_translated(re.sub(r"(?m)^(status|detail|log|quit) ", "", shown))


def test_the_prompt_and_its_toolbar_in_a_terminal(run, affray):
    pexpect = pytest.importorskip("pexpect")
    run("start zed.toml --seed 1")
    for line in ("rolls party real", "hide orc1", "mark Zed blinded", "hurt orc2 1", "hurt orc3 9"):
        run(f"do '{line}'")
    env = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    child = pexpect.spawn(
        affray.argv[0],
        [*affray.argv[1:], "play"],
        env=env,
        encoding="utf-8",
        dimensions=(50, 200),
        timeout=60,
    )
    shown = ""
    for keys in ("next\r", "\x04"):
        # The toolbar is drawn once the terminal has said where the cursor is.
        child.expect_exact("\x1b[6n")
        shown += child.before
        child.send("\x1b[30;1R")
        child.expect_exact("orcs 2/3:")
        shown += child.before
        child.send(keys)
    shown = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", " ", shown + child.read())
    child.close()
    assert re.search(r"party, [^>]*d6>", shown), shown[-1500:]
    assert_translated(shown, "next")


def test_json_keeps_its_identifiers_and_translates_its_sentences(run):
    run("start zed.toml --seed 1")
    run("do 'mark Zed blinded'")
    run("do 'rolls party real'")
    english = json.loads(run("status --json --lang en"))
    status = json.loads(run("do next --json --lang qps"))
    zed = status["combatants"][0]
    assert status.keys() > english.keys()
    assert (zed["conditions"], zed["fate"], zed["health"], zed["hp"]) == (
        ["blinded"],
        "standing",
        "unhurt",
        20,
    )
    assert (status["waiting_for"]["kind"], status["waiting_for"]["about"]) == ("dice", "initiative")
    for sentence in (
        status["waiting_for"]["text"],
        zed["summary"],
        json.loads(run("do why --json"))["message"],
    ):
        assert_translated(sentence)


@pytest.mark.parametrize("line", ["--lang qps odds d2", "odds d2 --lang qps", "odds --lang=QPS-ca d2"])
def test_lang_chooses_the_language_before_or_after_the_command(run, monkeypatch, line):
    monkeypatch.setenv("AFFRAY_LANG", "en")
    assert "on average" in run("odds d2")
    assert_translated(run(line))
