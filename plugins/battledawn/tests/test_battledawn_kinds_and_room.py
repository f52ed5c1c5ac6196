import pytest

from affray import AffrayError, Plugin, hooks
from affray.testing import sparring, tiny_fight
from affray_battledawn.game import SOLDIER
from affray_battledawn.units.casualties import LIGHT_DAMAGE

WALL = {"physical_defence": 100}
BOLT = {"name": "bolt", "step": 3, "skill": "spellcasting", "range": 20}


def warded(*sheets, times=1, **keys):
    """Open a fight in which a house rule multiplies each blow. Return it, and the blows that the rule sees."""
    house, blows = Plugin("house"), []

    @house.rule("ward", "Multiplies damage.").on(hooks.reduce)
    def multiply(ctx, blow):
        blows.append(blow)
        return blow._replace(amount=int(blow.amount * times))

    return tiny_fight(["battledawn", house], *(SOLDIER.sheet | sheet for sheet in sheets), **keys), blows


def members_attacking(outcome, unit):
    told = [event["values"] for event in outcome.events]
    return sum(each.get("attackers", 0) for each in told if each.get("actor") == unit)


@pytest.mark.parametrize(
    ("weapon", "kinds", "plus", "source"),
    [
        ("broadsword", "edged", 0, "weapon"),
        ("spear", "piercing", 0, "weapon"),
        ("longbow", "piercing", 0, "weapon"),
        ("unarmed", "blunt", 0, "body"),
        ({"name": "dagger", "kinds": "argent", "plus": 1}, "piercing silver magic", 1, "weapon"),
        ({"name": "maul", "step": 6, "kinds": ["blunt"]}, "blunt", 0, "weapon"),
        (BOLT | {"kinds": ["feu"]}, "fire magic", 0, "spell"),
    ],
)
def test_a_blow_keeps_its_kinds_past_armour(weapon, kinds, plus, source):
    fight, blows = warded({"weapons": [weapon]}, {"physical_defence": 2, "spell_defence": 2}, distance=10)
    fight.play("now Ann attack Bob", {"to hit": [3]})
    assert [(blow.kinds, blow.plus, blow.source) for blow in blows] == [(set(kinds.split()), plus, source)]


def test_an_unknown_kind_is_an_error(fight):
    with pytest.raises(AffrayError, match=r'unknown kind "silvr"\. Did you mean "silver"'):
        fight({"weapons": [{"name": "dagger", "kinds": ["silvr"]}]}, {})


def test_a_members_blow_and_a_stray_one_are_each_reduced_once():
    unit, leader = {"battledawn": {"unit": 5}}, {"battledawn": {"leads": "Bob"}}
    fight, blows = warded(unit, unit, leader, times=0.5, options={"battledawn": {"files": 1}})
    fight.play("now Ann attack Bob", {"to hit": [7], "damage": [6, 4]})
    assert [blow.amount for blow in blows] == [7, 7]
    assert (fight.get("Bob", LIGHT_DAMAGE), fight["Cid"]["vitality"]) == (5 * 3, 24 - 3)


def test_a_blow_reduced_to_nothing_neither_unseats_nor_knocks_down():
    fight, _ = warded({"weapons": ["spear"]}, {"weapons": ["lance"], "mount": True}, times=0, distance=20)
    fight.play("now Ann brace")
    outcome = fight.play("now Bob charge Ann", {"Ann: to hit": [10, 9]})
    assert not {"battledawn.thrown", "battledawn.knocked_down", "battledawn.hurt"} & set(outcome.kinds)


def test_strain_is_not_reduced():
    fight, _ = warded({}, WALL, times=0)
    fight.play("now Ann attack Bob aggressive")
    assert fight["Ann"]["vitality"] == 23


@pytest.mark.parametrize(
    ("weapon", "width", "attackers"),
    [
        ("broadsword", 3, 3),
        ("spear", 3, 6),
        ("broadsword", 0.5, 1),
        ("broadsword", 9, 10),
        ("broadsword", 90, 40),
    ],
)
def test_the_width_limits_a_units_attackers(fight, weapon, width, attackers):
    battle = fight({"unit": 40, "weapons": [weapon]}, {"unit": 40}, width=width)
    assert members_attacking(battle.play("now Ann attack Bob"), "Ann") == attackers


def test_the_narrower_end_of_a_contact_counts(fight):
    sheets = {"unit": 40, "position": -1}, {"unit": 40, "position": 1}
    battle = fight(*sheets, stretches=[{"from": 0, "width": 2}])
    assert members_attacking(battle.play("now Ann attack Bob"), "Ann") == 2


def test_all_shoot_however_narrow_the_field(fight):
    battle = fight({"unit": 40, "weapons": ["longbow"]}, {"unit": 40}, width=3, distance=30)
    assert members_attacking(battle.play("now Ann attack Bob"), "Ann") == 40


def test_a_unit_fills_the_line(fight):
    outcome = fight({"unit": 40}, {"unit": 40}, {"unit": 40}, width=3).play("next round")
    assert (members_attacking(outcome, "Bob"), members_attacking(outcome, "Cid")) == (3, 0)


@pytest.mark.parametrize("place", [{"leads": "Host"}, {}])
@pytest.mark.parametrize("hero_first", [False, True])
def test_a_hero_takes_one_of_a_units_places_in_a_pass(fight, place, hero_first):
    ours = [{"name": "Host", "unit": 40}, {"name": "Hero"} | place][:: -1 if hero_first else 1]
    battle = fight({"unit": 40} | WALL, *(each | WALL for each in ours), width=3, distance=10)
    battle.play("next round")
    for _ in range(2):
        outcome = battle.play("next round")
        assert (members_attacking(outcome, "Host"), len(outcome.rolls("to hit", "Hero"))) == (2, 1)
        assert members_attacking(outcome, "Ann") == 3


def test_a_leader_who_holds_a_gap_alone_can_be_attacked(fight):
    battle = fight({"unit": 40} | WALL, {"leads": "Cid"} | WALL, {"unit": 40}, width=1)
    assert "Ann: 1 member attacks Bob." in battle.play("next round").text


@pytest.mark.parametrize("per_enemy", [4, 8])
def test_the_count_round_one_body_does_not_cut_a_units_own(fight, per_enemy):
    battle = fight(
        WALL, {"unit": 40}, *[{"orders": "person"}] * 6, options={"attackers_per_enemy": per_enemy}
    )
    assert len(battle.play("now Bob attack Ann").rolls("to hit")) == per_enemy


@pytest.mark.parametrize("others", [[{"unit": 40}] * 2, [{}] * 5])
@pytest.mark.parametrize("seed", range(4))
def test_members_count_round_a_lone_body(fight, others, seed):
    battle = fight(WALL, {"unit": 40} | WALL, *(each | WALL for each in others), seed=seed)
    battle.play("Ann defend")
    for _ in range(4):
        assert len(battle.play("next round").rolls("to hit")) == 6


@pytest.mark.parametrize("ann", [{}, {"weapons": ["lance"], "mount": True}])
def test_nobody_strikes_past_a_line_that_closes_the_field(fight, ann):
    battle = fight(ann | {"position": 0}, {"position": 5}, {"position": 15}, width=1)
    for name in ("Ann", "Bob", "Cid"):
        battle.play(f"{name} pass")
    battle.play("next round")
    assert not battle.play(f"now Ann {'charge' if ann else 'attack'} Cid").rolls("to hit")


def test_those_with_no_room_shoot(fight):
    battle = fight(WALL, *[{"weapons": ["broadsword", "longbow"]}] * 3, width=1)
    battle.play("Ann defend")
    assert len(battle.play("next round").rolls("to hit")) == 3


@pytest.mark.parametrize(
    ("weapon", "does"), [("longbow", "battledawn.misses"), ("spear", "battledawn.defends")]
)
def test_the_tactic_against_a_flier(fight, weapon, does):
    battle = fight({"weapons": [weapon]}, {"aloft": True} | WALL)
    battle.play("Bob pass")
    assert does in battle.play("next round").kinds


def test_talents_that_nothing_calls_on_are_not_played():
    ann = {"system": "battledawn", "ranks": {"spellcasting": 2, "avoid_blow": 2}}
    status = tiny_fight([sparring.plugin, "battledawn"], ann, {"system": "sparring"}).status()
    assert [each["what"] for each in status["not_played"]] == [
        "Spellcasting, with no spell among the weapons",
        "Avoid Blow, against other games",
    ]
