"""Kinds of blow, what reduces them, and room to fight, in and between Polaris, d20pool and Battledawn."""

from itertools import product

import pytest

from affray import Blow, Encounter, Fight, Plugin, deal, hooks
from affray.testing import check_conformance, tiny_fight
from affray_battledawn.units.casualties import LIGHT_DAMAGE
from affray_d20pool.shifts import DODGING

GAMES = ["battledawn", "d20pool", "polaris"]
ARMOUR_3 = {"battledawn": {"armour": 3}, "d20pool": {"armour": 3, "hp": 100}, "polaris": {"armour": 3}}
UNBEATABLE = {
    "battledawn": {"armour": 100, "unconscious": 10_000, "death": 10_000, "wound_threshold": 10_000},
    "d20pool": {"hp": 100_000},
    "polaris": {"armour": 200},
}
SHOOTS = {
    "battledawn": {"weapons": ["broadsword", "longbow"]},
    "d20pool": {
        "skills": {"strike": 9, "straight_shot": 9},
        "weapons": [{"name": "sword", "damage": "1d8"}, {"name": "crossbow", "damage": "1d8"}],
    },
    "polaris": {"skills": {"melee": 10, "handguns": 12}, "weapons": ["sabre", "pistol"]},
}


def rules_for(*systems):
    return sorted(set(systems), key=lambda system: (system == "battledawn", system))


def watcher(*, halves=False):
    """Return a house rule, and the attacks that get room and the amounts that are suffered under it."""
    house, seen = Plugin("house"), {"attackers": set(), "suffered": []}
    rule = house.rule("ward", "Halves damage.")
    if halves:
        rule.on(hooks.reduce)(lambda ctx, blow: blow._replace(amount=blow.amount // 2))

    @rule.on(hooks.damage, first=True)
    def note_damage(ctx, blow):
        seen["suffered"].append(blow.amount)

    @rule.on(hooks.attack, first=True)
    def note_attacker(ctx, attack):
        if "melee" in attack.tags and ctx.target.name == "Ann":
            seen["attackers"].add(ctx.actor.name)

    return house, seen


def suffered(attacker, defender, amount, *, halves):
    house, seen = watcher(halves=halves)
    sheets = ({"system": game} | ARMOUR_3[game] for game in (attacker, defender))
    fight = tiny_fight([*rules_for(attacker, defender), house], *sheets)
    fight.run(deal(Blow(amount, frozenset(["melee"]))), "Ann", "Bob")
    return seen["suffered"][0]


@pytest.mark.parametrize("game", GAMES)
def test_halving_adds_to_armour(game):
    assert suffered(game, game, 10, halves=True) == 3


@pytest.mark.parametrize(
    ("attacker", "defender"), [(one, other) for one, other in product(GAMES, GAMES) if one != other]
)
def test_halving_applies_to_another_games_blow(attacker, defender):
    whole = suffered(attacker, defender, 40, halves=False)
    assert suffered(attacker, defender, 40, halves=True) == whole // 2 > 0


def most_attackers(soldier, lone, many, **keys):
    """Return the most of twelve who strike one body in a round."""
    house, seen = watcher()
    sheets = soldier[lone] | UNBEATABLE[lone], soldier[many] | {"count": 12}
    fight, most = tiny_fight([*rules_for(lone, many), house], *sheets, distance=10, **keys), 0
    fight.play("Ann pass")
    for _ in range(6):
        seen["attackers"].clear()
        fight.play("next round")
        most = max(most, len(seen["attackers"]))
    return most


@pytest.mark.parametrize(("lone", "many"), list(product(GAMES, GAMES)))
def test_twelve_against_one(soldier, lone, many):
    assert most_attackers(soldier, lone, many) == (4 if lone == "polaris" else 6)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("width", "abreast"), [(1, 1), (3, 3)])
def test_a_corridor(soldier, game, width, abreast):
    assert most_attackers(soldier, game, game, width=width) == abreast


@pytest.mark.parametrize(("width", "penalty"), [(None, -10), (2, -5)])
def test_a_units_members_outnumber_a_polaris_character(soldier, width, penalty):
    sheets = soldier["polaris"] | UNBEATABLE["polaris"], soldier["polaris"] | {"battledawn": {"unit": 20}}
    fight = tiny_fight(["polaris", "battledawn"], *sheets, width=width)
    assert fight.play("now Bob attack Ann").roll("defence")["needs"] == 10 + penalty


def fields(soldier, game):
    ours = soldier[game] | {"name": "Ours", "side": "east", "count": 3}
    theirs = soldier[game] | {"name": "Theirs", "side": "west", "count": 3}
    archer = soldier[game] | SHOOTS[game] | {"name": "Archer", "side": "east", "rank": "rear"}
    behind = theirs | {"name": "Behind", "count": 2, "position": -12}
    flier = soldier[game] | SHOOTS[game] | {"name": "Flier", "side": "west", "aloft": True}
    return {
        "narrow": {"width": 2, "distance": 8, "combatant": [ours, archer, theirs]},
        "stretches": {
            "stretches": [{"from": -2, "to": 6, "width": 1}],
            "distance": 12,
            "combatant": [ours, theirs],
        },
        "both sides": {"width": 2, "combatant": [ours | {"position": 0}, theirs | {"position": 12}, behind]},
        "aloft": {"distance": 8, "combatant": [ours, archer, flier, theirs | {"count": 1, "aloft": True}]},
    }


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("field", ["narrow", "stretches", "both sides", "aloft"])
def test_fights_for_room_conform_and_are_won(soldier, game, field):
    keys = fields(soldier, game)[field] | {"rules": [game]}
    check_conformance(Encounter(**keys, max_rounds=5), fights=1)
    for seed in range(3):
        assert Fight.start(Encounter(**keys, max_rounds=400), seed=seed, play=True).winner


@pytest.mark.parametrize("game", GAMES)
def test_led_units_in_a_pass_conform(soldier, veteran, game):
    combatants = [
        soldier[game] | {"name": "Ours", "side": "east", "battledawn": {"unit": 8}},
        veteran[game] | {"name": "Captain", "side": "east", "battledawn": {"leads": "Ours"}},
        soldier[game] | {"name": "Theirs", "side": "west", "battledawn": {"unit": 8}},
        veteran[game] | {"name": "Loner", "side": "west"},
    ]
    keys = {"rules": rules_for(game, "battledawn"), "combatant": combatants, "width": 3, "distance": 10}
    check_conformance(Encounter(**keys, max_rounds=4), fights=1)
    assert Fight.start(Encounter(**keys, max_rounds=400), seed=0, play=True).status()["rounds"] < 400


def monster(stats, **keys):
    return {"system": "adnd", "stats": f"AC 10; {stats}"} | keys


TROLL = monster("HD 6+6; hp 500; D 2-12; SD regenerates 3 hp/round", name="Troll")
GARGOYLE = monster("HD 4+4; hp 500; D 1-6; SD +1 or better weapon to hit")
SALAMANDER = monster("HD 7; hp 500; D 2-12; SD immune to fire")
GHOUL = monster("HD 2; hp 9; D 1-3; SA paralysis", name="Ghoul")
DRAGON = monster("HD 10; hp 50; D 3-30; SA breath", name="Red dragon")
GUNNER = {"system": "polaris", "skills": {"handguns": 20, "heavy_guns": 20}, "attributes": {"FOR": 12}}


def with_adnd(*sheets, units=False, **keys):
    systems = [sheet["system"] for sheet in sheets] + ["battledawn"] * units
    quiet = ["adnd.surprise", "adnd.morale"]
    return tiny_fight(rules_for("adnd", *systems), *sheets, disable=quiet, **{"distance": 0} | keys)


def unit(sheet, members):
    return sheet | {"battledawn": {"unit": members}}


@pytest.mark.parametrize(("weapon", "mends"), [("flamer", False), ("pistol", True)])
def test_a_troll_regenerates_a_bullet_and_not_a_flamers_burn(weapon, mends):
    fight = with_adnd(GUNNER | {"weapons": [weapon]}, TROLL)
    for line in ("Ann pass", "Troll pass", "now Ann shoot Troll"):
        fight.play(line)
    wounded = fight["Troll"]["hp"]
    for _ in range(6):
        fight.play("next round")
    assert wounded < 500
    assert (fight["Troll"]["hp"] > wounded) == mends


def harms(sheet, foe):
    fight = with_adnd(sheet, foe)
    for _ in range(15):
        fight.play("now Ann attack Bob")
    return fight["Bob"]["hp"] < 500


@pytest.mark.parametrize(
    ("weapon", "foe", "felt"),
    [
        ({"like": "pistol"}, GARGOYLE, False),
        ({"like": "pistol", "plus": 1}, GARGOYLE, True),
        ({"like": "flamer"}, GARGOYLE, True),
        ({"like": "flamer"}, SALAMANDER, False),
        ({"like": "pistol", "kinds": ["piercing", "fire"]}, SALAMANDER, True),
    ],
)
def test_what_a_monster_feels_of_a_polaris_gun(weapon, foe, felt):
    assert harms(GUNNER | {"weapons": [weapon | {"ammo": 100}]}, foe) == felt


@pytest.mark.parametrize("plus", [0, 1])
@pytest.mark.parametrize(
    ("game", "weapon"),
    [("d20pool", {"name": "sword", "damage": "2d8"}), ("battledawn", {"name": "broadsword"})],
)
def test_a_gargoyle_feels_only_a_magic_sword(soldier, game, weapon, plus):
    assert harms(soldier[game] | {"weapons": [weapon | {"plus": plus}]}, GARGOYLE) == bool(plus)


@pytest.mark.parametrize("game", GAMES)
def test_the_paralysed_lose_their_turns_and_their_active_defence(soldier, game):
    sheet = soldier[game] | UNBEATABLE[game] | ({"ranks": {"avoid_blow": 30}} if game == "battledawn" else {})
    fight = with_adnd(sheet, soldier[game] | {"count": 2}, GHOUL)
    fight.play("Ghoul pass")
    if game == "d20pool":
        fight.set("Ann", DODGING, 5)
    fight.play("mark Ann paralysed")
    for _ in range(4):
        outcome = fight.play("next round")
        assert "Ann is paralysed, and does nothing." in outcome.text
        assert not [
            roll
            for purpose in ("to hit", "defence", "dodge", "avoid blow")
            for roll in outcome.rolls(purpose, "Ann")
        ]


@pytest.mark.parametrize("game", GAMES)
def test_a_ghoul_paralyses_one_of_another_game(soldier, game):
    fight = with_adnd(soldier[game], GHOUL)
    outcome = fight.play("now Ghoul attack Ann", {"to hit": [19], "damage": [1], "save": [2]})
    assert "Ann is paralysed." in outcome.text


def test_ghouls_paralyse_the_members_that_a_file_reaches(soldier):
    fight = with_adnd(unit(soldier["battledawn"], 100), unit(GHOUL, 10))
    script = {"to hit": [19, 19] + [2] * 8, "damage": [1, 1], "save": [2, 20]}
    assert "Ann is paralysed" not in fight.play("now Ghoul attack Ann", script).text
    assert fight["Ann"]["members"] == 99


def test_ghouls_can_paralyse_a_leader_in_the_ranks(soldier):
    leader = soldier["battledawn"] | {"side": "us", "battledawn": {"leads": "Ann"}}
    fight = with_adnd(unit(soldier["battledawn"], 5000), unit(GHOUL, 10), leader)
    script = {"to hit": [19, 2, 2, 2, 2], "damage": [1], "save": [20, 2]}
    assert "Cid is paralysed." in fight.play("now Ghoul attack Ann", script).text


def test_plain_swords_do_nothing_to_a_unit_of_gargoyles(soldier):
    fight = with_adnd(unit(soldier["battledawn"], 100), unit(GARGOYLE, 10))
    for _ in range(5):
        fight.play("now Ann attack Bob")
    assert (fight["Bob"]["members"], fight.get("Bob", LIGHT_DAMAGE)) == (10, 0)


def test_a_dragons_breath_takes_only_the_members_that_it_covers(soldier):
    fight = with_adnd(unit(soldier["battledawn"], 200), DRAGON, distance=10)
    fight.play("now dragon use breath on Ann")
    assert 100 < fight["Ann"]["members"] < 200 or fight.get("Ann", LIGHT_DAMAGE)


@pytest.mark.parametrize(
    "foe", [GHOUL, TROLL, GARGOYLE, DRAGON], ids=["ghouls", "trolls", "gargoyles", "dragons"]
)
def test_units_of_monsters_conform(soldier, veteran, foe):
    combatants = [
        unit(soldier["battledawn"], 20) | {"name": "Ours", "side": "east"},
        veteran["polaris"] | {"name": "Captain", "side": "east", "battledawn": {"leads": "Ours"}},
        {"name": "Theirs"} | unit(foe, 4) | {"side": "west"},
    ]
    rules = rules_for("adnd", "polaris", "battledawn")
    check_conformance(Encounter(rules=rules, combatant=combatants, distance=10, max_rounds=3), fights=1)


@pytest.mark.parametrize("game", GAMES)
def test_one_who_cannot_harm_a_foe_turns_to_another_and_then_leaves(soldier, game):
    harmless = {"system": "adnd", "stats": "AC 10; HD 1; hp 4; D 0"}
    gargoyle = harmless | {"stats": "AC 10; HD 4; D 0; SD +1 or better weapon to hit"}
    fight = tiny_fight(rules_for("adnd", game), soldier[game], gargoyle, harmless, disable=["adnd.morale"])
    fight.do("auto")
    assert (fight["Ann"]["fate"], fight["Bob"]["health"], fight["Cid"]["standing"]) == (
        "fled",
        "unhurt",
        False,
    )
