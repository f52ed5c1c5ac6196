"""The ready-made opponents and characters of the games whose figures are ours."""

import pytest

from affray import Encounter, Fight, installed
from affray.table.views.bestiary_search import search

GAMES = ["polaris", "battledawn", "d20pool"]


@pytest.mark.parametrize("game", GAMES)
def test_two_dozen_are_wholly_played_and_marked_as_ours(game):
    found = search("", {game: installed()[game]})
    assert len(found) >= 24
    assert {(each["credit"], *each["not_played"]) for each in found} == {("affray's own figures",)}


@pytest.mark.parametrize("game", GAMES)
def test_every_opponent_and_character_fights(game):
    names = [each.name for each in installed()[game].bestiary]
    for seed in range(3):
        # The first dozen are the opponents.
        tables = [
            {"name": name, "side": "ab"[place // 12]} for place, name in enumerate(names) if place % 3 == seed
        ]
        encounter = Encounter(rules=[game], combatant=tables, distance=10, max_rounds=10)
        events = Fight.start(encounter, seed=seed, play=True).log().events
        assert {roll["who"] for event in events for roll in event["rolls"]} >= {
            each["name"] for each in tables
        }


def test_a_skill_is_changed_and_the_others_stay():
    table = {"name": "Rolf", "side": "a", "from": "vétéran", "compétences": {"Dodge": 15}, "pv": 9}
    rolf = Fight.start(Encounter(rules=["d20pool"], combatant=[table]))["Rolf"]
    assert (rolf["hp"], rolf["summary"]) == (9, "armour 3, Strike 13, Wrestle 10, Dodge 15")


def test_beside_another_game_a_bare_name_is_never_earthdawns():
    tables = [{"name": "Cutpurse", "side": "a"}, {"name": "Bob", "side": "b", "from": "cutpurse"}]
    fight = Fight.start(Encounter(rules=["polaris", "battledawn"], combatant=tables))
    assert (fight["Cutpurse"]["system"], fight["Bob"]["system"]) == ("polaris", "battledawn")
