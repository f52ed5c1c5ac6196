"""The house rules replace only what they contradict, alone or beside the annex in either order."""

import pytest

from affray import AffrayError, total
from affray.testing import tiny_fight

ANNEX = "addon_initiative"
QUIET = ["adnd.surprise", "adnd.morale"]


@pytest.fixture(params=[("derenworld",), (ANNEX, "derenworld"), ("derenworld", ANNEX)], ids=" then ".join)
def rules(request):
    for name in request.param:
        pytest.importorskip(f"affray_{name}")
    return request.param


@pytest.fixture
def fight(rules, dummy):
    def open_(*sheets, also=(), **keys):
        disable = QUIET + [f"{ANNEX}.surprise"] * (ANNEX in rules)
        sheets = sheets if len(sheets) > 1 else (*sheets, dummy())
        return tiny_fight([*also, *rules], *sheets, disable=disable, **{"distance": 0} | keys)

    return open_


def test_an_arrow_spoils_a_spell(fight, hero):
    game = fight(
        hero(weapons=["light crossbow"]), hero("magic-user", 9, spells=["cone of cold"]), distance=10
    )
    game.play("Bob cast cone of cold on Ann")
    game.play("Ann shoot Bob")
    told = game.play("next round", {"initiative": [4, 1], "to hit": [18]})
    assert "adnd.loses_spell" in told.kinds
    assert "casts" not in told.text


@pytest.mark.parametrize(("weapon", "metres"), [("light crossbow", 10), ("dagger", 0)])
@pytest.mark.parametrize("spell", ["cone of cold", "magic missile"])
def test_an_item_in_hand_works_whatever_hits(fight, hero, weapon, metres, spell):
    mage = hero("magic-user", 9, spells=["cone of cold", "magic missile"], item_spells=["magic missile"])
    game = fight(hero(weapons=[weapon]), mage, distance=metres)
    game.play(f"Bob cast {spell} on Ann")
    game.play("Ann attack Bob")
    told = game.play("next round", {"initiative": [4, 1], "to hit": [18]}).text
    assert (told.count("casts magic missile"), told.count("casts cone")) == (1, 0)


def test_the_prone_have_no_shield_or_dex(fight, hero, orc, ac):
    game = fight(hero(styles=["shield"], shield="large", armour="leather", abilities={"dex": 18}), orc())
    assert ac(game) == 8 - 1 - 4
    game.play("mark Ann prone")
    assert ac(game) == 8


def test_the_weak_cannot_fight(fight, hero):
    game = fight(hero())
    game.play("mark Ann weak")
    with pytest.raises(AffrayError, match="week of rest"):
        game.play("now Ann attack Bob")


def test_a_parting_blow_is_at_plus_4(fight, hero, orc):
    game = fight(hero(), orc())
    game.play("now Bob attack Ann = 2")
    assert sum(game.play("now Ann flee").modifiers("to hit").values()) == 4


@pytest.mark.parametrize(
    ("face", "beset", "fate"), [(1, False, "standing"), (2, True, "standing"), (2, False, "dead")]
)
def test_a_hit_on_the_helpless_kills_or_does_the_most(fight, rules, hero, orc, face, beset, fate):
    game = fight(hero(), orc(), orc())
    if beset:
        game.play("now Cid attack Ann = 2")
    game.play("mark Bob held")
    if rules[-1] == ANNEX:
        assert game.play("now Ann attack Bob").rolls("assassination")
    else:
        game.play("now Ann attack Bob", {"to hit": [face]})
        assert (game["Bob"]["fate"], game["Bob"]["hp"]) == (fate, 30 - 8 * beset)


def test_a_helpless_foe_of_another_game_is_finished_off(fight, rules, hero):
    pytest.importorskip("affray_d20pool")
    game = fight(hero() | {"system": "adnd"}, {"system": "d20pool", "hp": 30}, also=["d20pool"])
    game.play("mark Bob held")
    game.play("now Ann attack Bob", {} if rules[-1] == ANNEX else {"to hit": [2]})
    assert game["Bob"]["fate"] == "dead"


def test_bless_still_helps_morale(fight, orc):
    game = fight(orc())
    game.play("mark Ann blessed")
    assert game.ask("Ann", lambda ctx: total(ctx.modifiers("morale", ctx.actor))) == -5


def test_a_set_spear_does_double_damage(fight, hero, orc):
    game = fight(hero(weapons=["spear"]), orc(), distance=12)
    game.play("now Ann set")
    game.play("now Bob charge Ann", {"to hit": [19, 2], "damage": [3]})
    assert game["Bob"]["hp"] == 30 - 6


def test_a_charge_is_once_in_ten_rounds(fight, hero):
    game = fight(hero(), distance=12)
    game.play("now Ann charge Bob")
    game.play("set Bob position 30")
    with pytest.raises(AffrayError, match="ten rounds"):
        game.play("now Ann charge Bob")


def test_a_dive_doubles_the_damage_and_a_flier_cannot_be_charged(fight, hero, orc):
    game = fight(hero(), orc(fly=24), distance=12)
    game.play("now Bob fly")
    with pytest.raises(AffrayError, match="in the air"):
        game.play("now Ann charge Bob")
    game.play("now Bob charge Ann", {"Bob: to hit": [19], "Bob: damage": [3]})
    assert game["Ann"]["hp"] == 40 - 6


def test_poison_must_be_purged_before_a_raising(fight, hero, dummy):
    game = fight(hero("cleric", 9, spells=["raise dead"]), dummy(), hero(side="us", race="elf"))
    game.play("mark Cid poisoned")
    game.play("hurt Cid 60")
    game.play("now Ann cast raise dead on Cid")
    assert game["Cid"]["fate"] == "dead"


@pytest.mark.parametrize(("styles", "figure"), [([], 5), (["shield"], 4)])
def test_status_shows_the_ac_that_an_attack_meets(fight, hero, orc, ac, styles, figure):
    game = fight(hero(armour="chain mail", shield="small", styles=styles, abilities={"str": 16}), orc())
    before = game["Ann"]["summary"]
    assert (f"AC {figure}," in before, ac(game)) == (True, figure)
    assert game["Ann"]["summary"] == before
