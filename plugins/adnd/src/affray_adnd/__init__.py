"""First-edition AD&D. The names in `__all__` are what modules over it may import."""

# Importing a file declares its rules, and the order in which they are declared decides which is asked first.
from affray_adnd import abilities, effects, flight, seams  # noqa: F401

# isort: split
from affray_adnd import dying, initiative, manoeuvres, melee, missiles, morale, movement, other_games, slots  # noqa: F401

# isort: split
from affray_adnd.items import ammunition, weapons  # noqa: F401

# isort: split
from affray_adnd import shorthands  # noqa: F401

# isort: split
from affray_adnd.casting import CASTING, SPENT, disrupt, mean_of, roll_formula, spells_left, spoil
from affray_adnd.defence import ARMOUR_CLASS, armour_class, drawn_for_melee, in_hand, strip, wield
from affray_adnd.effects.healing import bring_back
from affray_adnd.effects.holds import held_in_place
from affray_adnd.enchantments import AGAINST_CHANT, AGAINST_PRAYER, BLESSED, CHANT, PRAYER, haste_factor
from affray_adnd.experience import award  # noqa: F401
from affray_adnd.formulas import Formula
from affray_adnd.game import (
    DYING,
    FOOT,
    HELPLESS,
    HIDING,
    HP,
    INITIATIVE,
    MAX_HP,
    POISONED,
    PRONE,
    STUNNED,
    SURPRISED,
    SYSTEM,
    UNABLE,
    current_sheet,
    first_condition,
    hit_dice_of,
    plugin,
)
from affray_adnd.gear import ARMOURS, FIST, WEAPONS, Armour, Weapon, kinds_of, weapon_called
from affray_adnd.hit_points import BRUISES, KNOCKED_OUT, die, get_up, heal, knock_out, wound
from affray_adnd.initiative import note_alertness, roll_surprise
from affray_adnd.labels import declare_labels, label
from affray_adnd.manoeuvres import (
    BRACED,
    WINDED,
    brace,
    cannot_charge,
    cannot_set_weapon,
    charge_tags,
    get_away,
    lose_wind,
    receive_the_charge,
)
from affray_adnd.melee import is_a_shot, melee_names, named_weapon, out_of_reach, weapon_names
from affray_adnd.missiles import (
    MISSILE,
    missile_for,
    missile_names,
    range_band,
    shots_at,
    volley,
    why_not_shoot,
)
from affray_adnd.monks import open_hand
from affray_adnd.movement import advance, inches_a_round, move, range_in_metres
from affray_adnd.power import Effect, Power, Use, effect
from affray_adnd.routines import (
    MELEE,
    attacks_this_round,
    fight,
    free_attack,
    melee_attacks,
    one_routine,
    queue_attacks,
    swing,
)
from affray_adnd.saves import save
from affray_adnd.seams import Naturals
from affray_adnd.sheet import AdndSheet
from affray_adnd.sheet_keys import Abilities
from affray_adnd.situations import COVER, GROUNDED, UNSEEN, strike_the_helpless
from affray_adnd.spell_list import Spell, Spellbook
from affray_adnd.tables import SIZES
from affray_adnd.tactics import can_harm
from affray_adnd.targets import touch_with
from affray_adnd.thieves import stab, try_to_kill
from affray_adnd.to_hit import ON_AC, roll_damage, roll_to_hit, weapon_of

__all__ = [
    "AGAINST_CHANT",
    "AGAINST_PRAYER",
    "ARMOURS",
    "ARMOUR_CLASS",
    "BLESSED",
    "BRACED",
    "BRUISES",
    "CASTING",
    "CHANT",
    "COVER",
    "DYING",
    "FIST",
    "FOOT",
    "GROUNDED",
    "HELPLESS",
    "HIDING",
    "HP",
    "INITIATIVE",
    "KNOCKED_OUT",
    "MAX_HP",
    "MELEE",
    "MISSILE",
    "ON_AC",
    "POISONED",
    "PRAYER",
    "PRONE",
    "SIZES",
    "SPENT",
    "STUNNED",
    "SURPRISED",
    "SYSTEM",
    "UNABLE",
    "UNSEEN",
    "WEAPONS",
    "WINDED",
    "Abilities",
    "AdndSheet",
    "Armour",
    "Effect",
    "Formula",
    "Naturals",
    "Power",
    "Spell",
    "Spellbook",
    "Use",
    "Weapon",
    "advance",
    "armour_class",
    "attacks_this_round",
    "brace",
    "bring_back",
    "can_harm",
    "cannot_charge",
    "cannot_set_weapon",
    "charge_tags",
    "current_sheet",
    "declare_labels",
    "die",
    "disrupt",
    "drawn_for_melee",
    "effect",
    "fight",
    "first_condition",
    "free_attack",
    "get_away",
    "get_up",
    "haste_factor",
    "heal",
    "held_in_place",
    "hit_dice_of",
    "in_hand",
    "inches_a_round",
    "is_a_shot",
    "kinds_of",
    "knock_out",
    "label",
    "lose_wind",
    "mean_of",
    "melee_attacks",
    "melee_names",
    "missile_for",
    "missile_names",
    "move",
    "named_weapon",
    "note_alertness",
    "one_routine",
    "open_hand",
    "out_of_reach",
    "plugin",
    "queue_attacks",
    "range_band",
    "range_in_metres",
    "receive_the_charge",
    "roll_damage",
    "roll_formula",
    "roll_surprise",
    "roll_to_hit",
    "save",
    "seams",
    "shots_at",
    "spells_left",
    "spoil",
    "stab",
    "strike_the_helpless",
    "strip",
    "swing",
    "touch_with",
    "try_to_kill",
    "volley",
    "weapon_called",
    "weapon_names",
    "weapon_of",
    "why_not_shoot",
    "wield",
    "wound",
]
