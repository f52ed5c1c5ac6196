"""What an entry says beside its main effect: whom a spell spares, what a monster is proof against, its other arms."""

import pytest

from affray_adnd import AdndSheet


@pytest.fixture
def cast(still, hero):
    """Have Ann cast a spell on Bob, who is a creature of the bestiary or a sheet."""

    def play(caster, spell, bob, *first, dice=None):
        bob = {"from": bob, "hp": 100} if isinstance(bob, str) else bob
        game = still(hero(caster, 14, spells=[spell]), bob)
        for line in first:
            game.play(line)
        return game, game.play(f"now Ann cast {spell} on Bob", dice or {})

    return play


@pytest.mark.parametrize(
    ("caster", "spell", "spared", "other"),
    [
        ("cleric", "cure light wounds", "earth elemental", "ogre"),
        ("druid", "cure serious wounds", "homunculus", "ogre"),
        ("cleric", "cause critical wounds", "caryatid column", "ogre"),
        ("cleric", "command", "air elemental", "ogre"),
        ("cleric", "blade barrier", "gargoyle", "ogre"),
        ("druid", "insect plague", "werewolf", "ogre"),
        ("cleric", "raise dead", "wraith", "zombie"),
        ("cleric", "lower water", "fire elemental", {"name": "Bob the water elemental", "hd": 8, "ac": 2}),
        ("magic-user", "polymorph other", "gelatinous cube", "ogre"),
        ("magic-user", "polymorph object", "stunjelly", "ogre"),
        ("illusionist", "phantasmal killer", "annis", "ogre"),
        ("illusionist", "hypnotic pattern", "grimlock", "ogre"),
        ("illusionist", "shadow magic", "juju zombie", "zombie"),
    ],
)
def test_a_spell_spares_those_whom_the_rules_except(cast, caster, spell, spared, other):
    found = ["adnd.unaffected" in cast(caster, spell, who, "hurt Bob 9")[1].kinds for who in (spared, other)]
    assert found == [True, False]


def test_an_earthquake_spares_those_in_the_air(cast):
    assert "adnd.unaffected" in cast("cleric", "earthquake", {"from": "griffon", "aloft": True})[1].kinds


@pytest.mark.parametrize(
    ("spell", "who"), [("holy word", "efreeti"), ("holy word", "lemure"), ("unholy word", "djinni")]
)
def test_a_word_banishes_those_of_the_opposed_planes(cast, spell, who):
    assert "adnd.banished" in cast("cleric", spell, who)[1].kinds


@pytest.mark.parametrize(("spell", "bonus"), [("light", 3), ("continual light", 3), ("hold person", None)])
def test_dex_17_is_3_on_a_save_against_light(cast, hero, spell, bonus):
    _, outcome = cast("cleric", spell, hero(abilities={"dex": 17}))
    assert outcome.modifiers("save").get("adnd.dodging") == bonus


@pytest.mark.parametrize(
    ("caster", "spell", "who", "bonus"),
    [("magic-user", "polymorph object", "ogre", -4), ("cleric", "resurrection", "lich", 4)],
)
def test_a_save_has_its_bonus(cast, caster, spell, who, bonus):
    assert sum(cast(caster, spell, who)[1].modifiers("save").values()) == bonus


@pytest.mark.parametrize(("state", "penalty"), [("invisible", -2), ("hiding", -4)])
def test_detect_magic_halves_the_penalty_for_the_invisible(still, hero, state, penalty):
    game = still(hero("cleric", spells=["detect magic"]))
    game.play("now Ann cast detect magic")
    game.play(f"mark Bob {state}")
    assert game.play("now Ann attack Bob = 1").modifiers("to hit")["adnd.unseen"] == penalty


def test_confuse_languages_allows_no_save(cast):
    game, outcome = cast("magic-user", "confuse languages", "ogre", dice={"to hit": [20]})
    assert "babbling" in str(game["Bob"]["conditions"])
    assert not outcome.rolls("save")


def test_plant_door_passes_through_entangle(still, hero):
    game = still(hero("druid", 7, spells=["plant door"]), hero("druid", spells=["entangle"]))
    game.play("now Ann cast plant door")
    game.play("now Bob cast entangle on Ann")
    assert not {"entangled", "hampered"} & {*game["Ann"]["conditions"]}


@pytest.mark.parametrize("gazer", ["medusa", "basilisk", "spirit naga", "jackalwere", "vampire"])
@pytest.mark.parametrize(("who", "meets"), [("grimlock", False), ("orc", True)])
def test_the_blind_meet_no_gaze(still, gazer, who, meets):
    game = still({"from": gazer}, {"from": who}, distance=1)
    assert ("adnd.meets" in game.play("next").kinds) == meets


@pytest.mark.parametrize(("race", "bonus"), [("elf", -3), ("human", 0)])
def test_a_blindheims_light_is_worse_for_infravision(meet, race, bonus):
    game = meet("blindheim", {"race": race}, distance=1)
    assert sum(game.play("next").modifiers("save").values()) == bonus


def test_continual_light_stills_yellow_mould(cast):
    game, _ = cast("cleric", "continual light", "yellow mould")
    assert not any(game.play("next").rolls("save") for _ in range(8))


@pytest.mark.parametrize(
    ("name", "arms"),
    [
        ("merman crossbowman", {"light crossbow": "1d4+1", "dagger": "1d4"}),
        ("locathah crossbowmen", {"light crossbow": "1d4+1", "dagger": "1d4"}),
        ("locathah lancer", {"heavy lance": "2d4+1"}),
        ("sahuagin spearman", {"spear": "1d6", "dagger": "1d4"}),
    ],
)
def test_some_of_a_kind_bear_other_arms(meet, name, arms):
    own = meet(name).load().ctx.named("Ann").sheet(AdndSheet).arms
    assert {each: own[each].damage for each in arms} == arms


def test_a_missile_of_ones_own_leaves_the_natural_attacks(still):
    rock = {"name": "rock", "damage": "1d6", "ranges": [2, 4, 6], "launched": True}
    game = still({"from": "lizard man", "weapons": [rock]})
    assert {"rock", "bite"} <= {*game.load().ctx.named("Ann").sheet(AdndSheet).arms}
