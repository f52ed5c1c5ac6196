"""What `affray` exports."""

from affray import hookspecs as hooks
from affray.engine.actions import Action
from affray.engine.agenda import Call, Clock, Moment, Step
from affray.engine.blows import deal, foreign, mitigated, profile_of, recover, soldier_of, strike, suffer
from affray.engine.conditions import fell, inflict, last_round, lift
from affray.engine.context import Context
from affray.engine.creatures import Creature, Unread
from affray.engine.crowd import Crowd
from affray.engine.encounter import Encounter
from affray.engine.events import Event, Wording
from affray.engine.hooks import Hook, every_answer, first_answer
from affray.engine.neutral import Profile, Soldier
from affray.engine.plugin import Plugin
from affray.engine.rolls import Check, Occasion, Roll
from affray.engine.roster import FIGHT, NOBODY, Combatant, Holder, Side
from affray.engine.rule import Rule
from affray.engine.sheets import Dice, Model, Setting, Sheet
from affray.engine.space import (
    REACH,
    approach,
    choose_foe,
    cover,
    distance,
    engaged,
    engaging,
    withdraw,
    within,
)
from affray.engine.tracks import ACTED, BODIES, CAUGHT, ENGAGES, FATE, ORDER, POSITION, REAR, Fate, Track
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
    "BODIES",
    "CAUGHT",
    "ENGAGES",
    "FATE",
    "FIGHT",
    "NOBODY",
    "ORDER",
    "PASS",
    "POSITION",
    "REACH",
    "REAR",
    "Action",
    "AffrayError",
    "Attack",
    "Blow",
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
    "carry_out",
    "choose_foe",
    "cover",
    "deal",
    "declare",
    "declared",
    "distance",
    "engaged",
    "engaging",
    "every_answer",
    "fell",
    "first_answer",
    "fold",
    "foreign",
    "hooks",
    "inflict",
    "installed",
    "last_round",
    "lift",
    "load",
    "look_up",
    "mitigated",
    "order_for",
    "profile_of",
    "recover",
    "refused",
    "soldier_of",
    "strike",
    "suffer",
    "suggest",
    "take_turn",
    "total",
    "withdraw",
    "within",
]
