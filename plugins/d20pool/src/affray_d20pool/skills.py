"""The skills and their groups, in English and in French."""

from collections.abc import Iterable
from enum import StrEnum

from affray import fold, look_up, message


class Group(StrEnum):
    """A family of skills. The first three are lost to anybody who is prone or in a grapple."""

    MOVEMENT = "Movement"
    ATHLETICS = "Athletics"
    WEAPON_MASTERY = "Weapon Mastery"
    OTHER = "Other"


# fmt: off
SKILLS = {
    # skill           group                  French names
    "dodge":         (Group.MOVEMENT,       ("Esquive", "esquiver")),
    "run":           (Group.MOVEMENT,       ("Course", "courir")),
    "wrestle":       (Group.ATHLETICS,      ("Lutte", "lutter")),
    "landing":       (Group.ATHLETICS,      ("Réception",)),
    "climb":         (Group.ATHLETICS,      ("Escalade", "escalader", "grimper")),
    "strike":        (Group.WEAPON_MASTERY, ("Frappe", "frapper")),
    "straight_shot": (Group.WEAPON_MASTERY, ("Tirer droit",)),
    "knowledge":     (Group.OTHER,          ("Connaissance",)),
    "lockpicking":   (Group.OTHER,          ("Crochetage", "crocheter")),
    "spellcasting":  (Group.OTHER,          ("Magie",)),
}

GROUPS = {group.value: group for group in Group} | {
    "Déplacement":        Group.MOVEMENT,
    "Athlétisme":         Group.ATHLETICS,
    "Maîtrise des armes": Group.WEAPON_MASTERY,
    "Autre":              Group.OTHER,
}
# fmt: on

SPELLINGS = {name: skill for skill, (_, french) in SKILLS.items() for name in (skill, *french)}
SIMPLE_ACTION = "simple action"
"""Stands for a skill that nobody is trained in, where `d20pool.simple_actions` is disabled."""
TITLES = {skill: message(skill.replace("_", " ").title()) for skill in (*SKILLS, SIMPLE_ACTION)}
GROUP_LABELS = {group: message(group.value) for group in Group}


def title(skill: str) -> str:
    """Return a skill's name as it is read aloud. One that a sheet or an option adds is the user's own word."""
    return TITLES.get(skill) or skill.replace("_", " ").title()


def group_named(name: object) -> Group:
    """Find a group by its English or French name."""
    return look_up(str(name), GROUPS, message("group of skills"))


def skill_named(name: str, added: Iterable[str] = ()) -> str:
    """Find a skill among the game's and those `added`."""
    return look_up(name, SPELLINGS | {skill: skill for skill in added}, message("skill"))


def skill_or_new(name: str, added: Iterable[str]) -> str:
    """Find a skill or else take the name for a new one, unless it looks like a slip of the pen."""
    try:
        return skill_named(name, added)
    except ValueError:
        from difflib import get_close_matches

        known = {fold(spelling): spelling for spelling in (*SPELLINGS, *added)}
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
