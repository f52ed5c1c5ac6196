import pytest

RANGER = {"class": "ranger"}


@pytest.fixture
def at(table):
    at = table(RANGER, {"hp": 5}, {})
    at.roll(3, 4, 9, 20, 20)
    return at


@pytest.mark.parametrize(
    "line",
    [
        "9 climb concentrate else 3 dodge; 3 strike Cid",
        "9 escalade concentration (sinon 3 esquive), 3 frappe Cid",
    ],
)
@pytest.mark.parametrize(("r1", "told", "untold"), [(3, "hits", "ready"), (2, "ready", "hits")])
def test_the_fallback_replaces_the_rest_of_the_turn(at, line, r1, told, untold):
    kinds = at.play(f"Ann assign {line}", concentration=[r1]).kinds
    assert f"d20pool.{told}" in kinds
    assert f"d20pool.{untold}" not in kinds


@pytest.mark.parametrize(("word", "hits"), [("stop", False), ("go on", True)])
def test_a_fallback_may_be_to_stop_or_go_on(at, word, hits):
    kinds = at.play(f"Ann assign 9 climb concentrate else {word}, 3 strike Cid", concentration=[1]).kinds
    assert (("d20pool.hits" in kinds), at.waiting["who"]) == (hits, "Bob")


@pytest.mark.parametrize(("word", "hits"), [("stop", False), ("go on", True)])
def test_with_no_fallback_the_game_master_decides(at, word, hits):
    at.play("Ann assign 9 climb concentrate, 3 strike Cid", concentration=[1])
    assert at.waiting["choices"] == ["go on", "stop", "reassign"]
    assert ("d20pool.hits" in at.play(word).kinds) == hits


def test_the_game_master_may_reassign_the_dice_left(at):
    at.play("Ann assign 9 climb concentrate, 3 strike Cid", concentration=[1])
    at.play("reassign")
    assert "there is no 9" in at.refusal("Ann assign 9 dodge")
    assert "one die a turn" in at.refusal("Ann assign 3 dodge concentrate")
    at.play("Ann assign 3 4 strike Cid", damage=[1, 1])
    assert at["Cid"]["hp"] == 28


def test_a_fallback_is_checked_with_the_rest(at):
    assert "in the fallback, the 20 cannot succeed" in at.refusal("Ann assign 3 climb else 20 dodge")
    assert "spent twice" in at.refusal("Ann assign 3 climb else 3 dodge")


def test_an_attack_falls_back_with_the_dice_that_its_target_did_not_need(at):
    at.play("Ann assign 3 4 strike Bob else 3 4 strike Cid", damage=[5, 2])
    assert (at["Bob"]["standing"], at["Cid"]["hp"]) == (False, 28)


@pytest.mark.parametrize(("word", "damage"), [("another foe", [2]), ("lost", [])])
def test_the_game_master_is_asked_about_a_die_whose_target_has_fallen(at, word, damage):
    at.play("Ann assign 3 4 strike Bob", damage=[5])
    at.play(word, damage=damage)
    assert at["Cid"]["hp"] == 30 - sum(damage)


def test_without_the_rule_the_turn_goes_on_unasked(table):
    at = table(RANGER, disable=["d20pool.fallbacks"])
    at.roll(3, 4, 9, 20, 20)
    assert "needs the rule" in at.refusal("Ann assign 3 climb else stop")
    assert "d20pool.hits" in at.play("Ann assign 9 climb concentrate, 3 strike", concentration=[1]).kinds
