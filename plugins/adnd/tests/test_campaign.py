"""What abilities leave on a character for the next fight, and what travels with a sheet."""

import pytest

from affray import Encounter, Fight
from affray.store import Store, archive

SPARK = {"name": "spark", "damage": "L", "kinds": "lightning"}


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "fights.db") as opened:
        yield opened


def next_fight(store, foe):
    combatants = [{"name": "Ann", "side": "us"}, foe | {"name": "Bob", "side": "them"}]
    encounter = Encounter(rules=["adnd"], disable=["adnd.surprise", "adnd.morale"], combatant=combatants)
    return store.keep(Fight.start(store.with_roster(encounter), seed=1))


def play(fight, *lines):
    return "\n".join(str(fight.do(line)) for line in lines)


def gauges(fight):
    return {each["name"]: (each["value"], each["out_of"]) for each in fight["Ann"]["gauges"]}


@pytest.fixture
def drained(store, hero, monster):
    store.enrol([(hero(level=5, hp=40) | {"name": "Ann"}, True)])
    first = next_fight(store, monster("SA energy drain"))
    play(first, "now Bob attack Ann = 15 1", "remove Bob", "rest 5 weeks")
    return store


def test_a_drained_level_stays_lost(drained, monster):
    for _ in range(2):
        fight = next_fight(drained, monster())
        assert gauges(fight) == {"hp": (32, 32), "levels": (4, 5)}
        # A fighter 4 hits AC 5 on 13, where a fighter 5 does on 11.
        assert "needs 13" in play(fight, "now Ann attack Bob = 1", "remove Bob")


def test_a_drain_written_on_the_sheet_is_not_counted_twice(drained, hero, monster):
    drained.enrol([(hero(level=4, hp=32) | {"name": "Ann"}, True)], replace=True)
    fight = next_fight(drained, monster("SA energy drain"))
    assert gauges(fight)["hp"] == (32, 32)
    assert "needs 13" in play(fight, "now Ann attack Bob = 1")
    play(fight, "now Bob attack Ann = 15 1")
    assert gauges(fight) == {"hp": (23, 24), "levels": (3, 4)}


@pytest.mark.parametrize(
    ("special", "dice", "conditions"),
    [
        ("SA paralysis", "1 1 1 1", ["paralysed"]),
        ("SA disease", "1", ["diseased"]),
        ("SA touch petrifies", "1", ["petrified"]),
        ("SA constriction 2-8", "1 1", []),
        ("SA swallow whole; SZ L", "", []),
    ],
)
def test_what_outlasts_the_fight(store, hero, monster, special, dice, conditions):
    store.enrol([(hero() | {"name": "Ann"}, True)])
    play(next_fight(store, monster(special)), f"now Bob attack Ann = 20 1 {dice}", "remove Bob")
    assert next_fight(store, monster())["Ann"]["conditions"] == conditions


def test_a_days_uses_outlast_the_fight_and_not_the_night(store, hero, monster):
    store.enrol([(hero(level=3, powers=[SPARK | {"uses": 1}]) | {"name": "Ann"}, True)])
    play(next_fight(store, monster()), "now Ann use spark on Bob", "remove Bob")
    second = next_fight(store, monster())
    assert "uses spark" not in play(second, "Bob pass", "next round", "remove Bob", "rest")
    assert "uses spark" in play(next_fight(store, monster(hp=90)), "now Ann use spark on Bob")


@pytest.mark.parametrize(("key", "verb"), [("powers", "use"), ("spells", "cast")])
def test_a_sheets_own_ability_or_spell_travels_with_it(store, tmp_path, hero, monster, key, verb):
    store.enrol([(hero("magic-user", 3, **{key: [SPARK]}) | {"name": "Ann"}, True)])
    with Store(tmp_path / "elsewhere.db") as other:
        archive.restore(other, archive.export(store), "export")
        fight = next_fight(other, monster("SD double damage from lightning"))
        play(fight, f"now Ann {verb} spark on Bob")
        assert (fight["Bob"]["hp"], fight.status()["not_played"]) == (30 - 2 * 3, [])
