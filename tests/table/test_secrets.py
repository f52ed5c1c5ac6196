import json

import pytest
from toys import TOYS, brawl

from affray.store import Store
from affray.table.narration import Told
from affray.table.posts import in_parts, written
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
    assert written([Told("event", text)], form) == safe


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


@pytest.mark.parametrize(
    ("heroes", "keys"), [({"rolls": "real"}, {}), ({"orders": "person"}, {}), ({}, {"players": "them"})]
)
def test_the_players_need_not_be_listed_first(heroes, keys):
    monster, hero = tiny_fight([brawl], {}, heroes, **keys).status(players=True)["combatants"]
    assert ("grit" in monster, hero["grit"]) == (False, 10)
