import pytest

from affray_adnd import BLESSED, CHANT, PRAYER
from affray_adnd.enchantments import HASTED, SLOWED

ORC = {"stats": "AC 7; HD 1; hp 30; #AT 1; D 1-8"}


@pytest.fixture
def caster(hero):
    return lambda *spells, name="magic-user", level=5: hero(name, level, spells=list(spells))


def test_fireball_is_rolled_once_and_saved_by_each(fight, caster):
    game = fight(caster("fireball"), ORC, ORC, distance=30)
    game.play("now Ann cast fireball Bob", {"damage": [3] * 5, "Bob: save": [16], "Cid: save": [17]})
    assert (game["Bob"]["hp"], game["Cid"]["hp"]) == (15, 23)


def test_magic_missiles_and_shield(fight, caster):
    game = fight(caster("magic missile"), caster("shield"), ORC)
    game.play("now Bob cast shield")
    game.play("now Ann cast magic missile Cid Bob", {"damage": [1, 4]})
    assert (game["Bob"]["hp"], game["Cid"]["hp"]) == (20, 30 - 7)
    assert game.play("now Ann attack Bob = 1").roll("to hit")["needs"] == 21 - 4


def test_sleep_goes_by_hit_dice(fight, caster):
    game = fight(caster("sleep"), ORC | {"count": 6}, ORC | {"hd": 5})
    game.play("now Ann cast sleep Bob1", {"sleepers": [1, 1, 1, 2]})
    assert [bool(who["conditions"]) for who in game.status()["combatants"][1:]] == [True] * 5 + [False] * 2


def test_hold_person_and_dispel_magic(fight, caster):
    game = fight(caster("hold person", "dispel magic", name="cleric"), ORC, ORC | {"size": "L"})
    game.play("now Ann cast hold person Bob", {"save": [1]})
    assert (game["Bob"]["until_round"], game["Cid"]["conditions"]) == ({"held": 9}, [])
    game.play("now Ann cast dispel magic Bob")
    assert game["Bob"]["conditions"] == []


def test_hold_person_on_a_friend_spares_its_caster(fight, caster):
    game = fight(caster("hold person", name="cleric"), ORC | {"side": "us"}, ORC)
    assert [roll["who"] for roll in game.play("now Ann cast hold person Bob").rolls("save")] == ["Bob"]


def test_bless_prayer_and_chant_add_up(fight):
    game = fight(ORC)
    for condition in (BLESSED, PRAYER, CHANT):
        game.set("Ann", condition, 1)
    outcome = game.play("now Ann attack Bob = 20 1")
    assert (outcome.modifiers("to hit"), outcome.modifiers("damage")) == (
        {"adnd.bless": 3},
        {"adnd.zeal": 2},
    )


def test_a_wound_ends_a_chant(fight, caster):
    game = fight(caster("chant", name="cleric"), distance=6)
    game.play("next round")
    game.play("next round")
    assert game["Bob"]["conditions"] == ["hindered by chant"]
    game.play("hurt Ann 1")
    assert game["Bob"]["conditions"] == game["Ann"]["conditions"] == []


def test_protection_from_evil(fight, caster):
    game = fight(caster("protection from evil"), ORC | {"alignment": "LE"}, ORC | {"alignment": "N"})
    game.play("now Ann cast protection from evil")
    assert [game.play(f"now {who} attack Ann = 1").roll("to hit")["needs"] for who in ("Bob", "Cid")] == [
        11,
        9,
    ]


@pytest.mark.parametrize(("condition", "blows"), [(HASTED, [2, 2]), (SLOWED, [1, 0])])
def test_haste_and_slow(fight, condition, blows):
    game = fight(ORC)
    game.set("Ann", condition, 1)
    assert [len(game.play("next round").rolls("to hit")) for _ in blows] == blows


def test_magic_resistance(fight, caster):
    game = fight(caster("magic missile", level=1), ORC | {"MR": "25%"})
    assert "adnd.resists" in game.play("now Ann cast magic missile Bob = 75").kinds


# A long sword's speed is 5, and a fireball takes 3 segments.
@pytest.mark.parametrize(
    ("dice", "spoiled"), [([1, 6], True), ([6, 3], True), ([6, 2], False), ([4, 4], False)]
)
def test_a_weapon_against_a_spell(fight, caster, hero, dice, spoiled):
    game = fight(caster("fireball"), hero(hp=90))
    game.play("now Bob attack Ann = 1")
    outcome = game.play("next round", {"initiative": dice, "to hit": [20]})
    assert ("adnd.loses_spell" in outcome.kinds, game["Bob"]["hp"] == 90) == (spoiled, spoiled)
    assert len(outcome.rolls("to hit")) == 1


def test_an_encounters_own_spell_is_announced_and_comes_back_with_rest(fight, caster):
    options = {"adnd": {"spells": [{"name": "itch", "condition": "itching", "rounds": "2L"}]}}
    game = fight(caster("itch"), options=options)
    game.play("now Ann cast itch Bob")
    game.play("rest")
    assert "For the game master to apply to Bob: itching." in game.play("now Ann cast itch Bob").text
    assert game["Bob"]["until_round"] == {"itching": 10}
    assert game.status()["not_played"] == [{"name": "Ann", "what": "itch: what being itching does"}]


@pytest.mark.parametrize(("face", "fate"), [(90, "standing"), (91, "dead")])
def test_the_raised_roll_to_survive_by_con(fight, hero, face, fate):
    game = fight(hero("cleric", 9, spells=["raise dead"]), hero(), hero(side="us", abilities={"con": 13}))
    game.play("set Cid dead")
    game.play("now Ann cast raise dead on Cid", {"survival": [face]})
    assert game["Cid"]["fate"] == fate


def test_the_invisible_save_at_four_better(fight, hero):
    game = fight(hero("cleric", 3, spells=["hold person"]), hero())
    game.play("mark Bob invisible")
    assert game.play("now Ann cast hold person on Bob").modifiers("save")["adnd.unseen"] == 4


def test_ones_own_spell_is_dispelled_with_no_roll(fight, hero):
    game = fight(hero("cleric", 5, spells=["hold person", "dispel magic"]), hero(), distance=15)
    game.play("now Ann cast hold person on Bob", {"save": [1]})
    assert not game.play("now Ann cast dispel magic on Bob").rolls("dispel magic")
    assert game["Bob"]["conditions"] == []
