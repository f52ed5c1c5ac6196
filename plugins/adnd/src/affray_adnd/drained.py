"""The keys of a sheet that change when levels or strength are drained."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from affray_adnd.sheet import AdndSheet


def without_levels(sheet: "AdndSheet", lost: int) -> dict[str, Any]:
    """Return the keys as they are with so many levels gone, the highest first."""
    left = [level for _, level in sheet.levels]
    for _ in range(lost if left else 0):
        left[left.index(max(left))] -= max(left) > 1
    # Spells go with the level that brought them: a new spell level comes every second level.
    gone = {
        (each.name, spell_level)
        for (each, old), new in zip(sheet.levels, left, strict=True)
        for spell_level in range((new + 1) // 2 + 1, (old + 1) // 2 + 1)
    }
    return {
        "level": tuple(left),
        "hd": sheet.hd and sheet.hd._replace(dice=max(sheet.hd.dice - lost, min(sheet.hd.dice, 1))),
        "thac0": sheet.thac0 and sheet.thac0 + lost,
        "caster_level": sheet.caster_level and max(sheet.caster_level - lost, 1),
        "spells": tuple(spell for spell in sheet.spells if (spell.caster, spell.level) not in gone),
    }


def without_strength(sheet: "AdndSheet", lost: int) -> dict[str, Any]:
    """Return the scores with so much strength gone. A percentile goes with the first point."""
    if not lost:
        return {}
    score = max(sheet.abilities.strength - lost, 1)
    return {"abilities": sheet.abilities.model_copy(update={"strength": score, "exceptional": 0})}
