"""Units fare as their members would, and a battle can be read aloud."""

from pathlib import Path
from statistics import mean

import pytest

from affray import Encounter, Fight, load
from affray.sim import simulate
from affray.sim.odds.action import action_odds
from affray.table.views.narration import plain
from affray.testing import tiny_fight
from affray_battledawn.units.unit import HIT_POINTS, LIGHT_DAMAGE
from affray_polaris.catastrophes import EXPOSED
from affray_polaris.state import PRONE
from affray_polaris.weapons import DROPPED

BATTLES = Path(__file__).parent / "battles"
RULES = ["adnd", "battledawn"]
ORC = {"stats": "AC 6; HD 1; hp 5; #AT 1; D 1-8"}
OGRE = {"stats": "AC 5; HD 4+1; hp 19; #AT 1; D 1-10; SZ L"}


def unit(sheet, members):
    return sheet | {"battledawn": {"unit": members}}


def wizard(*spells, level=9):
    return {"class": "magic-user", "level": level, "hp": 20, "spells": list(spells)}


def aloud(reply):
    return plain(reply.told(rolls=False, summed=True)).splitlines()


def start(name, seed=1):
    return Fight.start(load(BATTLES / f"{name}.toml"), seed=seed)


# What reaches many members.


def test_members_who_save_against_a_fireball_and_take_less_than_their_hit_points_do_not_fall():
    fight = start("fireball")
    fight.do("now Quill cast fireball on Warband = 4 3 3 3 3" + " 18" * 20)
    assert fight["Warband"]["members"] == 58


def test_each_file_saves_for_itself():
    fight = tiny_fight(RULES, wizard("fireball"), unit(OGRE, 20), distance=30)
    fight.play("now Ann cast fireball on Bob", {"damage": [3] * 9, "save": [1] * 3 + [20] * 17})
    # 27 fells the three who fail, and the rest take 13 each.
    assert (fight["Bob"]["members"], fight.get("Bob", LIGHT_DAMAGE)) == (17, 17 * 13)


def test_sleep_takes_as_many_members_as_it_can_put_to_sleep():
    fight = tiny_fight(RULES, wizard("sleep"), unit(ORC, 200), distance=10)
    reply = fight.do("now Ann cast sleep on Bob = 4 4 4 4")
    assert fight["Bob"]["members"] == 200 - 16
    assert "  Bob: 16 members are asleep." in aloud(reply)


@pytest.mark.parametrize(("damage", "members"), [(3, 20), (25, 0)])
def test_a_grave_polaris_wound_fells_a_member_and_a_scratch_does_nothing(soldier, damage, members):
    # The victims' armour and resistance take 4 off, and the best success adds less than 7.
    blade = soldier["polaris"] | {
        "weapons": [{"name": "blade", "skill": "melee", "damage": f"1d2+{damage + 3}"}]
    }
    blade |= {"skills": {"melee": 19}}
    fight = tiny_fight(["polaris", "battledawn"], unit(blade, 200), unit(soldier["polaris"], 20), seed=1)
    fight.play("now Ann attack Bob")
    assert fight["Bob"]["members"] == members


# What all members do.


def test_every_archer_shoots_at_a_lone_giant_and_the_blows_are_told_as_one():
    fight = tiny_fight(
        RULES,
        unit({"class": "fighter", "level": 1, "hp": 6, "weapons": ["long bow"]}, 40),
        {"stats": "AC 4; HD 8+2; hp 400; #AT 1; D 2-16; SZ L"},
        distance=20,
    )
    outcome = fight.play("now Ann shoot Bob", {"to hit": [20] * 10 + [1] * 70, "damage": [3] * 10})
    assert len(outcome.rolls("to hit")) == 80
    assert [line.strip() for line in outcome.text.splitlines()] == [
        "Ann: 40 members attack Bob.",
        "Bob takes 30 damage. (370 of 400 hp left)",
        "Ann: 40 members attack Bob.",
        "Not one of them hurts Bob.",
    ]


def test_every_member_casts_the_spell():
    fight = tiny_fight(RULES, unit(wizard("magic missile", level=1), 10), {"stats": "AC 0; HD 20; hp 100"})
    fight.play("now Ann cast magic missile on Bob", {"damage": [2] * 10})
    assert fight["Bob"]["hp"] == 100 - 10 * 3


@pytest.mark.parametrize(
    ("system", "keys", "dice", "each"),
    [
        ("adnd", {"stats": "AC 5; HD 4; hp 20", "items": "potion of healing"}, {"healing": [1, 1] * 10}, 4),
        ("battledawn", {"potions": 1}, {"recovery": [1, 1]}, 2),
        ("d20pool", {"potions": 1}, {"healing": [1, 2]}, 3),
    ],
)
def test_every_member_drinks_a_potion(soldier, system, keys, dice, each):
    rules = [*dict.fromkeys([system, "battledawn"])]
    fight = tiny_fight(rules, unit(soldier[system] | keys, 10), soldier[system], distance=50)
    fight.set("Ann", LIGHT_DAMAGE, 90)
    fight.play("now Ann drink potion" if system == "adnd" else "now Ann drink", dice)
    assert fight.get("Ann", LIGHT_DAMAGE) == 90 - 10 * each


def test_every_member_throws_a_flask():
    fight = tiny_fight(
        RULES, unit(ORC | {"items": "flask of oil"}, 10), {"stats": "AC 5; HD 20; hp 400"}, distance=5
    )
    assert len(fight.play("now Ann throw oil at Bob").rolls("to hit")) == 10


def test_a_d20pool_unit_hits_as_often_as_its_members_many_hands_would(soldier):
    sheet = soldier["d20pool"] | {"skills": {"strike": 9, "dodge": 1}}
    fight = tiny_fight(["d20pool", "battledawn"], unit(sheet, 20), unit(sheet | {"hp": 1000}, 1000), seed=1)
    fight.play("Bob pass")
    hits = [fight.play("next round").kinds.count("d20pool.hits") for _ in range(6)]
    # Twenty hands of five dice, each good 9 times in 20. One hand for all would vary by 22 a round.
    assert mean(hits) == pytest.approx(45, abs=4)
    assert max(hits) - min(hits) <= 12


@pytest.mark.parametrize("other", ["adnd", "d20pool", "polaris"])
def test_an_earthdawn_potion_heals_a_foreigner(soldier, other):
    friend = soldier[other] | {"side": "us"}
    fight = tiny_fight([other, "battledawn"], soldier["battledawn"] | {"potions": 1}, soldier[other], friend)
    fight.play("hurt Cid 6" if other == "polaris" else "hurt Cid 3")
    assert fight["Cid"]["health"] != "unhurt"
    outcome = fight.play("now Ann give potion to Cid", {"recovery": [6, 5, 5]})
    assert "affray.healing_converted" in outcome.kinds
    assert (fight["Cid"]["health"], fight["Ann"]["potions"]) == ("unhurt", 0)


# Morale.


@pytest.mark.parametrize(("keys", "checks"), [({}, 15), ({"orders": "person"}, 0)])
def test_another_games_soldiers_check_morale_beside_adnds_but_players_do_not(soldier, keys, checks):
    theirs = soldier["battledawn"] | {"count": 20} | keys
    fight = tiny_fight(RULES, ORC, theirs, distance=5000, disable=["adnd.surprise"])
    for number in range(1, 21):
        fight.play(f"hurt Bob{number} 100" if number <= 5 else f"Bob{number} pass")
    assert len(fight.play("next round").rolls("morale")) == checks


def test_a_morale_roll_does_not_tell_players_the_size_of_a_foes_unit():
    ours = ORC | {"side": "us"}
    fight = tiny_fight(RULES, ours, unit(ORC, 200), ours, distance=5000, disable=["adnd.surprise"])
    for line in ("players us", "hurt Cid 20", "next round"):
        fight.do(line)
    for players, told in ((False, True), (True, False)):
        rolls = [roll for event in fight.log(players=players).events for roll in event["rolls"]]
        assert [bool(roll["modifiers"]) for roll in rolls if roll["purpose"] == "morale"] == [told]


def test_a_round_lasts_a_minute_once_units_are_on_the_field(soldier):
    sheet = soldier["battledawn"]
    for sheets, seconds in (([sheet, sheet], 10), ([sheet, unit(sheet, 20)], 60)):
        fight = tiny_fight(["battledawn"], *sheets, distance=5000)
        fight.play("next round")
        assert fight.status()["seconds"] == seconds


# Odds and simulation.


@pytest.mark.parametrize("victims", [ORC, OGRE], ids=["orcs", "ogres"])
def test_the_odds_of_a_units_attack_are_those_of_playing_it(victims):
    sides = [
        unit(ORC, 40) | {"name": "Ann", "side": "us"},
        unit(victims, 12) | {"name": "Bob", "side": "them"},
    ]
    encounter = Encounter(rules=RULES, combatant=sides, distance=0)
    whole = action_odds(encounter, "Ann attack Bob").action
    odds = whole.members_lost
    assert whole.fells == odds.get(12, 0)
    lost = []
    for seed in range(120):
        fight = Fight.start(encounter, seed=seed)
        fight.do("now Ann attack Bob")
        lost.append(12 - fight["Bob"]["members"])
    expected = sum(number * chance for number, chance in odds.items())
    spread = sum((number - expected) ** 2 * chance for number, chance in odds.items()) ** 0.5
    assert sum(odds.values()) == pytest.approx(1)
    assert set(lost) <= set(odds)
    # Four standard errors, since rare losses are far from normal.
    assert mean(lost) == pytest.approx(expected, abs=4 * spread / 120**0.5)


def test_simulate_gives_each_units_mean_losses():
    encounter = load(BATTLES / "archers_as_units.toml")
    plainly, traced = (simulate(encounter, 8, seed=0, fast=fast).combatants for fast in (False, True))
    left = [Fight.start(encounter, seed=seed, play=True)["Archer"]["members"] for seed in range(8)]
    assert [who.members_lost for who in plainly] == [pytest.approx(40 - mean(left)), None]
    assert traced == plainly


# Reading aloud.


@pytest.mark.parametrize("seed", [0, 2])
def test_a_round_of_a_war_reads_aloud_in_25_lines(seed):
    fight, told = start("war", seed), []
    while not fight.status()["over"]:
        lines = aloud(fight.do("next round"))
        assert len(lines) <= 25
        told += lines
    assert any("fall." in line for line in told)
    assert not [line for line in told if "comes to" in line or ": initiative" in line]


def test_a_units_charge_and_its_losses_are_one_sentence():
    fight = tiny_fight(RULES, unit(ORC, 20) | {"name": "Orcs"}, unit(ORC, 20), distance=20)
    told = aloud(fight.do("now Orcs charge Bob =" + " 20 8" * 5 + " 1" * 15))
    assert [line.partition(" (")[0] for line in told if "charge" in line] == ["  Orcs charge Bob: 5 fall."]


def test_two_volleys_are_one_sentence_though_the_second_fells_nobody():
    archers = {"name": "Archers", "class": "fighter", "level": 1, "hp": 5, "weapons": ["long bow"]}
    fight = tiny_fight(RULES, unit(archers, 4), unit(ORC, 20), distance=30)
    told = aloud(fight.do("now Archers shoot Bob =" + " 20 6" * 4 + " 1" * 4))
    assert [line.partition(" (")[0] for line in told if "shoot" in line] == [
        "  Archers shoot at Bob: 4 fall."
    ]


def test_units_that_break_together_are_one_sentence():
    fight = start("war")
    for line in ("hurt Ogres 200", "hurt Scorchers 2100", "Horde pass", "Crown pass"):
        fight.do(line)
    [told] = [line for line in aloud(fight.do("next round")) if "break" in line]
    assert told == "  Ogres and Scorchers break!"


def test_a_units_opening_line_gives_its_members_hit_points():
    fight = tiny_fight(RULES, ORC, unit({"class": "fighter", "level": 2}, 20))
    assert "Bob: each member has 11 hit points." in str(fight.log())


def test_the_files_dice_are_one_why_away_and_never_the_players():
    fight = tiny_fight(RULES, unit(OGRE, 20) | {"name": "Ogres"}, unit(ORC, 200))
    fight.do("players us")
    reply = fight.do("now Ogres attack Bob")
    assert [line.text.partition(":")[0] for line in reply.told()] == ["Ogres attack Bob"]
    assert str(fight.do("why")).count("to hit: d20") == 20
    assert "The Ogres unit hits Bob." in str(fight.do("why"))
    heard = fight.log(players=True).events
    assert "battledawn.attack" in [event["kind"] for event in heard]
    assert not [roll for event in heard for roll in event["rolls"] if roll["purpose"] == "to hit"]


def test_units_of_one_side_are_not_told_as_one_crowd():
    sheets = [unit(ORC, 20) | {"side": "us"}] * 3
    fight = tiny_fight(RULES, *sheets, unit(ORC, 5000) | {"side": "them", "name": "Dee"})
    fight.do("Dee pass")
    assert sum(" attack Dee: " in line for line in aloud(fight.do("next round"))) == 3


def test_eight_sleeping_orcs_are_one_sentence():
    orcs = ORC | {"name": "Orc", "count": 8}
    fight = tiny_fight(["adnd"], wizard("sleep"), orcs, distance=10, disable=["adnd.surprise"])
    assert aloud(fight.do("now Ann cast sleep on Orc 1 = 4 4 4 4"))[2] == "  Orc 1 to 8 are asleep."


# What an individual's rules would do to one member, or to all.


def test_a_drained_level_costs_a_member_its_share_of_the_hit_points():
    knights = {"class": "fighter", "level": 3, "hp": 18, "armour": "plate mail"}
    fight = tiny_fight(RULES, {"from": "wight"}, unit(knights, 10), distance=0)
    fight.play("now Ann attack Bob", {"to hit": [19], "damage": [2]})
    assert fight.get("Bob", LIGHT_DAMAGE) == 2 + 18 // 3


def test_a_unit_of_trolls_begins_to_regenerate_when_one_troll_would():
    def first_mending(troll, harm):
        fight = tiny_fight(RULES, troll, unit(ORC, 20), distance=5000)
        for line in ("Ann pass", "Bob pass", "hurt Ann 20"):
            fight.play(line)
        before = harm(fight)
        return next(n for n in range(1, 9) if fight.play("next round") and harm(fight) != before)

    troll = {"from": "troll", "hp": 33}
    alone = first_mending(troll, lambda fight: fight["Ann"]["hp"])
    assert first_mending(unit(troll, 4), lambda fight: fight.get("Ann", LIGHT_DAMAGE)) == alone > 1


@pytest.mark.parametrize(("hit_dice", "mean_roll"), [("1/2", 3), ("1-1", 4), ("1", 5), ("4+1", 19)])
def test_members_have_the_mean_of_their_hit_dice_rounded_up(hit_dice, mean_roll):
    fight = tiny_fight(RULES, ORC, unit({"stats": f"AC 7; HD {hit_dice}; D 1-4"}, 20))
    assert fight.get("Bob", HIT_POINTS) == mean_roll


@pytest.mark.parametrize(("monster", "saves"), [("red dragon", 18), ("medusa", 6)])
def test_all_members_see_a_dragon_and_those_who_have_room_meet_a_gaze(monster, saves):
    guards = unit({"class": "fighter", "level": 4, "hp": 200}, 18)
    fight = tiny_fight(RULES, {"from": monster}, guards, distance=0, seed=1)
    fight.play("Ann pass")
    fight.play("Bob pass")
    assert len(fight.play("next round").rolls("save")) == saves


def test_every_cleric_of_a_unit_turns_the_undead():
    clerics = unit({"class": "cleric", "level": 1, "hp": 6}, 4)
    fight = tiny_fight(RULES, clerics, unit({"from": "skeleton"}, 100), distance=10)
    fight.play("now Ann turn Bob", {"turning": [20, 20, 20, 1], "number affected": [3, 4] * 3})
    assert fight["Bob"]["members"] == 100 - 3 * 7


@pytest.mark.parametrize("mishap", [2, 5, 10])
def test_one_files_catastrophe_does_not_come_to_a_whole_polaris_unit(soldier, mishap):
    clumsy = unit(soldier["polaris"] | {"skills": {"melee": 1}}, 4)
    fight = tiny_fight(["polaris", "battledawn"], clumsy, unit(soldier["polaris"], 4), distance=0)
    outcome = fight.play("now Ann attack Bob", {"to hit": [20] * 4, "catastrophe": [mishap] * 4})
    assert len(outcome.rolls("catastrophe")) == 4
    assert not [track for track in (DROPPED, EXPOSED, PRONE) if fight.get("Ann", track)]


def test_a_units_blessing_is_told_once():
    clerics = unit({"class": "cleric", "level": 1, "hp": 6, "spells": ["bless"]}, 8)
    fight = tiny_fight(RULES, clerics, ORC, ORC | {"side": "us"}, distance=50)
    assert sum("Cid" in line for line in aloud(fight.do("now Ann cast bless"))) == 1


def test_a_units_spell_that_spreads_to_another_unit_is_one_sentence_for_each():
    foes = [unit(ORC, members) | {"side": "them"} for members in (4, 200)]
    fight = tiny_fight(RULES, unit(wizard("sleep", level=1), 5), *foes, distance=5, seed=1)
    told = aloud(fight.do("now Ann cast sleep on Bob"))
    assert sum(line.startswith("  Cid:") for line in told) == 1


def test_one_roll_has_all_of_a_units_files_rolled_and_nobody_elses():
    fight = start("fireball")
    fight.do("now Quill cast fireball on Warband = 4 3 3 3 3 18")
    assert "Waiting" not in str(fight.do("roll"))
    fight.do("rolls Militia real")
    for line in ("now Militia attack Warband", "now Warband attack Militia", "now Militia attack Warband"):
        if "Waiting" in str(fight.do(line)):
            assert line.startswith("now Militia")
            assert "Militia attack Warband" in str(fight.do("roll"))
