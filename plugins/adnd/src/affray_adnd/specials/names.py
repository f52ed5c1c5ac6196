"""The names that the readers give to abilities. Each is made a label here, so that the catalogue has it."""

from affray_adnd.labels import declare_labels
from affray_adnd.specials.vocabulary import ELEMENTS, WORDS


def _meanings(*tags: str) -> list[str]:
    return [value for tag, _, value in (each.partition(":") for each in WORDS) if tag in tags]


def of_kind(kind: str, form: str) -> str:
    """Name a breath, a bolt, a cone or a cloud by what it is of, if that is known: "fire breath"."""
    return f"{kind} {form}".strip()


_OTHERS = (
    "slowness, blindness, stunning, half damage, double damage, energy drain, strength drain, "
    "extra damage, retching, web, regeneration, "
    "immunity, weapon immunity, resistance, hard to hit, save bonus, invisibility"
)
_HARMS = ("poison", "paralysis", "sleep", "slowness", "blindness", "stunning", "disease", "petrification")
_BREATHED = ("", *ELEMENTS, *_HARMS, "fear", "charm", "death")

SUMMONS = {sort: f"summon {sort}" for sort in _meanings("sort")}  # not shown

declare_labels(
    _meanings("kind", "way", "hold", "sort"),
    _OTHERS.split(", "),
    SUMMONS.values(),
    (of_kind(kind, "breath") for kind in _BREATHED),
    (of_kind(kind, form) for kind in ("", *ELEMENTS, "poison") for form in ("bolt", "cone", "cloud")),
)
