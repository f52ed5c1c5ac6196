"""Every set of the six plugins keeps the host's promises, whichever of them orders the round."""

from itertools import combinations

import pytest

from affray import Encounter, Fight, load
from affray.table.files.encounters import installed
from affray.testing import check_conformance

INSTALLED = installed()
SYSTEMS = ("adnd", "battledawn", "d20pool", "polaris")
MODULES = ("derenworld", "addon_initiative")
PLUGINS = (*SYSTEMS, *MODULES)
SUBSETS = [subset for size in range(1, len(PLUGINS) + 1) for subset in combinations(PLUGINS, size)]


def listings(subset):
    """Yield the subset with each of its games last, and so ordering the round."""
    family = [name for name in subset if name in ("adnd", *MODULES)]
    games = [[name] for name in subset if name not in family] + [family] * bool(family)
    for last in games:
        yield tuple(name for game in [*(game for game in games if game is not last), last] for name in game)


def in_full(rules):
    """Put adnd before a module that would bring it anyway."""
    return tuple(dict.fromkeys(each for name in rules for each in ["adnd"] * (name in MODULES) + [name]))


LISTINGS = [rules for subset in SUBSETS for rules in listings(subset)]
RULEBOOKS = [
    *dict.fromkeys(map(in_full, LISTINGS)),
    ("adnd", *MODULES[::-1]),
    ("polaris", "d20pool", "battledawn", "adnd", *MODULES[::-1]),
]


def skirmish(rules, soldier, **keys):
    systems = [name for name in in_full(rules) if name in SYSTEMS]
    combatants = [
        soldier[system] | {"name": f"{system} {'abcd'[place]}", "side": ("east", "west")[place % 2]}
        for place, system in enumerate(systems if len(systems) > 1 else systems * 2)
    ]
    return Encounter(rules=rules, combatant=combatants, **keys)


def story(encounter, plugins):
    return str(Fight.start(encounter, seed=3, plugins=plugins, play=True).log())


@pytest.mark.parametrize("rules", RULEBOOKS, ids="+".join)
def test_conformance(rules, soldier):
    check_conformance(skirmish(rules, soldier, max_rounds=2, distance=0), fights=1)


@pytest.mark.parametrize("rules", LISTINGS, ids="+".join)
def test_a_fight_depends_only_on_the_plugins_listed(rules, soldier):
    """Not on what else is installed, nor in what order, nor on whether adnd is listed or brought."""
    needed = {name: INSTALLED[name] for name in sorted(in_full(rules), reverse=True)}
    listed, spelt_out = (
        skirmish(each, soldier, distance=10, max_rounds=3) for each in (rules, in_full(rules))
    )
    assert story(listed, needed) == story(spelt_out, INSTALLED)


@pytest.mark.parametrize("last", SYSTEMS)
def test_the_last_listed_orders_the_round(last, soldier):
    fight = Fight.start(skirmish((*(name for name in SYSTEMS if name != last), last), soldier))
    assert fight.load().scene.rulebook.orderer.plugin.name == last


@pytest.mark.parametrize("name", ["battledawn", "siege", "crossover"])
def test_the_examples_play_unchanged(name, root):
    encounter = load(root / f"examples/{name}.toml")
    assert Fight.start(encounter, seed=1, play=True).winner
    check_conformance(encounter, fights=1)
