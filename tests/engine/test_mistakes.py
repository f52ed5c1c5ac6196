"""What a plugin's author gets wrong is named, with its rule and its line, and nothing fails in silence."""

import pytest
from toys import brawl

import affray
from affray import Blow, Plugin, PluginError, hooks, inflict
from affray.table.views.rules_report import hook_report
from affray.testing import sparring, tiny_fight

HIT = "now Ann attack Bob = 20 6"


def one_file(name):
    """Make a plugin as a house rule's own file does."""
    plugin = Plugin(name)
    plugin.in_a_package = False
    return plugin


@pytest.fixture
def rule():
    return one_file("house").rule("cap", "A house rule.")


def beside_sparring(rule):
    return tiny_fight([sparring.plugin, rule.plugin], {}, {})


def misspelt(ctx, atack):
    return []


def forgets_to_return(ctx, attack):
    blows = yield
    blows.clear()


def caps(ctx, attack):
    blows = yield
    return [blow._replace(amount=min(blow.amount, 5)) for blow in blows]


@pytest.mark.parametrize(
    ("function", "wrapper", "fault"),
    [
        (misspelt, False, 'ctx, attack, and not "atack". Did you mean "attack"'),
        (forgets_to_return, True, "must return the answer"),
        (caps, False, "needs wrapper=True"),
        (lambda ctx, attack: [], True, "must yield"),
    ],
)
def test_an_answer_that_cannot_work_is_refused_as_it_is_declared(rule, function, wrapper, fault):
    with pytest.raises(PluginError, match=rf"house\.cap does not fit the hook attack\..*{fault}"):
        rule.on(hooks.attack, wrapper=wrapper)(function)


def test_a_plain_answer_may_yield_its_blows_and_a_wrapper_that_listens_need_not_return(rule):
    @rule.on(hooks.attack)
    def twice(ctx):
        yield Blow(1)
        yield Blow(2)

    @rule.on(hooks.lands, wrapper=True)
    def listen(ctx):
        yield

    fight = beside_sparring(rule)
    fight.play("now Ann attack Bob")
    assert fight["Bob"]["vigour"] == 7


@pytest.mark.parametrize(
    ("hook", "value"),
    [
        (hooks.modifiers, 4),
        (hooks.modifiers, [4]),
        (hooks.attack, [4]),
        (hooks.attack, Blow(4)),
        (hooks.mitigate, 4),
    ],
)
def test_an_answer_of_the_wrong_type_names_its_own_rule_and_line(rule, hook, value):
    rule.on(hook)(lambda ctx: value)
    with pytest.raises(PluginError, match=r"house\.cap .* It returns .*test_mistakes\.py, line \d+"):
        beside_sparring(rule).do(HIT)


@pytest.mark.parametrize("early", [True, False])
def test_a_wrapper_that_leaves_without_an_answer_is_named(rule, early):
    @rule.on(hooks.attack, wrapper=True)
    def leave(ctx):
        if early:
            return
        yield

    with pytest.raises(PluginError, match=r"house\.cap .*(yield exactly once|returns None)"):
        beside_sparring(rule).do(HIT)


def test_why_names_a_wrapper_only_if_it_changes_the_damage(rule):
    rule.on(hooks.attack, wrapper=True)(caps)
    fight = beside_sparring(rule)
    fight.do(HIT)
    assert "6 damage comes to 5 for Bob. (house.cap)" in str(fight.do("why"))
    fight.do("now Ann attack Bob = 20 2")
    assert "house.cap" not in str(fight.do("why"))
    assert fight["Bob"]["vigour"] == 3


@pytest.mark.parametrize(
    ("topic", "meant"),
    [
        ("attack", "attacks"),
        ("Attacks", "attacks"),
        ("initaitive", "initiative"),
        ("vigour", "harm"),
        ("sparring.vigour", "harm"),
    ],
)
def test_a_topic_that_just_misses_is_refused(topic, meant):
    with pytest.raises(PluginError, match=rf'house\.new replaces nothing.*Did you mean "{meant}"'):
        beside_sparring(one_file("house").rule("new", "Mistyped.", topic=topic))


@pytest.mark.parametrize("topic", ["charm", "rear attacks", "luck"])
def test_a_topic_may_be_new(topic):
    new = one_file("house").rule("new", "On a new topic.", topic=topic)
    assert new in beside_sparring(new).load().scene.rulebook.active


def test_a_purpose_that_just_misses_is_refused(rule):
    rule.modifies("to hti")(lambda ctx, who, occasion: None)
    with pytest.raises(PluginError, match='Did you mean "to hit"'):
        beside_sparring(rule)


@pytest.mark.parametrize("call", ["deal(Blow(1))", "affray.take_turn()"])
def test_a_file_that_calls_a_step_without_queueing_it_does_not_load(tmp_path, call):
    (file := tmp_path / "slip.py").write_text(
        f"import affray\nfrom affray import *\nplugin = Plugin('slip')\ndef slip(ctx):\n    {call}\n"
    )
    with pytest.raises(PluginError, match=r"slip\.py, line 5: .* runs nothing\. Write ctx\.then"):
        affray.installed(file)


def test_an_action_that_says_nothing_is_not_reported_as_nothing(rule):
    tripped, luck = rule.plugin.condition("tripped"), rule.plugin.track("luck", 0)
    rule.action("feint")(lambda ctx, order: inflict(ctx, order.target, tripped))
    rule.action("pray", aim="nobody")(lambda ctx, order: ctx.set(ctx.actor, luck, 1))
    fight = beside_sparring(rule)
    assert "Bob is now tripped." in str(fight.do("now Ann feint Bob"))
    assert "It is done" in str(fight.do("now Ann pray"))
    assert "nothing to do" in str(fight.do("now Ann pray"))
    fight.do("Ann pass")
    fight.do("Bob feint Ann")
    assert "Ann is now tripped." in str(fight.do("next round"))


@pytest.mark.parametrize("handles", [False, True])
def test_a_condition_that_disables_costs_its_own_game_the_turn_too(handles):
    house = Plugin("house", requires=["sparring"], handles_disabling=handles)
    house.condition("dazed", disables=True)
    fight = tiny_fight([sparring.plugin, house], {}, {"vigour": 50})
    fight.do("mark Ann dazed")
    fight.do("Ann attack Bob")
    fight.do("Bob pass")
    assert bool(fight.play("next round").rolls("to hit", "Ann")) is handles


@pytest.mark.parametrize(
    ("typed", "rules"),
    [("To-hit", ["house.cap", "brawl.rush"]), ("damage modifiers", ["house.hard"])],
)
def test_the_rules_that_modify_a_roll_can_be_listed(rule, typed, rules):
    rule.modifies("to hit")(lambda ctx, who, occasion: None)
    rule.plugin.rule("hard", "More damage.").modifies("damage")(lambda ctx, who, occasion: None)
    book = tiny_fight([brawl, rule.plugin], {}, {}).load().scene.rulebook
    assert [each["rule"] for each in hook_report(book, typed)["answers"]] == rules


def test_a_replacement_tells_what_the_old_rule_did():
    old = Plugin("old")
    old.rule("back", "No shield counts from behind.", topic="rear").on(hooks.adjust)(lambda ctx: None)
    new = one_file("new")
    new.rule("back", "From behind is +4.", topic="rear")
    told = str(tiny_fight([sparring.plugin, old, new], {}, {}).log())
    assert "its changes to other rules' modifiers. (the old rule: No shield counts from behind.)" in told


def test_a_misspelt_hook_is_offered_the_nearest(tmp_path):
    (file := tmp_path / "slip.py").write_text("from affray import hooks\nhooks.atack\n")
    with pytest.raises(PluginError, match=r'Did you mean "attack"\? \(line 2\)'):
        affray.installed(file)
