"""What `affray` exports."""

from affray import hookspecs as hooks
from affray.dice.ranges import dice_for_range
from affray.engine.actions import Action
from affray.engine.agenda import Call, Clock, Moment, Step
from affray.engine.areas import cover, in_area
from affray.engine.blows import deal, foreign, mitigated, profile_of, recover, soldier_of, strike, suffer
from affray.engine.conditions import disabled, fell, inflict, last_round, lift
from affray.engine.context import Context
from affray.engine.creatures import Creature, Unread
from affray.engine.crowd import Crowd
from affray.engine.encounter import Encounter
from affray.engine.events import Event, Wording
from affray.engine.frontage import Body, body_of, has_room, width_at
from affray.engine.hooks import Hook, every_answer, first_answer
from affray.engine.kinds import KINDS, MATERIALS, PHYSICAL, Kinds, kind_called
from affray.engine.moving import approach, come_down, take_off, way_home, withdraw
from affray.engine.neutral import Profile, Soldier
from affray.engine.plugin import Plugin
from affray.engine.reserves import call_in, reserves
from affray.engine.rolls import Check, Occasion, Roll
from affray.engine.roster import FIGHT, NOBODY, Combatant, Holder, Side
from affray.engine.rule import Rule
from affray.engine.sheets import Dice, Model, Setting, Sheet
from affray.engine.space import REACH, behind, distance, engaged, engaging, within
from affray.engine.targeting import choose_foe
from affray.engine.tracks import (
    ACTED,
    ALOFT,
    BODIES,
    CAUGHT,
    ENGAGES,
    FATE,
    ORDER,
    POSITION,
    REAR,
    Fate,
    Track,
)
from affray.engine.turns import PASS, carry_out, declare, declared, order_for, refused, take_turn
from affray.engine.values import Attack, Blow, Modifier, Order, Recovery, total
from affray.errors import AffrayError, PluginError, RefusedError
from affray.spelling import fold, look_up, suggest
from affray.table.discovery import installed
from affray.table.fight import Fight
from affray.table.loading import load
from affray.table.reply import Reply

__all__ = [
    "ACTED",
    "ALOFT",
    "BODIES",
    "CAUGHT",
    "ENGAGES",
    "FATE",
    "FIGHT",
    "KINDS",
    "MATERIALS",
    "NOBODY",
    "ORDER",
    "PASS",
    "PHYSICAL",
    "POSITION",
    "REACH",
    "REAR",
    "Action",
    "AffrayError",
    "Attack",
    "Blow",
    "Body",
    "Call",
    "Check",
    "Clock",
    "Combatant",
    "Context",
    "Creature",
    "Crowd",
    "Dice",
    "Encounter",
    "Event",
    "Fate",
    "Fight",
    "Holder",
    "Hook",
    "Kinds",
    "Model",
    "Modifier",
    "Moment",
    "Occasion",
    "Order",
    "Plugin",
    "PluginError",
    "Profile",
    "Recovery",
    "RefusedError",
    "Reply",
    "Roll",
    "Rule",
    "Setting",
    "Sheet",
    "Side",
    "Soldier",
    "Step",
    "Track",
    "Unread",
    "Wording",
    "approach",
    "behind",
    "body_of",
    "call_in",
    "carry_out",
    "choose_foe",
    "come_down",
    "cover",
    "deal",
    "declare",
    "declared",
    "dice_for_range",
    "disabled",
    "distance",
    "engaged",
    "engaging",
    "every_answer",
    "fell",
    "first_answer",
    "fold",
    "foreign",
    "has_room",
    "hooks",
    "in_area",
    "inflict",
    "installed",
    "kind_called",
    "last_round",
    "lift",
    "load",
    "look_up",
    "mitigated",
    "order_for",
    "profile_of",
    "recover",
    "refused",
    "reserves",
    "soldier_of",
    "strike",
    "suffer",
    "suggest",
    "take_off",
    "take_turn",
    "total",
    "way_home",
    "width_at",
    "withdraw",
    "within",
]
