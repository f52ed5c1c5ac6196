"""What the figures of a sheet are called, for a person."""

from affray import message

STEP_NAMES = {
    "dex": message("Dexterity step"),
    "str": message("Strength step"),
    "tou": message("Toughness step"),
    "per": message("Perception step"),
    "wil": message("Willpower step"),
    "cha": message("Charisma step"),
}
TALENTS = {
    "melee": message("melee"),
    "unarmed": message("unarmed"),
    "missile": message("missile"),
    "spellcasting": message("spellcasting"),
    "avoid_blow": message("avoid blow"),
    "leadership": message("leadership"),
}
PHYSICAL_DEFENCE = message("Physical Defence")
SPELL_DEFENCE = message("Spell Defence")
SOCIAL_DEFENCE = message("Social Defence")
