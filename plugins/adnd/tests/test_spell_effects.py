"""An example from the rules for each effect and key that spells bring."""

import pytest

from affray import AffrayError
from affray_adnd.spell_data import forms, name_of, other_names, reverses, versions

ORC = {"stats": "AC 7; HD 1; hp 30; D 1-8"}
HIT = {"to hit": [20], "damage": [4]}


@pytest.fixture
def caster(hero):
    return lambda *spells, name="magic-user", level=5, **keys: hero(name, level, spells=list(spells), **keys)


def of(dice, hp=30, **keys):
    return {"stats": f"AC 7; HD {dice}; hp {hp}; D 1-8"} | keys


def fates(game):
    return [who["fate"] for who in game.status()["combatants"][1:]]


def test_temporary_hit_points_are_lost_first(fight, caster):
    game = fight(caster("emotion of rage", name="illusionist", level=7))
    game.play("now Ann cast emotion of rage")
    game.play("hurt Ann 3")
    assert game["Ann"]["hp"] == 20
    game.play("hurt Ann 6")
    assert game["Ann"]["hp"] == 20 - (3 + 6 - 5)


def test_protection_from_fire_takes_12_a_level_for_its_caster_and_half_for_a_friend(fight, caster):
    game = fight(caster("protection from fire x2", name="druid"), ORC | {"side": "us"}, ORC)
    for who in ("Ann", "Bob"):
        game.play(f"now Ann cast protection from fire on {who}")
    for line in ("hurt Ann 64 fire", "hurt Ann 2", "hurt Bob 10 fire"):
        game.play(line)
    assert (game["Ann"]["hp"], game["Bob"]["hp"]) == (20 - 4 - 2, 25)


def test_enlarge_gives_strength_18_at_level_5(fight, caster, hero):
    game = fight(caster("enlarge"), hero(side="us"), ORC)
    game.play("now Ann cast enlarge on Bob")
    game.play("now Bob attack Cid", HIT)
    assert game["Cid"]["hp"] == 30 - (4 + 2)


def test_harm_leaves_1d4(fight, caster):
    game = fight(caster("harm", name="cleric", level=12), ORC)
    game.play("now Ann cast harm Bob", {"to hit": [20], "save": [1], "hit points left": [3]})
    assert game["Bob"]["hp"] == 3


def test_a_hit_may_find_an_image(fight, caster):
    game = fight(caster("mirror image"), ORC)
    game.play("now Ann cast mirror image = 2")
    game.play("now Bob attack Ann", {"to hit": [20], "which image": [3]})
    game.play("now Bob attack Ann", HIT | {"which image": [1]})
    assert game["Ann"]["hp"] == 16
    game.play("now Bob attack Ann", {"to hit": [20], "which image": [2]})
    assert (game["Ann"]["hp"], game["Ann"]["conditions"]) == (16, [])


def test_blur_is_4_and_then_2(fight, caster):
    game = fight(caster("blur", name="illusionist"), ORC)
    game.play("now Ann cast blur")
    assert [game.play("now Bob attack Ann = 1").modifiers("to hit") for _ in range(2)] == [
        {"adnd.wards": -4},
        {"adnd.wards": -2},
    ]


@pytest.mark.parametrize(("blink", "escapes"), [([1, 4], True), ([2, 4], False)])
def test_a_blink_escapes_a_weapon_that_is_no_quicker(fight, caster, hero, blink, escapes):
    game = fight(caster("blink"), hero())
    game.play("now Ann cast blink")
    game.play("now Bob attack Ann", {"to hit": [20], "blink": blink})
    assert (game["Ann"]["hp"] == 20) == escapes


def test_improved_invisibility_outlasts_an_attack_and_detection_sees_it(fight, caster):
    game = fight(caster("improved invisibility", name="illusionist", level=7), caster("detect invisibility"))
    game.play("now Ann cast improved invisibility")
    game.play("now Ann attack Bob = 1")
    assert game.play("now Bob attack Ann = 1").modifiers("to hit") == {"adnd.unseen": -4}
    game.play("now Bob cast detect invisibility")
    assert game.play("now Bob attack Ann = 1").modifiers("to hit") == {}


def test_sanctuary_turns_an_attack_to_another_until_its_bearer_attacks(fight, caster):
    game = fight(caster("sanctuary", name="cleric"), ORC | {"side": "us"}, ORC)
    game.play("now Ann cast sanctuary")
    game.play("now Cid attack Ann", HIT | {"save": [1]})
    assert (game["Ann"]["hp"], game["Bob"]["hp"]) == (20, 26)
    game.play("now Cid attack Ann", HIT | {"save": [20]})
    game.play("now Ann attack Cid = 1")
    assert (game["Ann"]["hp"], game["Ann"]["conditions"]) == (16, [])


def test_protection_from_evil_keeps_a_demons_claws_off(fight, caster):
    game = fight(caster("protection from evil"), ORC | {"name": "Démon"}, ORC)
    game.play("now Ann cast protection from evil")
    assert [len(game.play(f"now {who} attack Ann").rolls("to hit")) for who in ("Démon", "Cid")] == [0, 1]


def test_protection_from_evil_keeps_the_summoned_off(fight, caster):
    game = fight(caster("protection from evil"), caster("conjure animals", name="cleric", level=12))
    game.play("now Bob cast conjure animals")
    game.play("now Ann cast protection from evil")
    outcome = game.play("next round")
    assert "adnd.kept_off" in outcome.kinds
    assert {roll["who"] for roll in outcome.rolls("to hit")} <= {"Ann", "Bob"}


def test_protection_from_good(fight, caster):
    game = fight(caster("protection from good"), ORC | {"alignment": "LG"}, ORC | {"alignment": "N"})
    game.play("now Ann cast protection from good")
    assert [game.play(f"now {who} attack Ann = 1").roll("to hit")["needs"] for who in ("Bob", "Cid")] == [
        11,
        9,
    ]


def test_normal_missiles_are_stopped_and_magic_ones_are_not(fight, caster, hero):
    archers = (hero(weapons=["light crossbow"]), hero(weapons=["light crossbow +1"]))
    game = fight(caster("protection from normal missiles"), *archers, distance=30)
    game.play("now Ann cast protection from normal missiles")
    for who in ("Bob", "Cid"):
        game.play(f"now {who} shoot Ann", HIT)
    assert game["Ann"]["hp"] == 20 - 5


def test_a_minor_globe_stops_the_third_level_and_not_the_fourth(fight, caster):
    game = fight(caster("minor globe", level=7), caster("fireball", "ice storm", level=7), distance=20)
    game.play("now Ann cast minor globe of invulnerability")
    game.play("now Bob cast fireball Ann")
    game.play("now Bob cast ice storm Ann", {"damage": [1, 2, 3]})
    assert game["Ann"]["hp"] == 14


def test_a_fire_shield_returns_twice_the_damage(fight, caster):
    game = fight(caster("fire shield", level=7), ORC)
    game.play("now Ann cast fire shield")
    game.play("now Bob attack Ann", HIT)
    assert (game["Ann"]["hp"], game["Bob"]["hp"]) == (16, 22)


def test_a_transformed_magic_user_attacks_twice_as_a_fighter_and_casts_nothing(fight, caster, hero):
    game = fight(caster("tenser's transformation", "sleep", level=12), of(4), hero(level=12, side="us"))
    game.play("now Ann cast tanzur's transformation")
    rolls = game.play("now Ann attack Bob", {"to hit": [1, 1]}).rolls("to hit")
    fighters = game.play("now Cid attack Bob", {"to hit": [1]}).rolls("to hit")[0]["needs"]
    assert [each["needs"] for each in rolls] == [fighters] * 2
    with pytest.raises(AffrayError, match="transformed"):
        game.play("now Ann cast sleep Bob")


@pytest.mark.parametrize(
    ("roll", "told"),
    [(10, "lashes_out"), (11, "clear_headed"), (50, "babbles"), (51, "wanders_off"), (71, "lashes_out")],
)
def test_the_confused_roll_on_the_table(fight, caster, roll, told):
    game = fight(caster("confusion", level=7), ORC)
    game.play("now Ann cast confusion Bob")
    game.play("Ann pass")
    outcome = game.play("next round", {"save": [1], "confusion": [roll]})
    assert f"adnd.{told}" in outcome.kinds
    assert outcome.modifiers("save") == {"adnd.spells": -2}


def test_a_maze_lasts_by_intelligence(still, caster):
    game = still(caster("maze", level=16), ORC | {"intelligence": "18"}, ORC)
    game.play("now Ann cast maze Bob = 2")
    seen = []
    for _ in range(2):
        seen.append(game["Bob"]["fate"])
        game.play("next round")
    assert [*seen, game["Bob"]["fate"]] == ["fled", "fled", "standing"]


def test_heat_metal_goes_round_by_round_and_spares_leather(still, caster, hero):
    game = still(caster("heat metal", name="druid"), hero(armour="chain mail", hp=40), hero(armour="leather"))
    game.play("now Ann cast heat metal Bob")
    rolls = [roll for _ in range(8) for roll in game.play("next round").rolls("damage")]
    assert [roll["dice"] for roll in rolls] == ["1d4", "2d4", "2d4", "2d4", "1d4"]
    assert (game["Bob"]["hp"], game["Cid"]["hp"]) == (40 - sum(roll["total"] for roll in rolls), 20)


def test_lightning_is_called_once_a_turn_and_only_outdoors(still, caster):
    sheets = (caster("call lightning", name="druid"), of(4, 500))
    assert "adnd.unaffected" in still(*sheets, distance=30).play("now Ann cast call lightning Bob").kinds
    game = still(*sheets, distance=30, outdoors=True)
    game.play("now Ann cast call lightning Bob", {"damage": [1] * 7, "save": [1]})
    assert game["Bob"]["hp"] == 500 - (2 + 5)
    assert sum("adnd.strikes_again" in game.play("next round").kinds for _ in range(12)) == 1


def test_a_shillelagh_is_a_magic_weapon_of_2d4(fight, caster, monster):
    game = fight(
        caster("shillelagh", name="druid", weapons=["club"]), monster("SD +1 or better weapon to hit")
    )
    game.play("now Ann cast shillelagh")
    outcome = game.play("now Ann attack Bob", {"to hit": [19], "damage": [4, 3]})
    assert (game["Bob"]["hp"], outcome.modifiers("to hit")) == (23, {"adnd.spells": 1})


def test_a_hound_attacks_as_ten_hit_dice_for_3d6(fight, caster):
    game = fight(caster("faithful hound", level=9), ORC)
    game.play("now Ann cast murkenvain's faithful hound Bob", {"to hit": [10 - 7], "damage": [1, 2, 3]})
    assert game["Bob"]["hp"] == 24


@pytest.mark.parametrize(("dice", "fate"), [([3, 3, 3], "standing"), ([3, 3, 4], "dead")])
def test_a_phantasmal_killer_kills_unless_3d6_is_under_int(fight, caster, dice, fate):
    game = fight(caster("phantasmal killer", name="illusionist", level=7), ORC | {"intelligence": "10"})
    game.play("now Ann cast phantasmal killer Bob", {"to hit": [15 - 7], "INT": dice})
    assert game["Bob"]["fate"] == fate


def test_enfeeblement_takes_a_quarter_and_a_share_more(fight, caster):
    game = fight(caster("ray of enfeeblement"), ORC)
    game.play("now Ann cast ray of enfeeblement Bob = 1")
    game.play("now Bob attack Ann = 20 8")
    assert game["Ann"]["hp"] == 20 - 5


def test_push_takes_1_for_each_level(fight, caster):
    game = fight(caster("push"), ORC)
    game.play("now Ann cast push Bob")
    assert game.play("now Bob attack Ann = 1").modifiers("to hit") == {"adnd.influences": -5}


def test_warp_wood_ruins_a_spear_and_not_a_sword(fight, caster, hero):
    game = fight(caster("warp wood", name="druid"), hero(weapons=["spear"]), hero())
    game.play("now Ann cast warp wood Bob")
    assert (game["Bob"]["conditions"], game["Cid"]["conditions"]) == (["weapon ruined"], [])


def test_those_who_save_against_entangle_go_at_half_speed(fight, caster):
    game = fight(caster("entangle", name="druid"), ORC | {"move": 6}, distance=20)
    game.play("now Ann cast entangle Bob = 20")
    before = game["Bob"]["position"]
    game.play("now Bob close Ann")
    assert abs(game["Bob"]["position"] - before) == pytest.approx(30 * 0.3048, abs=0.1)


def test_a_save_halves_each_round_of_an_incendiary_cloud(still, caster):
    game = still(caster("incendiary cloud", level=16), ORC, distance=9)
    game.play("now Ann cast incendiary cloud Bob = 20")
    for _ in range(6):
        game.play("next round")
    assert game["Bob"]["hp"] == 30 - (4 + 8 + 4)


def test_a_lifted_curse_does_not_come_back_with_the_next(fight, caster):
    game = fight(caster("bestow curse x2", "remove curse", name="cleric", level=9), ORC)
    game.play("now Ann cast bestow curse Bob", {"to hit": [20], "save": [1], "bestow curse": [1]})
    game.play("now Ann cast remove curse Bob")
    game.play("now Ann cast bestow curse Bob", {"to hit": [20], "save": [1], "bestow curse": [5]})
    assert game.play("now Bob attack Ann = 1").modifiers("to hit") == {"adnd.influences": -4}


def test_death_spell_spends_its_points_by_hit_dice(fight, caster):
    game = fight(caster("death spell", level=12), of(4), of(9), of(2), of(7), of(1))
    game.play("now Ann cast death spell Bob", {"targets": [4, 3, 3, 3]})
    assert fates(game) == ["dead", "standing", "dead", "standing", "dead"]


@pytest.mark.parametrize(("hp", "dice"), [(30, ["4d4"]), (31, ["2d4"]), (90, ["1d4"]), (91, [])])
def test_power_word_stun_goes_by_hit_points(fight, caster, hp, dice):
    outcome = fight(caster("power word, stun", level=14), of(9, hp)).play("now Ann cast power word stun Bob")
    assert [roll["dice"] for roll in outcome.rolls("duration")] == dice


@pytest.mark.parametrize(("hp", "fate"), [(60, "dead"), (61, "standing")])
def test_power_word_kill_stops_at_60(fight, caster, hp, fate):
    game = fight(caster("power word kill", level=18), of(9, hp))
    game.play("now Ann cast power word kill Bob")
    assert fates(game) == [fate]


@pytest.mark.parametrize(("number", "bonus"), [(1, {"adnd.saves": -2}), (2, {}), (3, {"adnd.saves": 2})])
def test_hold_persons_save_goes_by_the_number(fight, caster, number, bonus):
    game = fight(caster("hold person", name="cleric"), *[ORC] * 4)
    rolls = game.play("now Ann cast hold person " + " ".join(["Bob", "Cid", "Dot"][:number])).rolls("save")
    assert [{each["rule"]: each["value"] for each in roll["modifiers"]} for roll in rolls] == [bonus] * number


@pytest.mark.parametrize("order", ["cast hold person", "tactic"])
def test_hold_person_finds_its_own_targets_among_those_in_sight(fight, caster, order):
    game = fight(caster("hold person", name="cleric", weapons=[]), ORC, ORC | {"hidden": True}, ORC)
    assert {roll["who"] for roll in game.play(f"now Ann {order}").rolls("save")} == {"Bob", "Dot"}


def test_a_spell_is_told_with_all_who_were_named(fight, caster):
    game = fight(caster("hold person", name="cleric"), *[ORC] * 4)
    text = game.play("now Ann cast hold person Bob Cid Dot Eve").text
    assert "casts hold person on Bob, Cid, Dot and Eve" in text
    assert "Eve is unaffected: too many were named" in text


def test_a_save_against_slay_living_leaves_2d8_and_1(fight, caster):
    game = fight(caster("slay living", name="cleric", level=9), ORC)
    game.play("now Ann cast slay living Bob", {"damage": [2, 3], "save": [20]})
    assert game["Bob"]["hp"] == 24


def test_feeblemind_is_saved_at_minus_4_by_a_magic_user_and_ends_casting(fight, caster):
    game = fight(caster("feeblemind", level=9), caster("sleep"))
    assert game.play("now Ann cast feeblemind Bob = 1").modifiers("save") == {"adnd.saves": -4}
    with pytest.raises(AffrayError, match="feebleminded"):
        game.play("now Bob cast sleep Ann")


def test_colour_spray_goes_by_the_casters_level(fight, caster):
    game = fight(caster("color spray", name="illusionist", level=2), of(2), of(4), of(5))
    outcome = game.play("now Ann cast colour spray Bob", {"targets": [3], "save": [1, 1]})
    assert [who["conditions"] for who in game.status()["combatants"][1:]] == [
        ["unconscious"],
        ["blinded"],
        ["stunned"],
    ]
    assert [roll["who"] for roll in outcome.rolls("save")] == ["Cid", "Dot"]


def test_animate_dead_needs_corpses(fight, caster):
    game = fight(caster("animate dead", name="cleric"), ORC, ORC, ORC)
    game.play("hurt Bob 50")
    game.play("hurt Cid 50")
    assert game.play("now Ann cast animate dead").kinds.count("adnd.arrives") == 2
    assert sum(who["side"] == "us" for who in game.status()["combatants"]) == 1 + 2


def test_flight_ends_with_the_spell(still, caster):
    game = still(caster("fly"))
    game.play("now Ann cast fly")
    game.play("now Ann fly")
    game.play("unmark Ann able to fly")
    assert "comes_down" in " ".join(game.play("next round").kinds)


def test_light_blinds_a_foe_and_not_its_caster(fight, caster):
    game = fight(caster("light x2"), ORC)
    game.play("now Ann cast light on Ann")
    game.play("now Ann cast light on Bob = 1")
    assert (game["Ann"]["conditions"], game["Bob"]["conditions"]) == ([], ["blinded"])


@pytest.mark.parametrize(
    ("name", "level", "wisdom", "spells", "remark"),
    [
        (
            "magic-user",
            1,
            10,
            ["sleep", "shield"],
            "2 spells of level 1 from the magic-user list, and the rules allow 1",
        ),
        ("cleric", 1, 14, ["bless x3"], ""),
        ("cleric", 1, 13, ["bless x3"], "the rules allow 2"),
        ("cleric", 2, 18, ["hold person"], "the rules allow 0"),
        ("paladin", 9, 18, ["bless x2"], "the rules allow 1"),
        ("ranger", 9, 14, ["entangle", "sleep"], ""),
    ],
)
def test_too_many_spells_is_a_remark(fight, caster, name, level, wisdom, spells, remark):
    game = fight(caster(*spells, name=name, level=level, abilities={"wis": wisdom}))
    assert remark in str(game.log()) if remark else "rules allow" not in str(game.log())
    assert "rules allow" not in str(game.log(players=True))


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Spiritual Hammer", "spiritual weapon"),
        ("silence, 15' radius", "silence"),
        ("Invisibility 10' rad.", "invisibility, 10ft radius"),
        ("prot. from fire", "protection from fire"),
        ("Bigby's Crushing Hand", "biccby's crushing hand"),
        ("neutralize poison", "neutralise poison"),
        ("cure light wounds (reversed)", "cause light wounds"),
        ("reversed bless", "curse"),
        ("reverse gravity", "reverse gravity"),
        ("fireball (reversed)", ""),
        ("Symbol (death)", "symbol of death"),
        ("image miroir", "mirror image"),
    ],
)
def test_other_names(written, name):
    assert name_of(written) == name


def test_every_other_name_leads_to_its_own_spell():
    assert {*other_names(), *reverses(), *forms()} <= {*versions()}
    assert [other for name, each in other_names().items() for other in each if name_of(other) != name] == []


@pytest.mark.parametrize(
    ("spell", "name", "foe", "cast"),
    [
        ("minor globe", "magic-user", ORC, False),
        ("minor globe", "magic-user", ORC | {"spells": ["read magic"]}, True),
        ("detect invisibility", "magic-user", ORC, False),
        ("mirror image", "magic-user", ORC, True),
        ("invisibility to animals", "druid", ORC, False),
        ("invisibility to animals", "druid", ORC | {"traits": ["animal"]}, True),
        ("teleport", "magic-user", ORC, False),
        ("strength", "magic-user", ORC, False),
        ("heat metal", "druid", ORC, False),
        ("heat metal", "druid", ORC | {"ac": 4}, True),
    ],
)
def test_the_tactic_casts_what_is_of_use(fight, caster, spell, name, foe, cast):
    game = fight(caster(spell, name=name, level=9), foe, distance=10)
    game.play("Bob pass")
    assert any("spell" in kind or "casts" in kind for kind in game.play("next round").kinds) == cast


def test_the_tactic_enlarges_the_fighter(fight, caster, hero):
    game = fight(caster("enlarge", rank="rear"), hero(side="us"), ORC, distance=100)
    assert "Ann casts enlarge on Bob." in game.play("next round").text
