import pytest

from affray import AffrayError, Encounter
from affray.testing import check_conformance
from affray_adnd import AdndSheet, Spell, spells_left

WALL = {"stats": "AC 5; HD 30; hp 900; #AT 0"}
FRIEND = {"class": "thief", "level": 5, "hp": 30, "side": "us"}


def needed_to_hit(game, target):
    return game.play(f"now Cid attack {target} = 1").roll("to hit")["needs"]


class TestPaladin:
    @pytest.mark.parametrize(
        ("alignment", "needs"), [("CE", 7), ("chaotique mauvais", 7), ("C", 7), ("N", 5)]
    )
    def test_evil_hits_all_within_ten_feet_at_two_less(self, fight, hero, monster, alignment, needs):
        game = fight(hero("paladin"), FRIEND, monster(alignment=alignment))
        assert (needed_to_hit(game, "Ann"), needed_to_hit(game, "Bob")) == (needs, needs)

    @pytest.mark.parametrize(
        ("line", "needs"),
        [("hurt Ann 20", 7), ("mark Bob warded", 7), ("set Ann dead", 5), ("set Ann position -4", 5)],
    )
    def test_the_ward_needs_a_living_paladin_nearby(self, fight, hero, monster, line, needs):
        game = fight(hero("paladin"), FRIEND, monster(alignment="LE"))
        game.play(line)
        assert needed_to_hit(game, "Bob") == needs

    def test_ghouls_are_kept_off_until_the_ward_is_dispelled(self, still, hero):
        game = still(hero("paladin"), {"name": "Ghoul"}, hero("cleric", 9, spells=["dispel magic"]))
        assert not game.play("now Ghoul attack Ann").rolls("to hit")
        game.play("now Cid cast dispel magic on Ann", {"dispel magic": [1]})
        assert game.play("now Ghoul attack Ann", {"to hit": [1, 1, 1]}).rolls("to hit")
        for _ in range(2):
            game.play("next round")
        assert not game.play("now Ghoul attack Ann").rolls("to hit")

    def test_hands_heal_twice_the_level_once_a_day(self, fight, hero):
        game = fight(hero("paladin", 6), FRIEND, WALL)
        game.play("hurt Bob 20")
        game.play("now Ann lay hands on Bob")
        assert game["Bob"]["hp"] == 10 + 12
        with pytest.raises(AffrayError, match="once a day"):
            game.play("now Ann lay on hands")
        game.play("wait 8 hours")
        game.play("hurt Ann 5")
        game.play("now Ann lay on hands")
        assert game["Ann"]["hp"] == 20

    def test_only_a_paladin_has_the_touch(self, fight, hero):
        with pytest.raises(AffrayError, match="it takes a paladin"):
            fight(hero()).play("Ann lay hands on Ann")

    def test_the_tactic_keeps_the_touch_for_one_in_need(self, fight, hero):
        game = fight(hero("paladin", 6), FRIEND, WALL)
        game.play("hurt Bob 15")
        assert "lays hands" not in game.play("next round").text
        game.play("hurt Bob 12")
        assert "Ann lays hands on Bob." in game.play("next round").text

    @pytest.mark.parametrize(("level", "cures"), [(4, 1), (5, 2), (10, 3)])
    def test_cures_of_disease_in_a_week(self, fight, hero, level, cures):
        game = fight(hero("paladin", level), FRIEND, WALL)
        for _ in range(cures):
            game.play("mark Bob diseased")
            game.play("now Ann cure disease on Bob")
            assert game["Bob"]["conditions"] == []
        game.play("mark Bob diseased")
        game.play("wait 6 days")
        with pytest.raises(AffrayError, match="for the week"):
            game.play("now Ann cure disease on Bob")
        game.play("wait 1 day")
        assert "no longer diseased" in game.play("now Ann cure disease on Bob").text

    @pytest.mark.parametrize(
        ("level", "saves"), [(16, (2, 3, 4, 2, 5)), (17, (2, 2, 3, 2, 4)), (19, (2, 2, 2, 2, 3))]
    )
    def test_no_save_is_under_two(self, level, saves):
        assert AdndSheet.model_validate({"class": "paladin", "level": level}).saving_throws == saves


@pytest.mark.parametrize(
    ("name", "level", "caster", "casts_at"),
    [
        ("paladin", 11, "cleric", 3),
        ("paladin", 20, "cleric", 8),
        ("ranger", 12, "druid", 3),
        ("ranger", 20, "magic-user", 6),
    ],
)
def test_paladins_and_rangers_cast_at_a_lower_level(name, level, caster, casts_at):
    sheet = AdndSheet.model_validate({"class": name, "level": level})
    assert sheet.level_for(Spell(name="spark", caster=caster)) == casts_at


@pytest.mark.parametrize(
    ("name", "bonus"), [("Hill giant", 6), ("Chef orque", 6), ("Kobolds", 6), ("Giant rat", 0), ("Bandit", 0)]
)
def test_a_ranger_adds_the_level_against_the_giant_class(fight, hero, monster, name, bonus):
    game = fight(hero("ranger", 6), monster(name=name))
    assert game.play("now Ann attack", {"to hit": [20]}).modifiers("damage").get("adnd.rangers", 0) == bonus


def test_a_rangers_arrows_gain_nothing(fight, hero, monster):
    game = fight(hero("ranger", 6, weapons=["light crossbow"]), monster(name="Ogre"), distance=10)
    assert game.play("now Ann shoot", {"to hit": [20]}).modifiers("damage") == {}


@pytest.mark.parametrize(("level", "bonus"), [(8, 3), (7, 0)])
def test_a_need_below_zero_becomes_damage_from_level_8(fight, hero, level, bonus):
    # AC 10 needs 4, and +7 brings that to -3.
    game = fight(hero(level=level, hit_bonus=7), WALL | {"ac": 10})
    assert game.play("now Ann attack Bob").modifiers("damage").get("adnd.overwhelming_skill", 0) == bonus


class TestSpecialisation:
    @pytest.mark.parametrize(
        ("chosen", "to_hit", "damage"),
        [("long sword", 1, 2), ("double long sword", 3, 3), ("Long Sword x2", 3, 3), ("mace", 0, 0)],
    )
    def test_bonuses(self, fight, hero, chosen, to_hit, damage):
        blow = fight(hero(specialization=chosen), WALL).play("now Ann attack Bob", {"to hit": [20]})
        assert [blow.modifiers(each).get("adnd.specialisation", 0) for each in ("to hit", "damage")] == [
            to_hit,
            damage,
        ]

    @pytest.mark.parametrize(
        ("weapon", "level", "attacks"),
        [
            ("long sword", 6, [2, 1]),
            ("long sword", 7, [2, 2]),
            ("long sword", 13, [3, 2]),
            ("long bow", 7, [3, 3]),
            ("light crossbow", 7, [2, 1]),
            ("heavy crossbow", 1, [1, 0]),
            ("heavy crossbow", 7, [1, 1]),
            ("sling", 13, [1, 1]),
        ],
    )
    def test_rates(self, fight, hero, weapon, level, attacks):
        sheet = hero(level=level, weapons=[weapon], specialisation=weapon)
        game = fight(sheet, WALL, distance=0 if "sword" in weapon else 10)
        assert [len(game.play("next round").rolls("to hit")) for _ in attacks] == attacks

    @pytest.mark.parametrize(
        ("keys", "fault"),
        [
            ({"class": "thief", "specialisation": "dagger"}, "it takes a fighter"),
            ({"specialisation": "double halberd"}, "no pole arm"),
            ({"specialisation": "long swrod"}, "long sword"),
        ],
    )
    def test_what_is_refused(self, fight, hero, keys, fault):
        with pytest.raises(AffrayError, match=fault):
            fight(hero() | keys)

    def test_it_is_not_played_without_its_rule(self, fight, hero):
        game = fight(hero(specialisation="long sword"), disable=["adnd.specialisation"])
        assert game["Ann"]["not_played"] == ["weapon specialisation"]


class TestDruid:
    @pytest.mark.parametrize(("kind", "bonus"), [("fire", 2), ("lightning", 2), ("cold", 0)])
    def test_saves_against_fire_and_lightning(self, fight, hero, kind, bonus):
        game = fight(hero("druid"))
        for line in (f"hurt Ann 2 {kind} save breath", f"now Ann save {kind}"):
            assert sum(game.play(line).modifiers("save").values()) == bonus

    @pytest.mark.parametrize(
        ("level", "name", "spared"), [(7, "Dryad", True), (6, "Dryad", False), (7, "Witch", False)]
    )
    def test_the_charms_of_the_fey(self, fight, hero, monster, level, name, spared):
        game = fight(hero("druid", level), monster(name=name, powers=[{"spell": "charm person"}]))
        assert ("Ann is unaffected." in game.play(f"now {name} use charm person on Ann").text) == spared

    def test_an_animal_shape(self, fight, hero, monster):
        game = fight(hero("druid", 7, hp=40, armour="plate mail", spells=["entangle"]), monster())
        game.play("hurt Ann 30")
        game.play("now Ann change into a bear", {"healing": [1, 2, 3]})
        assert game["Ann"]["hp"] == 16
        blows = game.play("now Ann attack Bob", {"to hit": [20] * 3})
        assert [roll["dice"] for roll in blows.rolls("damage")] == ["1d3", "1d3", "1d6"]
        assert game.play("now Bob attack Ann = 1").roll("to hit")["needs"] == 15 - 7
        with pytest.raises(AffrayError, match="animal shape"):
            game.play("now Ann cast entangle on Bob")
        for line in ("become a wolf", "shift boar", "change shape back"):
            game.play(f"now Ann {line}")
        assert game["Ann"]["conditions"] == []
        with pytest.raises(AffrayError, match="for the day"):
            game.play("now Ann change shape")


@pytest.mark.parametrize(("armour", "ac"), [("plate mail", 1), ("plate mail +1", 2)])
def test_a_ring_counts_with_any_plain_armour(fight, hero, armour, ac):
    assert f"AC {ac}," in fight(hero(armour=armour, protection=2))["Ann"]["summary"]


def test_conformance():
    party = [
        {
            "class": "paladin",
            "level": 5,
            "weapons": ["long sword"],
            "specialisation": "long sword",
            "xp": 26_000,
        },
        {
            "class": "fighter/cleric",
            "level": "8/3",
            "race": "dwarf",
            "weapons": ["hammer +3"],
            "hit_bonus": 5,
        },
        {"class": "ranger", "level": 4, "race": "elf", "weapons": ["long bow"]},
        {"class": "druid", "level": 7, "hp": 16},
    ]
    foes = [
        {"name": "Ghoul", "count": 4},
        {"name": "Wight", "stats": "AC 5; HD 4+3; D 1-4; SA energy drain"},
        {"name": "Ogre", "stats": "AC 5; HD 4+1; D 2-12; AL CE"},
        {"name": "Priest", "class": "cleric", "level": 9, "alignment": "LE"},
    ]
    combatants = [
        each | {"name": name, "side": "us"}
        for name, each in zip(("Al", "Bo", "Cy", "Di"), party, strict=True)
    ]
    combatants += [each | {"side": "them"} for each in foes]
    check_conformance(
        Encounter.model_validate({"rules": ["adnd"], "distance": 9, "combatant": combatants}), fights=3
    )


@pytest.mark.parametrize(
    ("minutes", "left"), [(240, []), (255, ["sleep"]), (299, ["sleep"]), (300, ["haste", "sleep"])]
)
def test_spells_come_back_with_four_hours_and_a_quarter_for_each_level(fight, hero, minutes, left):
    game = fight(hero("magic-user", 5, spells=["sleep", "haste"]), WALL)
    for line in ("now Ann cast sleep on Bob", "now Ann cast haste", f"rest {minutes} minutes"):
        game.play(line)
    assert game.ask("Ann", lambda ctx: spells_left(ctx, ctx.actor)) == left
