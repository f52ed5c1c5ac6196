"""Each spell that acts is cast on victims of its sort: something must come of it, plain and traced alike."""

from pathlib import Path

import pytest

from affray import AffrayError, Encounter, Order, Plugin, first_allowed, hooks
from affray.testing import tiny_fight
from affray.testing.conformance import _traced_equals_plain, with_installed
from affray_adnd import spells_left
from affray_adnd.spell_data import forms
from affray_adnd.spell_list import standard_spells

SAMPLE = (
    "mirror image",
    "confusion",
    "maze",
    "heat metal",
    "death spell",
    "sanctuary",
    "shillelagh",
    "raise dead",
)
IDLE = {"adnd.casts", "adnd.casts_on", "adnd.saves", "adnd.fails_save", "adnd.unaffected", "adnd.misses"}
IDLE |= {"adnd.announced", "adnd.no_bearing", "adnd.spells_hold"}

FOE = {"stats": "AC 5; HD 1; hp 9; D 1-4", "armour": "chain mail", "weapons": ["mace"]}
# A victim of each sort that some spell is kept to.
FOES = {
    "snake": {"name": "Snake"},
    "plant": {"name": "Treant"},
    "fiend": {"name": "Demon"},
    "xorn": {"name": "Xorn"},
    "salamander": {"name": "Salamander"},
    "water elemental": {"name": "Water elemental"},
    "animal": {"traits": ["animal"]},
    "spellcaster": {"spells": ["read magic"]},
}

eager = Plugin("eager", requires=["adnd"])


@eager.rule("eager", "The first side casts its spell at once.").on(hooks.tactic, first=True)
def cast_at_once(ctx):
    left = spells_left(ctx, ctx.actor) if ctx.actor.side.name == "us" else []
    return first_allowed(ctx, *(Order.to("cast", spell=name) for name in left))


def acts(spell):
    return any(each.effect not in ("announce", "nothing") for each in spell.all_effects)


ACTING = [
    pytest.param(
        each, id=f"{each.caster} {each.name}", marks=() if each.name in SAMPLE else pytest.mark.library
    )
    for each in standard_spells()
    if acts(each)
]


def sheets_for(spell):
    caster = {
        "name": "Ann",
        "side": "us",
        "class": spell.caster,
        "level": 14,
        "hp": 60,
        "spells": [spell.name],
    }
    foe = (
        FOE | {"name": "Bob", "side": "them"} | next((FOES[sort] for sort in FOES if sort in spell.only), {})
    )
    if any(each.when and "good" in each.when.only for each in spell.all_effects):
        foe["alignment"] = "CG"
    return caster, foe, FOE | {"name": "Cid", "side": "them"}


def cast(spell, seed):
    """Cast it in a fight that gives it something to do."""
    caster, foe, other = sheets_for(spell)
    game = tiny_fight(
        ["adnd"], caster, foe, other, seed=seed, outdoors=True, disable=["adnd.surprise"], distance=0
    )
    effects = {each.effect for each in spell.all_effects}
    target = foe["name"] if spell.hostile or spell.only - {"outdoors"} or "cure" in effects else "Ann"
    game.play("hurt Ann 20")
    game.play("hurt Cid 30")
    if "dispel" in effects:
        game.play(f"mark {target} invisible")
    for each in spell.all_effects:
        if each.effect == "cure":
            game.play(f"mark {target} {each.conditions[0]}")
    return game, game.play(f"now Ann cast {spell.name} on {'Cid' if 'raise' in effects else target}")


@pytest.mark.parametrize("spell", ACTING)
def test_something_comes_of_it_and_it_is_spent(spell):
    game = next(
        (game for game, outcome in (cast(spell, seed) for seed in range(30)) if {*outcome.kinds} - IDLE), None
    )
    assert game, "nothing came of thirty castings"
    with pytest.raises(AffrayError):
        game.play(f"now Ann cast {spell.name}")


@pytest.mark.parametrize("spell", ACTING)
def test_plain_and_traced_alike(spell):
    keys = {"rules": ["adnd", "eager"], "outdoors": True, "distance": 0, "disable": ["adnd.surprise"]}
    caster, *foes = sheets_for(spell)
    # Foes who cannot strike let the longest spell be finished.
    meek = {"stats": "AC 5; HD 1; hp 9; #AT 0"} if spell.segments >= 10 else {}
    encounter = Encounter.model_validate(keys | {"combatant": [caster, *(foe | meek for foe in foes)]})
    _traced_equals_plain(encounter, with_installed([eager]), 3)


def test_the_manual_counts_the_spells():
    manual = (Path(__file__).parents[3] / "docs/spells.md").read_text(encoding="utf-8")
    spells = [each for each in standard_spells() if each.name not in forms()]
    for caster in ("cleric", "druid", "illusionist", "magic-user", "all"):
        own = [each for each in spells if caster in (each.caster, "all")]
        announced = [any(effect.effect == "announce" for effect in each.all_effects) for each in own]
        kinds = list(zip(map(acts, own), announced, strict=True))
        counts = [kinds.count(kind) for kind in ((True, False), (True, True), (False, False), (False, True))]
        assert f"| {caster.capitalize()} | {len(own)} | {' | '.join(map(str, counts))} |" in manual
