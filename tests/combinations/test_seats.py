"""What a seat may do and know, with no web server."""

import re

import pytest
from parties import GAMES, PARTY, opened, sheet
from toys import brawl

from affray import Encounter, Fight, load
from affray.table.commands.menu import Menu
from affray.table.seats.commands import SeatAnswer, SeatDice, SeatError, SeatOrder, Seats
from affray.testing import tiny_fight
from affray.web.fight import log
from affray.web.players.seat import SeatChoices, seat_form


def order(seats, actor, action="attack", **chosen):
    return seats.do([actor], SeatOrder(actor=actor, action=action, **chosen))


def asked(seats, name):
    return seats.known().asked([name])


def dice(seats, name, faces):
    question = asked(seats, name)
    return seats.do([name], SeatDice(roller=name, faces=faces), question.token)


def refusal(seats, name, command, token=""):
    before = seats.fight.version()
    with pytest.raises(SeatError) as refused:
        seats.do([name], command, token)
    assert seats.fight.version() == before
    return str(refused.value)


def offered(seats, name):
    known = seats.known()
    return [action.name for action in Menu(known.loaded, known.combatant(name)).legal()]


def play(seats, steps):
    """Answer for each seat in turn, and go on for the game master where none is asked."""
    for step in range(steps):
        questions = {name: question for name in PARTY if (question := asked(seats, name))}
        if not questions:
            seats.fight.do("next")
            continue
        name, question = next(iter(questions.items()))
        if question.wait["kind"] == "order":
            order(seats, name, "attack" if "attack" in offered(seats, name) else "pass")
        elif question.wait["kind"] == "dice":
            dice(seats, name, str(step % question.wait["sides"] + 1) if step % 3 else "")
        else:
            seats.do([name], SeatAnswer(choice=question.wait["choices"][0]), question.token)


@pytest.fixture
def duel():
    """Ann has been asked for her roll to hit."""
    seats = Seats(opened("adnd", foe={"hp": 50}))
    seats.fight.do("now Ann attack orc1")
    return seats


@pytest.mark.parametrize("game", GAMES)
def test_all_that_seats_do_is_played_again_alike_and_can_be_undone(game):
    seats = Seats(fight := opened(game))
    fight.do("note x")
    note, before = fight.history.head, fight.history.snapshot()
    play(seats, 40)
    after = fight.history.snapshot()
    assert sum(die.typed for link in fight.history.story() for die in link.command.dice) > 5
    fight.do(f"drop {note}")
    assert fight.history.snapshot() == after
    while fight.history.head != note:
        fight.do("undo")
    assert fight.history.snapshot() == before


def test_a_seat_acts_for_nobody_else(duel):
    for actor in ("Ann", "party", "all", "Bob, Ann", "Orc 1", "Ghost"):
        assert refusal(duel, "Bob", SeatOrder(actor=actor, action="pass")) == "That is not your character."
    assert "no longer being asked" in refusal(duel, "Bob", SeatDice(roller="Ann"), asked(duel, "Ann").token)
    duel.fight.do("side Bob orcs")
    assert refusal(duel, "Bob", SeatOrder(actor="Bob", action="pass")) == "That is not your character."
    assert refusal(duel, "Orc 1", SeatOrder(actor="Orc 1", action="pass")) == "That is not your character."


@pytest.mark.parametrize(
    "chosen",
    [
        {"action": "takes 5"},
        {"action": "attack Orc 1 = 20"},
        {"action": "attack", "text": "anyway"},
        {"action": "attack", "text": "= 20"},
        {"action": "attack", "words": {"weapon": "anyway"}},
        {"action": "attack", "numbers": {"anyway": "1"}},
        {"action": "attack", "target": "Orc 1 anyway"},
        {"action": "attack", "target": "Cid"},
        {"action": "attack", "target": "Orc 1", "others": ["Orc 3"]},
        {"action": "cast", "target": "Orc 1"},
        {"action": "pass", "target": "Orc 1"},
        {},
    ],
)
def test_only_what_is_offered_is_taken(duel, chosen):
    assert refusal(duel, "Bob", SeatOrder(actor="Bob", **chosen))


def test_a_hidden_foe_is_as_unknown_as_one_who_is_not_there(duel):
    for name in ("Ghost", "Phantom", "Orc 6", "Orc 7", "Gho"):
        told = refusal(duel, "Bob", SeatOrder(actor="Bob", action="attack", target=name))
        assert told == f'There is nobody called "{name}".'


def test_the_players_number_for_a_copy_is_turned_into_the_game_masters(duel):
    order(duel, "Bob", target="Orc 2")
    assert (duel.fight["Bob"]["order"], duel.known().party["Bob"]["order"]) == (
        "attack Orc 6",
        "attack Orc 2",
    )


def test_five_dice_are_assigned_in_offered_words_and_the_players_names():
    seats = Seats(fight := opened("d20pool"))
    for line in ("orders Bob, Cid, Dee tactic", "rolls party auto", "next"):
        fight.do(line)
    known = seats.known()
    first, second, *_ = dict(Menu(known.loaded, known.combatant("Ann")).offer("assign").words)["Dice"]
    for text in (f"{first} attack Ghost", f"{first} attack orc2", f"{first} attack gho", "21 dodge"):
        command = SeatOrder(actor="Ann", action="assign", text=text)
        assert "is not one of the words that are offered" in refusal(seats, "Ann", command)
    twice = SeatOrder(actor="Ann", action="assign", text=f"{first} {first} {first} {first} dodge")
    assert "is spent twice" in refusal(seats, "Ann", twice)
    order(seats, "Ann", "assign", text=f"{first} attack Orc 2, {second} dodge")
    assert next(fight.history.story()).command.line == f"Ann assign {first} attack Orc 6, {second} dodge"


def test_five_dice_are_taken_together_and_each_once():
    seats = Seats(fight := opened("d20pool"))
    for line in ("orders Bob, Cid, Dee tactic", "rolls Bob, Cid, Dee auto", "next"):
        fight.do(line)
    while asked(seats, "Ann").wait["about"] != "five dice":
        dice(seats, "Ann", "")
    first = asked(seats, "Ann").token
    assert (dice(seats, "Ann", "4 4"), asked(seats, "Ann").earlier) == ("", [4, 4])
    assert "no longer being asked" in refusal(seats, "Ann", SeatDice(roller="Ann", faces="4"), first)
    assert dice(seats, "Ann", "5 9 19 7") == "Not used: 7."
    assert "4, 4, 5, 9" in str(fight.log())


def test_the_game_master_can_change_each_die_that_a_seat_gave(duel):
    dice(duel, "Ann", "20")
    number = duel.fight.history.head
    order(duel, "Bob", target="Orc 1")
    dice(duel, "Ann", "1")
    blow = next(each for each in log.latest(duel.fight.history).entries if "Ann hits" in str(each.sentences))
    assert re.findall(r'name="faces" value="(\d+)"', log.opened(duel.fight, blow.key)) == ["20", "1"]
    duel.fight.do(f"change {number}: 1")
    assert "Ann misses" in str(duel.fight.log())


def test_players_are_not_told_when_a_condition_will_end(duel):
    duel.fight.do("mark Ann held for 7 rounds")
    ann = duel.known().party["Ann"]
    assert (ann["conditions"], ann["until_round"]) == (["held"], {})


def test_a_die_is_used_once_whoever_gives_orders_meanwhile(duel):
    token = asked(duel, "Ann").token
    order(duel, "Bob", target="Orc 1")
    duel.fight.do("note Nothing to see")
    duel.do(["Ann"], SeatDice(roller="Ann", faces="20"), token)
    assert asked(duel, "Ann").wait["about"] == "damage"
    assert "no longer being asked" in refusal(duel, "Ann", SeatDice(roller="Ann", faces="2"), token)


def test_a_miss_cannot_be_tried_out(duel):
    assert "has no face 21" in refusal(
        duel, "Ann", SeatDice(roller="Ann", faces="21"), asked(duel, "Ann").token
    )
    assert dice(duel, "Ann", "1 6") == "Not used: 6."
    assert ("Ann misses" in str(duel.fight.log()), asked(duel, "Ann")) == (True, None)


def test_a_bad_die_keeps_those_before_it(duel):
    assert dice(duel, "Ann", "20 99 3").endswith("has no face 99. Not used: 99, 3.")
    assert [roll["total"] for roll in asked(duel, "Ann").wait["rolls"]] == [20]


def test_a_new_order_does_not_take_back_a_roll():
    seats = Seats(fight := opened("adnd", foe={"hp": 50}, disable=["adnd.surprise"]))
    for line in (
        "orders Bob, Cid, Dee tactic",
        "rolls party auto",
        "rolls Ann real",
        "Ann attack orc1",
        "next",
    ):
        fight.do(line)
    while asked(seats, "Ann").wait["about"] != "to hit":
        dice(seats, "Ann", "6")
    dice(seats, "Ann", "20")
    waiting = asked(seats, "Ann")
    order(seats, "Ann", target="Orc 3")
    assert (asked(seats, "Ann"), waiting.wait["against"]) == (waiting, "Orc 1")


def test_a_foes_nature_is_found_out_only_by_trying():
    def against(foe):
        cleric = {"name": "Odo", "side": "party", "class": "cleric", "level": 3, "hp": 99, "orders": "person"}
        stranger = {"name": "Stranger", "side": "night", "from": foe}
        fight = Fight.start(
            Encounter(rules=["adnd"], combatant=[cleric, stranger], disable=["adnd.surprise"]), seed=1
        )
        return Seats(fight)

    living, undead = against("orc"), against("skeleton")
    assert offered(living, "Odo") == offered(undead, "Odo")
    for seats in (living, undead):
        order(seats, "Odo", "turn undead")
    lines = [next(seats.fight.history.story()).command.line for seats in (living, undead)]
    assert lines == ["try Odo turn undead", "Odo turn undead"]
    living.fight.do("next")
    assert "can be turned" in living.fight.status()["waiting_for"]["text"]
    assert (asked(living, "Odo").wait["kind"], asked(living, "Odo").wait["about"]) == ("order", "")


def test_a_secret_condition_takes_no_action_from_the_menu(examples):
    seats = Seats(fight := Fight.start(load(examples / "house_rules.toml"), seed=1))
    fight.do("secretly mark Éloi silenced")
    assert "cast" in offered(seats, "Maître Éloi")
    for line in ("undo", "mark Éloi silenced"):
        fight.do(line)
    assert "cast" not in offered(seats, "Maître Éloi")


def test_a_rules_choice_is_put_to_its_own_seat():
    seats = Seats(fight := opened("polaris", rolls="auto"))
    for line in ("rolls Ann real", "now Ann attack orc1 = 20"):
        fight.do(line)
    while (question := asked(seats, "Ann")).wait["kind"] == "dice":
        dice(seats, "Ann", "20")
    assert (question.wait["choices"], asked(seats, "Bob")) == (["accept", "reroll"], None)
    assert "not one of the choices" in refusal(seats, "Ann", SeatAnswer(choice="undo"), question.token)
    seats.do(["Ann"], SeatAnswer(choice="accept"), question.token)
    assert "accept" not in str(asked(seats, "Ann"))


def test_a_strangers_game_has_seats_and_a_ruling_stays_the_game_masters():
    seats = Seats(fight := tiny_fight([brawl], {"orders": "person"}, {}))
    assert 'name="numbers.rounds"' in seat_form(
        seats.known(), ["Ann"], SeatChoices(actor="Ann", action="daze")
    )
    assert "whole number" in refusal(
        seats, "Ann", SeatOrder(actor="Ann", action="daze", numbers={"rounds": "2 x"})
    )
    order(seats, "Ann", "daze", target="Bob", numbers={"rounds": "2"})
    assert fight["Ann"]["order"] == "daze Bob (rounds 2)"
    fight.do("hurt Ann 3 save")
    assert (fight.status()["waiting_for"]["choices"], asked(seats, "Ann")) == (["yes", "no"], None)


def test_a_secret_roll_is_left_to_the_game_master():
    seats = Seats(fight := opened("adnd"))
    fight.do("secretly now Ann attack orc1")
    assert (fight.status()["waiting_for"]["who"], asked(seats, "Ann")) == ("Ann", None)


def test_the_form_stays_while_only_hidden_foes_stand():
    seats = Seats(fight := opened("adnd"))
    fight.do("remove Orc")
    assert (
        "attack" in offered(seats, "Ann"),
        'id="give"' in seat_form(seats.known(), ["Ann"], SeatChoices()),
    ) == (False, True)
    order(seats, "Ann", "pass")
    fight.do("remove Ghost")
    assert refusal(seats, "Ann", SeatOrder(actor="Ann", action="pass")) == "The fight is over."


@pytest.mark.parametrize(
    "name", ["Mark", "Next", "Try", "Undo", "d'Artagnan, Jr.", "Ann and Bob", "<b>Zoë</b>", "李"]
)
def test_odd_names_give_their_own_orders(name):
    tables = [
        sheet("veterans", "adnd") | {"name": name, "side": "party"},
        sheet("soldiers", "adnd") | {"name": f"Foe of {name}", "side": "orcs"},
    ]
    seats = Seats(fight := Fight.start(Encounter(rules=["adnd"], combatant=tables), seed=1))
    fight.do("note x")
    order(seats, name, target=f"Foe of {name}")
    assert fight.status()["combatants"][0]["order"] == f"attack Foe of {name}"
