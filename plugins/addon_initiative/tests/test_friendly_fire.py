from collections import Counter

import pytest

from affray import ENGAGES, POSITION


@pytest.fixture
def melee(fight, hero, post):
    """Ann has a bow. Her friend Cid fights Bob, 12 m away."""

    def open_(foe="M", friend="M", archer=None, **keys):
        archer = archer or hero("dart")
        scrum = fight(
            archer, post | {"size": foe}, post | {"size": friend, "side": "us"}, distance=12, **keys
        )
        scrum.set("Cid", POSITION, 1200)
        scrum.set("Cid", ENGAGES, scrum.ask("Bob", lambda ctx: ctx.actor))
        return scrum

    return open_


def victims(scrum, volleys):
    events = [event for _ in range(volleys) for event in scrum.play("now Ann shoot Bob").events]
    return Counter(
        each["values"]["target"] for each in events if each["kind"] in ("adnd.hits", "adnd.misses")
    )


@pytest.mark.parametrize(
    ("foe", "friend", "share"), [("M", "M", 1 / 2), ("S", "L", 3 / 4), ("M", "S", 1 / 3)]
)
def test_the_victim_is_drawn_by_size(melee, foe, friend, share):
    assert victims(melee(foe, friend), 60)["Cid"] / 180 == pytest.approx(share, abs=0.1)


def test_a_giant_towers_over_a_dwarf(melee):
    assert victims(melee("L", "S"), 10) == {"Bob": 30}


def test_the_tactic_does_not_shoot_into_a_friends_melee(melee):
    assert "addon_initiative.strays" not in (played := melee().play("next round")).kinds
    assert "adnd.closes" in played.kinds


@pytest.mark.parametrize("modules", [("addon_initiative", "derenworld"), ("derenworld", "addon_initiative")])
def test_derenworlds_archery_style_lifts_it(melee, hero, modules):
    pytest.importorskip("affray_derenworld")
    archer = hero("short bow", level=4, derenworld={"styles": ["archery"]})
    assert set(victims(melee(archer=archer, rules=("adnd", *modules)), 10)) == {"Bob"}
    assert set(victims(melee(archer=hero("short bow"), rules=("adnd", *modules)), 30)) == {"Bob", "Cid"}
