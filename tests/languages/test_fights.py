"""In a language with no Latin letter, no English is left in a fight: only the names that its file gives."""

import re
import tomllib
from pathlib import Path

import pytest

from affray import AffrayError, Fight, in_language, installed, suggest, translated
from affray.store import Store, json_text
from affray.table.campaign.roster import enrolments
from affray.table.files.encounters import load
from affray.table.views.narration import explain, plain
from affray.table.views.posts import standings
from affray.testing import install_pseudo_language, untranslated

EXAMPLES = Path(__file__).parents[2] / "examples"
PARTY = EXAMPLES / "evening/party.toml"
FIGHTS = [path for path in sorted(EXAMPLES.rglob("*.toml")) if path != PARTY]


@pytest.fixture
def pseudo():
    return install_pseudo_language(*installed())


def names_in(value, key=""):
    """Yield what a file's author has named, and no language can translate."""
    if isinstance(value, dict):
        yield from (name for each in value for name in names_in(value[each], each))
    elif isinstance(value, list):
        yield from (name for each in value for name in names_in(each, key))
    elif isinstance(value, str) and key in ("name", "nom", "side", "camp", "rules", "system"):
        yield value
    elif isinstance(value, str) and key == "stats":
        # A weapon that a stat block names after its damage.
        yield from re.findall(r"; D [^;(]*\((.*?)\)", value)


def tables(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def left_in_english(texts, given):
    """Leave out what is quoted or offered for typing, which is the user's own text or the line language."""
    offered = translated(suggest("", ["0"])).split("0")[0]
    shown = re.sub(rf'"[^"\n]*"|{offered}.*', "", "\n".join(texts))
    return "\n".join(untranslated(shown, given)[:40])


def everything_shown(fight):
    log, status = fight.log(), fight.status()
    # As it comes back from the store.
    events = json_text.loads(json_text.dumps(log.events))
    lines = [*log._replace(events=events).told(), *explain(events), *standings(status)]
    lines += [*fight.log(players=True).told(), *standings(fight.status(players=True))]
    texts = [text for who in status["combatants"] for text in (who["summary"], *who["not_played"])]
    return "\n".join([plain(lines), *map(translated, texts)])


@pytest.mark.parametrize("path", FIGHTS, ids=lambda path: path.stem)
def test_an_example_is_told_wholly_in_the_readers_language(path, pseudo, tmp_path):
    with Store(tmp_path / "fights.db") as store:
        store.enrol(enrolments(tables(PARTY), "party", installed(), {}))
        encounter = store.with_roster(load(path))
    given = [*names_in(tables(path)), *names_in(tables(PARTY)), *installed()]
    fights = [Fight.start(encounter, seed=seed, play=True) for seed in range(3)]
    with in_language(pseudo):
        shown = [everything_shown(fight) for fight in fights]
        fight = Fight.start(encounter, seed=1)
        for name in {who["name"] for who in fight.status()["combatants"]}:
            shown.append(str(fight.do(f"help {name}")))
        # What no rule plays is shown in the file's own words.
        left_out = [each["what"] for each in fight.status()["not_played"]]
        assert not (left := left_in_english(shown, [*given, *left_out])), left


LINES = """
help
mark orc1 blinded for 2 rounds
mark orc2 prone until end of round
unmark orc1 blinded
hurt orc1 2 fire save spell
heal orc1 1
set orc1 position 2
set orc1 hp 0
set orc3 dead
hide orc4
reveal orc4
add 2 Orc to orcs
side orc5 party
remove orc6
fighter1 attack orc7
orders party person
rolls party real
next
next round
17
roll
why
amend +1
history
undo
redo
drop 3
change orc7 to orc8
again
roll 2d6
force hit fighter2 attack orc8
auto carefully
auto
rest 3 days
next
fighter1 attack orc8
hurt
hurt orc
hurt zzz 3
hurt orc2 2 zzz
fighter1 zzz
now fighter1 attack zzz
now fighter1 attack orc1
mark orc2
set orc2 hp zzz
set orc2 zzz 3
wait
drop 999
roll 2d
zzz
""".strip().splitlines()


def test_lines_and_their_refusals(pseudo):
    fight, shown = Fight.start(load(EXAMPLES / "skirmish.toml"), seed=1), []
    with in_language(pseudo):
        for line in LINES:
            try:
                shown += [plain((reply := fight.do(line)).told()), plain(reply.told(summed=True))]
            except AffrayError as error:
                shown.append(translated(str(error)))
            shown.append(everything_shown(fight))
        # A typed line is shown as it was typed.
        typed = re.compile(
            "|".join(rf"(?:(?<=: )|(?<=\d  )){re.escape(line)}\b" for line in sorted(LINES, reverse=True))
        )
        given = names_in(tables(EXAMPLES / "skirmish.toml"))
        assert not (left := left_in_english([typed.sub("", text) for text in shown], given)), left
