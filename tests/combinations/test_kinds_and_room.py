"""Kinds of blow, what reduces them, and room to fight, in and between Polaris, d20pool and Battledawn."""

from itertools import product

import pytest

from affray import Blow, Encounter, Fight, Plugin, deal, hooks
from affray.testing import check_conformance, tiny_fight

GAMES = ["battledawn", "d20pool", "polaris"]
ARMOUR_3 = {"battledawn": {"armour": 3}, "d20pool": {"armour": 3, "hp": 100}, "polaris": {"armour": 3}}
UNBEATABLE = {
    "battledawn": {"armour": 100, "unconscious": 10_000, "death": 10_000, "wound_threshold": 10_000},
    "d20pool": {"hp": 100_000},
    "polaris": {"armour": 200},
}
SHOOTS = {
    "battledawn": {"weapons": ["broadsword", "longbow"]},
    "d20pool": {
        "skills": {"strike": 9, "straight_shot": 9},
        "weapons": [{"name": "sword", "damage": "1d8"}, {"name": "crossbow", "damage": "1d8"}],
    },
    "polaris": {"skills": {"melee": 10, "handguns": 12}, "weapons": ["sabre", "pistol"]},
}


def rules_for(*systems):
    return sorted(set(systems), key=lambda system: (system == "battledawn", system))


def watcher(*, halves=False):
    """Return a house rule, and the attacks that get room and the amounts that are suffered under it."""
    house, seen = Plugin("house"), {"attackers": set(), "suffered": []}
    rule = house.rule("ward", "Halves damage.")
    if halves:
        rule.on(hooks.reduce)(lambda ctx, blow: blow._replace(amount=blow.amount // 2))

    @rule.on(hooks.damage, first=True)
    def note_damage(ctx, blow):
        seen["suffered"].append(blow.amount)

    @rule.on(hooks.attack, first=True)
    def note_attacker(ctx, attack):
        if "melee" in attack.tags and ctx.target.name == "Ann":
            seen["attackers"].add(ctx.actor.name)

    return house, seen


def suffered(attacker, defender, amount, *, halves):
    house, seen = watcher(halves=halves)
    sheets = ({"system": game} | ARMOUR_3[game] for game in (attacker, defender))
    fight = tiny_fight([*rules_for(attacker, defender), house], *sheets)
    fight.run(deal(Blow(amount, frozenset(["melee"]))), "Ann", "Bob")
    return seen["suffered"][0]


@pytest.mark.parametrize("game", GAMES)
def test_halving_adds_to_armour(game):
    assert suffered(game, game, 10, halves=True) == 3


@pytest.mark.parametrize(
    ("attacker", "defender"), [(one, other) for one, other in product(GAMES, GAMES) if one != other]
)
def test_halving_applies_to_another_games_blow(attacker, defender):
    whole = suffered(attacker, defender, 40, halves=False)
    assert suffered(attacker, defender, 40, halves=True) == whole // 2 > 0


def most_attackers(soldier, lone, many, **keys):
    """Return the most of twelve who strike one body in a round."""
    house, seen = watcher()
    sheets = soldier[lone] | UNBEATABLE[lone], soldier[many] | {"count": 12}
    fight, most = tiny_fight([*rules_for(lone, many), house], *sheets, distance=10, **keys), 0
    fight.play("Ann pass")
    for _ in range(6):
        seen["attackers"].clear()
        fight.play("next round")
        most = max(most, len(seen["attackers"]))
    return most


@pytest.mark.parametrize(("lone", "many"), list(product(GAMES, GAMES)))
def test_twelve_against_one(soldier, lone, many):
    assert most_attackers(soldier, lone, many) == (4 if lone == "polaris" else 6)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("width", "abreast"), [(1, 1), (3, 3)])
def test_a_corridor(soldier, game, width, abreast):
    assert most_attackers(soldier, game, game, width=width) == abreast


@pytest.mark.parametrize(("width", "penalty"), [(None, -10), (2, -5)])
def test_a_units_members_outnumber_a_polaris_character(soldier, width, penalty):
    sheets = soldier["polaris"] | UNBEATABLE["polaris"], soldier["polaris"] | {"battledawn": {"unit": 20}}
    fight = tiny_fight(["polaris", "battledawn"], *sheets, width=width)
    assert fight.play("now Bob attack Ann").roll("defence")["needs"] == 10 + penalty


def fields(soldier, game):
    ours = soldier[game] | {"name": "Ours", "side": "east", "count": 3}
    theirs = soldier[game] | {"name": "Theirs", "side": "west", "count": 3}
    archer = soldier[game] | SHOOTS[game] | {"name": "Archer", "side": "east", "rank": "rear"}
    behind = theirs | {"name": "Behind", "count": 2, "position": -12}
    flier = soldier[game] | SHOOTS[game] | {"name": "Flier", "side": "west", "aloft": True}
    return {
        "narrow": {"width": 2, "distance": 8, "combatant": [ours, archer, theirs]},
        "stretches": {
            "stretches": [{"from": -2, "to": 6, "width": 1}],
            "distance": 12,
            "combatant": [ours, theirs],
        },
        "both sides": {"width": 2, "combatant": [ours | {"position": 0}, theirs | {"position": 12}, behind]},
        "aloft": {"distance": 8, "combatant": [ours, archer, flier, theirs | {"count": 1, "aloft": True}]},
    }


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("field", ["narrow", "stretches", "both sides", "aloft"])
def test_fights_for_room_conform_and_are_won(soldier, game, field):
    keys = fields(soldier, game)[field] | {"rules": [game]}
    check_conformance(Encounter(**keys, max_rounds=5), fights=1)
    for seed in range(3):
        assert Fight.start(Encounter(**keys, max_rounds=400), seed=seed, play=True).winner


@pytest.mark.parametrize("game", GAMES)
def test_led_units_in_a_pass_conform(soldier, veteran, game):
    combatants = [
        soldier[game] | {"name": "Ours", "side": "east", "battledawn": {"unit": 8}},
        veteran[game] | {"name": "Captain", "side": "east", "battledawn": {"leads": "Ours"}},
        soldier[game] | {"name": "Theirs", "side": "west", "battledawn": {"unit": 8}},
        veteran[game] | {"name": "Loner", "side": "west"},
    ]
    keys = {"rules": rules_for(game, "battledawn"), "combatant": combatants, "width": 3, "distance": 10}
    check_conformance(Encounter(**keys, max_rounds=4), fights=1)
    assert Fight.start(Encounter(**keys, max_rounds=400), seed=0, play=True).status()["rounds"] < 400
