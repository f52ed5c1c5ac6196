import pytest

CLAWS = {"stats": "AC 5; HD 4; hp 90; #AT 1; D 1-4"}


def goes_off(duel, dice, spell="fireball", **script):
    duel.do(f"Ann cast {spell} on Bob")
    return "adnd.casts_on" in duel.play("next round", {"initiative": dice, "to hit": [20]} | script).kinds


@pytest.mark.parametrize(
    ("weapon", "dice", "segment"),
    [
        ("mace", (4, 2), 5),
        ("mace", (2, 4), 1),
        ("mace", (3, 3), 7),
        ("dagger", (6, 5), 1),
        ("pike", (1, 1), 10),
    ],
)
def test_a_weapon_reaches_a_caster_by_its_speed(fight, mage, hero, blows, weapon, dice, segment):
    duel = fight(mage("magic missile"), hero(weapon))
    assert blows(duel, *dice) == [("Bob", segment)]


@pytest.mark.parametrize("dice", [(5, 2), (2, 5)])
def test_claws_and_missiles_reach_a_caster_on_the_winning_die(fight, mage, hero, blows, dice):
    assert blows(fight(mage("magic missile"), CLAWS), *dice) == [("Bob", 5)]
    assert blows(fight(mage("magic missile"), hero("light crossbow"), distance=15), *dice) == [("Bob", 5)]


@pytest.mark.parametrize(("dice", "survives"), [([1, 2], False), ([1, 3], True), ([1, 4], True)])
def test_only_a_hit_before_the_last_segment_spoils(fight, mage, dice, survives):
    assert goes_off(fight(mage("fireball"), CLAWS), dice) is survives


def test_a_dead_caster_finishes_nothing_even_without_spoiling(fight, mage, hero):
    duel = fight(mage("fireball", hp=1), CLAWS, hero(side="us", attacks=0), disable=["spoiling"])
    duel.do("Bob attack Ann")
    assert not goes_off(duel, [1, 2])


def test_two_spells_on_one_segment_both_go_off(fight, mage):
    duel = fight(mage("magic missile"), mage("magic missile"))
    assert duel.play("next round").kinds.count("adnd.casts_on") == 2


def test_a_failed_save_spoils(fight, mage, hero):
    duel = fight(mage("fireball"), hero("dagger", rolls="real"))
    duel.do("next = 1 4")
    assert "adnd.loses_spell" in duel.play("now Ann save poison = 1").kinds


def test_a_long_spell_runs_into_the_next_round(fight, mage, post):
    book = {"adnd": {"spells": [{"name": "doom", "segments": 13, "damage": "1d4"}]}}
    duel = fight(mage("doom"), post, options=book)
    duel.do("Ann cast doom on Bob")
    duel.do("next round")
    assert {"round": 2, "when": "segment 3"}.items() <= duel.status()["timeline"][0].items()
    assert "adnd.casts_on" in duel.play("next round").kinds


@pytest.mark.parametrize(("dodges", "needs"), [(False, 5), (True, 9)])
def test_a_caster_has_the_spell_or_the_dex_bonus(fight, mage, dodges, needs):
    duel = fight(mage("fireball", abilities={"dex": 18}), CLAWS | {"rolls": "real", "thac0": 15})
    duel.do("next = 1 2")
    if dodges:
        duel.do("Ann dodge")
    missed = duel.play("1")
    assert missed.roll("to hit")["needs"] == needs
    assert ("adnd.casts_on" in missed.kinds) is not dodges


def test_a_spell_ordered_after_the_dice_waits_a_round(fight, mage):
    duel = fight(mage("magic missile"), CLAWS | {"rolls": "real"})
    duel.do("Ann attack Bob")
    duel.do("next = 1 2")
    duel.do("Ann cast magic missile on Bob")
    assert "addon_initiative.too_late" in duel.play("1").kinds
    assert "adnd.casts_on" in duel.play("next = 1 2").kinds


@pytest.mark.parametrize(("disable", "hits"), [((), False), (["spell_modifiers"], True)])
def test_bless_does_not_make_a_19_into_one_of_the_repeated_20s(fight, hero, disable, hits):
    duel = fight(hero(), {"stats": "AC -3; HD 1; hp 9"}, disable=disable)
    duel.do("mark Ann blessed")
    assert duel.play("now Ann attack Bob", {"to hit": [19]}).roll("to hit")["passed"] is hits


@pytest.mark.parametrize("spell", ["magic missile", "fireball"])
@pytest.mark.parametrize("dice", [[1, 6], [5, 6]])
@pytest.mark.parametrize("keys", [{}, {"level": 13}, {"weapons": ["two-handed sword"]}], ids=str)
def test_the_winners_weapon_lands_before_the_spell(fight, mage, hero, spell, dice, keys):
    assert not goes_off(fight(mage(spell), hero(**keys)), dice, spell)


@pytest.mark.parametrize("dice", [[6, 1], [3, 3]])
def test_a_slow_weapon_that_has_not_won_comes_too_late(fight, mage, hero, dice):
    assert goes_off(fight(mage("fireball"), hero("long sword")), dice)
