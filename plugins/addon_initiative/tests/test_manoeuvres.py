import pytest

from affray import RefusedError
from affray_adnd import HP
from affray_adnd.hit_points import SUBDUAL

BEAR = {"stats": 'AC 6; MV 12"; HD 5; hp 90; #AT 3; D 1-3/1-3/1-6'}


@pytest.mark.parametrize("action", ["close", "charge", "attack"])
@pytest.mark.parametrize(("mine", "order"), [("dagger", ["Bob", "Ann"]), ("pike", ["Ann", "Bob"])])
def test_the_longer_weapon_is_first_whatever_the_dice(fight, hero, blows, action, mine, order):
    for dice in ((6, 1), (1, 6), (3, 3)):
        duel = fight(hero(mine), hero(armour="plate mail"), distance=11)
        duel.do(f"Ann {action} Bob")
        duel.do("Bob close Ann")
        assert [who for who, _ in blows(duel, *dice)] == order


def test_a_walk_of_20_m_takes_five_segments(fight, hero, post, blows):
    duel = fight(hero(), post, distance=20)
    duel.do("Ann close Bob")
    assert blows(duel, 6, 1) == [("Ann", 5)]


def test_a_longer_weapon_stops_the_charger(fight, hero, blows):
    duel = fight(hero(hp=1), hero("staff", armour="plate mail"), distance=20)
    assert blows(duel, 6, 1, to_hit=[20]) == [("Bob", 3)]


@pytest.mark.parametrize(
    ("outdoors", "traits", "metres"), [(True, [], 53), (True, ["four legs"], 60), (False, [], 80)]
)
def test_how_far_a_charge_goes(fight, post, outdoors, traits, metres):
    with pytest.raises(RefusedError, match=f"only {metres} m"):
        fight(BEAR | {"traits": traits}, post, distance=90, outdoors=outdoors).do("Ann charge Bob")


@pytest.mark.parametrize(("dex", "needs"), [(10, 9), (18, 10)])
def test_a_charger_gains_2_to_hit_and_is_easier_to_hit(fight, hero, dex, needs):
    duel = fight(hero(abilities={"dex": dex}), hero(), distance=20)
    assert sum(duel.play("now Ann charge Bob").modifiers("to hit").values()) == 2
    assert duel.play("now Bob attack Ann").roll("to hit")["needs"] == needs


def test_the_encumbered_cannot_charge(fight, hero, post):
    fight(hero(load=70), post, distance=10).do("Ann charge Bob")
    with pytest.raises(RefusedError, match="lighter load"):
        fight(hero(load=71), post, distance=10).do("Ann charge Bob")


@pytest.mark.parametrize("line", ["charge Bob", "leap on Bob"])
def test_a_set_spear_doubles_its_damage(fight, hero, line):
    duel = fight(hero(), hero("spear", abilities={"str": 16}), distance=5)
    duel.do("now Bob set")
    duel.play(f"now Ann {line}", {"to hit": [20, 1], "damage": [4]})
    assert duel.get("Ann", HP) == 90 - 2 * (4 + 1)


def test_a_set_spear_strikes_after_a_pike(fight, hero):
    duel = fight(hero("pike"), hero("spear"), distance=20)
    duel.do("now Bob set")
    assert [roll["who"] for roll in duel.play("now Ann charge Bob").rolls("to hit")] == ["Ann", "Bob"]


def test_a_quarter_of_the_running_total_is_real(fight, hero):
    duel = fight(hero(), hero())
    for damage, temporary in ((3, 3), (3, 5), (6, 9)):
        duel.play("now Ann subdue Bob", {"to hit": [20], "damage": [damage]})
        assert duel.get("Bob", SUBDUAL) == temporary
    assert duel.get("Bob", HP) == 78


def test_animals_cannot_be_subdued(fight, hero):
    with pytest.raises(RefusedError, match="intelligent"):
        fight(hero(), BEAR | {"traits": ["animal"]}).do("Ann subdue Bob")


@pytest.mark.parametrize(("move", "fate"), [(9, "fled"), (12, "standing")])
def test_a_runner_takes_a_routine_and_must_be_faster(fight, hero, move, fate):
    duel = fight(hero(shield="large", abilities={"dex": 18}), BEAR | {"move": move, "thac0": 15})
    duel.do("now Bob attack Ann")
    ran = duel.play("now Ann flee")
    assert [roll["needs"] for roll in ran.rolls("to hit")] == [5, 5, 5]
    assert ran.modifiers("to hit") == {"addon_initiative.flee": 4}
    assert duel.status()["combatants"][0]["fate"] == fate


def test_a_parry_takes_off_the_str_bonus_even_with_the_initiative_lost(fight, hero):
    duel = fight(hero(abilities={"str": "18/00"}), hero())
    duel.do("Ann parry")
    played = duel.play("next round", {"initiative": [1, 6]})
    assert played.modifiers("to hit", "Bob") == {"addon_initiative.parry": -3}
    assert not played.rolls("to hit", "Ann")


def test_a_parry_may_go_with_a_retreat(fight, hero):
    duel = fight(hero(), hero())
    duel.do("now Ann parry and retreat")
    ann = duel.status()["combatants"][0]
    assert (ann["position"], ann["conditions"]) == (-20, ["parrying"])


@pytest.mark.parametrize(("die", "fate"), [(45, "dead"), (46, "standing")])
def test_the_helpless_face_the_assassination_table(fight, hero, post, die, fate):
    duel = fight(hero(), post)
    duel.do("mark Bob held")
    duel.play("now Ann attack Bob", {"assassination": [die]})
    assert duel.status()["combatants"][1]["fate"] == fate


def test_the_tactic_sets_a_pike_against_a_beast(fight, hero):
    played = fight(hero("pike"), BEAR, distance=20).play("next round", {"to hit": [20]})
    assert "addon_initiative.set_weapon" in played.modifiers("damage", "Ann")


def test_the_tactic_keeps_clear_of_a_friends_fireball(fight, hero, mage, post):
    duel = fight(hero(), post, mage("fireball", side="us"), distance=20)
    duel.do("next round")
    assert duel.status()["combatants"][0]["position"] == 0


def test_the_tactic_parries_when_worst_hurt(fight, hero):
    duel = fight(hero(abilities={"str": "18/76"}), hero(), hero(side="us"))
    duel.do("now Bob attack Ann")
    duel.do("set Ann hp 20")
    assert "addon_initiative.parries" in duel.play("next round").kinds
