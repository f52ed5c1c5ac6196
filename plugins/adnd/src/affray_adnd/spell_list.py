"""The spells that come with the game."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from affray import Model, fold, look_up, message, suggest
from affray_adnd.field_types import Nested
from affray_adnd.labels import declare_labels
from affray_adnd.power import Power
from affray_adnd.spell_data import ANY_RANGE, Figures, keys_of, name_of, versions
from affray_adnd.tables import CLASSES

LISTS = {"paladin": ("cleric",), "ranger": ("druid", "magic-user")}
"""The classes that cast from the lists of others."""
MAX_LENGTH = 4_000
"""The characters in one text of spells."""

_TIMES = re.compile(
    r"(?i)(?P<before>[1-9]) ?[x×]? (?P<names>.+)|(?P<name>.+?) (?:\(?[x×] ?|\()(?P<after>[1-9])\)?"
)


class Spell(Power):
    """One spell, as one class casts it."""

    caster: Annotated[str, AfterValidator(lambda name: look_up(name, CLASSES, message("class")).name)] = (
        "magic-user"
    )
    level: Annotated[int, Field(ge=0, le=9)] = 1
    segments: Annotated[int, Field(ge=1, le=1000)] = 1
    """The casting time. Ten segments make a round."""
    magical: bool = True


class Spellbook(Model):
    """Options that add spells to the list. A module's options may derive from it to bring their own."""

    spells: Annotated[tuple[Nested[Spell], ...], Field(max_length=500)] = ()


@cache
def _spell(figures: Figures) -> Spell:
    spell = Spell.model_validate(keys_of(figures))
    named = (getattr(each, key, "") for each in spell.all_effects for key in ("name", "text"))
    declare_labels([spell.name], named)
    return spell


def level_as_a_spell(power: Power) -> int:
    """Return a spell's level, or that of the spell that an ability copies, or else 0."""
    if isinstance(power, Spell):
        return power.level
    name = name_of(power.name.removeprefix("innate "))
    return min(int(each.level) for each in versions()[name]) if name else 0


def standard_spells() -> tuple[Spell, ...]:
    """Return the spells that come with the game."""
    return tuple(_spell(each) for rows in versions().values() for each in rows)


def spell_called(written: str, classes: tuple[str, ...], added: tuple[Spell, ...] = ()) -> Spell:
    """Find a spell as one of some classes casts it. Those `added` stand in for any of the same name.

    One that is not known is made a spell that is only announced.
    """
    name = name_of(written)
    classes = tuple(each for called in classes for each in LISTS.get(called, (called,)))
    if own := [each for each in added if fold(each.name) in (fold(written), fold(name))]:
        return next((each for each in own if each.caster in classes), own[0])
    if name:
        rows = versions()[name]
        return _spell(next((each for each in rows if each.caster in classes), rows[0]))
    if not fold(written):
        raise ValueError(message("a spell needs a name"))
    text = " ".join(written.lower().split())[:60]
    return Spell(name=text, level=0, range=ANY_RANGE, targets="ally", effects=_unknown(text, added))


def _unknown(name: str, added: tuple[Spell, ...]) -> Any:
    """A slip of the pen is pointed out, but a spell that only resembles another is not."""
    known = [each for each in (*versions(), *(each.name for each in added)) if _a_slip(name, each)]
    hint = suggest(name, known)
    if hint.endswith("?"):
        meant = next(each for each in known if f'"{each}"' in hint)
        name = message('{spell} (Did you mean "{meant}"?)', spell=name, meant=meant)
    return [{"effect": "announce", "text": name}]


def _a_slip(name: str, known: str) -> bool:
    return abs(len(name) - len(known)) <= 2 and len(set(fold(name)) ^ set(fold(known))) <= 1


def memorised_in(written: str) -> Iterator[tuple[str, int]]:
    """Yield each spell that a text names, with how often it is memorised: "2 magic missiles, sleep x2"."""
    if len(written) > MAX_LENGTH:
        raise ValueError(message("it may hold at most {most:,} characters", most=MAX_LENGTH))
    # The commas of "silence, 15' radius" and "silence sur 4,5 m" part nothing.
    parts = re.split(
        r"(?i)[,;](?! ?(?:\d+ ?(?:'|ft|f[eo]{2}t|m\b|m[eè]tre)|rev|invers))(?![^()]*\))", written
    )
    for part in [written] if name_of(written) else parts:
        part = part.strip()
        if found := _TIMES.fullmatch(part):
            name, times = found["name"] or found["names"], int(found["before"] or found["after"])
            if found["names"] and not name_of(name):
                name = name.removesuffix("s")
            levels = [int(each.level) for each in versions().get(name_of(name), ())]
            # In "fireball (3)" the number is the spell's level.
            yield name, 1 if part.endswith(f"({times})") and times in levels else times
        elif part or not parts[1:]:
            yield part, 1
