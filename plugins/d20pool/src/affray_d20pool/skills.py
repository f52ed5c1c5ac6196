"""The skills and their groups."""

from collections.abc import Iterable
from enum import StrEnum

from affray import fold, look_up, message, spellings


class Group(StrEnum):
    """A family of skills. The first three are lost to anybody who is prone or in a grapple."""

    MOVEMENT = "Movement"
    ATHLETICS = "Athletics"
    WEAPON_MASTERY = "Weapon Mastery"
    OTHER = "Other"


# fmt: off
SKILLS = {
    "dodge":         Group.MOVEMENT,
    "run":           Group.MOVEMENT,
    "wrestle":       Group.ATHLETICS,
    "landing":       Group.ATHLETICS,
    "climb":         Group.ATHLETICS,
    "strike":        Group.WEAPON_MASTERY,
    "straight_shot": Group.WEAPON_MASTERY,
    "knowledge":     Group.OTHER,
    "lockpicking":   Group.OTHER,
    "spellcasting":  Group.OTHER,
}
# fmt: on

SIMPLE_ACTION = "simple action"
"""Stands for a skill that nobody is trained in, where `d20pool.simple_actions` is disabled."""
TITLES = {skill: message(skill.replace("_", " ").title()) for skill in (*SKILLS, SIMPLE_ACTION)}
GROUP_LABELS = {group: message(group.value) for group in Group}


def title(skill: str) -> str:
    """Return a skill's name as it is read aloud. One that a sheet or an option adds is the user's own word."""
    return TITLES.get(skill) or skill.replace("_", " ").capitalize()


def other_names(skill: str) -> tuple[str, ...]:
    """Return the names of one of the game's skills in other languages."""
    return spellings(TITLES[skill])[1:]


def skills_by_spelling() -> dict[str, str]:
    """Return the game's skills by each of their names, in every language."""
    return {name: skill for skill in SKILLS for name in (skill, *other_names(skill))}


def group_named(name: object) -> Group:
    """Find a group by its name in any language."""
    return look_up(
        str(name), {label: group for group, label in GROUP_LABELS.items()}, message("group of skills")
    )


def skill_named(name: str, added: Iterable[str] = ()) -> str:
    """Find a skill among the game's and those `added`."""
    return look_up(name, skills_by_spelling() | {skill: skill for skill in added}, message("skill"))


def skill_or_new(name: str, added: Iterable[str]) -> str:
    """Find a skill or else take the name for a new one, unless it looks like a slip of the pen."""
    try:
        return skill_named(name, added)
    except ValueError:
        from difflib import get_close_matches

        known = {fold(spelling): spelling for spelling in (*skills_by_spelling(), *added)}
        if not fold(name)[:1].isalpha():
            raise ValueError(
                message('a skill\'s name begins with a letter, and "{name}" does not', name=name)
            ) from None
        if near := get_close_matches(fold(name), known, n=1, cutoff=0.8):
            raise ValueError(
                message(
                    'unknown skill "{name}". Did you mean "{known}"? If it is a new one, list it under skills in '
                    "[options.d20pool]",
                    name=name,
                    known=known[near[0]],
                )
            ) from None
        return name
