"""Monsters' abilities under the modules of AD&D, in Battledawn's round, and against other games' combatants."""

import tomllib
from pathlib import Path

import pytest

from affray import Encounter, RefusedError
from affray.testing import check_conformance, tiny_fight

SHEETS = Path(__file__).parents[2] / "plugins/adnd/tests/encounters/every_effect.toml"
EVERYBODY = tomllib.loads(SHEETS.read_text(encoding="utf-8"))["combatant"]
FOES = [side for side in dict.fromkeys(table["side"] for table in EVERYBODY) if side != "party"]
MODULES = ["derenworld", "addon_initiative", "battledawn"]
GAMES = ["battledawn", "d20pool", "polaris"]


def on_side(side):
    return [table | {"system": "adnd"} for table in EVERYBODY if table["side"] == side]


@pytest.mark.parametrize("foes", FOES)
@pytest.mark.parametrize("module", MODULES)
def test_conformance_under(module, foes):
    combatants = on_side("party") + on_side(foes)
    check_conformance(
        Encounter(rules=["adnd", module], combatant=combatants, distance=6, max_rounds=4), fights=1
    )


@pytest.mark.parametrize("foes", FOES)
def test_conformance_against_other_games(veteran, foes):
    party = [veteran[game] | {"name": f"{game} veteran", "side": "party"} for game in GAMES]
    rules = ["battledawn", "d20pool", "polaris", "adnd"]
    check_conformance(
        Encounter(rules=rules, combatant=party + on_side(foes), distance=6, max_rounds=4), fights=1
    )


@pytest.fixture(params=[*(f"under {name}" for name in MODULES), *(f"against {name}" for name in GAMES)])
def facing(request, soldier):
    """Give a function that puts a monster, Ann, before Bob and Cid. Nobody acts unless told to."""
    how, plugin = request.param.split()
    fighter = {"system": "adnd", "class": "fighter", "level": 1, "hp": 40, "weapons": ["long sword"]}
    victim = soldier[plugin] if how == "against" else fighter

    def open_(special, **keys):
        monster = {"system": "adnd", "stats": f"AC 10; HD 8; hp 30; D 1; SZ L; {special}"} | keys
        disable = [f"{plugin}.surprise"] * (plugin == "addon_initiative") + ["adnd.surprise", "adnd.morale"]
        fight = tiny_fight(["adnd", plugin], monster, victim, victim, disable=disable, distance=0)
        for who in fight.status()["combatants"]:
            fight.play(f"{who['name']} pass")
        return fight

    open_.foreign = how == "against"
    return open_


@pytest.mark.parametrize(
    ("special", "told"),
    [("SA paralysis", "is paralysed"), ("SA touch petrifies", "turns to stone"), ("SA poison", "dies")],
)
@pytest.mark.parametrize("saves", [False, True])
def test_a_touch(facing, special, told, saves):
    fight = facing(special)
    outcome = fight.play("now Ann attack Bob", {"to hit": [19], "save": [20 if saves else 1]})
    fights_on = fight["Bob"]["standing"] and "paralysed" not in fight["Bob"]["conditions"]
    assert (f"Bob {told}." in outcome.text, fights_on) == (not saves, saves)


@pytest.mark.parametrize(
    ("special", "fates"), [("SA petrifying gaze", {"down", "dead"}), ("SA fear", {"fled"})]
)
def test_a_sight(facing, special, fates):
    fight = facing(special)
    fight.play("next round", {"Bob: save": [1], "Cid: save": [20]})
    assert (fight["Bob"]["fate"] in fates, fight["Cid"]["fate"]) == (True, "standing")


def test_a_charm(facing):
    fight = facing("SA charm")
    fight.play("now Ann use charm person on Bob", {"save": [1]})
    assert fight["Bob"]["fate"] == "surrendered"


def test_a_breath(facing):
    fight = facing("SA breath")
    assert len(fight.play("now Ann breathe Bob").rolls("save")) == 2
    assert "unhurt" not in (fight["Bob"]["health"], fight["Cid"]["health"])


def test_a_web_costs_turns_until_it_is_broken(facing):
    fight = facing("SA webs")
    fight.play("now Ann use web on Bob", {"to hit": [19]})
    fight.play("Bob attack Ann")
    assert not fight.play("next round").rolls("to hit")
    assert "webbed" in fight["Bob"]["conditions"]
    fight.play("Bob pass")
    for _ in range(9):
        fight.play("next round")
    assert "webbed" not in fight["Bob"]["conditions"]


def test_coils_tell_in_each_round_until_the_holder_falls(facing):
    fight = facing("SA constriction 1")
    fight.play("now Ann attack Bob", {"to hit": [19]})
    assert [fight.play("next round").kinds.count("adnd.squeezes") for _ in range(2)] == [1, 1]
    fight.play("hurt Ann 60")
    assert "grasped" not in fight["Bob"]["conditions"]


@pytest.mark.parametrize("freed", [False, True])
def test_the_swallowed_die_unless_the_swallower_falls(facing, freed):
    fight = facing("", powers=[{"name": "gulp", "trigger": "hit", "effects": "swallow"}])
    fight.play("now Ann attack Bob", {"to hit": [19]})
    assert "swallowed" in fight["Bob"]["conditions"]
    if freed:
        fight.play("hurt Ann 60")
    fight.play("wait 6 rounds")
    assert (fight["Bob"]["fate"], fight["Bob"]["conditions"]) == ("standing" if freed else "dead", [])


def test_a_drain_kills_at_level_1_and_is_only_announced_in_other_games(facing):
    fight = facing("SA energy drain")
    outcome = fight.play("now Ann attack Bob", {"to hit": [19]})
    left_out = [each["what"] for each in fight.status()["not_played"] if each["name"] == "Ann"]
    assert left_out == ["energy drain, against other games"] * facing.foreign
    assert ("adnd.announced" in outcome.kinds) == facing.foreign
    assert fight["Bob"]["fate"] == ("standing" if facing.foreign else "dead")


def test_a_troll_rises_again_unless_it_is_burnt(facing):
    fight = facing("SD regenerates 3 hp/round", name="Troll")
    fight.play("hurt Troll 31")
    fight.play("wait 4 rounds")
    assert fight["Troll"]["fate"] == "standing"
    fight.play("hurt Troll 20")
    fight.play("now Bob burn Troll")
    assert fight["Troll"]["fate"] == "dead"


def test_plain_weapons_do_nothing_to_a_gargoyle(facing):
    fight = facing("SD +1 or better weapon to hit")
    told = [kind for _ in range(12) for kind in fight.play("now Bob attack Ann").kinds]
    assert ("affray.unharmed" in told, fight["Ann"]["hp"]) == (True, 30)


def test_the_summoned_come_and_fight(facing):
    fight = facing("SA summons 2-8 wolves")
    fight.play("now Ann use summon wolf", {"number summoned": [1, 1]})
    rolls = [roll for _ in range(2) for roll in fight.play("next round").rolls("to hit")]
    assert {roll["who"] for roll in rolls} == {"Summoned wolf 1", "Summoned wolf 2"}


def test_a_wound_does_not_spoil_a_spell_like_power(facing):
    fight = facing("SA magic missile 1/day")
    for line in ("Ann cast magic missile on Bob", "next", "hurt Ann 1", "next round"):
        fight.play(line)
    told = str(fight.log())
    assert ("Ann uses magic missile on Bob." in told, "spoiled" in told) == (True, False)


@pytest.mark.parametrize("module", MODULES)
@pytest.mark.parametrize(
    ("name", "special", "fate"),
    [
        ("Gargoyle", "SD +1 or better weapon to hit", "standing"),
        ("Troll", "SD regenerates 3 hp/round", "down"),
    ],
)
def test_a_plain_blade_does_not_finish_off(module, name, special, fate):
    fighter = {"system": "adnd", "class": "fighter", "level": 9, "hp": 40, "weapons": ["long sword"]}
    monster = {"system": "adnd", "name": name, "stats": f"AC 10; HD 1; hp 1; D 1; {special}"}
    for seed in range(4):
        fight = tiny_fight(
            ["adnd", module], fighter, monster, distance=0, seed=seed, disable=["adnd.surprise"]
        )
        fight.play(f"mark {name} held")
        fight.play(f"now Ann attack {name}")
        assert fight[name]["fate"] == fate


@pytest.mark.parametrize(
    ("module", "part", "action"),
    [
        ("derenworld", {"derenworld": {"thief": "adventurer"}}, "evade"),
        ("addon_initiative", {}, "parry retreat"),
    ],
)
def test_a_modules_own_move_does_not_free_the_grasped(module, part, action):
    snake = {"stats": "AC 10; HD 8; hp 30; D 1; SA constriction 1"}
    thief = {"class": "thief", "level": 5, "hp": 40, "weapons": ["dagger"]} | part
    fight = tiny_fight([module], snake, thief, distance=0, disable=["adnd.surprise"])
    fight.play("now Ann attack Bob", {"to hit": [19]})
    with pytest.raises(RefusedError, match="grasped"):
        fight.play(f"now Bob {action}")
