"""Dragons by size and age. Each is a change to the average adult of its colour, in dragons.toml."""

from collections.abc import Iterator
from itertools import product
from typing import Any

# fmt: off
AVERAGE_HIT_DICE = {
    "black": 7, "blue": 9, "brass": 7, "bronze": 9, "copper": 8,
    "gold": 11, "green": 8, "red": 10, "silver": 10, "white": 6,
}
SIZES = {"small": -1, "average": 0, "": 0, "huge": 1}
"""The hit dice that each has over the average."""
AGES = {
    "hatchling": 1, "very young": 1, "young": 2, "adolescent": 3, "sub-adult": 3, "young adult": 4, "adult": 5, "": 5,
    "old": 6, "very old": 7, "ancient": 8,
}
"""The category, which is also the hit points for each die."""
IN_FRENCH = {
    "black": "noir", "blue": "bleu", "brass": "d'airain", "bronze": "de bronze", "copper": "de cuivre", "gold": "d'or",
    "green": "vert", "red": "rouge", "silver": "d'argent", "white": "blanc", "small": "petit", "average": "moyen",
    "huge": "énorme", "hatchling": "nouveau-né", "very young": "très jeune", "young": "jeune",
    "sub-adult": "sub-adulte", "young adult": "jeune adulte", "adult": "adulte", "old": "vieux",
    "very old": "très vieux", "ancient": "ancien",
}
SPELLS = (
    ["magic missile"], ["sleep"], ["stinking cloud"], ["shield", "web"], ["magic missile", "slow"], ["invisibility"],
    ["lightning bolt", "fear"], ["hold person", "charm monster"],
)
"""What a dragon that casts has gained at each level. The choice is ours."""
# fmt: on
ADULT = AGES["adult"]
CASTERS = ("bronze", "gold", "silver")
"""The colours of which most cast spells."""
POOR_CASTERS = ("black", "brass", "white")
"""One of these that is given spells casts at half its age."""
BREATH_BY_SIZE = ("brass",)
"""The colours whose small and huge adults are in dragons.toml too."""


def dragons() -> Iterator[dict[str, Any]]:
    """Yield a table for each name such as "Huge old black dragon"."""
    for colour, size, age in product(AVERAGE_HIT_DICE, SIZES, AGES):
        sized = colour in BREATH_BY_SIZE and SIZES[size]
        if age or (size and not sized):
            words = [*filter(None, [size, age]), colour, "dragon"]
            yield {
                "name": " ".join(words).capitalize(),
                "other_names": [" ".join(IN_FRENCH.get(word, word) for word in words)],
                "from": " ".join([*[size] * bool(sized), colour, "dragon"]),
                "listed": False,
            } | _figures(colour, SIZES[size], AGES[age])


def _figures(colour: str, size: int, age: int) -> dict[str, Any]:
    dice = AVERAGE_HIT_DICE[colour] + size
    keys: dict[str, Any] = {"hd": dice, "hp": dice * age, "morale": f"{45 + 5 * dice}%"}
    keys["caster_level"] = (age + 1) // 2 if colour in POOR_CASTERS else age
    if colour in CASTERS:
        keys["spells"] = [spell for gained in SPELLS[:age] for spell in gained]
    if age != ADULT:
        keys["without"] = ["age"]
    if age > ADULT:
        bonus = {"effect": "modifier", "saves": age - ADULT + 1}
        keys["powers"] = [{"name": "age", "trigger": "always", "effects": [bonus]}]
    return keys
