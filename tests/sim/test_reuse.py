"""Trees are kept from one study to the next, and serve only where they still hold."""

from array import array
from configparser import ConfigParser
from dataclasses import replace
from types import SimpleNamespace

import pytest
from toys import GRIT, TOYS, brawl

from affray import FATE, Encounter, Fate, Fight, Moment, Plugin, load
from affray.sim import compare, simulate, worker
from affray.sim.tracing.runner import TracedRunner

PENALTY = 1


@pytest.fixture
def paths(monkeypatch):
    """Counts the paths traced since it was last called, from no trees at all."""
    traced, trace = [], TracedRunner._trace
    monkeypatch.setattr(TracedRunner, "_trace", lambda runner: traced.append(1) or trace(runner))
    monkeypatch.setattr(worker, "_kept", worker._Kept())

    def since():
        count = len(traced)
        traced.clear()
        return count

    return since


@pytest.fixture
def barrow(examples):
    return load(examples.parent / "benchmarks" / "mixed_party.toml")


def with_count(encounter, name, count):
    tables = [table | {"count": count} if table["name"] == name else table for table in encounter.combatant]
    return encounter.model_copy(update={"combatant": tuple(tables)})


def agrees_with_plain(source, fights=12, **how):
    traced, plain = (simulate(source, fights, seed=0, fast=fast, **how) for fast in (True, False))
    return (traced.traced, replace(traced, traced=False)) == (True, plain)


def test_one_more_ogre_reuses_most_of_the_trees(barrow, paths):
    simulate(barrow, 300, seed=0, fast=True)
    first = paths()
    simulate(with_count(barrow, "Ogre", 3), 300, seed=0, fast=True)
    assert paths() < first / 2
    assert agrees_with_plain(with_count(barrow, "Ogre", 3))
    assert agrees_with_plain(with_count(barrow, "Goblin", 1))


def test_so_do_spells_that_name_their_conditions(paths):
    druid = {
        "name": "Rowan",
        "side": "us",
        "class": "druid",
        "level": 5,
        "spells": ["faerie fire", "entangle"],
    }
    grove = Encounter(rules=["adnd"], combatant=[druid, {"name": "Orc", "side": "them", "count": 3}])
    simulate(grove, 100, seed=0, fast=True)
    assert paths()
    simulate(grove, 100, seed=0, fast=True)
    assert not paths()


def test_a_fight_reuses_the_trees_after_a_line(barrow, paths):
    fight = Fight.start(barrow, seed=1)
    simulate(fight, 300, seed=0, fast=True)
    first = paths()
    fight.do("hurt troll1 9")
    simulate(fight, 300, seed=0, fast=True)
    assert paths() < first / 2
    for line in ("mark wolf1 blinded", "Fighter attack ogre2", "next round"):
        fight.do(line)
        assert agrees_with_plain(fight)


def test_the_halves_of_a_comparison_share_their_trees(barrow, paths):
    simulate(barrow, 300, seed=0, fast=True)
    first = paths()
    found = compare(barrow, "adnd.morale", 300, seed=0, fast=True)
    assert paths() < first
    few = [compare(barrow, "adnd.shields", 12, seed=0, fast=fast) for fast in (True, False)]
    assert replace(few[0].without_it, traced=False) == few[1].without_it
    assert found.with_it == simulate(barrow, 300, seed=0, fast=True)


def test_a_change_to_a_rule_between_studies_is_obeyed(monkeypatch):
    house = Plugin("house")

    @house.rule("drain", "Everybody tires.").at(Moment.END, each=True)
    def tire(ctx):
        ctx.add(ctx.actor, GRIT, -PENALTY)
        if not ctx.has(ctx.actor, GRIT):
            ctx.set(ctx.actor, FATE, Fate.DOWN)

    duel = Encounter(rules=["brawl", "house"], combatant=[{"name": side, "side": side} for side in "ab"])
    how = {"plugins": {"brawl": brawl, "house": house}}
    assert agrees_with_plain(duel, 100, **how)
    monkeypatch.setitem(globals(), "PENALTY", 10)
    assert simulate(duel, 100, fast=True, **how).rounds.distribution == {1: 1}


class Slotted:
    __slots__ = ("value",)


def settings(kind, folder):
    """Return a function that reads a number from somewhere, and one that writes it."""
    file, parser, numbers = folder / "number", ConfigParser(), array("q", [0])
    box, name = (SimpleNamespace if kind == "namespace" else Slotted)(), str(file)

    def opened():
        with open(name, encoding="utf-8") as text:  # noqa: PTH123
            return int(text.read())

    def write(number):
        box.value = numbers[0] = number
        parser["a"] = {"b": number}
        file.write_text(str(number))

    readers = {"array": lambda: numbers[0], "parser": lambda: parser.getint("a", "b")}
    readers |= {"path": lambda: int(file.read_text()), "open": opened}
    return readers.get(kind, lambda: box.value), write


@pytest.mark.parametrize("kind", ["namespace", "slots", "array", "parser", "path", "open"])
def test_no_trees_outlive_a_setting_wherever_it_is_kept(kind, tmp_path, paths):
    house, (read, write) = Plugin("house"), settings(kind, tmp_path)

    @house.rule("drain", "A hardy few tire.").at(Moment.END, each=True)
    def tire(ctx):
        if ctx.has(ctx.actor, GRIT, 1000):
            ctx.add(ctx.actor, GRIT, -read())

    duel = Encounter(rules=["brawl", "house"], combatant=[{"name": side, "side": side} for side in "ab"])
    grown = []
    for number in (1, 2):
        write(number)
        assert simulate(duel, 60, seed=0, fast=True, plugins={"brawl": brawl, "house": house}).traced
        grown.append(paths())
    assert grown[0] == grown[1] > 0


@pytest.mark.parametrize(
    "change",
    [
        {"options": {"brawl": {"pace": 1}}},
        {"max_rounds": 2},
        {"width": 1},
        {"distance": 50},
        {"combatant": [{"name": "Ann", "side": "us", "punch": "2d6"}, {"name": "Orc", "side": "them"}]},
        {"combatant": [{"name": "Orc", "side": "them", "count": 4}, {"name": "Ann", "side": "us"}]},
    ],
)
def test_trees_do_not_outlive_what_they_took_for_granted(change):
    sides = [{"name": "Ann", "side": "us", "count": 2}, {"name": "Orc", "side": "them", "count": 3}]
    keys = {"rules": ["house"], "distance": 20, "combatant": sides}
    simulate(Encounter(**keys), 200, fast=True, plugins=TOYS)
    assert agrees_with_plain(Encounter(**keys | change), 60, plugins=TOYS)
