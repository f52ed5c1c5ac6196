import json

import pytest
from toys import TOYS, brawl, fencing

from affray import Plugin
from affray.store import Store
from affray.table.views.narration import OutputLine
from affray.table.views.posts import in_parts, written
from affray.testing import tiny_fight


def all_that_players_get(fight):
    news, status = fight.report(peek=True)
    return json.dumps(
        [fight.status(players=True), fight.log(players=True).documents(), news.documents(), status]
    )


def test_a_hidden_foe_leaves_no_trace_before_or_after_reopening(tmp_path):
    shaman = {"name": "Shaman", "side": "cult", "hidden": True, "orders": "person", "guard": 0}
    with Store(tmp_path / "secret.db") as store:
        fight = store.keep(tiny_fight([brawl], {"grit": 99, "guard": 0}, {"grit": 99}, shaman, seed=424242))
        for line in ("Ann attack Shaman", "now Shaman cut Ann", "mark Shaman glowing", "next round", "next"):
            fight.do(line)
            for sent in map(all_that_players_get, (fight, store.fight(plugins=TOYS))):
                assert [secret for secret in ("Shaman", "cult", "glowing", "424242") if secret in sent] == []
        fight.do("reveal Shaman")
        assert "Now in sight: Shaman" in all_that_players_get(fight)
        assert "Shaman takes" not in all_that_players_get(fight)


def test_a_foes_health_numbers_and_plans_are_not_shown():
    fight = tiny_fight([brawl], {"grit": 40}, {"grit": 777, "guard": 17})
    for line in (
        "now Ann attack Bob = 19 6",
        "now Bob attack Ann = 13 5",
        "Bob daze Ann",
        "set Bob grit 200",
    ):
        fight.do(line)
    sent = all_that_players_get(fight)
    assert [secret for secret in ("777", "771", "200", "17", "13", "daze") if secret in sent] == []
    ann, bob = fight.status(players=True)["combatants"]
    assert (ann["grit"], bob["health"]) == (35, "badly hurt")
    assert "d20 [19]" in str(fight.log(players=True))


def test_secret_lines_and_notes_are_for_the_game_master():
    fight = tiny_fight([brawl], {}, {})
    for line in ("secretly now Ann attack Bob = 2", "note The floor is weak", "tell It creaks."):
        fight.do(line)
    assert str(fight.log(players=True)).strip() == "It creaks."


def test_a_report_is_what_is_new_and_who_has_yet_to_post():
    fight = tiny_fight([brawl], {"orders": "person"}, {"side": "us", "orders": "person"}, {})
    fight.do("tell One.")
    assert str(fight.report()[0]).strip() == "One."
    for line in ("tell Two.", "Ann attack Cid"):
        fight.do(line)
    news, status = fight.report()
    assert ("One." in str(news), "Two." in str(news), status["awaiting_orders"]) == (False, True, ["Bob"])
    assert fight.report()[0].events == []


@pytest.mark.parametrize(
    ("form", "text", "safe"),
    [
        (
            "markdown",
            "@everyone <@1> **x** ||y||",
            "- @\u200beveryone \\<@\u200b1\\> \\*\\*x\\*\\* \\|\\|y\\|\\|",
        ),
        ("markdown", "# [a](https://b.example)", "- \\# \\[a\\](https:\u200b//b.example)"),
        ("bbcode", "[url=x]Ann[/url] <b>", "［url=x］Ann［/url］ ‹b›"),
    ],
)
def test_names_cannot_inject_markup_or_mentions(form, text, safe):
    assert written([OutputLine("event", text)], form) == safe


def test_a_long_post_is_split_for_discord_with_nothing_lost():
    post = "\n".join([*(f"- Orc {number} misses 🐉." for number in range(400)), "\\*" * 3000])
    parts = in_parts(post)
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= 2000
    assert "".join(parts).replace("\n", "") == post.replace("\n", "")
    assert not any(part.endswith("\\") for part in parts)


def test_what_is_added_or_marked_secretly_stays_secret():
    fight = tiny_fight([brawl], {"guard": 99}, {"guard": 99})
    for line in (
        "secretly add Ghost to them",
        "add hidden 2 Wolf to them",
        "secretly mark Ann cursed for 1 round",
    ):
        fight.do(line)
    for line in ("mark them wet", "next"):
        fight.do(line)
        assert [
            secret for secret in ("Ghost", "Wolf", "cursed") if secret in all_that_players_get(fight)
        ] == []
    assert (fight["Wolf 2"]["hidden"], "Bob: wet." in all_that_players_get(fight)) == (True, True)


def test_a_report_takes_back_what_was_posted_and_then_corrected():
    fight = tiny_fight([brawl], {}, {}, {})
    for line in ("hurt Bob 3", "tell Rain."):
        fight.do(line)
    fight.report()
    fight.do("change Bob to Cid")
    told = [line.text for line in fight.report()[0].told()]
    assert told == [
        "A correction to the last report:",
        "No longer: Bob takes 3 points.",
        "Cid takes 3 points.",
    ]


def numbers_shown(fight):
    return [who["name"] for who in fight.status(players=True)["combatants"] if "grit" in who]


@pytest.mark.parametrize(
    ("side", "keys"), [("party", {}), ("Les Héros", {}), ("the PCs", {}), ("red", {"players": "red"})]
)
def test_the_players_are_known_by_a_key_or_a_name_and_need_not_be_listed_first(side, keys):
    monster = {"side": "orcs", "orders": "person", "rolls": "real"}
    assert numbers_shown(tiny_fight([brawl], monster, {"side": side}, **keys)) == ["Bob"]


def test_nobodys_numbers_are_shown_until_the_game_master_says_whose():
    fight = tiny_fight([brawl], {"side": "war party", "orders": "person"}, {"side": "red", "rolls": "real"})
    assert numbers_shown(fight) == []
    fight.do("players red")
    assert numbers_shown(fight) == ["Bob"]


def after(*lines, sheets=({"grit": 99}, {"grit": 99}), rules=(brawl,), **keys):
    fight = tiny_fight(rules, *sheets, **keys)
    for line in lines:
        fight.do(line)
    return fight


def test_a_secret_line_stays_secret_through_a_pause():
    fight = after("secretly now Ann attack Bob = 19")
    assert fight.status(players=True)["waiting_for"] is None
    fight.do("4")
    assert (fight["Bob"]["grit"], fight.log(players=True).events) == (95, [])


def test_what_follows_later_from_a_secret_line_is_secret():
    fight = after("secretly now Bob cut Ann", "secretly now Bob daze Ann", "Bob pass")
    assert "bleeds" not in all_that_players_get(fight)
    fight.do("next")
    assert [told for told in ("Ann reels", "Ann takes 3") if told not in str(fight.log())] == []
    assert [secret for secret in ("dazed", "reels", "takes") if secret in all_that_players_get(fight)] == []


def test_a_secret_conditions_modifier_is_left_out_of_a_players_roll():
    house = Plugin("house")
    blessed, rule = house.condition("blessed"), house.rule("luck", "Anything.")

    @rule.modifies("to hit")
    def luck(ctx, who, occasion):
        return [rule.modifier(2, "sharp"), *[rule.modifier(1, "divine favour")] * ctx.has(who, blessed)]

    fight = after("secretly mark Ann blessed", "now Ann attack Bob = 8 3", rules=(brawl, house))
    assert "to hit: d20 [8] +2 sharp (house.luck) = 10\n" in str(fight.log(players=True))
    assert "+1 divine favour (house.luck) = 11" in str(fight.log())


def test_a_condition_that_the_players_know_of_is_not_taken_from_their_sight():
    fight = after("mark Ann wet", "secretly mark Ann wet for 3 rounds")
    assert fight.status(players=True)["combatants"][0]["conditions"] == ["wet"]


def test_a_forced_result_is_not_shown_as_forced():
    assert "forced" not in all_that_players_get(after("force miss Ann attack Bob"))


def test_a_secret_order_leaves_the_card_as_it_was():
    fight = after("Ann attack Bob")
    before = fight.status(players=True)
    fight.do("secretly Ann daze Bob")
    assert (fight.status(players=True), fight["Ann"]["order"]) == (before, "daze Bob")


def test_a_plugins_figure_about_a_foe_is_closed_unless_it_is_marked():
    house = Plugin("house")
    boast = house.wording("boast", "{actor} has {n:coin|coins}, {feet} ft away, and {blade}.", public="feet")
    say = house.step()(lambda ctx: ctx.say(boast, n=17, feet=30, blade="a sword +2"))
    fight = after(rules=(brawl, house))
    for name in ("Ann", "Bob"):
        fight.run(say(), name)
    assert [line.text for line in fight.log(players=True).told()] == [
        "Ann has 17 coins, 30 ft away, and a sword +2.",
        "Bob has some coins, 30 ft away, and a sword.",
    ]


def test_a_hidden_side_is_not_named_when_it_wins():
    fight = after("hurt Ann 99", sheets=({}, {"side": "cult", "hidden": True}))
    assert (fight.winner, "cult" in all_that_players_get(fight)) == ("cult", False)


def test_a_hidden_foes_place_in_the_round_is_not_shown():
    ghost = {"name": "Ghost", "hidden": True, "speed": 5, "skill": 20}
    fight = after(
        "next round", sheets=({"skill": 0, "speed": 2}, {"speed": 2, "skill": 0}, ghost), rules=[fencing]
    )
    assert "Ann is touched" in str(fight.log(players=True))
    assert ("Segment 5" in str(fight.log()), "egment 5" in str(fight.log(players=True))) == (True, False)


def names_shown(fight):
    return [who["name"] for who in fight.status(players=True)["combatants"][1:]]


def test_no_gap_in_the_numbers_gives_a_hidden_copy_away():
    orcs = ({}, {"name": "Orc", "count": 5})
    fights = [after(f"hide orc{number}", "mark them wet", sheets=orcs) for number in (2, 5)]
    assert all_that_players_get(fights[0]) == all_that_players_get(fights[1])
    fight = fights[0]
    assert (names_shown(fight), fight["Orc 5"]["known_as"]) == (["Orc 1", "Orc 2", "Orc 3", "Orc 4"], "Orc 2")
    for line in ("hurt orc5 3", "reveal orc2", "add Orc to them"):
        fight.do(line)
    assert [line.text for line in fight.log(players=True).told()] == [
        "Orc 1 to 4: wet.",
        "Orc 2 takes 3 points.",
        "Now in sight: Orc 5.",
        "Joining them: Orc 6.",
    ]


def test_those_whom_the_players_have_met_keep_their_numbers():
    orcs = ({}, {"name": "Orc", "count": 4, "guard": 99})
    assert names_shown(after("next", "hide orc1", sheets=orcs)) == ["Orc 2", "Orc 3", "Orc 4"]
    fight = after("hurt orc3 1", "hide orc1", sheets=orcs)
    assert (names_shown(fight), fight["Orc 3"]["known_as"]) == (["Orc 1", "Orc 2", "Orc 3"], "Orc 3")


def test_the_only_one_in_sight_has_no_number():
    assert names_shown(after(sheets=({}, {"name": "Orc", "hidden": True}, {"name": "Orc"}))) == ["Orc"]


@pytest.mark.parametrize("seed", range(5))
def test_tactics_aim_at_the_hidden_only_when_no_other_foe_stands(seed):
    fight = after(sheets=({}, {"guard": 99}, {"name": "Ghost", "count": 5, "hidden": True}), seed=seed)
    assert "Ann misses Bob" in str(fight.do("now Ann tactic"))
    fight.do("hurt Bob 10")
    assert "Ghost" in str(fight.do("now Ann tactic"))


@pytest.mark.parametrize("keys", ["hidden = true, guard = 5", "Hidden = true"])
def test_a_newcomer_whose_sheet_says_hidden_is_not_announced(keys):
    fight = after(f"add Ghost to them: {keys}", "add Ghost to them")
    assert "Ghost" not in all_that_players_get(fight)


def test_a_post_is_not_split_within_a_word_or_a_line_that_fits():
    line = " ".join(["word"] * 300)
    assert in_parts(f"{line}\n{line}") == [line, line]
    assert {word for part in in_parts(f"{line} {line}") for word in part.split()} == {"word"}


def test_a_secret_order_is_carried_out_in_secret():
    fight = after("Ann pass", "secretly Bob daze Ann rounds 3", "next")
    assert (fight["Ann"]["conditions"], "daze" in all_that_players_get(fight)) == (["dazed"], False)


def test_a_secret_change_of_side_is_not_shown():
    fight = after(sheets=({}, {"side": "us"}, {}))
    before = all_that_players_get(fight)
    fight.do("secretly side Bob them")
    assert (fight["Bob"]["side"], all_that_players_get(fight)) == ("them", before)


def test_a_secret_line_that_is_changed_stays_secret():
    fight = after("secretly mark Ann cursed", "change 2: mark Bob cursed")
    assert (fight["Bob"]["conditions"], "cursed" in all_that_players_get(fight)) == (["cursed"], False)
