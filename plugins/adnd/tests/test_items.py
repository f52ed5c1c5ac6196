"""Items in play. The figures are those of the rules: dice are given after "="."""

import json
import tomllib
from pathlib import Path

import pytest

from affray import AffrayError, Encounter, Fight, RefusedError
from affray.store import Store
from affray_adnd import HP

PARTY = Path(__file__).parents[3] / "examples/evening/party.toml"
TROLL = {"stats": "AC 4; HD 6+6; hp 36; #AT 3; D 5-8/5-8/2-12; SD regenerate 3 hp/round", "name": "Troll"}


def left(game, who="Ann"):
    return {each["name"]: each["left"] for each in game[who]["supplies"]}


@pytest.fixture
def mage(hero):
    return lambda *items, level=5, **keys: (
        hero("magic-user", level, weapons=["dagger"], items=list(items)) | keys
    )


def test_a_potion_heals_is_spent_and_comes_back_with_undo(still, hero):
    game = still(hero(items="2 potions of healing"))
    game.play("hurt Ann 15")
    game.play("now Ann drink potion = 3 4")
    assert (game.get("Ann", HP), left(game)) == (5 + 3 + 4 + 2, {"potion of healing": 1})
    game.do("undo")
    assert (game.get("Ann", HP), left(game)) == (5, {"potion of healing": 2})
    game.play("now Ann drink")
    game.play("now Ann use healing potion")
    with pytest.raises(RefusedError, match="none left"):
        game.play("now Ann drink potion of healing")


def test_extra_healing_is_drunk_whole_or_by_thirds(still, hero):
    game = still(hero(hp=40, items=["2 potions of extra-healing"]))
    game.play("hurt Ann 35")
    game.play("now Ann drink potion = 1 2 3")
    game.play("now Ann drink third = 8")
    assert (game.get("Ann", HP), left(game)) == (5 + 9 + 8, {"potion of extra-healing": 2})
    with pytest.raises(RefusedError, match="too little"):
        game.play("now Ann drink extra-healing")


@pytest.mark.parametrize("line", ["give potion to Cat", "use potion on Cat"])
def test_a_potion_for_a_fallen_friend(still, hero, monster, line):
    game = still(
        hero(items="potion of healing", side="us"),
        monster(),
        hero(name="fighter", side="us") | {"name": "Cat"},
    )
    game.play("hurt Cat 22")
    game.play(f"now Ann {line} = 4 4 1")
    assert (game.get("Cat", HP), game["Cat"]["conditions"]) == (8, ["comatose"])


def test_giant_strength_adds_its_die_and_serves_only_fighters(still, hero, mage):
    game = still(hero(items="potion of hill giant strength"))
    game.play("now Ann drink giant strength = 2")
    game.play("now Ann attack Bob = 20 7 3")
    assert game.get("Bob", HP) == 40 - 10
    with pytest.raises(RefusedError, match="only a fighter"):
        still(mage("potion of hill giant strength")).play("now Ann drink")


def test_heroism_goes_by_level(still, hero):
    game = still(hero(level=5, items="potion of heroism"))
    game.play("now Ann drink = 1 5 5 1")
    assert game.play("now Ann attack Bob = 1").modifiers("to hit") == {"adnd.influences": 2}
    game.play("hurt Ann 13")
    assert game.get("Ann", HP) == 20 - (13 - 12)


def test_a_wand_works_at_level_6_and_is_saved_against_as_a_wand(still, mage):
    game = still(mage("wand of fire (3 charges)", level=1), distance=15)
    told = game.play("now Ann use wand fireball on Bob = 1 2 3 4 5 6 1").text
    assert "fails to save against wand" in told
    assert (game.get("Bob", HP), left(game)) == (40 - 21, {"wand of fire": 1})
    with pytest.raises(RefusedError, match="too little"):
        game.play("now Ann use fireball on Bob")
    assert "no charge left" in game.play("now Ann use burning hands on Bob anyway").text


def test_a_wand_of_magic_missiles_spends_a_charge_a_missile(still, mage):
    game = still(mage("wand of magic missiles (22 charges)"))
    game.play("now Ann use wand on Bob = 1 2")
    game.play("now Ann use one missile on Bob = 4")
    assert (game.get("Bob", HP), left(game)) == (40 - 10, {"wand of magic missiles": 19})
    game.play("mark Ann silenced")
    with pytest.raises(RefusedError, match="silence"):
        game.play("now Ann use wand on Bob")


@pytest.mark.parametrize("verb", ["read", "cast", "use"])
def test_a_scroll_is_of_level_6_at_least(still, mage, verb):
    game = still(mage("scroll: fireball, sleep"), distance=15)
    game.play(f"now Ann {verb} fireball on Bob = 1 1 1 1 1 1 1")
    assert (game.get("Bob", HP), left(game)) == (34, {"scroll of fireball": 0, "scroll of sleep": 1})


@pytest.mark.parametrize(
    ("dice", "told"), [("20 21", "Nothing comes"), ("20 20", "backfires"), ("21 1 1 1 1 1 1 1", "casts")]
)
def test_a_scroll_fails_5_in_100_for_each_level_lacking(still, mage, dice, told):
    game = still(mage("scroll of fireball", level=1), distance=15)
    assert told in game.play(f"now Ann read scroll at Bob = {dice}").text
    assert left(game) == {"scroll of fireball": 0}


def test_who_can_read_a_scroll(still, hero):
    for reader in (hero("cleric", 9), hero("thief", 9)):
        with pytest.raises(RefusedError, match="only a magic-user"):
            still(reader | {"items": "scroll of fireball"}).play("now Ann read scroll at Bob")
    game = still(hero("thief", 10, items="scroll of fireball"))
    assert "Nothing comes" in game.play("now Ann read scroll at Bob = 1").text
    assert left(game) == {"scroll of fireball": 1}
    assert "backfires" in game.play("now Ann read scroll at Bob = 2 5").text


def test_a_wound_spoils_a_scroll(fight, mage, monster):
    game = fight(mage("scroll of fireball"), monster())
    game.play("Ann read scroll at Bob")
    told = game.play("next round", {"initiative": [1, 6], "to hit": [20]}).text
    assert "spoiled" in told
    assert (game.get("Bob", HP), left(game)) == (30, {"scroll of fireball": 0})


@pytest.mark.parametrize("line", ["use oil on Bob", "throw oil at Bob", "throw flask of oil on Bob"])
def test_oil_burns_for_two_rounds(still, hero, line):
    game = still(hero(items="flask of oil x2"))
    game.play(f"now Ann {line} = 15 3 4")
    assert (game.get("Bob", HP), left(game)) == (33, {"flask of oil": 1})
    for _ in range(3):
        game.play("next round")
    assert 27 <= game.get("Bob", HP) <= 32


def test_a_flask_at_range_splashes_when_it_misses_and_is_thrown_once(still, hero):
    game = still(hero(items="3 flasks of oil"), distance=9)
    assert game.play("now Ann use oil on Bob = 18 3").modifiers("to hit") == {"adnd.flasks": -4}
    assert game.get("Bob", HP) == 37
    game.play("Ann throw oil at Bob")
    game.play("next round")
    assert (game["Ann"]["order"], left(game)) == (None, {"flask of oil": 1})


def test_oil_finishes_a_fallen_troll(still, hero, monster):
    game = still(hero(items="oil"), TROLL, monster(side="Troll"))
    game.play("hurt Troll 40")
    game.play("now Ann use oil on Troll = 1 1")
    assert game["Troll"]["fate"] == "dead"


@pytest.mark.parametrize(("traits", "lost"), [(["undead"], 7), ([], 0)])
def test_holy_water_harms_only_the_undead(still, hero, monster, traits, lost):
    game = still(hero(items="holy water"), monster(traits=traits))
    game.play("now Ann throw holy water at Bob = 20 3 4")
    assert game.get("Bob", HP) == 30 - lost


def test_arrows_run_out_and_half_the_misses_are_recovered(still, hero):
    game = still(hero(weapons=["long bow"], items="3 arrows"), distance=20)
    game.play("now Ann shoot Bob = 1 1")
    assert "nothing left" in game.play("now Ann shoot Bob = 20 1").text
    with pytest.raises(RefusedError, match="none left"):
        game.play("now Ann shoot Bob")
    game.play("wait 10 minutes")
    assert left(game) == {"arrows": 1}


def test_magic_arrows_add_to_the_bow_and_are_shot_only_by_order_or_at_need(still, hero, monster):
    archer = hero(weapons=["long bow +1"], items="arrows +2 (6)")
    game = still(archer, monster(), distance=20)
    game.play("now Ann shoot Bob = 20 1 1")
    assert (game.get("Bob", HP), left(game)) == (28, {"arrows +2": 6})
    game.play("now Ann shoot Bob with arrows +2 = 20 1 1")
    assert (game.get("Bob", HP), left(game)) == (24, {"arrows +2": 4})
    game = still(
        hero(weapons=["long bow"], items="20 arrows, 4 silver arrows"),
        monster("SD silver or magic to hit"),
        distance=20,
    )
    game.play("now Ann tactic = 20 5 1")
    assert (game.get("Bob", HP), left(game)) == (25, {"arrows": 20, "silver arrows": 2})


@pytest.mark.parametrize(
    ("weapon", "foe", "plus"),
    [
        ("hammer +1, +2 vs. giants", {"name": "Hill giant"}, 2),
        ("hammer +1, +2 vs. giants", {"name": "Giant rat"}, 1),
        ("hammer +1/+3 vs undead", {"name": "Wight", "traits": "undead"}, 3),
        ("long sword +1 (+3 vs. lycanthropes & trolls)", {"name": "Wererat"}, 3),
        ("long sword +1, flame tongue", TROLL, 2),
        ("long sword +1, flame tongue", TROLL | {"traits": "undead"}, 4),
        ("long sword, frost brand", {"name": "Hound", "special": "breathes fire for 4 damage"}, 6),
    ],
)
def test_the_best_plus_that_applies(still, hero, monster, weapon, foe, plus):
    game = still(hero(weapons=[weapon]), monster() | foe)
    outcome = game.play(f"now Ann attack {foe['name']} = 20 1")
    assert [sum(outcome.modifiers(roll).values()) for roll in ("to hit", "damage")] == [plus, plus]
    assert game["Ann"]["not_played"] == []


@pytest.mark.parametrize(("roll", "fate"), [(16, "standing"), (17, "dead")])
def test_a_vorpal_blade(still, hero, roll, fate):
    game = still(hero(weapons=["long sword +3, vorpal"]))
    game.play(f"now Ann attack Bob = {roll} 1")
    assert game["Bob"]["fate"] == fate


@pytest.mark.parametrize(
    ("keys", "ac"),
    [
        ({"items": "bracers of defense AC 6, ring of protection +1"}, 5),
        ({"items": "ring of protection +1, cloak of protection +2"}, 8),
        ({"items": "bracers AC 4", "armour": "leather"}, 8),
        ({"items": "cloak of displacement", "armour": "plate mail"}, 1),
        ({"items": "cloak of displacement, ring of protection +1", "ac": 4}, 4),
        ({"items": "chain mail +1, shield"}, 3),
    ],
)
def test_what_is_worn_betters_armour_class(still, hero, monster, keys, ac):
    game = still(hero(**keys), monster())
    assert game.play("now Bob attack Ann = 1").roll("to hit")["needs"] == 15 - ac


def test_gauntlets_of_ogre_power(still, hero):
    outcome = still(hero(items="gauntlets of ogre power")).play("now Ann attack Bob = 20 1")
    assert (outcome.modifiers("to hit"), outcome.modifiers("damage")) == (
        {"adnd.bonuses": 3},
        {"adnd.bonuses": 6},
    )


def test_an_item_of_ones_own(still, hero):
    horn = {"name": "Horn of Gorm", "charges": 2, "powers": [{"damage": "2d4", "kinds": "sound"}]}
    game = still(hero(items=[horn, {"name": "potion of healing", "count": 3}]))
    game.play("now Ann use horn on Bob = 2 3")
    assert (game.get("Bob", HP), left(game)) == (35, {"horn of gorm": 1, "potion of healing": 3})
    with pytest.raises(AffrayError, match="charges"):
        still(hero(items=[{"name": "horn", "chrages": 2}]))


def test_unknown_magic_is_counted_and_left_to_the_game_master(still, hero):
    game = still(hero(items="50' rope, wand of whimsy (3 charges), 6 torches"))
    assert game["Ann"]["not_played"] == ["wand of whimsy"]
    assert "For the game master" in game.play("now Ann use wand on Bob").text
    assert left(game)["wand of whimsy"] == 2


def test_nothing_of_the_evenings_party_is_left_out(still):
    for table in tomllib.loads(PARTY.read_text(encoding="utf-8"))["combatant"]:
        game = still({key: value for key, value in table.items() if key != "spells"})
        assert game[table["name"]]["not_played"] == []
        assert len(left(game, table["name"])) == len(table.get("items", ()))


# The tactic.


def used_in_a_turn(game):
    before = left(game)
    game.play("now Ann tactic")
    return [name for name, count in left(game).items() if count < before[name]]


@pytest.mark.parametrize(("wound", "drinks"), [(14, False), (15, True)])
def test_the_tactic_drinks_at_a_quarter(still, hero, wound, drinks):
    game = still(hero(items="potion of healing"))
    game.play(f"hurt Ann {wound}")
    assert used_in_a_turn(game) == ["potion of healing"] * drinks


@pytest.mark.parametrize(
    ("hd", "used"), [(1, []), (3, ["wand of magic missiles"]), (6, ["scroll of fireball"])]
)
def test_the_tactic_spends_by_the_odds(still, mage, monster, hd, used):
    game = still(mage("wand of magic missiles (9 charges), scroll of fireball"), monster(hd=hd), distance=15)
    assert used_in_a_turn(game) == used


def test_the_tactic_keeps_its_oil_for_a_troll(still, hero, monster):
    assert used_in_a_turn(still(hero(level=9, items="oil"), monster(hd=6))) == []
    assert used_in_a_turn(still(hero(level=9, items="oil"), TROLL)) == ["flask of oil"]


# Secrets, the game master's lines, and the campaign.


def test_players_learn_nothing_of_a_foes_items(still, hero):
    items = "potion of healing, wand of whimsy (3 charges), ring of protection +2, cloak of displacement"
    game = still(hero(items="potion of speed"), hero(items=items), players=["us"])
    for line in ("hurt Bob 5", "now Bob drink", "now Bob use wand", "give Bob 3 bolts", "now Ann drink"):
        game.play(line)
    game.play("now Ann attack Bob = 1 1")
    game.play("hurt Bob 50")
    seen = json.dumps([game.status(players=True), game.log(players=True)]) + str(game.log(players=True))
    assert "potion of speed" in seen
    assert "Bob drinks a potion" in seen
    assert [
        word for word in ("of healing", "whimsy", "protection", "displacement", "bolts") if word in seen
    ] == []


def test_a_gift_to_everybody(still, hero):
    game = still(hero(), hero())
    game.play("give all 2 torches")
    assert left(game, "Ann") == left(game, "Bob") == {"torches": 2}


def test_arrows_that_are_named_do_not_become_a_sword_blow(still, hero):
    game = still(hero(weapons=["long sword", "long bow"], items="arrows +1 (2)"))
    assert "with the long bow" in game.play("now Ann attack Bob with arrows +1").text


@pytest.fixture
def next_fight(tmp_path, hero, monster):
    with Store(tmp_path / "fights.db") as store:

        def open_(items=None):
            if items is not None:
                store.enrol([(hero(items=items) | {"name": "Ann"}, True)], replace=True)
            tables = [{"name": "Ann", "side": "us"}, monster(name="Bob", side="them")]
            encounter = Encounter(rules=["adnd"], disable=["adnd.surprise"], combatant=tables)
            return store.keep(Fight.start(store.with_roster(encounter), seed=1))

        yield open_


def test_what_is_spent_given_and_taken_stays_so(next_fight):
    first = next_fight("3 potions of healing, ring of protection +1, 20 arrows")
    for line in (
        "now Ann drink",
        "give Ann scroll of sleep, wand of fire (7 charges)",
        "give 2 flasks of oil to Ann",
        "now Ann use oil on Bob",
        "take Ann ring",
        "set Ann arrows 12",
        "set Ann wand 5",
    ):
        first.do(line)
    assert "Ann has used up: potion of healing, flask of oil." in str(first.do("hurt Bob 99"))
    expected = {
        "potion of healing": 2,
        "arrows": 12,
        "scroll of sleep": 1,
        "wand of fire": 5,
        "flask of oil": 1,
    }
    for _ in range(2):
        fight = next_fight()
        assert left(fight) == expected
        assert "AC 10" in fight["Ann"]["summary"]
        fight.do("remove Bob")


def test_a_new_count_on_the_sheet_starts_afresh(next_fight):
    first = next_fight("3 potions of healing, 2 flasks of oil")
    for line in ("now Ann drink", "now Ann use oil on Bob", "remove Bob"):
        first.do(line)
    assert left(next_fight("5 potions of healing, 2 flasks of oil")) == {
        "potion of healing": 5,
        "flask of oil": 1,
    }


def test_found_armour_is_worn_when_it_is_written_so(still, hero):
    game = still(hero(armour="chain mail"))
    game.play("give Ann plate mail +1")
    assert "AC 5" in game["Ann"]["summary"]
    game.play("give Ann plate mail +2 (worn)")
    assert "AC 1" in game["Ann"]["summary"]
    game.play("take Ann plate mail +2 (worn)")
    assert "AC 5" in game["Ann"]["summary"]


@pytest.mark.parametrize(
    "written",
    [
        "necklace of missiles, type I",
        "collier de projectiles (type 1)",
        "necklace of fireballs (5d6, 3d6, 3d6)",
    ],
)
def test_a_necklace_is_counted_by_its_beads(still, mage, written):
    game = still(mage(written), TROLL | {"position": 15})
    assert left(game) == {"fireball bead 5": 1, "fireball bead 3": 2}
    game.play("now Ann use fireball bead 3 on troll = 6 5 4 1")
    assert (game["Troll"]["hp"], left(game)["fireball bead 3"]) == (36 - 15, 1)
    game.play("give Ann fireball bead 3")
    assert left(game) == {"fireball bead 5": 1, "fireball bead 3": 2}


@pytest.mark.parametrize(
    ("foe", "die", "fate"), [("Wight", 1, "dead"), ("Spectre", 6, "standing"), ("Spectre", 7, "dead")]
)
def test_a_mace_of_disruption_destroys_what_a_cleric_of_level_12_would_turn(still, hero, foe, die, fate):
    game = still(hero(weapons=["mace of disruption"]), {"name": foe, "from": foe, "hp": 90})
    game.play(f"now Ann attack {foe} = 19 3 {die}")
    assert (game[foe]["hp"], game[foe]["fate"]) == (90 - (2 * 4 + 1), fate)


def test_a_mace_of_disruption_is_a_mace_plus_one_to_the_living(still, hero):
    game = still(hero(weapons=["mace of disruption"]), TROLL)
    assert "unaffected" not in game.play("now Ann attack troll = 19 3").text


def test_a_scroll_of_protection_keeps_the_undead_off_a_fighter(still, hero):
    game = still(hero(items="scroll of protection from undead"), {"name": "Wight", "from": "wight"})
    game.play("now Ann read scroll")
    assert "Wight cannot get at Ann." in game.play("now Wight attack Ann").text
    assert left(game) == {"scroll of protection from undead": 0}


def test_a_staff_of_striking_is_a_weapon_plus_three(still, hero):
    game = still(hero("cleric", 5, weapons=[], items="staff of striking"), TROLL)
    game.play("now Ann attack troll with staff = 19 2")
    assert game["Troll"]["hp"] == 36 - 5
