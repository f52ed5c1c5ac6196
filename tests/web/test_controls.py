"""What the page of a fight offers, and what its commands do. No browser is needed."""

import pytest
from pydantic import TypeAdapter

from affray import AffrayError, Encounter, Fight, load
from affray.table.commands.typed import AnyCommand
from affray.table.views.field import field_of
from affray.table.views.log_entries import actions
from affray.table.views.reach import reach_of
from affray.testing import tiny_fight
from affray.web import odds_workers
from affray.web.fight import log
from affray.web.fight.field_picture import picture_of
from affray.web.fight.order_form import Choices, order_form
from affray.web.fight.parts import masters_parts, masters_view


def do(fight, **command):
    return TypeAdapter(AnyCommand).validate_python(command).apply(fight)


def form_of(fight, actor, **chosen):
    return order_form(fight.look(), Choices(actor=actor, **chosen))


def offered(fight, actor):
    form = form_of(fight, actor)
    return [*form.common, *form.rare]


def shown(fight):
    return masters_parts(masters_view(fight), [])


@pytest.fixture
def played(examples):
    def played(name, *lines):
        fight = Fight.start(load(examples / f"{name}.toml"), seed=1)
        for line in lines:
            fight.do(line)
        return fight

    return played


def test_a_spent_spell_is_offered_only_to_one_who_overrules(played):
    fight = played("house_rules", "now Éloi cast sleep on hobgoblin1")
    spells = [
        form_of(fight, "Maître Éloi", action="cast", anyway=each).offer.options[0].words
        for each in (False, True)
    ]
    assert [sorted(each) for each in spells] == [
        ["fireball", "magic missile"],
        ["fireball", "magic missile", "sleep"],
    ]


def test_a_spell_far_down_a_long_list_is_still_offered():
    spells = [
        "bless",
        "command",
        "cure light wounds",
        "light",
        "protection from evil",
        "remove fear",
        "resist cold",
    ]
    spells += ["sanctuary", "chant", "hold person", "resist fire", "slow poison", "prayer", "dispel magic"]
    fight = tiny_fight(["adnd"], {"class": "cleric", "level": 12, "spells": spells}, {"stats": "AC 5; HD 30"})
    *others, last = form_of(fight, "Ann", action="cast", anyway=True).offer.options[0].words
    for spell in others:
        fight.do(f"now Ann cast {spell} on Ann anyway")
    assert form_of(fight, "Ann", action="cast").chosen.words == {"spell": last}


def test_what_is_done_for_a_standing_friend_is_offered(played):
    fight = played("battledawn", "now Borri leave ranks", "mark Spears broken")
    assert {"command unit", "lead"} <= {*offered(fight, "Borri")}
    assert form_of(fight, "Spears").chosen.action == ""
    fight = played("polaris")
    assert "stabilise" not in offered(fight, "Maëlle")
    fight.do("mark Korr left arm unstable")
    assert "stabilise" in offered(fight, "Maëlle")


def test_a_lapsed_order_says_why_and_leaves_the_card(played):
    fight = played("skirmish", "orders fighter1 person", "fighter1 attack orc1", "hurt orc1 50")
    assert "<s>attack Orc 1</s> the target is dead" in shown(fight)["sides"]
    assert "No order yet: Fighter 1" in shown(fight)["ask"]
    while not fight.status()["waiting_for"]:
        fight.do("next")
    assert "The order to attack has lapsed: the target is dead." in shown(fight)["ask"]
    assert "attack Orc 1" not in shown(fight)["sides"]


def test_a_newcomers_stat_is_asked_for_plainly_and_once(played):
    fight = played("skirmish", "add 3 Worgling to raiders", "now fighter1 attack worgling2 = 20 1")
    assert ("Armour class" in (ask := shown(fight)["ask"]), "Worgling 1 to 3" in ask) == (True, True)
    with pytest.raises(AffrayError, match='"2\\+2" is not a whole number'):
        fight.do("2+2")
    fight.do("7")
    assert "Hit points" in shown(fight)["ask"]
    do(fight, do="set", who=["Worgling 1", "Worgling 2", "Worgling 3"], key="hp", value="9")
    fight.do("now fighter1 attack worgling3 = 20 2")
    assert fight.status()["waiting_for"] is None
    assert [fight[f"Worgling {each}"]["hp"] for each in (2, 3)] == [8, 7]


def test_the_chances_are_by_tactics_and_say_why_there_are_none(played):
    by_tactics = odds_workers.chances(played("skirmish").history.snapshot(), 0)
    passing = odds_workers.chances(played("skirmish", "party pass").history.snapshot(), 0)
    assert passing.wins["party"] == pytest.approx(by_tactics.wins["party"], abs=0.15)
    assert "Worgling" in odds_workers.chances(
        played("skirmish", "add Worgling to raiders").history.snapshot(), 0
    )


def test_the_log_offers_what_it_does_not_show(played):
    fight = played("house_rules", "auto")
    first = log.latest(fight.history, 20)
    assert (first.more > 20, log.latest(fight.history, 10**6).more) == (True, 0)
    assert log.latest(fight.history, 10**6).entries[-1].round == 0


def test_an_old_roll_is_amended_and_an_old_blow_retargeted(played):
    # The fighters need 11 to hit, and orcs 1 and 2 are each missed once.
    fight = played("skirmish", "now fighter1 attack orc1 = 10", "now fighter1 attack orc1 = 2", "hurt orc3 1")
    do(fight, do="retarget", number=4, target="Orc 3", new="Orc 4")
    do(fight, do="amend", roll="2/0", bonus="1", reason="bless")
    told = str(fight.log())
    assert told.index("Fighter 1 hits Orc 1") < told.index("Orc 4 takes 1 damage")
    assert ("+1 bless" in told, "Orc 3 takes" in told) == (True, False)


def test_every_entry_of_a_played_round_opens_and_its_blows_turn(played):
    fight = played("skirmish", "next", "next")
    for entry in log.latest(fight.history).entries:
        assert log.opened(fight, entry.key).strip()
    told = next(
        each
        for action in actions(fight.history)
        for each in action
        if "Fighter" in each.event["values"].get("actor", "") and "target" in each.event["values"]
    )
    attacker, target = told.event["values"]["actor"], told.event["values"]["target"]
    new = next(
        who["name"] for who in fight.status()["combatants"][::-1] if who["standing"] and who["name"] != target
    )
    do(fight, do="retarget", number=told.link.number, attacker=attacker, target=target, new=new)
    assert any(f"{attacker} {verb} {new}" in str(fight.log()) for verb in ("hits", "misses"))


def test_a_die_typed_ahead_does_not_become_somebody_elses(played):
    fight = played("skirmish", "rolls party real", "now fighter1, fighter2 attack orc1")
    do(fight, do="dice", roller="Fighter 1", faces="2")
    with pytest.raises(AffrayError, match="no more dice"):
        do(fight, do="dice", roller="Fighter 1", faces="6")


@pytest.mark.parametrize(
    "name", ["Orc", "Mark", "Bob, the Bold", "Sword and Board", "a=b: c", "Fire", "Éloi d'Ys"]
)
def test_a_control_reaches_somebody_of_any_name(played, name):
    fight = played("skirmish", "add Spare to raiders: AC 5; HD 9; hp 50; D 1-4")
    do(fight, do="set", who="Spare", key="name", value=name if name != "Orc" else "Orc 66")
    name = name if name != "Orc" else "Orc 66"
    do(fight, do="hurt", who=[name, "Orc 6"], amount="3", kinds="fire")
    do(fight, do="heal", who=name, amount="1")
    do(fight, do="mark", who=name, condition="prone", length="2")
    do(fight, do="order", actor=name, action="attack", target="Fighter 1")
    do(fight, do="order", actor="Fighter 1", action="attack", target=name)
    do(fight, do="hide", who=name)
    who = next(each for each in fight.status()["combatants"] if each["name"] == name)
    assert (who["hp"], who["conditions"], who["order"], who["hidden"]) == (
        48,
        ["prone"],
        "attack Fighter 1",
        True,
    )


def test_several_are_hurt_with_a_save_each(played):
    fight = played("house_rules")
    do(fight, do="hurt", who=["Ogre 1", "Ogre 2"], amount="10", kinds=["fire"], save="half", against="breath")
    assert [fight["Ogre 1"]["hp"] in (12, 17), fight["Ogre 2"]["hp"] in (7, 12)] == [True, True]
    assert str(fight.log()).count("against breath") >= 1


def test_an_area_reaches_friends_too_and_a_blow_only_its_target(played):
    fight = played("house_rules", "set Aldric position 20", "set hobgoblin position 60")
    assert reach_of(fight.look(), "Éloi cast fireball on ogre1") == dict.fromkeys(
        ["Aldric", "Ogre 1", "Ogre 2", "Shaman"], 1
    )
    assert reach_of(fight.look(), "Aldric attack ogre2") == {"Ogre 2": 1}


@pytest.mark.parametrize("name", ["siege", "house_rules", "polaris", "crossover"])
def test_the_picture_keeps_the_order_of_the_field_and_no_token_covers_another(played, name):
    fight = played(name, "next", "next")
    tokens = picture_of(fight.status(), field_of(fight.history.snapshot())).tokens
    for one in tokens:
        for other in (each for each in tokens if each is not one):
            assert one.x < other.x or one.who["position"] >= other.who["position"] - 3
            assert not (one.x <= other.x < one.x + one.width and one.y <= other.y < one.y + one.height)


def test_a_unit_shows_its_strength_and_its_morale(played):
    fight = played("siege")
    militia, *_ = picture_of(fight.status(), field_of(fight.history.snapshot())).tokens[::-1][2:]
    assert ([each["name"] for each in militia.bars], militia.bars[0]["value"]) == (
        ["members", "cohesion"],
        200,
    )


@pytest.mark.parametrize("rules", [["adnd"], ["adnd", "addon_initiative"]])
def test_a_spell_that_a_tactic_chose_is_retargeted_as_that_spell(rules):
    mage = {
        "name": "Ann",
        "side": "party",
        "class": "magic-user",
        "level": 1,
        "hp": 90,
        "spells": ["magic missile"],
    }
    orcs = {"name": "Orc", "side": "foes", "count": 2, "stats": "AC 5; MV 1; HD 1; hp 50; D 1-2"}
    encounter = Encounter(
        rules=rules, disable=["adnd.surprise"] * (not rules[1:]), distance=18, combatant=[mage, orcs]
    )
    fight = Fight.start(encounter, seed=1)
    while "casts magic missile" not in str(fight.log()):
        assert not fight.status()["over"]
        fight.do("next")
    told = next(
        each for action in actions(fight.history) for each in action if each.event["kind"] == "adnd.casts_on"
    )
    old = told.event["values"]["target"]
    new = ({"Orc 1", "Orc 2"} - {old}).pop()
    do(fight, do="retarget", number=told.link.number, attacker="Ann", target=old, new=new)
    assert (f"Ann casts magic missile on {new}" in str(fight.log()), fight[old]["hp"]) == (True, 50)
