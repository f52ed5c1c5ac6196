import pytest

from affray import FATE, AffrayError, Fate, Plugin, hooks
from affray_d20pool.health import HP
from affray_d20pool.prone import PRONE

SWORD, BOW = {"name": "sword", "damage": 4}, {"name": "bow", "damage": 4, "skill": "straight_shot"}
ALL_GOOD = (1, 2, 3, 4, 5)
TACTIC = {"orders": "tactic"}


def ward(times):
    """Return the rules with one that multiplies each blow, and the blows that it sees."""
    house, blows = Plugin("house"), []

    @house.rule("ward", "Multiplies damage.").on(hooks.reduce)
    def multiply(ctx, blow):
        blows.append(blow)
        return blow._replace(amount=int(blow.amount * times))

    return ["d20pool", house], blows


@pytest.mark.parametrize(
    ("weapon", "kinds", "plus", "source"),
    [
        (SWORD, "edged", 0, "weapon"),
        (BOW, "piercing", 0, "weapon"),
        ({"name": "heavy mace"}, "blunt", 0, "weapon"),
        ({"name": "Bâton ferré"}, "blunt", 0, "weapon"),
        ({"name": "claws"}, "edged", 0, "body"),
        ({"name": "dagger", "nature": "argent"}, "piercing silver", 0, "weapon"),
        (SWORD | {"plus": 3}, "edged magic", 3, "weapon"),
        ({"name": "torch", "kinds": ["feu"]}, "fire", 0, "weapon"),
    ],
)
def test_a_blow_keeps_its_kinds_past_armour(table, weapon, kinds, plus, source):
    rules, blows = ward(1)
    at = table({"weapons": [{"damage": 4} | weapon]}, {"armour": 1}, rules=rules)
    at.play("now Ann attack Bob", to_hit=[1])
    assert [(blow.kinds, blow.plus, blow.source) for blow in blows] == [(set(kinds.split()), plus, source)]


def test_poison_is_a_kind_of_the_next_hit_only(table):
    rules, blows = ward(1)
    at = table({"poisons": 1}, rules=rules)
    at.play("now Ann poison")
    for _ in range(2):
        at.play("now Ann attack Bob", to_hit=[1])
    assert [blow.kinds for blow in blows] == [{"edged", "poison"}, {"edged"}]


def test_an_unknown_kind_is_an_error(table):
    with pytest.raises(AffrayError, match=r'unknown kind "froide"\. Did you mean "froid"'):
        table({"spells": [{"name": "bolt", "damage": 4, "kinds": ["froide"]}]})


@pytest.mark.parametrize(("times", "left", "prone"), [(1, 26, 1), (0, 30, 0)])
def test_a_spell_that_does_no_harm_does_not_knock_down(table, times, left, prone):
    rules, blows = ward(times)
    spell = {"name": "gust", "damage": 4, "knocks_down": True, "kinds": "cold"}
    at = table({"mana": 1, "spells": [spell]}, rules=rules)
    at.play("now Ann cast gust Bob", to_hit=[1])
    assert (blows[0].kinds, blows[0].source) == ({"cold", "magic"}, "spell")
    assert (at.get("Bob", HP), at.get("Bob", PRONE)) == (left, prone)


BURST = {"mana": 1, "spells": [{"name": "burst", "damage": 4, "squares": 16, "range": 30}]}


def test_an_area_catches_the_fallen(table):
    at = table(BURST, {}, {}, distance=20)
    at.set("Cid", FATE, Fate.DOWN)
    at.play("now Ann cast burst Bob", to_hit=[1])
    assert at.get("Cid", HP) == 26


@pytest.mark.parametrize(("fate", "casts"), [(Fate.DOWN, False), (Fate.FLED, True)])
def test_the_tactic_spares_a_fallen_friend(table, fate, casts):
    at = table(BURST | TACTIC | {"position": 0}, {"position": 20}, {"side": "us", "position": 20})
    at.set("Cid", FATE, fate)
    assert ("d20pool.casts" in at.roll(*ALL_GOOD).kinds) == casts


def test_a_flier_is_out_of_a_swords_reach(table):
    at = table({}, {"aloft": True})
    at.roll(*ALL_GOOD)
    assert "in the air" in at.refusal("Ann assign 1 strike Bob")
    assert "in the air" in at.refusal("Ann assign 1 wrestle Bob")


@pytest.mark.parametrize(
    ("weapons", "told"), [([SWORD, BOW], "Ann's bow hits Bob"), ([SWORD], "Ann cannot get at Bob")]
)
def test_the_tactic_shoots_at_a_flier_or_dodges(table, weapons, told):
    outcome = table(TACTIC | {"weapons": weapons}, {"aloft": True}).roll(*ALL_GOOD)
    assert told in outcome.text
    assert outcome.kinds.count("d20pool.ready") == (1 if BOW in weapons else 5)


def test_each_takes_a_square_of_a_corridor(table):
    at = table(TACTIC | {"hp": 1000}, *[TACTIC | {"hp": 1000, "skills": {"strike": 20}}] * 4, width=2.8)
    assert {roll["who"] for roll in at.play("next round").rolls("damage")} - {"Ann"} == {"Bob", "Cid"}


def test_what_is_only_read_aloud_is_not_played(table):
    spells = [{"name": "fog", "effect": "nobody sees"}, {"name": "wish"}, {"name": "bolt", "damage": 4}]
    listed = table({"spells": spells}).fight.status()["not_played"]
    assert [each["what"] for each in listed] == ["fog: nobody sees", "what the spell wish does"]
