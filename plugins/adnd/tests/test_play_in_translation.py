"""In a language with no Latin letter, play leaves no English but the names that the sheets give."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from pydantic import ValidationError

from affray import AffrayError, in_language, translated
from affray.testing import install_pseudo_language, untranslated
from affray_adnd import AdndSheet, Power, label, plugin
from affray_adnd.power import EFFECTS, Effect
from affray_adnd.spell_list import standard_spells

EVERY_EFFECT = tomllib.loads((Path(__file__).parent / "encounters/every_effect.toml").read_text("utf-8"))
NAMES = ["Ann Bob Cid us them adnd zzz"]


@pytest.fixture
def pseudo(monkeypatch, tmp_path):
    monkeypatch.setenv("AFFRAY_HOME", str(tmp_path))
    with in_language(install_pseudo_language("adnd")):
        yield


def assert_translated(texts, given=()):
    # A note on how a stat block was read quotes the block.
    shown = re.sub(r'"[a-z][^"\n]*"', "", "\n".join(map(translated, texts)))
    left = untranslated(shown, [*NAMES, *given])
    assert not left, "\n".join(left)


def told(game):
    """Return the narration, the figures beside each name, and all that explains a roll."""
    rolls = [roll for event in game.log().events for roll in event["rolls"]]
    reasons = [each["reason"] for roll in rolls for each in (*roll["modifiers"], *roll["basis"])]
    figures = [text for who in game.status()["combatants"] for text in (who["summary"], *who["not_played"])]
    return [str(game.log()), *(roll["purpose"] for roll in rolls), *reasons, *figures]


@pytest.mark.parametrize("side", ["touches", "holds", "gazes", "brutes"])
def test_fights_with_every_effect(pseudo, fight, side):
    sheets = [each for each in EVERY_EFFECT["combatant"] if each["side"] in ("party", side)]
    given = [each["name"] for sheet in sheets for each in (sheet, *sheet.get("powers", ()))]
    for seed in range(2):
        game = fight(*sheets, disable=(), distance=6, max_rounds=6, seed=seed)
        game.do("auto")
        # A summoned creature is named once, as any combatant is.
        assert_translated(told(game), [*given, side, "party", "glitter storm", "Summoned wolf"])


def test_every_spell_as_it_is_cast_and_described(pseudo, still, hero, monster):
    spells = {spell.name: spell for spell in standard_spells()}
    shown = [each.describe() for spell in spells.values() for each in spell.all_effects]
    names = set()
    for name, spell in spells.items():
        game = still(hero(spell.caster, 14, spells=[name]), monster(hd=1))
        game.do(f"now Ann cast {name} {'Bob' if spell.hostile else ''}")
        with suppress(AffrayError):
            game.do("now Bob attack Ann")
        shown += told(game)
        names |= {who["name"] for who in game.status()["combatants"]}
    assert_translated(shown, [*names, "Ld Ld4 Ld6 Ld8"])


@pytest.mark.parametrize("distance", [0, 12, 500])
def test_every_action_and_its_refusal(pseudo, still, hero, monster, distance):
    arms = ["spear", "silver dagger", "heavy crossbow"]
    shown = []
    for action in (action for rule in plugin.rules.values() for action in rule.actions):
        for sheet in (
            hero("assassin", 5, weapons=arms, armour="leather"),
            monster("SA breathes fire 2d6", fly=12),
        ):
            game = still(sheet, monster(), distance=distance)
            try:
                game.do(f"now Ann {action.name} {'' if action.aim == 'nobody' else 'Bob'}")
            except AffrayError as error:
                shown.append(str(error))
            shown += told(game)
    assert_translated(shown)


def test_the_mark_that_a_spell_leaves(pseudo, still, hero):
    game = still(hero("druid", 1, spells=["faerie fire"]))
    game.do("now Ann cast faerie fire Bob")
    assert game["Bob"]["conditions"] == ["outlined"]
    assert_translated(game["Bob"]["conditions"])
    for _ in range(6):
        game.do("next round")
    assert not game["Bob"]["conditions"]
    assert_translated(told(game))


def test_a_spell_that_is_to_come(pseudo, fight, hero):
    game = fight(hero("cleric", 5, spells=["cure disease"]), distance=100)
    game.do("Ann cast cure disease")
    game.do("next round")
    coming = [each["text"] for each in game.status()["timeline"]]
    assert "Ann finishes cure disease" in coming
    assert_translated(coming)


@pytest.mark.parametrize(
    "special",
    [
        "SA breathes fire or cold 3d6, gaze turns to stone, hug 2-12, swallow whole on 20, surprises on 1-4",
        "SA poison (save at -2), paralysis, drains 2 levels, constriction 1-6, summons 1-4 giant rats",
        "SA lightning bolt 4d6 3/day, fear, rend 2-8, tail spikes 1-6, wail causes death, sleep touch",
        "SD +2 or silver weapons to hit, half damage from cold, double damage from fire, 90% resistant to sleep",
        "SD regenerates 3 hp/round, except fire and acid; +2 to all saves, never surprised, undead; MR 25%",
    ],
)
def test_the_reading_of_abilities(pseudo, monster, special):
    sheet = AdndSheet.model_validate(monster(special, "D 1-4/1-4/1-8"))
    assert len(sheet.powers) > 1
    assert_translated([*sheet.reading, sheet.summary()])


@pytest.mark.parametrize(
    ("keys", "quoted"),
    [
        ({"damage": "zzz"}, "Ld6"),
        ({"both": True}, "attacks natural both trigger hit"),
        ({"effects": "regenerate"}, "regenerate trigger always"),
        ({"effects": {}}, ""),
    ],
)
def test_a_bad_ability(pseudo, keys, quoted):
    with pytest.raises(ValidationError) as caught:
        Power.model_validate({"name": "zzz"} | keys)
    assert_translated([str(caught.value.errors()[0]["ctx"]["error"])], [quoted, *EFFECTS])


def test_each_effect_of_the_games_own_has_words_of_its_own():
    own = [kind for kind in EFFECTS.values() if kind.__module__.startswith("affray_adnd.")]
    assert own
    assert not [kind for kind in own if kind.describe is Effect.describe]


def test_a_name_that_is_not_the_games_is_left_alone(pseudo):
    assert_translated(map(label, ["silver dagger", "innate fireball", "poison 2", "under bless"]))
    for name in ("Stormbringer", "silver tongue", "{braces}", ""):
        assert translated(label(name)) == name
