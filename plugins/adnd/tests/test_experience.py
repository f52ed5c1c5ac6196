import pytest

from affray import AffrayError, Encounter, Fight
from affray.store import Store
from affray_adnd.experience.tables import THRESHOLDS, next_threshold


def foe(xp="100", **keys):
    return {"stats": "AC 5; HD 2; hp 10; D 1-4"} | ({"xp": xp} if xp else {}) | keys


def gains(outcome):
    return {
        each["values"]["who"]: each["values"]["points"]
        for each in outcome.events
        if each["kind"] == "adnd.xp_gained"
    }


@pytest.fixture
def won(fight):
    """Open a fight, and kill everybody on the side "them"."""

    def open_(*sheets, **keys):
        game = fight(*sheets, players=["us"], **keys)
        game.play("set them dead")
        return game

    return open_


@pytest.mark.parametrize(
    ("printed", "points"),
    [
        ("70+2/hp", 90),
        ("1,400 +14/hp", 1540),
        ("1 400 + 14/pv", 1540),
        ("10 +1 per hp", 20),
        ("16,000", 16_000),
        ("8/4000+20/hp", 4200),
        ("III | 20 + 2", 40),
        ("35 each", 35),
        (175, 175),
        ("varies", 30 + 10),
    ],
)
def test_a_printed_worth(won, hero, printed, points):
    assert gains(won(hero(), foe(printed)).play("award")) == {"Ann": points}


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ({"stats": "AC 7; HD 1/2; hp 3; D 1-4"}, 5 + 3),
        ({"stats": "AC 6; HD 1-1; hp 4; D 1-6"}, 10 + 4),
        ({"stats": "AC 5; HD 1+1; hp 6; D 1-8"}, 30 + 6),
        ({"stats": "AC 6; HD 2; hp 9; #AT 3; D 1-3/1-3/1-6; SA paralysis"}, 30 + 10 + 50 + 9),
        ({"stats": "AC 5; HD 4+3; hp 20; D 1-4; SA energy drain; SD +1 weapon to hit"}, 110 + 45 + 80 + 80),
        ({"stats": "AC -1; HD 30; hp 100; D 3-30"}, 5000 + 2 * 3000 + 3500),
        ({"class": "magic-user", "level": 3, "hp": 8, "spells": ["sleep"]}, 50 + 15 + 16),
        ({"class": "cleric", "level": 5, "hp": 20, "spells": ["bless"], "xp": 14_000}, 110 + 80 + 80),
        ({"class": "cleric", "level": 5, "hp": 20, "xp": 420}, 420),
    ],
)
def test_a_worth_by_the_table(won, hero, keys, points):
    assert gains(won(hero(), keys).play("award")) == {"Ann": points}


def test_shares_by_role(won, hero):
    party = [
        hero(),
        hero(side="us", role="henchman"),
        foe("", side="us", role="hireling"),
        foe("", side="us"),
    ]
    assert gains(won(*party, foe("700")).play("award")) == {"Ann": 400, "Bob": 200, "Cid": 100}


@pytest.mark.parametrize(
    ("name", "scores", "points"),
    [
        ("fighter", {"str": 16}, 110),
        ("fighter", {"str": 15}, 100),
        ("paladin", {"str": 18, "wis": 14}, 100),
        ("ranger", {"str": 16, "int": 16, "wis": 16}, 110),
        ("monk", {"str": 18, "wis": 18, "dex": 18}, 100),
        ("fighter/magic-user/thief", {"int": 16}, 33 + 36 + 33),
    ],
)
def test_prime_requisites_and_several_classes(won, hero, name, scores, points):
    assert gains(won(hero(name, abilities=scores), foe()).play("award")) == {"Ann": points}


def test_who_may_train(won, hero):
    game = won(hero("fighter/thief", "1/1", xp="1,200 / 1,200"), hero(side="us", xp=1_950), foe("200"))
    told = game.play("award").text
    assert [line.strip() for line in told.splitlines() if "may train" in line] == [
        "Ann may train for level 2 as thief. (it takes 1d3 weeks)",
        "Bob may train for level 2 as fighter. (it takes 1d3 weeks)",
    ]
    assert (game["Ann"]["xp"], game["Ann"]["second class xp"], game["Bob"]["xp"]) == (1250, 1250, 2050)


def test_thresholds_rise_and_end():
    assert all(list(row) == sorted(set(row)) for row in THRESHOLDS.values())
    assert [next_threshold(*each) for each in (("paladin", 6), ("druid", 13), ("druid", 14))] == [
        95_000,
        1_500_000,
        None,
    ]


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        (["set Bob fled"], 200),
        (["set Bob surrendered"], 200),
        (["mark Bob asleep"], 200),
        (["hurt Bob 10", "remove Bob"], 200),
        (["remove Bob"], 100),
        (["hurt Bob 9"], 100),
        (["set Bob fled", "set Ann fled"], 100),
        (["set Bob xp 25", "hurt Bob 10"], 125),
    ],
)
def test_who_is_beaten(fight, hero, lines, points):
    game = fight(hero(), foe(), foe())
    for line in ("hurt Cid 10", *lines):
        game.play(line)
    assert gains(game.play("award")) == {"Ann": points}


def test_the_summoned_and_the_destroyed_are_worth_nothing(fight, hero):
    calls = {"name": "call", "effects": [{"effect": "summon", "name": "orc", "count": "1"}]}
    game = fight(hero("cleric", 8), foe(powers=[calls]), foe(name="Skeleton"))
    for line in ("now Bob use call", "now Ann turn undead", "set them dead"):
        game.play(line)
    told = game.play("award")
    assert gains(told) == {"Ann": 100}
    assert "(summoned)" in told.text
    assert "Skeleton: no xp. (destroyed by turning)" in told.text


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("award", {"Ann": 100, "Bob": 100}),
        ("award 1,000 gp", {"Ann": 600, "Bob": 600}),
        ("Award +300 treasure + 100 bonus", {"Ann": 300, "Bob": 300}),
        ("award 50 to Bob", {"Bob": 50}),
        ("award 50 each", {"Ann": 50, "Bob": 50}),
        ("award to Ann", {"Ann": 200}),
        ("award to us", {"Ann": 100, "Bob": 100}),
        ("award without Bob, orc 2", {"Ann": 100}),
        ("award 100 except orcs", {"Ann": 50, "Bob": 50}),
        ("award with Cid", {"Ann": 66, "Bob": 66, "Cid": 66}),
    ],
)
def test_the_game_masters_words(won, hero, line, expected):
    game = won(hero(), hero(side="us"), hero(side="us"), foe(name="Orc", count=2))
    game.play("set Cid dead")
    assert gains(game.play(line)) == expected


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("award lots", "not understood"),
        ("award -50", "not understood"),
        ("award to", "say whom"),
        ("award to Anne", "Ann"),
    ],
)
def test_bad_lines(won, hero, line, fault):
    with pytest.raises(AffrayError, match=fault):
        won(hero(), foe()).play(line)


def test_nothing_is_given_twice_by_accident(fight, hero):
    game = fight(hero(xp=0), foe(), foe())
    game.play("hurt Bob 10")
    game.play("award 500")
    for line in ("award", "award 500 gp"):
        with pytest.raises(AffrayError, match="awarded"):
            game.play(line)
    game.play("hurt Cid 10")
    game.play("award")
    game.play("award 500 anyway")
    assert game["Ann"]["xp"] == 1200
    for _ in range(2):
        game.do("undo")
    assert game["Ann"]["xp"] == 600
    assert gains(game.play("award")) == {"Ann": 100}


def test_a_drain_takes_experience_to_the_new_threshold(fight, hero, monster):
    game = fight(hero(level=5, hp=40, xp=30_000), monster("SA energy drain"))
    game.play("now Bob attack Ann = 15 1")
    assert game["Ann"]["xp"] == 8_000


class TestCampaign:
    @pytest.fixture
    def store(self, tmp_path):
        with Store(tmp_path / "fights.db") as opened:
            yield opened

    def start(self, store):
        combatants = [{"name": "Ann", "side": "us"}, foe(name="Bob", side="them")]
        return store.keep(
            Fight.start(store.with_roster(Encounter(rules=["adnd"], combatant=combatants)), seed=1)
        )

    def win(self, fight):
        fight.do("hurt Bob 10")
        fight.do("award")

    @pytest.mark.parametrize(("keys", "start"), [({"xp": 5_000}, 5_000), ({}, 4_000)])
    def test_it_adds_up_in_whatever_order_fights_are_played(self, store, hero, keys, start):
        store.enrol([(hero(level=3, **keys) | {"name": "Ann"}, True)])
        first = self.start(store)
        first.do("note opened")
        self.win(self.start(store))
        self.win(first)
        self.win(self.start(store))
        assert store.roster()[0]["status"]["xp"] == start + 300

    @pytest.mark.parametrize(("keys", "total"), [({"xp": 7_950}, 8_050), ({"xp": 8_500}, 8_500)])
    def test_a_new_sheet_keeps_the_total_unless_it_gives_another(self, store, hero, keys, total):
        store.enrol([(hero(level=3, xp=7_950) | {"name": "Ann"}, True)])
        self.win(self.start(store))
        store.enrol([(hero(level=4, hp=28, **keys) | {"name": "Ann"}, True)], replace=True)
        gauge = self.start(store)["Ann"]["gauges"][-1]
        assert (gauge["name"], gauge["value"], gauge["out_of"]) == ("xp", total, 17_000)

    def test_a_monster_from_the_roster_is_known_under_any_name(self, store, hero):
        store.enrol([(foe(name="Goule", system="adnd"), False)])
        combatants = [
            hero("cleric", side="us") | {"name": "Ann"},
            {"name": "Meg", "from": "goule", "side": "them"},
        ]
        fight = Fight.start(store.with_roster(Encounter(rules=["adnd"], combatant=combatants)), seed=1)
        assert "needs 16" in str(fight.do("now Ann turn undead"))


def test_a_total_that_cannot_be_read_is_told(fight, hero):
    assert 'xp "lots" is not read' in str(fight(hero(xp="lots")).log())
